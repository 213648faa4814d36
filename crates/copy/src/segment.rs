//! The content of one segment, open to change.

use std::borrow::Cow;

use ori_feed::{Op, Reason, Service};

use crate::ledger::{Arrival, Ledger, RowId};
use crate::stored::bodies::Bodies;
use crate::stored::catalogue::CatalogueEntry;
use crate::{Batch, ListFields, Part, StoreError, Summary, Tombstone, migrate, stored};

/// Catalogue and bodies have one item for each of the segment's rows.
pub(crate) struct Content {
    segment: u32,
    catalogue: Vec<CatalogueEntry>,
    bodies: Bodies,
}

impl Content {
    pub fn new(segment: u32) -> Self {
        Self { segment, catalogue: Vec::new(), bodies: Bodies::new(segment) }
    }

    /// A body of None is erased.
    pub fn of(segment: u32, catalogue: Vec<CatalogueEntry>, bodies: &[Option<String>]) -> Result<Self, StoreError> {
        let mut content = Self { catalogue, ..Self::new(segment) };
        content.bodies.extend(&Vec::from_iter(bodies.iter().map(|body| body.as_deref().unwrap_or_default().into())));
        content.bodies.remove(&Vec::from_iter((0..bodies.len()).filter(|index| bodies[*index].is_none())))?;
        Ok(content)
    }

    pub fn segment(&self) -> u32 {
        self.segment
    }

    pub fn parts(segment: u32) -> [Part; 2] {
        [Part::Catalogue(segment), Part::Bodies(segment)]
    }

    /// Takes the values of `parts` from `stored`.
    pub fn decode(segment: u32, stored: &mut impl Iterator<Item = Option<Vec<u8>>>) -> Result<Self, StoreError> {
        let (catalogue, bodies) = (stored.next().flatten(), stored.next().flatten());
        Ok(Self {
            segment,
            catalogue: migrate::catalogue(segment, catalogue)?,
            bodies: migrate::bodies(segment, bodies)?,
        })
    }

    /// `decode` leaves most bodies packed, and so misses damage to them.
    pub fn verified(self) -> Result<Self, StoreError> {
        if self.bodies.clone().into_all()?.len() != self.catalogue.len() {
            return Err(Part::Bodies(self.segment).damaged());
        }
        Ok(self)
    }

    pub fn write_to(&self, batch: &mut Batch) {
        let values = [stored::encode_bulk(&self.catalogue), self.bodies.encode()];
        batch.writes.extend(Self::parts(self.segment).into_iter().zip(values));
    }

    pub fn extend(&mut self, list_fields: Vec<ListFields>, bodies: &[Cow<str>]) {
        self.catalogue.extend(list_fields.into_iter().map(|fields| CatalogueEntry::Held(fields.into())));
        self.bodies.extend(bodies);
    }

    pub fn erase_withheld(&mut self, ledger: &Ledger, service: &Service, summary: &Summary) -> Result<(), StoreError> {
        let mut due = Vec::new();
        for (index, (row, entry)) in ledger.rows_of(self.segment).zip(&self.catalogue).enumerate() {
            if ledger.row(row).withheld && matches!(entry, CatalogueEntry::Held(_)) {
                due.push(index);
            }
        }
        for (index, body) in due.iter().zip(self.bodies.remove(&due)?) {
            let listing = service.protocol.parse_kept(&body.unwrap_or_default()).listing;
            let mut tombstone = Tombstone::of(&listing, summary.salt);
            // A first read meets years of deletes. Who needs one of their files reads its address from the history.
            let row = ledger.rows_of(self.segment).start + *index as RowId;
            if summary.upkeep.files.is_none() && !service.has_limited_history() && stays_in_history(ledger, row) {
                tombstone.file_url = None;
            }
            self.catalogue[*index] = CatalogueEntry::Erased(tombstone);
        }
        Ok(())
    }

    /// Writes a stored segment's content anew, without what the ledger withholds. What cannot be taken apart goes as a
    /// whole: its parts are left empty, and still read as damaged. Says whether the segment was whole.
    pub fn rewrite(
        decoded: Result<Self, StoreError>,
        segment: u32,
        erase: impl FnOnce(&mut Self) -> Result<(), StoreError>,
        batch: &mut Batch,
    ) -> Result<bool, StoreError> {
        match decoded.and_then(|mut content| erase(&mut content).map(|()| content)) {
            Ok(content) => {
                content.write_to(batch);
                Ok(true)
            }
            Err(StoreError::Damaged(part)) => {
                log::warn!("{part} is damaged; the content of its segment is dropped");
                batch.writes.extend(Self::parts(segment).map(|part| (part, Vec::new())));
                Ok(false)
            }
            Err(error) => Err(error),
        }
    }
}

/// Whether a withheld version was only deleted, and no redact is to be expected.
fn stays_in_history(ledger: &Ledger, id: RowId) -> bool {
    let row = ledger.row(id);
    let latest = row.resource.and_then(|resource| ledger.resource(resource).1.current).map(|id| ledger.row(id));
    row.arrival == Arrival::Feed
        && row.number().is_some_and(|number| ledger.redact_naming(number).is_none())
        && !ledger.retracted_upstream.contains(&id)
        && latest.is_some_and(|latest| {
            latest.op == Op::Upsert || (latest.op == Op::Delete && latest.reason != Reason::Persoonsgegevens)
        })
}
