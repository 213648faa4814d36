//! Small pieces that several views use.

mod changes;
mod download;
mod export;
mod fields;
mod item;
mod lag_samples;
mod notices;
mod paging;
mod record_parts;
mod remove;
mod screening;
mod text;

pub use self::changes::{changes_in_words, changes_table};
pub use self::download::{download_button, save};
pub use self::export::{awaited_table_export, list_export, table_export};
pub use self::fields::{IdFilter, RouteDate, RouteSelect, file_button, files_button, set_filter, switch_link};
pub use self::item::{item_link, item_list, item_summary, parts_summary, presence_badge, trace_link};
pub use self::lag_samples::{Measure, lag_chart, lag_chart_table, sparkline};
pub use self::notices::{
    Tone, answer_state, badge, explain_in_browser, explanation, freshness_badge, freshness_sentences, gaps_notice,
    job_state, level_badge, problem_list, progress_row, state_badge, steps_list, successor_link, verdict_words,
};
pub use self::paging::{PAGE_SIZE, page_range, pager, route_page, route_pager, rows_on_page};
pub use self::record_parts::{op_badge, record_number, record_title, resource_line};
pub use self::remove::{RemoveWords, remove_all_button, remove_button};
pub use self::screening::{screening_badge, screening_details, screening_verdict};
pub use self::text::{
    ago, breaking_at_dots, copyable, fact, fold, host_of, letter, moment, not_given, outside_link, page_link,
    source_link,
};
