//! Pages, cursors and filters.

pub(crate) mod bad_cursor_accepted;
pub(crate) mod cursor_stalled;
pub(crate) mod cursor_tied_to_filter;
pub(crate) mod ended_early;
pub(crate) mod feed_restarted;
pub(crate) mod filter_broken;
pub(crate) mod filter_case;
pub(crate) mod head_behind;
pub(crate) mod limit_exceeded;
pub(crate) mod next_mismatch;
pub(crate) mod page_schema;
pub(crate) mod stream_mismatch;

pub(super) static PAGING: &[&super::Rule] = &[
    &page_schema::RULE,
    &limit_exceeded::RULE,
    &cursor_stalled::RULE,
    &head_behind::RULE,
    &ended_early::RULE,
    &feed_restarted::RULE,
    &bad_cursor_accepted::RULE,
    &filter_broken::RULE,
    &filter_case::RULE,
    &cursor_tied_to_filter::RULE,
    &next_mismatch::RULE,
    &stream_mismatch::RULE,
];
