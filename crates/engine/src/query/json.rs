//! JSON that keeps its numbers as they were published. A parser's own values round the long ones.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::value::RawValue;

/// What lies deeper stays as it stands.
const MAX_DEPTH: u8 = 32;

/// The order of an object's members is kept, and does not count in a comparison.
#[derive(PartialEq, Serialize)]
#[serde(untagged)]
pub(super) enum Json<'a> {
    Object(IndexMap<String, Json<'a>>),
    List(Vec<Json<'a>>),
    Text(String),
    Other(Verbatim<'a>),
}

#[derive(Serialize)]
pub(super) struct Verbatim<'a>(pub &'a RawValue);

impl PartialEq for Verbatim<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.get() == other.0.get()
    }
}

impl<'a> Json<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        Some(Self::of(serde_json::from_str(text).ok()?, 0))
    }

    fn of(raw: &'a RawValue, depth: u8) -> Self {
        let (text, inner) = (raw.get(), |raw| Self::of(raw, depth + 1));
        let parsed = match text.as_bytes().first() {
            Some(b'{') if depth < MAX_DEPTH => serde_json::from_str::<IndexMap<String, &RawValue>>(text)
                .map(|members| Self::Object(members.into_iter().map(|(name, raw)| (name, inner(raw))).collect())),
            Some(b'[') if depth < MAX_DEPTH => serde_json::from_str::<Vec<&RawValue>>(text)
                .map(|items| Self::List(items.into_iter().map(inner).collect())),
            _ => serde_json::from_str(text).map(Self::Text),
        };
        parsed.unwrap_or(Self::Other(Verbatim(raw)))
    }

    pub fn get(&self, member: &str) -> Option<&Self> {
        if let Self::Object(members) = self { members.get(member) } else { None }
    }

    pub fn on_one_line(&self) -> String {
        serde_json::to_string(self).expect("its names are text")
    }

    /// Text without its quotes.
    pub fn plain(&self) -> String {
        if let Self::Text(text) = self { text.clone() } else { self.on_one_line() }
    }
}

/// Indented, and otherwise as published.
pub(super) fn pretty(text: &str) -> String {
    Json::parse(text).and_then(|json| serde_json::to_string_pretty(&json).ok()).unwrap_or_else(|| text.to_owned())
}

#[test]
fn a_long_number_is_shown_as_published() {
    let text = "{\n  \"z\": 12345678901234567890123,\n  \"a\": [\n    1.50\n  ]\n}";
    assert_eq!(pretty(r#"{"z":12345678901234567890123,"a":[1.50]}"#), text);
}
