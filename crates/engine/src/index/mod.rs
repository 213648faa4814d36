//! The live resources as people know them: by title, date and place in a meeting.
//!
//! The index is made from the catalogues when a view or a rule first needs it. It is only ever in memory.

mod agenda;
mod family;
mod item_order;

use std::num::NonZeroU64;

use ori_copy::ledger::{Ledger, ResourceId, RowId};
use ori_copy::{ListFields, LoadedCopy, Store, StoreError};
use ori_feed::{AgendaLinks, When};

pub(crate) use self::agenda::{Node, Subject};
use self::family::Family;
use crate::basics::fold;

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
    pub agenda_links: Option<Box<AgendaLinks>>,
    pub checksum: Option<NonZeroU64>,
    pub is_cancelled: bool,
}

impl Entry {
    fn of(row: RowId, fields: ListFields) -> Self {
        let ListFields { title, date, start, gremium, order, agenda_links, checksum, is_cancelled } = fields;
        let filled = |text: Option<String>| text.filter(|text| !text.trim().is_empty()).map(String::into_boxed_str);
        let day = date.as_deref().and_then(When::parse);
        // A meeting that was moved may still have the time at which it was planned.
        let start =
            start.as_deref().and_then(When::parse).filter(|start| day.is_none_or(|day| day.date() == start.date()));
        let nested_titles = agenda_links.iter().flat_map(|agenda_links| &agenda_links.agenda).map(|item| &item.title);
        let mut words = String::new();
        [&title, &gremium].into_iter().chain(nested_titles).flatten().for_each(|text| fold(text, &mut words));
        Self {
            row,
            title: filled(title),
            words: words.into(),
            when: start.or(day),
            gremium: filled(gremium),
            order: filled(order),
            agenda_links,
            checksum: checksum.and_then(NonZeroU64::new),
            is_cancelled,
        }
    }
}

#[derive(Default)]
pub(crate) struct Index {
    /// By resource.
    entries: Vec<Option<Entry>>,
    family: Family,
    /// Of the ledger that it was made from.
    lineage: (u64, u32),
    /// How much of that ledger it covers.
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

impl Index {
    /// As the last [`update`](Self::update) left it, which must have been with this ledger.
    pub fn published<'a>(&'a self, ledger: &'a Ledger) -> Published<'a> {
        Published { ledger, index: self }
    }

    /// Adds what has arrived, and drops what has been retracted or replaced.
    pub async fn update<'a>(&'a mut self, copy: LoadedCopy<'a, impl Store>) -> Result<Published<'a>, StoreError> {
        let ledger = copy.ledger();
        let (pages, rows) = (ledger.pages(), ledger.rows.len() as RowId);
        if self.lineage != copy.lineage() {
            *self = Self { lineage: copy.lineage(), ..Self::default() };
        }
        if self.pages != pages {
            // Taken out meanwhile, so that a failed read leaves no half of an index.
            let mut index = std::mem::take(self);
            index.update_entries(copy).await?;
            *self = index;
        }
        // While pages pour in, a family lasts until the copy has grown by a quarter, as a judgement does.
        if self.family.pages != pages && (copy.is_read_whole() || rows >= self.family.rows / 4 * 5) {
            self.family = Family::of_references(Published { ledger, index: self });
            self.family.meeting_of = Published { ledger, index: self }.find_meetings();
        }
        Ok(Published { ledger, index: self })
    }

    async fn update_entries(&mut self, copy: LoadedCopy<'_, impl Store>) -> Result<(), StoreError> {
        let ledger = copy.ledger();
        for entry in &mut self.entries {
            entry.take_if(|entry| resource_shown_by(ledger, entry.row).is_none());
        }
        self.entries.resize_with(ledger.resources.len(), || None);

        let rows = ledger.rows.len() as RowId;
        let segments = if self.rows < rows { ledger.locate(self.rows).0..ledger.locate(rows - 1).0 + 1 } else { 0..0 };
        for first in segments.clone().step_by(CATALOGUES_PER_READ as usize) {
            for (row, fields) in copy.list_fields_in(first..segments.end.min(first + CATALOGUES_PER_READ)).await? {
                if row >= self.rows
                    && let Some(resource) = resource_shown_by(ledger, row)
                {
                    self.entries[resource as usize] = Some(Entry::of(row, fields));
                }
            }
        }
        self.pages = ledger.pages();
        self.rows = rows;
        Ok(())
    }
}

/// The live resource whose state this row is, if its content may be shown.
fn resource_shown_by(ledger: &Ledger, row: RowId) -> Option<ResourceId> {
    let id = ledger.row(row).resource?;
    let (_, resource) = ledger.resource(id);
    (resource.is_live() && resource.current == Some(row) && !ledger.row(row).withheld).then_some(id)
}
