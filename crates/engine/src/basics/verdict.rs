//! Green needs evidence. Status, findings, traces, periods and comparisons all end in a [`Verdict`], which cannot be
//! made without saying what it does not cover.

use ori_copy::StoreError;
use ori_feed::Millis;
use serde::{Deserialize, Serialize};

use super::UpstreamError;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Verdict {
    seen: Seen,
    gaps: Vec<Gap>,
}

/// The gravest thing among all that was looked at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seen {
    Fault,
    Concern,
    Nothing,
}

/// The gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Fault,
    Concern,
    /// Nothing was seen, and a gap could hide the very thing that was asked.
    Unknown,
    /// Nothing was seen, in all that can be looked at.
    Partial,
    Clear,
}

impl Verdict {
    pub(crate) fn new(seen: Seen, gaps: impl IntoIterator<Item = Gap>) -> Self {
        Self { seen, gaps: gaps.into_iter().collect() }
    }

    pub fn grade(&self) -> Grade {
        match self.seen {
            Seen::Fault => Grade::Fault,
            Seen::Concern => Grade::Concern,
            Seen::Nothing if self.gaps.iter().any(Gap::is_decisive) => Grade::Unknown,
            Seen::Nothing if self.gaps.is_empty() => Grade::Clear,
            Seen::Nothing => Grade::Partial,
        }
    }

    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    /// Whether nobody has anything left to do or to find out.
    pub fn is_complete(&self) -> bool {
        self.grade() >= Grade::Partial
    }
}

/// Something that a verdict does not cover.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Gap {
    NotReadWhole,
    /// The feed fails, or ends below its `head`. With when it last gave a page.
    UnknownSince(Option<Millis>),
    /// The service document fails. With when it was last read.
    FreshnessUnknownSince(Millis),
    /// For so many organisations.
    FreshnessNotGiven(u32),
    RulesUnchecked(u32),
    RulesSampled(u32),
    FeedUnread(String, UpstreamError),
    FeedLeftOut(LeftOut),
    HistoryUnseen(Unseen),
    /// So many places gave no usable answer, and may well have it.
    PlacesUnanswered(u32),
    PlacesUnchecked(u32),
    /// So many traces of a period have such a place, or a file that was not asked for again.
    TracesPartly(u32),
    /// Not in this run: its address was erased then.
    FileSeenGone(Millis),
    /// Older ones, of a resource that has very many.
    RetractionsUntraced(u32),
    /// Some are still being followed.
    RetractionsUnsettled,
    /// No resource has exactly the address that the user gave.
    Guessed,
    /// So many were not screened, or only in part.
    DocumentsUnread(u32),
    /// This and the rest are about one side of a comparison, by its name.
    WithoutKey(String, u32),
    LacksHistory(String),
    InDoubt(String),
    SheetUnread(String),
    Rows(RowNote, Vec<u32>),
    /// So many resources changed while they were being compared.
    Unsettled(u32),
}

impl Gap {
    /// Whether it could hide the very thing that was asked.
    pub fn is_decisive(&self) -> bool {
        match self {
            Self::NotReadWhole
            | Self::UnknownSince(_)
            | Self::FreshnessUnknownSince(_)
            | Self::FeedUnread(..)
            | Self::HistoryUnseen(_)
            | Self::PlacesUnanswered(_)
            | Self::RetractionsUnsettled
            | Self::DocumentsUnread(_)
            | Self::InDoubt(_) => true,
            Self::FeedLeftOut(left_out) => left_out.may_carry_it(),
            Self::Rows(note, _) => note.is_undecided(),
            _ => false,
        }
    }

    /// None for a count of nothing.
    pub(crate) fn counting(count: usize, gap: impl FnOnce(u32) -> Self) -> Option<Self> {
        (count > 0).then(|| gap(count as u32))
    }
}

/// A feed of the user's that took no part in a trace.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeftOut {
    /// Its address; or the copy's id, if that is all that can be read.
    pub feed: String,
    pub reason: LeftOutReason,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum LeftOutReason {
    CopyUnreadable(StoreError),
    /// It has the organisation, under another protocol's ids.
    OtherIds,
    /// The user added it, and it lacks the organisation.
    NotListed,
}

impl LeftOut {
    pub fn may_carry_it(&self) -> bool {
        self.reason != LeftOutReason::NotListed
    }
}

/// A time of which a feed's history was not read. An end that is None is open.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Unseen {
    pub feed_url: String,
    pub from: Option<Millis>,
    pub until: Option<Millis>,
}

/// What became of a row in a user's file that could not be taken as it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RowNote {
    /// These five are left out.
    NotJson,
    RoundedId,
    Ambiguous,
    OtherOrganisation,
    /// Its organisation or type does not fit, but its id is that of a retracted resource.
    MayBeRetracted,
    /// These are compared all the same.
    UnknownType,
    UnknownOp,
    GuessedLink,
}

impl RowNote {
    /// Whether such a row may be a difference that nobody can see.
    pub fn is_undecided(self) -> bool {
        matches!(self, Self::NotJson | Self::RoundedId | Self::Ambiguous | Self::MayBeRetracted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_verdict_without_gaps_is_clear() {
        let grade = |seen, gaps: &[Gap]| Verdict::new(seen, gaps.to_vec()).grade();
        assert_eq!(grade(Seen::Nothing, &[]), Grade::Clear);
        assert_eq!(grade(Seen::Nothing, &[Gap::RulesSampled(1)]), Grade::Partial);
        assert_eq!(grade(Seen::Nothing, &[Gap::RulesSampled(1), Gap::UnknownSince(None)]), Grade::Unknown);
        assert_eq!(grade(Seen::Fault, &[Gap::UnknownSince(None)]), Grade::Fault);
    }
}
