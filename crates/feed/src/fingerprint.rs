//! Our own hashes of `data`, since the contract does not say how `contentHash` is computed.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::json::Value;

/// Members of `data` that change when the same thing is published under a new id.
const BOUND_TO_ID: [&str; 8] = [
    "bronidentificatie",
    "id",
    "url",
    "webpaginalink",
    "bestandsurl",
    "gewijzigdop",
    "deelvergaderingen",
    "subagendapunten",
];

/// What OpenBesluitvorming adds to a document when it imports it again.
pub const DERIVED_MEMBERS: [&str; 2] = ["derived_content", "media_urls"];

/// All ignore key order, white space and how a string is escaped.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprints {
    #[serde(with = "postcard::fixint::le")]
    pub exact: u64,
    /// Leaves out `url` members, which change when a feed moves house, and the [`DERIVED_MEMBERS`].
    #[serde(with = "postcard::fixint::le")]
    pub portable: u64,
    /// Also leaves out whatever hangs on the resource's own id.
    #[serde(with = "postcard::fixint::le")]
    pub likeness: u64,
}

impl Fingerprints {
    pub(crate) fn of_data(data: &Value) -> Self {
        // A meeting's agenda items tend to get new ids with it.
        let is_meeting = data.get("dossiertype").as_str() == Some("vergadering");
        Self::leaving_out(data, &|name| BOUND_TO_ID.contains(&name) || (is_meeting && name == "agendapunten"))
    }

    pub(crate) fn of(value: &Value) -> Self {
        Self::leaving_out(value, &|_| false)
    }

    fn leaving_out(value: &Value, is_bound_to_id: &dyn Fn(&str) -> bool) -> Self {
        match value {
            Value::Null => Self::of_bytes(b"null"),
            Value::Bool(flag) => Self::of_bytes(if *flag { b"true" } else { b"false" }),
            Value::Number(number) => {
                let float = number.as_f64().unwrap_or_default();
                // 1 and 1.0 are the same number, but large integers must not be rounded together.
                let whole = number.as_i64().unwrap_or(float as i64);
                Self::all(mix(float.to_bits(), whole as u64))
            }
            Value::Str(text) => Self::all(xxh3_64(text.as_bytes())),
            Value::Array(items) => items.iter().map(Self::of).fold(Self::of_bytes(b"["), |list, item| {
                let portable = mix(list.portable, item.portable);
                Self { exact: mix(list.exact, item.exact), portable, likeness: portable }
            }),
            // A sum does not depend on the order of its terms.
            Value::Object(members) => members.iter().fold(Self::of_bytes(b"{"), |sum, (name, value)| {
                let (name_hash, value) = (xxh3_64(name.as_bytes()), Self::of(value));
                let portable =
                    if name == "url" || DERIVED_MEMBERS.contains(&name) { 0 } else { mix(name_hash, value.portable) };
                Self {
                    exact: sum.exact.wrapping_add(mix(name_hash, value.exact)),
                    portable: sum.portable.wrapping_add(portable),
                    likeness: sum.likeness.wrapping_add(if is_bound_to_id(name) { 0 } else { portable }),
                }
            }),
        }
    }

    /// For what is not a JSON string; the seed keeps `true` apart from `"true"`.
    pub(crate) fn of_bytes(bytes: &[u8]) -> Self {
        Self::all(xxh3_64_with_seed(bytes, 1))
    }

    fn all(hash: u64) -> Self {
        Self { exact: hash, portable: hash, likeness: hash }
    }
}

fn mix(left: u64, right: u64) -> u64 {
    xxh3_64(&(u128::from(left) << 64 | u128::from(right)).to_le_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(text: &str) -> Fingerprints {
        Fingerprints::of(&crate::json::parse(text).unwrap())
    }

    #[test]
    fn spelling_does_not_count() {
        assert_eq!(of(r#"{"a":1,"b":{"c":"é/","d":[]}}"#), of(r#"{ "b": {"d": [], "c": "\u00e9\/"}, "a": 1.0 }"#));
    }

    #[test]
    fn content_does() {
        let different = [
            r#"{"a":1,"b":2}"#,
            r#"{"a":2,"b":1}"#,
            r#"{"a":"1","b":2}"#,
            r#"{"a":[1,2]}"#,
            r#"{"a":[2,1]}"#,
            r#"{"a":[[1],2]}"#,
            r#"{"a":true}"#,
            r#"{"a":"true"}"#,
            r#"{"a":null}"#,
            r#"{"a":9007199254740992}"#,
            r#"{"a":9007199254740993}"#,
            "{}",
            "[]",
        ];
        let prints: std::collections::HashSet<u64> = different.iter().map(|text| of(text).portable).collect();
        assert_eq!(prints.len(), different.len());
    }

    #[test]
    fn only_the_exact_one_sees_a_move() {
        let (old, new) = (of(r#"{"v":[{"url":"https://a.example"}]}"#), of(r#"{"v":[{"url":"https://b.example"}]}"#));
        assert_eq!(old.portable, new.portable);
        assert_ne!(old.exact, new.exact);
    }
}
