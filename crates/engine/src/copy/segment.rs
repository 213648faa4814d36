//! The content of one segment, decoded.

use ori_feed::Listing;

use super::format::{self, Slot};
use super::ledger::Ledger;
use super::remnant::Remnant;
use crate::{Batch, Part, StoreError};

/// Catalogue and bodies have one item for each of the segment's rows.
#[derive(Default)]
pub(super) struct Content {
    catalogue: Vec<Slot>,
    bodies: Vec<Option<String>>,
}

impl Content {
    pub fn parts(segment: u32) -> [Part; 2] {
        [Part::Catalogue(segment), Part::Bodies(segment)]
    }

    /// Takes the values of `parts` from `stored`.
    pub fn decode(segment: u32, stored: &mut impl Iterator<Item = Option<Vec<u8>>>) -> Result<Self, StoreError> {
        Ok(Self {
            catalogue: format::decode(Part::Catalogue(segment), stored.next().flatten())?,
            bodies: format::decode(Part::Bodies(segment), stored.next().flatten())?,
        })
    }

    pub fn write_to(&self, batch: &mut Batch, segment: u32) {
        batch.writes.push((Part::Catalogue(segment), format::encode(&self.catalogue)));
        batch.writes.push((Part::Bodies(segment), format::encode(&self.bodies)));
    }

    pub fn push(&mut self, listing: Listing, body: String) {
        self.catalogue.push(Slot::Held(listing));
        self.bodies.push(Some(body));
    }

    /// Erases whatever the ledger withholds.
    pub fn erase(&mut self, segment: u32, ledger: &Ledger, salt: u64) {
        for ((row, slot), body) in ledger.rows_of(segment).zip(&mut self.catalogue).zip(&mut self.bodies) {
            if let (true, Slot::Held(listing)) = (ledger.row(row).withheld, &*slot) {
                (*slot, *body) = (Slot::Erased(Remnant::of(listing, salt)), None);
            }
        }
    }
}
