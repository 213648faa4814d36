//! What is published.

pub(crate) mod closed_item_has_documents;
pub(crate) mod date_impossible;
mod documents;
pub(crate) mod documents_dropped;
pub(crate) mod file_unreachable;
pub(crate) mod garbled_text;
pub(crate) mod meeting_without_documents;
mod meetings;
pub(crate) mod organisation_empty;
pub(crate) mod organisation_quiet;
pub(crate) mod original_beside_anonymised;
pub(crate) mod period_missing;
pub(crate) mod personal_details_in_title;
pub(crate) mod possible_bsn;
pub(crate) mod published_twice;
pub(crate) mod resource_unreachable;
pub(crate) mod withdrawn_but_held;

pub(super) static PUBLISHED: &[&super::Rule] = &[
    &possible_bsn::RULE,
    &withdrawn_but_held::RULE,
    &personal_details_in_title::RULE,
    &original_beside_anonymised::RULE,
    &closed_item_has_documents::RULE,
    &organisation_empty::RULE,
    &period_missing::RULE,
    &documents_dropped::RULE,
    &meeting_without_documents::RULE,
    &organisation_quiet::RULE,
    &file_unreachable::RULE,
    &resource_unreachable::RULE,
    &published_twice::RULE,
    &date_impossible::RULE,
    &garbled_text::RULE,
];
