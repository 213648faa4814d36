//! The content of one segment, open to change.

use std::borrow::Cow;

use ori_feed::Protocol;

use super::bodies::Bodies;
use super::format::{self, CatalogueEntry, ListFields};
use super::ledger::Ledger;
use super::tombstone::Tombstone;
use crate::{Batch, Part, StoreError};

/// Catalogue and bodies have one item for each of the segment's rows.
pub(super) struct Content {
    segment: u32,
    catalogue: Vec<CatalogueEntry>,
    bodies: Bodies,
}

impl Content {
    pub fn new(segment: u32) -> Self {
        Self { segment, catalogue: Vec::new(), bodies: Bodies::new(segment) }
    }

    pub fn parts(segment: u32) -> [Part; 2] {
        [Part::Catalogue(segment), Part::Bodies(segment)]
    }

    /// Takes the values of `parts` from `stored`.
    pub fn decode(segment: u32, stored: &mut impl Iterator<Item = Option<Vec<u8>>>) -> Result<Self, StoreError> {
        let (catalogue, bodies) = (stored.next().flatten(), stored.next().flatten());
        Ok(Self {
            segment,
            catalogue: format::decode(Part::Catalogue(segment), catalogue)?,
            bodies: Bodies::decode(segment, bodies)?,
        })
    }

    /// `decode` leaves most bodies packed, and so misses damage to them.
    pub fn verified(self) -> Result<Self, StoreError> {
        self.bodies.clone().into_all().map(|_| self)
    }

    pub fn write_to(&self, batch: &mut Batch) {
        batch
            .writes
            .extend(Self::parts(self.segment).into_iter().zip([format::encode(&self.catalogue), self.bodies.encode()]));
    }

    pub fn extend(&mut self, cards: Vec<ListFields>, bodies: &[Cow<str>]) {
        self.catalogue.extend(cards.into_iter().map(CatalogueEntry::Held));
        self.bodies.extend(bodies);
    }

    /// Erases whatever the ledger withholds.
    pub fn erase(&mut self, ledger: &Ledger, protocol: &Protocol, salt: u64) -> Result<(), StoreError> {
        let slots = ledger.rows_of(self.segment).zip(&self.catalogue).enumerate();
        let is_due = |row, slot: &CatalogueEntry| ledger.row(row).withheld && matches!(slot, CatalogueEntry::Held(_));
        let due: Vec<usize> = slots.filter(|(_, (row, slot))| is_due(*row, slot)).map(|(index, _)| index).collect();
        for (index, body) in due.iter().zip(self.bodies.remove(&due)?) {
            self.catalogue[*index] =
                CatalogueEntry::Erased(Tombstone::of(&protocol.parse_kept(&body.unwrap_or_default()).listing, salt));
        }
        Ok(())
    }
}
