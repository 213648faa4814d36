//! Besluitenbank: one source for each thing that can be wrong.

use serde_json::json;

use super::National;
use crate::time::DAY;

const MONTH: i64 = 30 * DAY;
const LETTER: &str = "Bezwaarschrift van een omwonende";

impl National {
    /// The hosts in the site's example: its own, and its supplier's.
    pub const HOSTS: [&str; 2] = ["besluitenbank.example", "raadsnet.example"];

    pub fn example([origin, supplier_origin]: &[String; 2], epoch_ms: i64) -> Self {
        let mut national = Self::empty(origin, supplier_origin, epoch_ms);
        national.add_source(
            "Gavenhuizen",
            "GM9201",
            "raadsnet",
            json!({ "coverage": { "supplierDocuments": 12, "missingDocuments": 0 } }),
        );
        national.hold_meetings(1..=12, epoch_ms);

        national.add_source("Lekkerveen", "GM9202", "raadsnet", json!({}));
        national.hold_meetings(1..=3, epoch_ms);
        national.take_down_and_withdraw(epoch_ms);

        national.add_source(
            "Gatendam",
            "GM9203",
            "raadsnet",
            json!({ "coverage": { "supplierDocuments": 36, "missingDocuments": 24 } }),
        );
        national.hold_meetings(31..=36, epoch_ms);
        national.hold_meetings(1..=6, epoch_ms);

        let error = "Raadsnet refuses requests from this server (HTTP 403).";
        national.add_source("Haperen", "GM9204", "raadsnet", json!({ "state": "failing", "lastErrorMessage": error }));
        national.add_source("Wachtum", "GM9205", "raadsnet", json!({ "state": "not_implemented" }));
        let successor = json!({ "label": "Gavenhuizen", "sourceKey": "gavenhuizen" });
        national.add_source(
            "Oudewaard",
            "GM9206",
            "raadsnet",
            json!({ "state": "discontinued", "succeededBy": successor }),
        );
        national
    }

    fn hold_meetings(&mut self, months_ago: std::ops::RangeInclusive<i64>, epoch_ms: i64) {
        for months in months_ago.rev() {
            self.now_ms = epoch_ms - months * MONTH + MONTH / 2;
            let (meeting, id, name) =
                (format!("raad-{months}"), format!("voorstel-{months}"), format!("Raadsvoorstel {}", 100 - months));
            self.meeting(&meeting, &[(&id, &name)], json!({}));
            self.document(&id, &name, Some(&meeting));
        }
    }

    fn take_down_and_withdraw(&mut self, epoch_ms: i64) {
        let documents =
            [("bezwaar", LETTER), ("taxatie", "Taxatie van de grond aan de Molenweg"), ("begroting", "Begroting")];
        self.now_ms = epoch_ms - 10 * DAY;
        self.meeting("raad-0", &documents, json!({}));
        documents.iter().for_each(|(id, name)| self.document(id, name, Some("raad-0")));
        self.meeting("raad-0", &[documents[0], documents[2]], json!({}));
        self.withdraw_file("taxatie");
        self.meeting("raad-extra", &[], json!({ "name": "Extra raadsvergadering", "status": "EventCancelled" }));
        self.now_ms += 4 * DAY;
        self.delete("bezwaar", Some("takedown"));
        self.leave_page_image("bezwaar");
    }
}
