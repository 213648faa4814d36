//! What Proefdorp has published.

use serde_json::{Value, json};

use crate::time::{self, DAY};
use crate::{Reason, Scripted};

pub const PROEFDORP: &str = "gm9101";
pub const TOETSVEEN: &str = "gm9102";

/// The numbers of the usual records that a breach tampers with.
pub const FIRST_NOTA: u64 = 4;
pub const VERORDENING: u64 = 5;
pub const REDACTED_LETTER: u64 = 6;
pub const DELETED_DRAFT: u64 = 7;
pub const SECOND_NOTA: u64 = 8;
pub const BEGROTING: u64 = 9;
pub const DELETE: u64 = 10;
pub const MOTIE: u64 = 13;
/// The first that a breach adds.
pub const ADDED: u64 = 14;

pub const LETTER: &str = "Brief van een omwonende over de Kerkstraat";
pub const MOTIE_TITLE: &str = "Motie veilige schoolroute";

/// Long enough ago for a meeting to be past, and for a silence to stand out beside the summer recess.
const BEGAN_DAYS_AGO: i64 = 180;

pub struct Story {
    pub publisher: Scripted,
    pub today_ms: i64,
}

impl Story {
    pub fn blank(origin: &str, today_ms: i64) -> Self {
        let mut publisher = Scripted::new(origin, &[]);
        publisher.declare_named(PROEFDORP, "Gemeente Proefdorp");
        publisher.declare_named(TOETSVEEN, "Gemeente Toetsveen");
        Self { publisher, today_ms }
    }

    pub fn usual(origin: &str, epoch_ms: i64) -> Self {
        let mut story = Self::blank(origin, epoch_ms - BEGAN_DAYS_AGO * DAY);
        let for_item = || json!({ "agendapunten": [{ "bronidentificatie": "punt-2" }] });
        story.meeting("raad-1", json!({}));
        story.item("punt-1", "Opening", "raad-1", json!({}));
        story.item("punt-2", "Parkeren in het centrum", "raad-1", json!({}));
        story.document_with(PROEFDORP, "nota-1", "Nota parkeren", for_item());
        story.document(TOETSVEEN, "verordening-1", "Verordening op de marktgelden");
        story.document(PROEFDORP, "brief-1", LETTER);
        story.document(PROEFDORP, "concept-1", "Concept van de woonvisie");
        story.wait(3);
        story.document_with(PROEFDORP, "nota-1", "Nota parkeren, tweede versie", for_item());
        story.document(TOETSVEEN, "begroting-1", "Begroting van de veiligheidsregio");
        story.wait(3);
        story.delete(PROEFDORP, "concept-1", Reason::Ingetrokken);
        story.write(|publisher| publisher.redact(PROEFDORP, "brief-1"));
        story.document(TOETSVEEN, "jaarverslag-1", "Jaarverslag van de rekenkamer");
        story.document(PROEFDORP, "motie-1", MOTIE_TITLE);
        story.wait(1);
        story
    }

    pub fn wait(&mut self, days: i64) {
        self.today_ms += days * DAY;
    }

    /// Dates what `act` writes.
    pub fn write<T>(&mut self, act: impl FnOnce(&mut Scripted) -> T) {
        act(&mut self.publisher);
        self.publisher.date_new_records(self.today_ms);
    }

    pub fn meeting(&mut self, id: &str, more: Value) {
        let data = json!({ "naam": "Gemeenteraad", "vergaderdatum": time::date(self.today_ms + 7 * DAY) });
        self.publish(PROEFDORP, "Vergadering", id, data, more);
    }

    /// With so many documents.
    pub fn old_meeting(&mut self, months_ago: i64, documents: u32) {
        let (id, day) = (format!("archief-{months_ago}"), time::date(self.today_ms - months_ago * 31 * DAY));
        self.meeting(&id, json!({ "vergaderdatum": day }));
        for number in 0..documents {
            let more = json!({ "vergaderingen": [{ "bronidentificatie": id }], "datumingediend": day });
            self.document_with(PROEFDORP, &format!("{id}-{number}"), &format!("Stuk {number} van {day}"), more);
        }
    }

    pub fn item(&mut self, id: &str, name: &str, meeting: &str, more: Value) {
        let data = json!({ "agendapuntnaam": name, "vergadering": { "bronidentificatie": meeting } });
        self.publish(PROEFDORP, "Agendapunt", id, data, more);
    }

    pub fn document(&mut self, code: &str, id: &str, title: &str) {
        self.document_with(code, id, title, json!({}));
    }

    pub fn document_with(&mut self, code: &str, id: &str, title: &str, more: Value) {
        let data = json!({ "titel": title, "wooinformatiecategorie": "c_8c840238", "datumingediend": "2026-01-05" });
        self.publish(code, "Informatieobject", id, data, more);
    }

    pub fn delete(&mut self, code: &str, id: &str, reason: Reason) {
        self.write(|publisher| publisher.delete_for(code, id, reason));
    }

    fn publish(&mut self, code: &str, resource_type: &str, id: &str, mut data: Value, more: Value) {
        for (name, value) in more.as_object().into_iter().flatten() {
            data[name] = value.clone();
        }
        self.write(|publisher| publisher.publish(code, resource_type, id, data));
    }
}
