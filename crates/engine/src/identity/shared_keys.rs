//! One resource's key in feeds of different protocols.

use std::collections::HashMap;

use ori_copy::ledger::Ledger;
use ori_feed::Key;

/// A feed's keys of one organisation, by their type and the id that both protocols share.
pub(crate) struct SharedKeys {
    code: String,
    keys: HashMap<(String, String), Key>,
}

impl SharedKeys {
    pub fn of(ledger: Option<&Ledger>, code: &str) -> Self {
        let keys = ledger.into_iter().flat_map(|ledger| ledger.resources.keys().map(|name| ledger.key(name)));
        let own = keys.filter(|key| key.organisatiecode == code);
        Self { code: code.to_owned(), keys: own.map(|key| (shared(&key), key)).collect() }
    }

    /// For a resource that this feed has never had, its code with the supplier's id.
    pub fn own_key(&self, key: &Key) -> Key {
        self.keys.get(&shared(key)).cloned().unwrap_or_else(|| Key {
            organisatiecode: self.code.clone(),
            resource_type: key.resource_type.clone(),
            bronidentificatie: key.native_id().unwrap_or(&key.bronidentificatie).to_owned(),
        })
    }
}

fn shared(key: &Key) -> (String, String) {
    (key.resource_type.clone(), key.shared_id().into_owned())
}
