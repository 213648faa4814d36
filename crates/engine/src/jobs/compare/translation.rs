//! An aggregator's resources under the keys of the feed that it is compared with.

use std::collections::{BTreeMap, HashMap};

use ori_copy::ledger::Ledger;
use ori_feed::{Envelope, Key, Organisation};

use crate::identity::counterpart;

/// Whether it puts an id of its own around each of the supplier's.
pub(super) fn wraps_ids(ledger: &Ledger) -> bool {
    ledger.resources.keys().next().is_some_and(|name| ledger.key(name).native_id().is_some())
}

pub(super) struct Translation {
    /// Without fingerprints, since the two sides describe a resource differently.
    pub ledger: Ledger,
    /// For each of its own codes, the other side's if that has the organisation.
    pub codes: BTreeMap<String, String>,
}

impl Translation {
    pub fn of(own: (&Ledger, &[Organisation]), other: (&Ledger, &[Organisation])) -> Self {
        let code_there = |entry: &Organisation| counterpart(entry, other.1).unwrap_or_else(|| entry.code.clone());
        let codes = BTreeMap::from_iter(own.1.iter().map(|entry| (entry.code.clone(), code_there(entry))));
        let shared = |key: &Key| Key { bronidentificatie: key.shared_id().into_owned(), ..key.clone() };
        let keys_there = other.0.resources.keys().map(|name| other.0.key(name));
        let by_shared_key: HashMap<Key, Key> = keys_there.map(|key| (shared(&key), key)).collect();

        let mut ledger = Ledger::default();
        ledger.begin_transient_page(None, 0);
        for (row, key) in own.0.era().filter_map(|id| Some((own.0.row(id), own.0.key_of(id)?))) {
            let native = Key {
                organisatiecode: codes.get(&key.organisatiecode).unwrap_or(&key.organisatiecode).clone(),
                bronidentificatie: key.native_id().unwrap_or(&key.bronidentificatie).to_owned(),
                resource_type: key.resource_type,
            };
            ledger.take_in(Envelope {
                number: row.number(),
                op: row.op,
                key: Some(by_shared_key.get(&shared(&native)).cloned().unwrap_or(native)),
                stored_at: row.stored_at(),
                content_hash: None,
                fingerprints: None,
                reason: row.reason,
                redacted_numbers: Vec::new(),
                origin: None,
                problems: Vec::new(),
            });
        }
        Self { ledger, codes }
    }
}
