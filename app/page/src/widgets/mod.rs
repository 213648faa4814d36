//! Small pieces that several views use.

mod changes;
mod export;
mod fields;
mod notices;
mod record_parts;
mod text;

pub use self::changes::changes_table;
pub use self::export::{ExportButton, download_button};
pub use self::fields::{IdFilter, RouteDate, RouteSelect, file_button, pager, remove_button};
pub use self::notices::{
    Tone, answer_state, badge, explanation, freshness_badge, job_state, level_badge, problem_list, steps_list,
};
pub use self::record_parts::{op_badge, record_number, record_title, resource_line};
pub use self::text::{ago, breaking_at_dots, copyable, fact, fold, host_of, letter, moment, outside_link};
