//! The live documents with what screening them gave, as a list to work through.

use std::cmp::Reverse;

use ori_copy::ledger::{ResourceId, RowId};
use ori_copy::{Store, StoreError};
use ori_feed::{DOCUMENT, Failure, Key, Millis, has_bsn, mask_personal};
use ori_screen::{Reason, Screening, State};
use serde::{Deserialize, Serialize};

use super::{Query, Range, Window};
use crate::basics::{Activity, Gap, Seen, Verdict};
use crate::feed_copy::screenings;
use crate::feed_copy::{FeedCopy, IndexedCopy};
use crate::index::Subject;

const BODIES_PER_READ: usize = 2000;

/// A document must meet every condition that is set.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DocumentScope {
    pub organisation: Option<String>,
    pub meeting: Option<Key>,
    /// Of its present version. One that does not say when it was stored is in every period.
    pub stored_from: Option<Millis>,
    /// This moment itself is outside.
    pub stored_until: Option<Millis>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScreeningQuery {
    pub scope: DocumentScope,
    /// None for the whole list.
    pub range: Option<Range>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Screened {
    pub tally: ScreeningTally,
    /// The gravest first, and among equals the newest. Those that were not screened yet come last.
    pub documents: Window<ScreenedDocument>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScreenedDocument {
    pub key: Key,
    /// With personal details masked.
    pub title: Option<String>,
    /// Its file, or else its web page.
    pub link: Option<String>,
    pub screening: Screening,
    /// Why it was not fetched.
    pub failure: Option<Failure>,
    pub sha256: Option<String>,
    pub screened_at: Option<Millis>,
    /// The user has looked at this version.
    pub is_harmless: bool,
}

/// Each document counts once, but for `flagged_in_part`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScreeningTally {
    pub flagged: u32,
    pub harmless: u32,
    pub unread: u32,
    pub partly_read: u32,
    pub clean: u32,
    /// Those of the flagged and the harmless that were not read whole.
    pub flagged_in_part: u32,
    /// How many were not read whole, by their weightiest reason.
    pub reasons: Vec<(Reason, u32)>,
    /// The copy may lack documents.
    pub is_feed_unread: bool,
    /// The feed fails. With when it last gave a page.
    pub unknown_since: Option<Option<Millis>>,
}

impl ScreeningTally {
    pub fn add(&mut self, screening: &Screening, is_harmless: bool) {
        *match screening.state() {
            State::Flagged if is_harmless => &mut self.harmless,
            State::Flagged => &mut self.flagged,
            State::Unread => &mut self.unread,
            State::PartlyRead => &mut self.partly_read,
            State::Clean => &mut self.clean,
        } += 1;
        let Some(reason) = screening.reason() else { return };
        self.flagged_in_part += u32::from(screening.state() == State::Flagged);
        match self.reasons.binary_search_by_key(&reason, |(reason, _)| *reason) {
            Ok(at) => self.reasons[at].1 += 1,
            Err(at) => self.reasons.insert(at, (reason, 1)),
        }
    }

    pub fn total(&self) -> u32 {
        self.flagged + self.harmless + self.unread + self.partly_read + self.clean
    }

    pub fn verdict(&self) -> Verdict {
        let unread = (self.unread + self.partly_read + self.flagged_in_part) as usize;
        let gaps = [
            self.is_feed_unread.then_some(Gap::NotReadWhole),
            self.unknown_since.map(Gap::UnknownSince),
            Gap::counting(unread, Gap::DocumentsUnread),
        ];
        Verdict::new(if self.flagged > 0 { Seen::Fault } else { Seen::Nothing }, gaps.into_iter().flatten())
    }
}

impl DocumentScope {
    /// The newest first.
    pub(crate) fn documents<S>(&self, copy: &IndexedCopy<S>) -> Vec<(ResourceId, RowId)> {
        let (published, ledger) = (copy.published, copy.ledger());
        let resources = match &self.meeting {
            None => Vec::from_iter(published.entries().map(|(resource, _)| resource)),
            Some(meeting) => {
                let live = ledger.find(meeting).filter(|meeting| published.entry(*meeting).is_some());
                let subjects = live.into_iter().flat_map(|meeting| published.agenda(meeting)).map(|node| node.subject);
                subjects
                    .filter_map(|subject| if let Subject::Resource(part) = subject { Some(part) } else { None })
                    .collect()
            }
        };
        let is_in_period = |at: Millis| {
            self.stored_from.is_none_or(|from| from <= at) && self.stored_until.is_none_or(|until| at < until)
        };
        let is_wanted = |resource: ResourceId, row: RowId| {
            ledger.type_of(resource) == DOCUMENT
                && self.organisation.as_ref().is_none_or(|code| code == ledger.organisation_of(resource))
                && ledger.row(row).stored_at().is_none_or(is_in_period)
        };
        let entries = resources.into_iter().filter_map(|resource| Some((resource, published.entry(resource)?)));
        let mut entries = Vec::from_iter(entries.filter(|(resource, entry)| is_wanted(*resource, entry.row)));
        entries.sort_by_key(|(_, entry)| Reverse((entry.when, ledger.row(entry.row).rank, entry.row)));
        entries.dedup_by_key(|(resource, _)| *resource);
        entries.into_iter().map(|(resource, entry)| (resource, entry.row)).collect()
    }
}

impl Query for ScreeningQuery {
    type Answer = Screened;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Screened, StoreError> {
        let status = copy.status(Activity::Idle);
        let unknown_since = status.failure().map(|_| status.checked_at);
        let mut tally = ScreeningTally { is_feed_unread: !status.complete, unknown_since, ..ScreeningTally::default() };
        let copy = copy.load_indexed().await?;
        let documents = self.scope.documents(&copy);
        let stored = screenings::of(copy.copy, documents.iter().map(|(resource, _)| *resource)).await?;
        let not_yet = Screening::not_read(Reason::NotScreenedYet);
        let result =
            |row: &RowId| stored.get(row).map_or((&not_yet, false), |stored| (&stored.screening, stored.is_harmless));

        let mut rows = Vec::from_iter(documents.into_iter().map(|(_, row)| row));
        rows.iter().map(result).for_each(|(screening, is_harmless)| tally.add(screening, is_harmless));
        rows.sort_by_key(|row| (!stored.contains_key(row), result(row).1, result(row).0.gravity()));
        let window = match self.range {
            Some(range) => range.of(&rows),
            None => Window { total: rows.len() as u32, offset: 0, rows },
        };
        let mut listed = Vec::new();
        for rows in window.rows.chunks(BODIES_PER_READ) {
            let bodies = copy.bodies_of(rows.iter().copied()).await?;
            listed.extend(rows.iter().filter_map(|row| {
                let key = copy.ledger().key_of(*row)?;
                let listing = bodies.get(row).map(|body| copy.listing_in(body)).unwrap_or_default();
                let listing = copy.service().with_web_page(listing, Some(&key));
                let stored = stored.get(row);
                Some(ScreenedDocument {
                    key,
                    title: listing.title.map(mask_personal),
                    // An address with a BSN in it leads nowhere once that is masked.
                    link: listing.file_url.into_iter().chain(listing.page_url).find(|link| !has_bsn(link)),
                    screening: result(row).0.clone(),
                    failure: stored.and_then(|stored| stored.failure.clone()),
                    sha256: stored.and_then(|stored| stored.sha256.clone()),
                    screened_at: stored.map(|stored| stored.screened_at),
                    is_harmless: result(row).1,
                })
            }));
        }
        Ok(Screened { tally, documents: Window { total: window.total, offset: window.offset, rows: listed } })
    }
}
