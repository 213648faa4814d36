//! What is published.

pub(crate) mod closed_item_has_documents;
pub(crate) mod file_unreachable;
pub(crate) mod garbled_text;
pub(crate) mod meeting_without_documents;
pub(crate) mod organisation_quiet;
pub(crate) mod possible_bsn;
pub(crate) mod resource_unreachable;

pub(super) static PUBLISHED: &[&super::Rule] = &[
    &possible_bsn::RULE,
    &closed_item_has_documents::RULE,
    &meeting_without_documents::RULE,
    &organisation_quiet::RULE,
    &file_unreachable::RULE,
    &resource_unreachable::RULE,
    &garbled_text::RULE,
];
