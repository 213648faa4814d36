//! Which changes of a feed the user has seen.

use ori_engine::query::{ChangeFilter, ChangeGroup, Narrowing, SeenPart, Since};
use ori_feed::Millis;
use serde::{Deserialize, Serialize};

/// For so long a list that was looked at stays as it was: through a reload, or a look at one of its records.
const LIST_STAYS: Millis = 30 * 60_000;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    /// For all that no look covers.
    start: Since,
    /// Each with the moment from which the list leaves it out.
    looks: Vec<(SeenPart, Millis)>,
}

impl Seen {
    /// From its own text, or from format 1's times of two visits. Anything else is a first opening.
    pub fn parse(text: &str, now: Millis) -> Self {
        let last_visit = text.split_whitespace().next_back().and_then(|time| time.parse().ok());
        let start = last_visit.map_or(Since::Published(now), Since::Seen);
        serde_json::from_str(text).unwrap_or(Self { start, looks: Vec::new() })
    }

    pub fn text(&self) -> String {
        serde_json::to_string(self).expect("it is plain data")
    }

    /// All that she has not looked at.
    pub fn unseen(&self, organisation: Option<String>) -> ChangeFilter {
        self.list(Narrowing { organisation, ..Narrowing::default() }, None, Millis::MAX)
    }

    /// What the list of unseen changes holds when it is opened at `now`.
    pub fn list(&self, narrowing: Narrowing, group: Option<ChangeGroup>, now: Millis) -> ChangeFilter {
        let seen = Vec::from_iter(self.looks.iter().filter(|(_, from)| *from <= now).map(|(part, _)| part.clone()));
        let whole = part_of(&narrowing, None, 0);
        let latest = seen.iter().filter(|part| covers(part, &whole)).map(|part| part.until).max();
        let since = latest.filter(|until| *until >= self.start.moment()).map_or(self.start, Since::Seen);
        ChangeFilter { since, seen, narrowing, group }
    }

    /// She has opened a list. It counts only if it goes back as far as what she had not seen.
    pub fn look(&mut self, shown: &ChangeFilter, read_until: Millis, now: Millis) {
        if shown.since.moment() <= self.list(shown.narrowing.clone(), shown.group, Millis::MAX).since.moment() {
            self.add(part_of(&shown.narrowing, shown.group, read_until), now + LIST_STAYS, now);
        }
    }

    /// She says that she has seen this list.
    pub fn mark(&mut self, shown: &ChangeFilter, read_until: Millis, now: Millis) {
        self.add(part_of(&shown.narrowing, shown.group, read_until), Millis::MIN, now);
    }

    fn add(&mut self, part: SeenPart, from: Millis, now: Millis) {
        self.looks.retain(|(old, old_from)| *old != part || *old_from <= from);
        if self.looks.iter().all(|(old, _)| *old != part) {
            self.looks.push((part, from));
        }
        let settled = Vec::from_iter(self.looks.iter().filter(|(_, from)| *from <= now).map(|(part, _)| part.clone()));
        let is_outdone = |part: &SeenPart| {
            settled.iter().any(|other| other != part && covers(other, part) && other.until >= part.until)
        };
        self.looks.retain(|(part, _)| !is_outdone(part));
    }
}

fn part_of(narrowing: &Narrowing, group: Option<ChangeGroup>, until: Millis) -> SeenPart {
    SeenPart {
        organisation: narrowing.organisation.clone(),
        resource_type: narrowing.resource_type.clone(),
        group,
        until,
    }
}

fn covers(wide: &SeenPart, narrow: &SeenPart) -> bool {
    (wide.organisation.is_none() || wide.organisation == narrow.organisation)
        && (wide.resource_type.is_none() || wide.resource_type == narrow.resource_type)
        && (wide.group.is_none() || wide.group == narrow.group)
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Millis = 3_600_000;

    fn of(code: &str) -> Narrowing {
        Narrowing { organisation: Some(code.to_owned()).filter(|code| !code.is_empty()), ..Narrowing::default() }
    }

    #[test]
    fn at_first_only_what_is_published_later_is_unseen() {
        let seen = Seen::parse(&Seen::parse("", HOUR).text(), 9 * HOUR);
        assert_eq!(seen.unseen(None).since, Since::Published(HOUR));
    }

    #[test]
    fn stored_notes_open() {
        assert_eq!(["5 7", " 7"].map(|text| Seen::parse(text, HOUR).unseen(None).since), [Since::Seen(7); 2]);
        let stored = r#"{"start":{"Published":1},"looks":[[{"organisation":"a","resource_type":null,"group":"New","until":5},9]]}"#;
        assert_eq!(Seen::parse(stored, HOUR).text(), stored);
    }

    #[test]
    fn a_look_clears_the_count_at_once_and_the_list_later() {
        let mut seen = Seen::parse("", 0);
        seen.look(&seen.list(of(""), None, HOUR), HOUR, HOUR);
        assert_eq!(seen.unseen(None).since, Since::Seen(HOUR));
        assert_eq!(
            [HOUR + 1, 2 * HOUR].map(|now| seen.list(of(""), None, now).since),
            [Since::Published(0), Since::Seen(HOUR)]
        );
    }

    #[test]
    fn a_look_at_a_shorter_period_leaves_the_rest_unseen() {
        let mut seen = Seen::parse("", 0);
        seen.look(&ChangeFilter { since: Since::Published(HOUR), ..seen.unseen(None) }, 2 * HOUR, 2 * HOUR);
        assert_eq!(seen, Seen::parse("", 0));
    }

    #[test]
    fn a_mark_clears_only_what_was_shown_and_replaces_what_it_covers() {
        let mut seen = Seen::parse("", 0);
        seen.mark(&seen.list(of("a"), None, HOUR), HOUR, HOUR);
        let since = |seen: &Seen| ["a", "b", ""].map(|code| seen.list(of(code), None, HOUR).since.moment());
        assert_eq!(since(&seen), [HOUR, 0, 0]);
        seen.mark(&seen.list(of(""), None, HOUR), 2 * HOUR, 2 * HOUR);
        assert_eq!((since(&seen), seen.looks.len()), ([2 * HOUR; 3], 1));
    }
}
