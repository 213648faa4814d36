//! Any list for export, in three steps that leave the copy free in between: choose the rows, fetch them a batch at a
//! time, and make sure that none was retracted meanwhile.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ori_copy::ledger::{Ledger, ResourceId, RowId};
use ori_copy::{LoadedCopy, Part, Store, StoreError};
use ori_feed::{Envelope, Listing, MEETING, Millis};
use serde::{Deserialize, Serialize};

use super::changes::Event;
use super::export::{ledger_line, on_one_line};
use super::filter::select;
use super::meetings::{loose, meetings};
use super::retractions::missing;
use super::{ChangeFilter, Completeness, Exported, Filter, Item, Narrowing, Query, Search};
use crate::feed_copy::FeedCopy;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum List {
    Records(Exported, Filter),
    Log(Filter),
    Meetings(Narrowing),
    Loose(Narrowing),
    Found(Search),
    Changes(ChangeFilter),
    /// What left the feed without a retraction, of one organisation or of all.
    Missing(Option<String>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pick {
    row: RowId,
    event: Option<Event>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    pub picks: Vec<Pick>,
    /// Live resources that are left out, since their content was retracted elsewhere or under another key.
    pub left_out: u32,
}

impl Pick {
    /// Rows are cheapest to fetch in this order.
    pub fn arrival(&self) -> u32 {
        self.row
    }

    fn of_rows(rows: impl IntoIterator<Item = RowId>) -> Vec<Self> {
        rows.into_iter().map(|row| Self { row, event: None }).collect()
    }

    /// The latest row of each.
    fn of_resources(ledger: &Ledger, resources: Vec<ResourceId>) -> Vec<Self> {
        Self::of_rows(resources.into_iter().filter_map(|resource| ledger.resource(resource).1.current))
    }
}

impl Query for List {
    type Answer = Selection;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Selection, StoreError> {
        let mut left_out = 0;
        let picks = match self {
            Self::Log(filter) => Pick::of_rows(select(copy, filter).await?),
            Self::Records(of, filter) => {
                let mut rows = select(copy, filter).await?;
                let ledger = copy.load().await?.ledger();
                rows.retain(|row| of.includes(ledger, *row));
                if *of == Exported::Live {
                    left_out = rows.iter().filter(|row| ledger.row(**row).withheld).count() as u32;
                    rows.retain(|row| !ledger.row(*row).withheld);
                }
                Pick::of_rows(rows.into_iter().rev())
            }
            Self::Meetings(narrowing) => {
                let copy = copy.load_indexed().await?;
                Pick::of_resources(copy.ledger(), meetings(copy.published, narrowing))
            }
            Self::Loose(narrowing) => {
                let copy = copy.load_indexed().await?;
                Pick::of_resources(copy.ledger(), loose(copy.published, narrowing))
            }
            Self::Missing(organisation) => {
                Pick::of_rows(missing(copy.load().await?.ledger(), organisation.as_deref()).map(|(.., row)| row))
            }
            Self::Found(search) => {
                let (found, _) = search.run(copy).await?;
                Pick::of_resources(copy.load().await?.ledger(), found)
            }
            Self::Changes(filter) => {
                let events = copy.load_indexed().await?.events(filter);
                events.into_iter().map(|(_, row, event)| Pick { row, event: Some(event) }).collect()
            }
        };
        Ok(Selection { picks, left_out })
    }
}

impl List {
    fn has_items(&self) -> bool {
        !matches!(self, Self::Records(..) | Self::Log(_))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RowsQuery {
    pub list: List,
    pub picks: Vec<Pick>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExportRow {
    /// On one line: the record as published, or its envelope if it has no content to give.
    pub json: String,
    pub envelope: Envelope,
    pub seen_at: Millis,
    pub listing: Listing,
    /// None in a list of records.
    pub item: Option<Item>,
    pub completeness: Option<Completeness>,
    /// With the paths of the fields that changed.
    pub change: Option<(Event, Vec<String>)>,
}

impl Query for RowsQuery {
    type Answer = Vec<ExportRow>;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Self::Answer, StoreError> {
        if !self.list.has_items() {
            return self
                .plain_rows(copy.load().await?)
                .await
                .map(|rows| rows.into_iter().map(|(_, row)| row).collect());
        }
        let copy = copy.load_indexed().await?;
        let with_item = |(id, mut row): (RowId, ExportRow)| {
            if let Some(resource) = copy.ledger().row(id).resource {
                row.item = Some(copy.item(resource));
                row.completeness = (copy.ledger().type_of(resource) == MEETING).then(|| copy.completeness(resource));
            }
            row
        };
        Ok(self.plain_rows(copy.copy).await?.into_iter().map(with_item).collect())
    }
}

impl RowsQuery {
    /// Without what only the index knows.
    async fn plain_rows(&self, copy: LoadedCopy<'_, impl Store>) -> Result<Vec<(RowId, ExportRow)>, StoreError> {
        let (ledger, is_ledger) = (copy.ledger(), matches!(self.list, List::Records(Exported::Ledger, _)));
        let wanted = self.picks.iter().flat_map(|pick| [Some(pick.row), pick.event.and_then(|event| event.before)]);
        let bodies = copy.bodies_of(wanted.flatten().filter(|_| !is_ledger)).await?;
        let (mut envelopes, mut rows) = (HashMap::new(), Vec::new());
        for &Pick { row, event } in &self.picks {
            let seen_at = ledger.page_of(row).seen_at;
            let (json, envelope, listing) = match bodies.get(&row) {
                Some(body) => {
                    let record = copy.service().protocol.parse_kept(body);
                    (on_one_line(body.clone()), record.envelope, record.listing.for_display())
                }
                None => {
                    let (segment, index) = ledger.locate(row);
                    let of_segment = match envelopes.entry(segment) {
                        Entry::Occupied(read) => read.into_mut(),
                        Entry::Vacant(unread) => unread.insert(copy.envelopes(segment).await?),
                    };
                    let seen = of_segment.get(index).ok_or_else(|| Part::Ledger(segment).damaged())?;
                    let json = if is_ledger { ledger_line(seen) } else { seen.0.to_json().to_string() };
                    (json, seen.0.clone(), Listing::default())
                }
            };
            let paths = |event: Event| {
                event.fields(row, &bodies, &|_| None).into_iter().flatten().map(|change| change.path).collect()
            };
            let change = event.map(|event| (event, paths(event)));
            rows.push((row, ExportRow { json, envelope, seen_at, listing, item: None, completeness: None, change }));
        }
        Ok(rows)
    }
}

/// How many records of the copy are withheld. If that is the same after an export as before it, the file holds nothing
/// that the copy knows to be retracted.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct WithheldQuery;

impl Query for WithheldQuery {
    type Answer = u32;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<u32, StoreError> {
        let copy = copy.load().await?;
        Ok(copy.ledger().rows.iter().filter(|row| row.withheld).count() as u32)
    }
}
