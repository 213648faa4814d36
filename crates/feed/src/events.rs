//! Recognising the `/events` API of concept 0.0.1. It pages by offset and has no numbers, so it cannot be followed.

use url::Url;

use crate::json::{self, Value};

pub(crate) const PATH_END: &str = "/events";

/// Many APIs page by `offset`, so it takes an event about a resource, or an empty list at the right address.
pub(crate) fn is_event_list(document: &Value, url: &Url) -> bool {
    let has = |object: &Value, names: [&str; 2]| names.iter().all(|name| json::member(object, name).is_some());
    has(document, ["total", "offset"])
        && json::member(document, "results").and_then(Value::as_array).is_some_and(|events| match events.first() {
            Some(event) => has(event, ["eventType", "resourceType"]),
            None => url.path().trim_end_matches('/').ends_with(PATH_END),
        })
}
