//! What changed in `data` between two records.

use std::collections::BTreeSet;

use ori_feed::mask_bsn;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use similar::{ChangeTag, TextDiff};

/// Comparing word by word takes quadratic time, so longer values are shown as replaced whole.
const MAX_COMPARED_BYTES: usize = 20_000;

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
    let data = |body: &str| serde_json::from_str::<Value>(body).ok()?.get_mut("data").map(Value::take);
    let mut changes = Vec::new();
    compare("", Some(&data(earlier)?), Some(&data(later)?), &mut changes);
    Some(changes)
}

fn compare(path: &str, before: Option<&Value>, after: Option<&Value>, changes: &mut Vec<Change>) {
    match (before, after) {
        _ if before == after => {}
        (Some(Value::Object(before)), Some(Value::Object(after))) => {
            for name in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
                let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
                compare(&path, before.get(name), after.get(name), changes);
            }
        }
        _ => changes.push(change(path, before, after)),
    }
}

fn change(path: &str, before: Option<&Value>, after: Option<&Value>) -> Change {
    let (old, new) = match (before, after) {
        // Or 7 and "7" would look the same.
        (Some(old), Some(new)) if old.is_string() != new.is_string() => (old.to_string(), new.to_string()),
        _ => (before.map(display).unwrap_or_default(), after.map(display).unwrap_or_default()),
    };
    let (old, new) = (mask_bsn(old), mask_bsn(new));
    let (old_pieces, new_pieces) = if old.len() + new.len() > MAX_COMPARED_BYTES {
        (vec![Piece { text: old, marked: true }], vec![Piece { text: new, marked: true }])
    } else {
        let by_line = before.or(after).is_some_and(Value::is_array);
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
fn display(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) if !items.is_empty() => items.iter().map(|item| format!("{item}\n")).collect(),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each change as `path: before -> after`, with the marked pieces in brackets.
    fn check(earlier: &str, later: &str, expected: &[&str]) {
        let side = |pieces: Option<Vec<Piece>>| match pieces {
            Some(pieces) => {
                pieces.into_iter().map(|p| if p.marked { format!("[{}]", p.text) } else { p.text }).collect()
            }
            None => "absent".to_owned(),
        };
        let changes = between(&format!(r#"{{"data":{earlier}}}"#), &format!(r#"{{"data":{later}}}"#)).unwrap();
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
    fn an_inserted_item_leaves_the_others_unmarked() {
        check(r#"{"l":[1,3]}"#, r#"{"l":[1,2,3]}"#, &["l: 1\n3\n -> 1\n[2\n]3\n"]);
    }

    #[test]
    fn shows_a_change_of_type_and_ignores_key_order() {
        check(r#"{"n":7,"o":{"a":1,"b":2}}"#, r#"{"o":{"b":2,"a":1},"n":"7"}"#, &[r#"n: [7] -> ["7"]"#]);
    }
}
