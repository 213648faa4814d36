//! What changed in `data` between two records.

use std::collections::BTreeSet;

use ori_feed::{When, mask_bsn_in_member, mask_personal};
use serde::{Deserialize, Serialize};
use similar::{ChangeTag, TextDiff};

use super::json::Json;

/// Comparing word by word takes quadratic time, so longer values are shown as replaced whole.
const MAX_COMPARED_BYTES: usize = 20_000;
/// They tell a reader nothing about a part of an agenda.
const UNTOLD_MEMBERS: [&str; 4] = ["id", "order", "parent", "url"];

/// Gives the title of the live resource with an id.
pub(super) type Titles<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Clone, Copy)]
enum Wording<'a> {
    AsPublished,
    /// With titles for references, and Dutch time.
    Plain(Titles<'a>),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// Such as `organisatie.naam`.
    pub path: String,
    /// None if the field was absent. The marked pieces are those that the other side lacks.
    pub before: Option<Vec<Piece>>,
    pub after: Option<Vec<Piece>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub text: String,
    pub marked: bool,
}

/// None unless both records have readable `data`.
pub(crate) fn between(earlier: &str, later: &str) -> Option<Vec<Change>> {
    changes(earlier, later, Wording::AsPublished)
}

/// The same, for someone who does not read JSON.
pub(super) fn in_words(earlier: &str, later: &str, titles: Titles) -> Option<Vec<Change>> {
    changes(earlier, later, Wording::Plain(titles))
}

fn changes(earlier: &str, later: &str, wording: Wording) -> Option<Vec<Change>> {
    let (earlier, later, mut changes) = (Json::parse(earlier)?, Json::parse(later)?, Vec::new());
    compare("", [Some(earlier.get("data")?), Some(later.get("data")?)], wording, &mut changes);
    Some(changes)
}

fn compare(path: &str, values: [Option<&Json>; 2], wording: Wording, changes: &mut Vec<Change>) {
    let is_reference = !path.is_empty() && values[0].and_then(referred_id).is_some();
    match (values, wording) {
        ([before, after], _) if before == after => {}
        (_, Wording::Plain(_)) if is_reference => changes.push(change(path, values, wording)),
        ([Some(Json::Object(before)), Some(Json::Object(after))], _) => {
            for name in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
                let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
                compare(&path, [before.get(name), after.get(name)], wording, changes);
            }
        }
        _ => changes.push(change(path, values, wording)),
    }
}

fn change(path: &str, [before, after]: [Option<&Json>; 2], wording: Wording) -> Change {
    let is_text = |value: &Json| matches!(value, Json::Text(_));
    let differ_in_type = before.zip(after).is_some_and(|(old, new)| is_text(old) != is_text(new));
    let text_of = |value: &Json| match wording {
        Wording::Plain(titles) => words(value, titles),
        // Or 7 and "7" would look the same.
        Wording::AsPublished if differ_in_type => value.on_one_line(),
        Wording::AsPublished => display(value),
    };
    let masked = |value: &Json| mask_personal(mask_bsn_in_member(path, &text_of(value)));
    let [old, new] = [before, after].map(|value| value.map(masked).unwrap_or_default());
    let (old_pieces, new_pieces) = if old.len() + new.len() > MAX_COMPARED_BYTES {
        (vec![Piece { text: old, marked: true }], vec![Piece { text: new, marked: true }])
    } else {
        let by_line = before.or(after).is_some_and(|value| matches!(value, Json::List(_)));
        let diff = if by_line { TextDiff::from_lines(&old, &new) } else { TextDiff::from_words(&old, &new) };
        (side(&diff, ChangeTag::Delete), side(&diff, ChangeTag::Insert))
    };
    Change { path: path.to_owned(), before: before.map(|_| old_pieces), after: after.map(|_| new_pieces) }
}

fn side<'a>(diff: &'a TextDiff<'a, 'a, 'a, str>, own: ChangeTag) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    for word in diff.iter_all_changes().filter(|word| word.tag() == own || word.tag() == ChangeTag::Equal) {
        let marked = word.tag() == own;
        match pieces.last_mut() {
            Some(last) if last.marked == marked => last.text.push_str(word.value()),
            _ => pieces.push(Piece { text: word.value().to_owned(), marked }),
        }
    }
    pieces
}

/// Text without its quotes, and a list with an item on each line.
fn display(value: &Json) -> String {
    match value {
        Json::List(items) if !items.is_empty() => items.iter().map(|item| item.on_one_line() + "\n").collect(),
        other => other.plain(),
    }
}

fn referred_id(value: &Json) -> Option<String> {
    value.get("bronidentificatie").map(Json::plain)
}

