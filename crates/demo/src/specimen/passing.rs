//! An aggregator of Proefdorp, and for each rule of the chain a way to break it and no other.

use serde_json::json;

use super::Breach;
use super::story::{PROEFDORP, Story};
use crate::record::{Change, Content, Record};
use crate::time::MINUTE;
use crate::{Reason, Scripted};

const DELAY: i64 = 20 * MINUTE;

pub struct Passing {
    pub source: Story,
    pub aggregator: Scripted,
}

impl Passing {
    pub fn usual(origin: &str, epoch_ms: i64) -> Self {
        let source = Story::usual(&format!("{origin}/bron"), epoch_ms);
        let mut passing = Self { source, aggregator: Scripted::new(origin, &[]) };
        passing.pass(|_| true);
        passing
    }

    fn pass(&mut self, tamper: impl Fn(&mut Record) -> bool) {
        self.aggregator.take_tampered(&self.source.publisher, tamper);
        self.aggregator.date_new_records(self.source.today_ms + DELAY);
        self.source.wait(1);
    }

    fn redact_motie(&mut self) {
        self.source.write(|publisher| publisher.redact(PROEFDORP, "motie-1"));
    }

    fn publish_memo(&mut self) {
        self.source.document(PROEFDORP, "memo-1", "Memo over de dijkversterking");
    }
}

pub const BREACHES: &[Breach] = &[
    Breach::in_passing("chain-redact-not-propagated", Passing::redact_motie),
    Breach::in_passing("chain-delete-not-propagated", |chain| {
        chain.source.delete(PROEFDORP, "motie-1", Reason::Ingetrokken);
    }),
    Breach::in_passing("chain-retraction-overdue", |chain| {
        chain.redact_motie();
        chain.aggregator.set_updated(PROEFDORP, None);
    }),
    Breach::in_passing("chain-blind-delete", |chain| {
        chain.aggregator.delete_for(PROEFDORP, "motie-1", Reason::Correctie);
        chain.pass(|_| true);
    }),
    Breach::in_passing("chain-identity-changed", |chain| {
        chain.source.item("punt-9", "Rondvraag", "raad-1", json!({}));
        chain.pass(rename);
    }),
    Breach::in_passing("chain-missing", Passing::publish_memo),
    Breach::in_passing("chain-content-changed", |chain| {
        chain.publish_memo();
        chain.pass(|record| {
            if let Change::Upsert(Content::Written { members, .. }) = &mut record.change {
                members["titel"] = json!("MEMO OVER DE DIJKVERSTERKING");
            }
            true
        });
    }),
    Breach {
        wire: |wire| wire.edit_service(|service| service["organisaties"][1]["herkomst"] = service["feedUrl"].clone()),
        ..Breach::in_passing("chain-loop", |_| {})
    },
];

pub fn rename(record: &mut Record) -> bool {
    record.resource.id.insert_str(0, "eigen-");
    true
}
