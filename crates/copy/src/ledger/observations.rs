//! The part of the ledger that only judging reads: remarks, references, and the pages that brought the rows.

use std::num::NonZeroU64;

use foldhash::HashMap;
use nonmax::NonMaxU32;
use ori_feed::{Envelope, Millis, Op};

use super::{Arrival, Citation, IndexSet, Ledger, PageEntry, Pointer, Remarks, ResourceId, RowId};
use crate::Span;
use crate::{Entry, PageRequest};

static NO_REMARKS: Remarks = Remarks { problems: Vec::new(), marks: Vec::new() };

#[derive(Default)]
pub(super) struct Observations {
    /// A row holds its index plus one, or 0.
    remarks: IndexSet<Remarks>,
    pub remarked: Vec<RowId>,
    pub retractions: Vec<RowId>,
    /// Rows of a resource that already had one.
    pub successors: Vec<RowId>,
    pointers: Vec<Pointer>,
    other_organisations: IndexSet<String>,
    /// The latest resource with each hash of code and id.
    pub by_name: HashMap<u64, ResourceId>,
}

impl Observations {
    /// `more` gives the room to add to a table of that length.
    pub fn reserve(&mut self, more: impl Fn(usize) -> usize) {
        self.pointers.reserve_exact(more(self.pointers.len()));
        self.by_name.reserve(more(self.by_name.len()));
    }

    pub fn intern_remarks(&mut self, row: RowId, entry: &Entry) -> u32 {
        if entry.envelope.problems.is_empty() && entry.marks.is_empty() {
            return 0;
        }
        if let Err(place) = self.remarked.binary_search(&row) {
            self.remarked.insert(place, row);
        }
        let remarks = Remarks { problems: entry.envelope.problems.clone(), marks: entry.marks.clone() };
        self.remarks.insert_full(remarks).0 as u32 + 1
    }
}

pub(super) fn short_hash(envelope: &Envelope) -> Option<NonZeroU64> {
    envelope.content_hash.map(|hash| NonZeroU64::new(xxhash_rust::xxh3::xxh3_64(&hash)).unwrap_or(NonZeroU64::MIN))
}

impl Ledger {
    /// Gives the place of the first.
    pub(super) fn add_pointers(&mut self, entry: &Entry) -> u32 {
        let first = self.observed.pointers.len() as u32;
        for link in &entry.links {
            let others = &mut self.observed.other_organisations;
            let organisation =
                link.organisation.clone().and_then(|code| NonMaxU32::new(others.insert_full(code).0 as u32));
            let mut pointer = Pointer { relation: link.relation, target: link.target, organisation, found: None };
            pointer.found = self.target(&pointer).and_then(NonMaxU32::new);
            self.observed.pointers.push(pointer);
        }
        first
    }

    pub fn remarks(&self, id: RowId) -> &Remarks {
        self.row(id).remarks.checked_sub(1).map_or(&NO_REMARKS, |index| &self.observed.remarks[index as usize])
    }

    /// The rows that have remarks, in the order of arrival, like the next two.
    pub fn remarked(&self) -> &[RowId] {
        &self.observed.remarked
    }

    pub fn retractions(&self) -> &[RowId] {
        &self.observed.retractions
    }

    pub fn successors(&self) -> &[RowId] {
        &self.observed.successors
    }

    /// The row of the same resource that arrived before this one.
    pub fn predecessor(&self, id: RowId) -> Option<RowId> {
        self.row(id).previous.map(RowId::from)
    }

    pub fn pointers(&self, id: RowId) -> &[Pointer] {
        let pointers = &self.observed.pointers;
        let end = self.rows.get(id as usize + 1).map_or(pointers.len(), |next| next.first_link as usize);
        &pointers[self.row(id).first_link as usize..end]
    }

    pub fn other_organisation(&self, pointer: &Pointer) -> Option<&str> {
        pointer.organisation.map(|index| self.observed.other_organisations[index.get() as usize].as_str())
    }

    pub fn target(&self, pointer: &Pointer) -> Option<ResourceId> {
        let look_up = || self.named(pointer.target).find(|id| self.type_of(*id) == pointer.relation.target_type());
        pointer.found.map(ResourceId::from).or_else(look_up)
    }

    /// The resources of any type with this `name_hash`.
    pub fn named(&self, hash: u64) -> impl Iterator<Item = ResourceId> {
        std::iter::successors(self.observed.by_name.get(&hash).copied(), |id| self.resource(*id).1.namesake)
    }

    pub fn type_of(&self, resource: ResourceId) -> &str {
        &self.resource_types[self.resource(resource).0.resource_type as usize]
    }

    pub fn organisation_of(&self, resource: ResourceId) -> &str {
        &self.organisations[self.resource(resource).0.organisation as usize]
    }

    pub fn page_of(&self, id: RowId) -> &PageEntry {
        &self.pages[self.pages.partition_point(|page| page.first_row <= id) - 1]
    }

    pub fn last_seen_at(&self, resource: ResourceId) -> Millis {
        self.pages[self.resource(resource).1.last_seen_page as usize].seen_at
    }

    /// A record was not published after we saw it, whatever it says.
    pub fn published_at(&self, id: RowId) -> Millis {
        self.row(id).stored_at().unwrap_or(Millis::MAX).min(self.page_of(id).seen_at)
    }

    /// The request for the page of the feed that has this number, or should have.
    pub fn request_for(&self, number: u64) -> Option<&PageRequest> {
        let mut onwards = self.rows_within(Span { first: number, last: u64::MAX });
        self.page_of(onwards.find(|id| self.row(*id).arrival == Arrival::Feed)?).request.as_ref()
    }

    /// The requests that brought the feed's pages under its present numbering, the latest first, each with the number of
    /// rows that have come since.
    pub fn feed_requests(&self) -> impl Iterator<Item = (&PageRequest, u32)> {
        let pages = self.pages.iter().rev().take_while(|page| page.first_row >= self.era_start);
        let of_feed = pages.filter(|page| page.arrival == Arrival::Feed);
        of_feed.filter_map(|page| Some((page.request.as_ref()?, self.era().end - page.first_row)))
    }

    /// Whether a second read of a row differs in something that the rules judge, other than its content.
    pub fn is_amended_by(&self, id: RowId, entry: &Entry) -> bool {
        let (row, remarks, envelope) = (self.row(id), self.remarks(id), &entry.envelope);
        // Marks that were derived anew stand in another order.
        let has_same_marks =
            remarks.marks.len() == entry.marks.len() && entry.marks.iter().all(|mark| remarks.marks.contains(mark));
        !has_same_marks
            || remarks.problems != envelope.problems
            || (row.reason, row.hash, row.has_origin)
                != (envelope.reason, short_hash(envelope), envelope.origin.is_some())
            || row.cites != Citation::of(envelope.origin.as_ref())
            || (row.op == Op::Redact && self.numbers_named_by(id) != envelope.redacted_numbers)
    }

    pub(super) fn amend(&mut self, id: RowId, entry: &Entry) {
        let (envelope, remarks) = (&entry.envelope, self.observed.intern_remarks(id, entry));
        let row = &mut self.rows[id as usize];
        self.counts.with_problems -= u32::from(row.has_problems);
        (row.remarks, row.has_problems) = (remarks, !envelope.problems.is_empty());
        (row.reason, row.hash, row.has_origin) = (envelope.reason, short_hash(envelope), envelope.origin.is_some());
        row.cites = Citation::of(envelope.origin.as_ref());
        self.counts.with_problems += u32::from(row.has_problems);
        if row.op == Op::Redact {
            self.withhold_named(id, &envelope.redacted_numbers);
        }
    }
}
