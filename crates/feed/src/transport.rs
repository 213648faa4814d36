//! What an answer's headers say about how it was sent.

use serde::{Deserialize, Serialize};

use crate::{Millis, Response};

/// The origin that a request made as a web page claims to come from.
pub const WEB_PAGE_ORIGIN: &str = "https://ori-inspector.example";

/// No cache should answer for the publisher for longer.
pub const LONGEST_CACHING: Millis = 300_000;

/// None stands for what a browser hides.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transport {
    pub has_json_type: bool,
    /// How many seconds a cache may keep it.
    pub max_age: u32,
    pub is_deprecated: Option<bool>,
    /// False proves nothing unless the request named an origin, since a server may grant only what is asked.
    pub is_open_to_pages: bool,
}

impl Transport {
    pub fn of(response: &Response) -> Self {
        let media_type = response.media_type();
        let allowed = response.header_values("access-control-allow-origin").collect::<Vec<_>>();
        Self {
            has_json_type: media_type == "application/json" || media_type.ends_with("+json"),
            max_age: max_age(response).unwrap_or_default(),
            is_deprecated: match response.has_header("deprecation") {
                Some(true) => Some(true),
                _ => response.has_header("sunset"),
            },
            is_open_to_pages: response.read_by_browser || matches!(allowed[..], ["*" | WEB_PAGE_ORIGIN]),
        }
    }

    /// For how long after a change an answer may still show what was before.
    pub fn staleness(self) -> Millis {
        (Millis::from(self.max_age) * 1000).min(LONGEST_CACHING)
    }
}

fn max_age(response: &Response) -> Option<u32> {
    let directives = response.header_values("cache-control").flat_map(|value| value.split(','));
    let directives: Vec<String> = directives.map(|directive| directive.trim().to_ascii_lowercase()).collect();
    if directives.iter().any(|directive| directive == "no-store" || directive == "no-cache") {
        return None;
    }
    let seconds = |name| {
        let seconds: u64 =
            directives.iter().find_map(|each| each.strip_prefix(name))?.trim_matches('"').parse().ok()?;
        Some(u32::try_from(seconds).unwrap_or(u32::MAX))
    };
    let until_expiry = || u32::try_from((response.date_in("expires")? - response.date_in("date")?) / 1000).ok();
    seconds("max-age=").max(seconds("s-maxage=")).or_else(until_expiry)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(headers: &[(&str, &str)]) -> Transport {
        let headers = headers.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
        Transport::of(&Response::new("https://a.example/".parse().unwrap(), 200, headers, b""))
    }

    #[test]
    fn the_longest_lifetime_counts_unless_caching_is_off() {
        let max_age = |value| of(&[("Cache-Control", value)]).max_age;
        assert_eq!(max_age("public, MAX-AGE=5, s-maxage=\"7200\""), 7200);
        assert_eq!(max_age("max-age=7200, no-cache"), 0);
        assert_eq!(max_age("max-age=99999999999"), u32::MAX);
        let dated = [("Date", "Thu, 01 Jan 2026 00:00:00 GMT"), ("Expires", "Thu, 01 Jan 2026 02:00:00 GMT")];
        assert_eq!(of(&dated).max_age, 7200);
    }

    #[test]
    fn a_browser_takes_one_origin_that_is_any_or_its_own() {
        let allows = |values: &[&str]| {
            of(&values.iter().map(|value| ("Access-Control-Allow-Origin", *value)).collect::<Vec<_>>()).is_open_to_pages
        };
        assert!(allows(&["*"]) && allows(&[WEB_PAGE_ORIGIN]));
        assert!(!allows(&[]) && !allows(&["*", "*"]) && !allows(&["https://raad.example"]));
    }
}
