//! The snapshot.

pub(crate) mod snapshot_cursor_drifts;
pub(crate) mod snapshot_mismatch;
pub(crate) mod snapshot_not_upsert;

pub(super) static SNAPSHOT: &[&super::Rule] =
    &[&snapshot_not_upsert::RULE, &snapshot_cursor_drifts::RULE, &snapshot_mismatch::RULE];
