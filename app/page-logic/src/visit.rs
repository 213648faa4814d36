//! When the user last had a feed on screen.

use ori_feed::Millis;

/// A reload, or a look at another feed, does not end a visit.
const SHORTEST_ABSENCE: Millis = 30 * 60_000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Visit {
    /// The end of the visit before this one.
    pub previous: Option<Millis>,
    last_seen: Option<Millis>,
}

impl Visit {
    /// From its own text. Anything else counts as no visit yet.
    pub fn parse(text: &str) -> Self {
        let (previous, last_seen) = text.split_once(' ').unwrap_or_default();
        Self { previous: previous.parse().ok(), last_seen: last_seen.parse().ok() }
    }

    pub fn going_on(self, now: Millis) -> Self {
        let ended = self.last_seen.filter(|last_seen| now - last_seen >= SHORTEST_ABSENCE);
        Self { previous: ended.or(self.previous), last_seen: Some(now) }
    }

    /// After a first visit there is no list of changes to lose, so any return counts.
    pub fn resumed(self) -> Self {
        Self { previous: self.previous.or(self.last_seen), ..self }
    }

    pub fn all_seen(now: Millis) -> Self {
        Self { previous: Some(now), last_seen: Some(now) }
    }
}

impl std::fmt::Display for Visit {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [previous, last_seen] =
            [self.previous, self.last_seen].map(|at| at.map(|at| at.to_string()).unwrap_or_default());
        write!(out, "{previous} {last_seen}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_absence_begins_a_new_visit() {
        let after = |minutes: &[Millis]| {
            let stored = |visit: Visit, minute: &Millis| Visit::parse(&visit.going_on(minute * 60_000).to_string());
            minutes.iter().fold(Visit::parse("nonsense"), stored).previous.map(|at| at / 60_000)
        };
        assert_eq!([after(&[0, 20, 40]), after(&[0, 20, 600]), after(&[0, 20, 600, 610])], [None, Some(20), Some(20)]);
        assert_eq!(["", " 7", "5 7"].map(|text| Visit::parse(text).resumed().previous), [None, Some(7), Some(5)]);
    }
}