fn words(value: &Json, titles: Titles) -> String {
    let title = |id: String| titles(&id).unwrap_or(id);
    match value {
        Json::Text(text) => moment_in(text).map_or_else(|| text.clone(), When::in_figures),
        Json::List(items) => {
            let line = |item: &Json| if let Json::Text(id) = item { title(id.clone()) } else { words(item, titles) };
            items.iter().map(|item| line(item).trim_end().to_owned() + "\n").collect()
        }
        Json::Object(members) => referred_id(value).map(title).unwrap_or_else(|| {
            let told = members.iter().filter(|(name, _)| !UNTOLD_MEMBERS.contains(&name.as_str()));
            let (lists, others): (Vec<_>, Vec<_>) =
                told.map(|(_, member)| member).partition(|member| matches!(member, Json::List(_)));
            let texts = |members: Vec<&Json>| {
                Vec::from_iter(members.into_iter().map(|member| words(member, titles)).filter(|text| !text.is_empty()))
            };
            format!("{}\n{}", texts(others).join(" · "), texts(lists).concat())
        }),
        Json::Other(other) if other.0.get() == "null" => String::new(),
        Json::Other(_) => value.plain(),
    }
}

/// Not for a title that starts with a date.
fn moment_in(text: &str) -> Option<When> {
    When::parse(text).filter(|when| when.has_time || text.len() == "2026-01-15".len())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each change as `path: before -> after`, with the marked pieces in brackets.
    fn check(earlier: &str, later: &str, expected: &[&str]) {
        check_with(Wording::AsPublished, earlier, later, expected);
    }

    fn check_with(wording: Wording, earlier: &str, later: &str, expected: &[&str]) {
        let side = |pieces: Option<Vec<Piece>>| match pieces {
            Some(pieces) => {
                pieces.into_iter().map(|p| if p.marked { format!("[{}]", p.text) } else { p.text }).collect()
            }
            None => "absent".to_owned(),
        };
        let changes = changes(&format!(r#"{{"data":{earlier}}}"#), &format!(r#"{{"data":{later}}}"#), wording).unwrap();
        let shown: Vec<_> =
            changes.into_iter().map(|c| format!("{}: {} -> {}", c.path, side(c.before), side(c.after))).collect();
        assert_eq!(shown, expected);
    }

    #[test]
    fn marks_the_words_that_differ() {
        check(
            r#"{"t":"Nota wonen 2025"}"#,
            r#"{"t":"Nota wonen 2026"}"#,
            &["t: Nota wonen [2025] -> Nota wonen [2026]"],
        );
    }

    #[test]
    fn names_nested_added_and_removed_fields() {
        check(r#"{"o":{"a":1,"b":2}}"#, r#"{"o":{"b":2,"c":null}}"#, &["o.a: [1] -> absent", "o.c: absent -> [null]"]);
    }

    #[test]
    fn a_bsn_that_only_its_field_names_is_masked() {
        check("{}", r#"{"bsn":111222333}"#, &["bsn: absent -> [*********]"]);
    }

    #[test]
    fn an_inserted_item_leaves_the_others_unmarked() {
        check(r#"{"l":[1,3]}"#, r#"{"l":[1,2,3]}"#, &["l: 1\n3\n -> 1\n[2\n]3\n"]);
    }

    #[test]
    fn sees_the_last_digit_of_a_long_number() {
        let expected = ["n: [12345678901234567890123] -> [12345678901234567890124]"];
        check(r#"{"n":12345678901234567890123}"#, r#"{"n":12345678901234567890124}"#, &expected);
    }

    #[test]
    fn in_words_an_agenda_has_titles_and_a_time_is_dutch() {
        let titles = |id: &str| (id == "p1").then(|| "Opening".to_owned());
        check_with(
            Wording::Plain(&titles),
            r#"{"aanvang":"2026-07-02T17:30:00Z","agendapunten":[{"bronidentificatie":"p1"}],"agenda":[]}"#,
            r#"{"aanvang":"2026-07-02T18:00:00Z","agendapunten":[{"bronidentificatie":"p1"},{"bronidentificatie":"p2"}],
                "agenda":[{"id":"x","number":"1","title":"Begroting","documents":["p1"]}]}"#,
            &[
                "aanvang: 02-07-2026 [19:30] -> 02-07-2026 [20:00]",
                "agenda:  -> [1 · Begroting\nOpening\n]",
                "agendapunten: Opening\n -> Opening\n[p2\n]",
            ],
        );
    }

    #[test]
    fn shows_a_change_of_type_and_ignores_key_order() {
        check(r#"{"n":7,"o":{"a":1,"b":2}}"#, r#"{"o":{"b":2,"a":1},"n":"7"}"#, &[r#"n: [7] -> ["7"]"#]);
    }
}
