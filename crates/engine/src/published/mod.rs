//! The live resources as people know them: by title, date and place in a meeting.
//!
//! The index is made from the catalogues when a view first needs it. It is only ever in memory.

mod agenda;
mod family;
mod words;

use ori_feed::{AgendaLinks, When};

pub(crate) use self::agenda::{Node, Subject};
use self::family::Family;
pub(crate) use self::words::fold;
use crate::copy::format::ListFields;
use crate::copy::ledger::{Ledger, ResourceId, RowId};
use crate::{FeedCopy, Store, StoreError};

const CATALOGUES_PER_READ: u32 = 128;

/// The content of a live resource that may be shown.
pub(crate) struct Entry {
    pub row: RowId,
    pub title: Option<Box<str>>,
    /// What search looks in, folded.
    pub words: Box<str>,
    pub when: Option<When>,
    pub gremium: Option<Box<str>>,
    pub order: Option<Box<str>>,
    pub nest: Option<Box<AgendaLinks>>,
}

impl Entry {
    fn of(row: RowId, ListFields { title, date, start, gremium, order, nest }: ListFields) -> Self {
        let filled = |text: Option<String>| text.filter(|text| !text.trim().is_empty()).map(String::into_boxed_str);
        let day = date.as_deref().and_then(When::parse);
        // A meeting that was moved may still have the time at which it was planned.
        let start =
            start.as_deref().and_then(When::parse).filter(|start| day.is_none_or(|day| day.date() == start.date()));
        let nested_titles = nest.iter().flat_map(|nest| &nest.agenda).map(|item| &item.title);
        let mut words = String::new();
        [&title, &gremium].into_iter().chain(nested_titles).flatten().for_each(|text| fold(text, &mut words));
        Self {
            row,
            title: filled(title),
            words: words.into(),
            when: start.or(day),
            gremium: filled(gremium),
            order: filled(order),
            nest,
        }
    }
}

#[derive(Default)]
pub(crate) struct Index {
    /// By resource.
    entries: Vec<Option<Entry>>,
    family: Family,
    /// How much of the ledger it covers.
    pages: u32,
    rows: RowId,
}

/// A ledger with its index.
#[derive(Clone, Copy)]
pub(crate) struct Published<'a> {
    pub ledger: &'a Ledger,
    index: &'a Index,
}

impl<'a> Published<'a> {
    pub fn entry(self, resource: ResourceId) -> Option<&'a Entry> {
        self.index.entries.get(resource as usize)?.as_ref()
    }

    pub fn entries(self) -> impl Iterator<Item = (ResourceId, &'a Entry)> {
        (0..).zip(&self.index.entries).filter_map(|(resource, entry)| Some((resource, entry.as_ref()?)))
    }
}

impl<S: Store> FeedCopy<S> {
    /// After `load_index`.
    pub(crate) fn published(&self) -> Published<'_> {
        Published { ledger: self.ledger(), index: &self.index }
    }

    /// Adds what has arrived, and drops what has been retracted or replaced.
    pub(crate) async fn load_index(&mut self) -> Result<(), StoreError> {
        self.load_ledger().await?;
        let (pages, rows) = (self.ledger().pages(), self.ledger().rows.len() as RowId);
        if self.index.pages != pages {
            // Taken out meanwhile, so that a failed read leaves no half of an index.
            let mut index = std::mem::take(&mut self.index);
            let ledger = self.ledger();
            let shown_as = |row: RowId| {
                let is_current = |resource: &ResourceId| {
                    ledger.resource(*resource).1.is_live() && ledger.resource(*resource).1.current == Some(row)
                };
                ledger.row(row).resource.filter(is_current).filter(|_| !ledger.row(row).withheld)
            };
            index.entries.iter_mut().for_each(|entry| drop(entry.take_if(|entry| shown_as(entry.row).is_none())));
            index.entries.resize_with(ledger.resources.len(), || None);
            let segments =
                if index.rows < rows { ledger.locate(index.rows).0..ledger.locate(rows - 1).0 + 1 } else { 0..0 };
            for first in segments.clone().step_by(CATALOGUES_PER_READ as usize) {
                for (row, card) in self.cards(first..segments.end.min(first + CATALOGUES_PER_READ)).await? {
                    if let Some(resource) = shown_as(row).filter(|_| row >= index.rows) {
                        index.entries[resource as usize] = Some(Entry::of(row, card));
                    }
                }
            }
            (index.pages, index.rows) = (pages, rows);
            self.index = index;
        }
        // While pages pour in, a family lasts until the copy has grown by a quarter, as a verdict does.
        let Family { pages: family_pages, rows: family_rows, .. } = self.index.family;
        if family_pages != pages && (self.is_read_whole() || rows >= family_rows / 4 * 5) {
            self.index.family = Family::of_references(self.published());
            self.index.family.meeting_of = self.published().find_meetings();
        }
        Ok(())
    }
}
