//! The order and the meaning of the records.

pub(crate) mod hash_stale;
pub(crate) mod hash_unstable;
pub(crate) mod history_rewritten;
pub(crate) mod identity_churn;
pub(crate) mod identity_collision;
pub(crate) mod late_insert;
pub(crate) mod no_op_upsert;
pub(crate) mod sequence_gap;
pub(crate) mod sequence_order;
mod versions;

pub(super) static LOG: &[&super::Rule] = &[
    &sequence_order::RULE,
    &sequence_gap::RULE,
    &late_insert::RULE,
    &history_rewritten::RULE,
    &no_op_upsert::RULE,
    &hash_stale::RULE,
    &hash_unstable::RULE,
    &identity_churn::RULE,
    &identity_collision::RULE,
];
