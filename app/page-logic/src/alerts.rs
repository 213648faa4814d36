//! What is worth a notification: a new retraction, and an organisation that falls behind.

use std::collections::HashMap;

use ori_engine::{CopyId, Status};
use ori_text::Lang;

/// Only the title holds a feed's text, and that only names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Alert {
    pub title: String,
    pub body: String,
}

/// What each copy was last known to have. The first word of a copy is no news.
#[derive(Default)]
pub struct Alerts {
    /// Only of a copy that was read to its end, or a first sync would announce the whole history.
    retractions: HashMap<CopyId, u32>,
    stale: HashMap<CopyId, Vec<String>>,
}

impl Alerts {
    pub fn hear(&mut self, status: &Status, lang: Lang) -> Vec<Alert> {
        let mut alerts = Vec::new();
        if let Some(counts) = status.counts.filter(|_| status.complete) {
            let before = self.retractions.insert(status.id.clone(), counts.retractions);
            if let Some(new) = before.map(|before| counts.retractions.saturating_sub(before)).filter(|new| *new > 0) {
                alerts.push(Alert {
                    title: lang.alert_retractions(new, status.name.as_str()),
                    body: lang.alert_retractions_detail(),
                });
            }
        }
        if let Some(before) = self.stale.insert(status.id.clone(), status.stale_names.clone()) {
            let fallen: Vec<_> = status.stale_names.iter().filter(|name| !before.contains(name)).collect();
            alerts.extend(fallen.first().map(|name| Alert {
                title: lang.alert_behind(fallen.len(), name.as_str()),
                body: lang.alert_behind_detail(),
            }));
        }
        alerts
    }

    pub fn forget(&mut self, id: &CopyId) {
        self.retractions.remove(id);
        self.stale.remove(id);
    }
}
