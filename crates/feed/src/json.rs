//! Tolerant look-ups in parsed JSON.

use std::borrow::Cow;

use chrono::DateTime;
pub use serde_json_borrow::Value;

use crate::Millis;

pub(crate) fn parse(text: &str) -> serde_json::Result<Value<'_>> {
    serde_json::from_str(text)
}

/// The same value, apart from the text that it was read from.
pub(crate) fn owned(value: &Value) -> Value<'static> {
    serde::Deserialize::deserialize(serde_json::Value::from(value)).unwrap_or(Value::Null)
}

/// Replaces escapes of half a surrogate pair, which a text cut in the middle of an emoji has, and parsers refuse.
pub(crate) fn mend_surrogates(text: &str) -> Cow<'_, str> {
    let unit_at = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let mut mended = Cow::Borrowed(text);
    let mut at = 0;
    while let Some(offset) = text.as_bytes().iter().skip(at).position(|byte| *byte == b'\\') {
        at += offset;
        at += match (unit_at(at), unit_at(at + 6)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => 12,
            (Some(0xd800..=0xdfff), _) => {
                mended.to_mut().replace_range(at..at + 6, "\\ufffd");
                6
            }
            _ => 2,
        };
    }
    mended
}

pub(crate) fn member<'a>(object: &'a Value<'a>, name: &str) -> Option<&'a Value<'a>> {
    object.as_object()?.get(name)
}

pub(crate) fn text<'a>(object: &'a Value<'a>, name: &str) -> Option<&'a str> {
    member(object, name)?.as_str()
}

pub(crate) fn owned_text(object: &Value, name: &str) -> Option<String> {
    text(object, name).map(str::to_owned)
}

pub(crate) fn items<'a>(object: &'a Value<'a>, name: &str) -> &'a [Value<'a>] {
    member(object, name).and_then(Value::as_array).unwrap_or_default()
}

/// An id or cursor, also when it was sent as a number.
pub(crate) fn token<'a>(object: &'a Value<'a>, name: &str) -> Option<Cow<'a, str>> {
    match member(object, name)? {
        Value::Str(text) if !text.is_empty() => Some(Cow::Borrowed(text)),
        number => Some(number.as_i64()?.to_string().into()),
    }
}

/// A sequence number, also when it was sent as `"17"` or `17.0`. Kept below 2^63 so that sums cannot overflow.
pub(crate) fn whole_number(value: &Value) -> Option<u64> {
    let signed = match value {
        Value::Str(digits) => digits.parse().ok()?,
        _ => {
            value.as_i64().or_else(|| value.as_f64().filter(|float| float.fract() == 0.0).map(|float| float as i64))?
        }
    };
    u64::try_from(signed).ok()
}

pub(crate) fn moment(object: &Value, name: &str) -> Option<Millis> {
    Some(DateTime::parse_from_rfc3339(text(object, name)?).ok()?.timestamp_millis())
}
