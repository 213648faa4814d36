//! Reading the values of options.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ori_dossier::Fingerprint;
use ori_engine::check::catalogue;
use ori_feed::Millis;
use ori_text::day_bounds;
use url::{Origin, Url};

pub fn named<T, const N: usize>(values: [T; N], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.map(name)).map(move |text| {
        values.into_iter().find(|value| name(*value).eq_ignore_ascii_case(&text)).expect("only these names get here")
    })
}

pub fn rule_id() -> impl TypedValueParser<Value = String> {
    let ids = catalogue().into_iter().flat_map(|(_, rules)| rules).map(|about| &*about.id.leak());
    PossibleValuesParser::new(ids).map(|id| id.to_ascii_lowercase())
}

pub fn duration(text: &str, bare_unit: &str) -> Result<Duration, &'static str> {
    const CENTURY: Duration = Duration::from_secs(100 * 365 * 86_400);
    let unit = if text.parse::<f64>().is_ok() { bare_unit } else { "" };
    let parsed = humantime::parse_duration(&format!("{text}{unit}")).ok();
    parsed.filter(|time| !time.is_zero() && *time <= CENTURY).ok_or("expected a time such as 30s, 15m, 36h or 3d")
}

pub fn day(text: &str) -> Result<(Millis, Millis), &'static str> {
    // 05-03-26 would pass for a day in the year 5.
    day_bounds(text).filter(|_| text.find('-') == Some(4)).ok_or("expected a day such as 2026-03-29")
}

pub fn delimiter(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | br"\t" => Ok(b'\t'),
        [byte @ (b';' | b',' | b'|' | b'\t')] => Ok(*byte),
        _ => Err("expected ';', ',', '|' or 'tab'"),
    }
}

pub fn fingerprint(text: &str) -> Result<Fingerprint, &'static str> {
    Fingerprint::parse(text).ok_or("expected the whole fingerprint: 64 digits and letters from a to f")
}

pub fn base_path(text: &str) -> Result<String, &'static str> {
    if !text.chars().all(|character| character.is_ascii_alphanumeric() || "/-_".contains(character)) {
        return Err("use only letters, digits, '/', '-' and '_'");
    }
    Ok(text.split('/').filter(|part| !part.is_empty()).fold("/".to_owned(), |base, part| base + part + "/"))
}

pub fn origin(text: &str) -> Result<Origin, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.map(|url| url.origin()).ok_or("expected a URL that starts with https:// or http://")
}
