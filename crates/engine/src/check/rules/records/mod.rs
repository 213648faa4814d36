//! One record at a time.

pub(crate) mod inline_content;
pub(crate) mod organisation_undeclared;
pub(crate) mod record_mismatch;
pub(crate) mod record_schema;
pub(crate) mod reference_dangling;
pub(crate) mod time_order;
pub(crate) mod type_unknown;
pub(crate) mod upsert_incomplete;

pub(super) static RECORDS: &[&super::Rule] = &[
    &record_schema::RULE,
    &type_unknown::RULE,
    &organisation_undeclared::RULE,
    &upsert_incomplete::RULE,
    &record_mismatch::RULE,
    &time_order::RULE,
    &reference_dangling::RULE,
    &inline_content::RULE,
];
