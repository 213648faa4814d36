//! From a code or a name to an organisation of a feed.

use ori_feed::{Organisation, Service};

const MAX_SUGGESTIONS: usize = 10;

/// Takes a code, or a name that only one organisation has.
pub(super) fn listed_code(service: &Service, asked: &str) -> Option<String> {
    let wanted = asked.trim().to_lowercase();
    if service.organisation(&wanted).is_some() {
        return Some(wanted);
    }
    let names = [format!("gemeente {wanted}"), wanted];
    let mut called = service.organisations.iter().filter(|entry| names.contains(&name_of(entry)));
    match (called.next(), called.next()) {
        (Some(sole), None) => Some(sole.code.clone()),
        _ => None,
    }
}

pub(super) fn similar(service: &Service, asked: &str) -> Vec<Organisation> {
    let wanted = asked.trim().to_lowercase();
    let resembles = |entry: &&Organisation| entry.code.contains(&wanted) || name_of(entry).contains(&wanted);
    service.organisations.iter().filter(resembles).take(MAX_SUGGESTIONS).cloned().collect()
}

fn name_of(entry: &Organisation) -> String {
    entry.name.as_deref().unwrap_or_default().to_lowercase()
}
