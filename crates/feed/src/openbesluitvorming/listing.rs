//! What lists need of a payload, whose documents have been reduced to their ids.

use crate::json::{self, Value};
use crate::{AgendaLinks, Listing, NestedItem, Order};

const PARENTS: [&str; 3] = ["is_referenced_by", "meeting", "agenda_item"];

pub(super) fn listing(_record: &Value, payload: &Value) -> Listing {
    let first = |names: &[&str]| names.iter().find_map(|name| json::owned_text(payload, name));
    let mut agenda_links = AgendaLinks {
        parents: PARENTS.iter().flat_map(|name| ids(payload, name)).collect(),
        committee: json::owned_text(payload, "committee"),
        agenda: Vec::new(),
        documents: ids(payload, "attachment"),
    };
    add_items(json::items(payload, "agenda"), 0, &mut agenda_links.agenda);
    let copies = json::items(payload, "media_urls").iter().filter_map(|media| json::owned_text(media, "url"));
    let is_cancelled = matches!(json::text(payload, "status"), Some("EventCancelled" | "cancelled"));
    Listing {
        title: first(&["name", "file_name"]),
        date: first(&["start_date", "date", "last_discussed_at", "date_modified"]).map(without_midnight),
        page_url: first(&["player_url", "homepage", "sourceUrl", "source_url"]),
        copy_urls: copies.collect(),
        status: is_cancelled.then(|| "geannuleerd".to_owned()),
        file_url: first(&["original_url", "media_url"]),
        file_format: first(&["content_type"]),
        location: first(&["location"]),
        agenda_links: (agenda_links != AgendaLinks::default()).then(|| agenda_links.into()),
        ..Listing::default()
    }
}

/// Midnight in UTC stands for a date without a time.
fn without_midnight(moment: String) -> String {
    let date = ["T00:00:00Z", "T00:00:00.000Z"].iter().find_map(|midnight| moment.strip_suffix(midnight));
    date.map_or_else(|| moment.clone(), str::to_owned)
}

/// One id, or a list of them.
fn ids(object: &Value, name: &str) -> Vec<String> {
    let value = json::member(object, name).unwrap_or(&Value::Null);
    value
        .as_array()
        .unwrap_or(std::slice::from_ref(value))
        .iter()
        .filter_map(|id| Some(id.as_str()?.to_owned()))
        .collect()
}

fn add_items(items: &[Value], depth: u8, agenda: &mut Vec<NestedItem>) {
    let order = |item: &Value| item.get("order").as_i64();
    let mut items: Vec<&Value> = items.iter().filter(|item| item.is_object()).collect();
    if items.iter().all(|item| order(item).is_some()) {
        items.order_by_key(|item| order(item));
    }
    for item in items {
        agenda.push(NestedItem {
            depth,
            id: json::owned_text(item, "id"),
            title: json::owned_text(item, "title"),
            order: json::token(item, "number").map(Into::into),
            documents: ids(item, "documents"),
        });
        add_items(json::items(item, "agenda_items"), depth + 1, agenda);
    }
}
