//! Deletes and redacts.

pub(crate) mod mass_delete;
pub(crate) mod personal_data_not_redacted;
pub(crate) mod redact_incomplete;
pub(crate) mod redact_wrong_target;
pub(crate) mod redacted_republished;
pub(crate) mod redacted_still_served;
pub(crate) mod retracted_file_reachable;
pub(crate) mod retracted_in_snapshot;
pub(crate) mod retracted_still_named;
pub(crate) mod retracted_still_resolves;
pub(crate) mod retraction_carries_data;
pub(crate) mod retraction_reason_missing;

pub(super) static RETRACTIONS: &[&super::Rule] = &[
    &retraction_reason_missing::RULE,
    &retraction_carries_data::RULE,
    &redact_incomplete::RULE,
    &redact_wrong_target::RULE,
    &redacted_still_served::RULE,
    &redacted_republished::RULE,
    &retracted_in_snapshot::RULE,
    &retracted_still_resolves::RULE,
    &retracted_file_reachable::RULE,
    &retracted_still_named::RULE,
    &personal_data_not_redacted::RULE,
    &mass_delete::RULE,
];
