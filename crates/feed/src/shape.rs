//! Checks JSON against a shape, and collects every departure.

use std::fmt;

use chrono::{DateTime, NaiveDate, NaiveTime, Timelike};

use crate::json::{self, Value};
use crate::{Expected, Problem, ProblemKind};

/// A record with thousands of bad list items says no more than one with this many.
const MAX_PROBLEMS: usize = 50;

pub(crate) enum Shape {
    Plain(Expected),
    NonEmptyText,
    OneOf(&'static [&'static str]),
    OrNull(&'static Shape),
    Object(&'static [Field]),
    List(&'static Shape),
    NonEmptyList(&'static Shape),
    UniqueList(&'static Shape),
    /// An object whose member `tag` tells which fields it has.
    Tagged {
        tag: &'static str,
        variants: &'static [(&'static str, &'static [Field])],
    },
}

pub(crate) struct Field {
    pub name: &'static str,
    pub required: bool,
    pub shape: Shape,
}

/// A path that costs nothing until a problem needs it.
enum Path<'a> {
    Root,
    Member(&'a Path<'a>, &'static str),
    Item(&'a Path<'a>, usize),
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Member(Self::Root, name) => write!(out, "{name}"),
            Self::Member(parent, name) => write!(out, "{parent}.{name}"),
            Self::Item(parent, index) => write!(out, "{parent}[{index}]"),
        }
    }
}

pub(crate) fn problems(value: &Value, fields: &'static [Field]) -> Vec<Problem> {
    let mut checker = Checker(Vec::new());
    checker.check(value, &Shape::Object(fields), &Path::Root);
    checker.0
}

struct Checker(Vec<Problem>);

impl Checker {
    fn note(&mut self, path: &Path, kind: ProblemKind) {
        if self.0.len() < MAX_PROBLEMS {
            self.0.push(Problem { path: path.to_string(), kind });
        }
    }

    fn check(&mut self, value: &Value, shape: &Shape, path: &Path) {
        match (shape, value) {
            (Shape::Plain(expected), _) if !meets(value, *expected) => self.note(path, ProblemKind::Not(*expected)),
            (Shape::Plain(_), _) | (Shape::OrNull(_), Value::Null) => {}
            (Shape::OrNull(inner), _) => self.check(value, inner, path),
            (Shape::NonEmptyText, Value::Str(text)) if text.is_empty() => self.note(path, ProblemKind::Empty),
            (Shape::OneOf(allowed), Value::Str(text)) if !allowed.contains(&text.as_ref()) => {
                self.note(path, ProblemKind::UnknownValue);
            }
            (Shape::NonEmptyText | Shape::OneOf(_), Value::Str(_)) => {}
            (Shape::NonEmptyText | Shape::OneOf(_), _) => self.note(path, ProblemKind::Not(Expected::Text)),
            (Shape::Object(fields), Value::Object(_)) => self.check_fields(value, fields, path),
            (Shape::Tagged { tag, variants }, Value::Object(members)) => {
                let found = members.get(tag);
                match variants.iter().find(|(name, _)| Some(*name) == found.and_then(Value::as_str)) {
                    Some((_, fields)) => self.check_fields(value, fields, path),
                    None => self.note(
                        &Path::Member(path, tag),
                        found.map_or(ProblemKind::Missing, |_| ProblemKind::UnknownValue),
                    ),
                }
            }
            (Shape::Object(_) | Shape::Tagged { .. }, _) => self.note(path, ProblemKind::Not(Expected::Object)),
            (Shape::List(item) | Shape::NonEmptyList(item) | Shape::UniqueList(item), Value::Array(items)) => {
                match shape {
                    Shape::NonEmptyList(_) if items.is_empty() => self.note(path, ProblemKind::Empty),
                    Shape::UniqueList(_) if has_repeats(items) => self.note(path, ProblemKind::Repeated),
                    _ => {}
                }
                for (index, value) in items.iter().enumerate() {
                    self.check(value, item, &Path::Item(path, index));
                }
            }
            (Shape::List(_) | Shape::NonEmptyList(_) | Shape::UniqueList(_), _) => {
                self.note(path, ProblemKind::Not(Expected::List));
            }
        }
    }

    fn check_fields(&mut self, object: &Value, fields: &[Field], path: &Path) {
        for field in fields {
            let path = Path::Member(path, field.name);
            match json::member(object, field.name) {
                Some(value) => self.check(value, &field.shape, &path),
                None if field.required => self.note(&path, ProblemKind::Missing),
                None => {}
            }
        }
    }
}

fn has_repeats(items: &[Value]) -> bool {
    if items.len() < 2 {
        return false;
    }
    let mut prints: Vec<u64> = items.iter().map(|item| crate::Fingerprints::of(item).exact).collect();
    prints.sort_unstable();
    prints.windows(2).any(|pair| pair[0] == pair[1])
}

fn meets(value: &Value, expected: Expected) -> bool {
    let text_is = |test: fn(&str) -> bool| value.as_str().is_some_and(test);
    let integer = || value.as_f64().filter(|number| number.fract() == 0.0);
    match expected {
        Expected::Object => value.is_object(),
        Expected::List => value.is_array(),
        Expected::Text => value.is_string(),
        Expected::Boolean => value.is_bool(),
        Expected::Integer => integer().is_some(),
        Expected::PositiveInteger => integer().is_some_and(|number| number >= 1.0),
        Expected::Uri => text_is(|text| fluent_uri::Uri::parse(text).is_ok()),
        Expected::Date => text_is(is_date),
        Expected::DateTime => text_is(is_date_time),
        Expected::OrganisationCode => text_is(is_organisation_code),
        Expected::Sha256 => text_is(|text| text.strip_prefix("sha256:").is_some_and(is_lower_hex_digest)),
        Expected::Organisation => {
            let kinds = crate::ORGANISATION_KINDS.iter().filter(|kind| json::text(value, kind).is_some());
            json::text(value, "naam").is_some() && kinds.count() == 1
        }
    }
}

/// chrono alone would take `2026-1-5` and `+2026-01-05`.
fn is_date(text: &str) -> bool {
    let laid_out = text.bytes().enumerate().all(|(index, byte)| byte.is_ascii_digit() != matches!(index, 4 | 7));
    text.len() == 10 && laid_out && text.parse::<NaiveDate>().is_ok()
}

/// chrono alone would take a space before the time, a typographic minus, and a leap second in any minute.
fn is_date_time(text: &str) -> bool {
    let is_real =
        |moment: NaiveTime| moment.nanosecond() < 1_000_000_000 || (moment.hour(), moment.minute()) == (23, 59);
    text.bytes().all(|byte| byte.is_ascii_graphic())
        && DateTime::parse_from_rfc3339(text).is_ok_and(|moment| is_real(moment.naive_utc().time()))
}

pub fn is_organisation_code(text: &str) -> bool {
    matches!((text.split_at_checked(2), text.len()), (Some(("gm" | "ws", _)), 6) | (Some(("pv", _)), 4))
        && text.bytes().skip(2).all(|byte| byte.is_ascii_digit())
}

fn is_lower_hex_digest(text: &str) -> bool {
    // Without a branch for each digit, which no processor can predict.
    text.len() == 64
        && text.bytes().fold(true, |all, byte| all & (byte.is_ascii_digit() | (b'a'..=b'f').contains(&byte)))
}
