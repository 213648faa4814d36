//! The ledger's hot columns in memory: which records a copy has, which resources live, and what is withheld.

mod lookup;
mod numbering;
mod observations;
mod order;
mod row;
mod transient;

use std::ops::Range;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use nonmax::NonMaxU32;
use ori_feed::{Key, Millis, Op, PageKind};

use self::observations::{Observations, short_hash};
use self::order::Order;
pub use self::row::{
    Arrival, Citation, FeedName, Name, PageEntry, Pointer, Remarks, Resource, ResourceId, ResourceStatus, Row, RowId,
    Withholding,
};
use crate::{Counts, Entry, LedgerPage, Part, SnapshotPresence, StoreError, name_hash};

/// Every record is looked up in several of these, and the standard hasher is slow in wasm.
type IndexSet<T> = indexmap::IndexSet<T, RandomState>;
type IndexMap<K, V> = indexmap::IndexMap<K, V, RandomState>;

/// A feed's word for its size is believed up to this many times what it has given.
const BELIEVED_GROWTH: u64 = 8;

#[derive(Default)]
pub struct Ledger {
    pub rows: Vec<Row>,
    pub resources: IndexMap<Name, Resource>,
    pub organisations: IndexSet<String>,
    pub resource_types: IndexSet<String>,
    pub counts: Counts,
    /// Versions that this feed still has, and that a feed upstream has retracted.
    pub retracted_upstream: HashSet<RowId>,
    order: Order,
    /// Each redacted number, and the redact that named it.
    named_by: HashMap<u64, RowId>,
    redacted_numbers: HashMap<RowId, Box<[u64]>>,
    /// The first row and page of each segment.
    segments: Vec<(RowId, u32)>,
    pages: Vec<PageEntry>,
    /// The first row since the feed's numbers started again.
    era_start: RowId,
    observed: Observations,
    withholdings: Vec<Withholding>,
    /// Where rows stand whose number is known to be wrong.
    misnumbered: HashMap<RowId, u64>,
    /// Retractions that left no earlier version of their resource.
    covers_all_before: HashSet<RowId>,
    /// Resources whose rows did not arrive in the order of their numbers.
    out_of_order: HashSet<ResourceId>,
    /// The page that put each resource in doubt.
    doubted_in: HashMap<ResourceId, u32>,
}

impl Ledger {
    pub fn pages(&self) -> u32 {
        self.pages.len() as u32
    }

    pub(crate) fn segments(&self) -> u32 {
        self.segments.len() as u32
    }

    /// The rows under the feed's present numbering.
    pub fn era(&self) -> Range<RowId> {
        self.era_start..self.rows.len() as RowId
    }

    /// The last segment, and how many of its pages have been replayed.
    pub(crate) fn tail(&self) -> (u32, usize) {
        let last = self.segments.last();
        (self.segments.len().saturating_sub(1) as u32, last.map_or(0, |(_, first)| (self.pages() - first) as usize))
    }

    /// Makes room for that many and an eighth more. Growing by doubling leaves holes, which wasm never gives back.
    pub(crate) fn expect_rows(&mut self, expected: u64) {
        let held = self.rows.len() as u64;
        if expected > self.rows.capacity() as u64 && expected <= held * BELIEVED_GROWTH {
            let more = |length: usize| (length as u64 * (expected + expected / 8 - held) / held) as usize;
            self.rows.reserve_exact(more(self.rows.len()));
            self.resources.reserve_exact(more(self.resources.len()));
            self.observed.reserve(more);
        }
    }

    /// Entries added after this belong to a new page of the given segment: the last one or the next.
    pub fn begin_page(&mut self, segment: u32, page: &LedgerPage) {
        let first_row = self.rows.len() as RowId;
        if segment as usize == self.segments.len() {
            self.segments.push((first_row, self.pages()));
        }
        let arrival = match &page.request {
            _ if page.is_second_read => Arrival::Late,
            Some(request) if request.kind == PageKind::Snapshot => Arrival::Snapshot,
            _ => Arrival::Feed,
        };
        self.pages.push(PageEntry {
            seen_at: page.seen_at,
            request: page.request.clone(),
            head: page.head,
            first_row,
            arrival,
        });
        if page.begins_era {
            self.begin_era();
        }
        page.amendments.iter().for_each(|(row, entry)| self.amend(*row, entry));
        page.retracted_upstream.iter().for_each(|row| self.withhold(*row));
        self.retracted_upstream.extend(&page.retracted_upstream);
    }

    /// The old rows stay as evidence, below all others. Their content goes, since no retraction will reach it now.
    fn begin_era(&mut self) {
        for id in self.era() {
            let row = &mut self.rows[id as usize];
            (row.rank, row.numbered) = (0, false);
            if !row.op.is_retraction() {
                self.withhold(id);
            }
        }
        self.era_start = self.rows.len() as RowId;
        self.order = Order::default();
        (0..self.era_start).for_each(|id| self.order.insert(id, |_| 0));
        self.named_by.clear();
        let Observations { remarked, retractions, successors, .. } = &mut self.observed;
        [remarked, retractions, successors].into_iter().for_each(Vec::clear);
        for resource in self.resources.values_mut() {
            (resource.status, resource.current) = (ResourceStatus::Unclear, None);
            (resource.last_arrived, resource.retracted_below) = (None, 0);
        }
        self.counts = Counts { live: 0, doubted: 0, disappeared: 0, ..self.counts };
    }

    /// Fails on a page that cannot follow the ones before it.
    pub(crate) fn replay(&mut self, segment: u32, page: &LedgerPage) -> Result<(), StoreError> {
        let mut earlier_rows = page.amendments.iter().map(|(row, _)| row).chain(&page.retracted_upstream);
        if segment as usize > self.segments.len() || earlier_rows.any(|row| *row as usize >= self.rows.len()) {
            return Err(Part::Ledger(segment).damaged());
        }
        self.begin_page(segment, page);
        page.entries.iter().for_each(|entry| self.add(entry));
        page.presences.iter().for_each(|(key, presence)| self.set_presence(key, *presence));
        Ok(())
    }

    /// In the order in which they were withheld.
    pub fn withholdings(&self) -> &[Withholding] {
        &self.withholdings
    }

    /// Since when a snapshot has lacked a resource that is in doubt.
    pub fn doubted_at(&self, resource: ResourceId) -> Option<Millis> {
        let is_doubted = self.resource(resource).1.status == ResourceStatus::Doubted;
        self.doubted_in.get(&resource).filter(|_| is_doubted).map(|page| self.pages[*page as usize].seen_at)
    }

    /// Whether this very record is here already, as when snapshot and feed overlap.
    pub fn holds(&self, entry: &Entry, from_snapshot: bool) -> bool {
        let Entry { rank, envelope, .. } = entry;
        if envelope.number.is_some() && *rank > self.highest_rank() {
            return false;
        }
        let resource = match &envelope.key {
            Some(key) => match self.find(key) {
                None => return false,
                found => found,
            },
            None => None,
        };
        let is_same = |row: &Row| {
            // A stub equals the record that it stands for.
            let prints = row.prints().zip(envelope.fingerprints);
            let is_alike = prints.is_none_or(|(held, new)| held.portable == new.portable);
            row.resource == resource && row.op == envelope.op && is_alike
        };
        match resource.map(|resource| self.resource(resource).1) {
            // What we erased since a snapshot lacked it is welcome back, but history does not show that it lives.
            Some(Resource { status: ResourceStatus::Disappeared, current: Some(current), .. })
                if (from_snapshot || envelope.number.is_none())
                    && envelope.op == Op::Upsert
                    && *rank >= self.row(*current).rank =>
            {
                false
            }
            Some(Resource { current: Some(current), .. }) if envelope.number.is_none() => is_same(self.row(*current)),
            _ => self.rows_ranked(*rank).any(|row| is_same(self.row(row))),
        }
    }

    pub fn add(&mut self, entry: &Entry) {
        let Entry { rank, envelope, .. } = entry;
        let id = self.rows.len() as RowId;
        let resource = envelope.key.as_ref().map(|key| self.intern(key));
        let last_arrived = resource.map(|resource| &mut self.resources[resource as usize].last_arrived);
        let previous = last_arrived.and_then(|last| std::mem::replace(last, NonMaxU32::new(id)));
        if previous.is_some_and(|previous| self.row(previous.get()).rank > *rank) {
            self.out_of_order.extend(resource);
        }
        self.observed.successors.extend(previous.map(|_| id));
        self.observed.retractions.extend(envelope.op.is_retraction().then_some(id));
        let first_link = self.add_pointers(entry);
        self.rows.push(Row {
            rank: *rank,
            numbered: envelope.number.is_some(),
            op: envelope.op,
            reason: envelope.reason,
            stored_at: envelope.stored_at.unwrap_or(Millis::MIN),
            resource,
            withheld: false,
            has_problems: !envelope.problems.is_empty(),
            has_origin: envelope.origin.is_some(),
            cites: Citation::of(envelope.origin.as_ref()),
            arrival: self.pages.last().map_or(Arrival::Feed, |page| page.arrival),
            has_prints: envelope.fingerprints.is_some(),
            prints: envelope.fingerprints.unwrap_or_default(),
            hash: short_hash(envelope),
            file: entry.file,
            remarks: self.observed.intern_remarks(id, entry),
            first_link,
            previous,
        });
        self.order.insert(id, |id| self.rows[id as usize].rank);
        self.counts.records += 1;
        self.counts.retractions += u32::from(envelope.op.is_retraction());
        self.counts.with_problems += u32::from(!envelope.problems.is_empty());

        if envelope.number.is_some_and(|number| self.named_by.contains_key(&number)) {
            self.withhold(id);
        }
        if envelope.op == Op::Redact {
            self.withhold_named(id, &envelope.redacted_numbers);
        }
        if let Some(resource) = resource {
            self.apply_to_resource(id, resource);
        }
    }

    fn apply_to_resource(&mut self, id: RowId, resource: ResourceId) {
        self.correct_numbers(id, resource);
        let (rank, op) = (self.standing(id), self.row(id).op);
        let state = &mut self.resources[resource as usize];
        state.last_seen_page = self.pages.len() as u32 - 1;
        let current = state.current;
        if op.is_retraction() {
            state.retracted_below = state.retracted_below.max(rank);
            if self.withhold_versions(resource, rank) {
                self.covers_all_before.insert(id);
            }
        } else if rank < state.retracted_below {
            self.withhold(id);
        }
        if op != Op::Unknown && current.is_none_or(|current| rank >= self.standing(current)) {
            self.resources[resource as usize].current = Some(id);
            self.set_status(resource, if op == Op::Upsert { ResourceStatus::Live } else { ResourceStatus::Retracted });
        }
    }

    /// A redact cannot reach what comes after it.
    fn withhold_named(&mut self, redact: RowId, numbers: &[u64]) {
        self.redacted_numbers.insert(redact, numbers.into());
        let Row { rank, numbered, .. } = *self.row(redact);
        for number in numbers.iter().copied().filter(|number| *number < rank + u64::from(!numbered)) {
            self.named_by.entry(number).or_insert(redact);
            let named: Vec<RowId> = self.rows_numbered(number).collect();
            named.into_iter().for_each(|row| self.withhold(row));
        }
    }

    /// Says whether none is left.
    fn withhold_versions(&mut self, resource: ResourceId, up_to_rank: u64) -> bool {
        let open = self.arrivals(resource).take_while(|id| !self.covers_all_before.contains(id));
        let versions = open.filter(|id| !self.row(*id).op.is_retraction() && !self.row(*id).withheld);
        let (covered, later): (Vec<RowId>, Vec<RowId>) = versions.partition(|id| self.standing(*id) <= up_to_rank);
        covered.into_iter().for_each(|id| self.withhold(id));
        later.is_empty()
    }

    fn withhold(&mut self, row: RowId) {
        if !std::mem::replace(&mut self.rows[row as usize].withheld, true) {
            let at = self.pages.last().map_or(0, |page| page.seen_at);
            self.withholdings.push(Withholding { row, at });
        }
    }

    pub(crate) fn set_presence(&mut self, key: &Key, presence: SnapshotPresence) {
        let Some(resource) = self.find(key).filter(|resource| self.resource(*resource).1.is_live()) else { return };
        match presence {
            SnapshotPresence::Present => {
                self.resources[resource as usize].last_seen_page = self.pages.len() as u32 - 1;
                self.set_status(resource, ResourceStatus::Live);
            }
            SnapshotPresence::Doubted => {
                self.doubted_in.insert(resource, self.pages() - 1);
                self.set_status(resource, ResourceStatus::Doubted);
            }
            SnapshotPresence::Disappeared => {
                let rank = self.resource(resource).1.current.map_or(0, |current| self.standing(current));
                let state = &mut self.resources[resource as usize];
                // It may have been redacted unseen, so its older versions stay out for good.
                state.retracted_below = state.retracted_below.max(rank);
                state.last_seen_page = self.pages.len() as u32 - 1;
                self.withhold_versions(resource, u64::MAX);
                self.set_status(resource, ResourceStatus::Disappeared);
            }
        }
    }

    fn set_status(&mut self, resource: ResourceId, new: ResourceStatus) {
        let old = std::mem::replace(&mut self.resources[resource as usize].status, new);
        let Counts { live, doubted, disappeared, .. } = &mut self.counts;
        let tallies: [(&mut u32, &[ResourceStatus]); 3] = [
            (live, &[ResourceStatus::Live, ResourceStatus::Doubted]),
            (doubted, &[ResourceStatus::Doubted]),
            (disappeared, &[ResourceStatus::Disappeared]),
        ];
        for (tally, counted) in tallies {
            *tally = *tally + u32::from(counted.contains(&new)) - u32::from(counted.contains(&old));
        }
    }

    fn intern(&mut self, key: &Key) -> ResourceId {
        let index_in = |set: &mut IndexSet<String>, text: &str| {
            set.get_index_of(text).unwrap_or_else(|| set.insert_full(text.to_owned()).0) as u32
        };
        let entry = self.resources.entry(Name {
            organisation: index_in(&mut self.organisations, &key.organisatiecode),
            resource_type: index_in(&mut self.resource_types, &key.resource_type),
            id: key.bronidentificatie.as_str().into(),
        });
        let (index, page) = (entry.index() as ResourceId, self.pages.len() as u32 - 1);
        entry.or_insert_with(|| Resource {
            status: ResourceStatus::Unclear,
            current: None,
            first_page: page,
            last_seen_page: page,
            namesake: self.observed.by_name.insert(name_hash(&key.organisatiecode, &key.bronidentificatie), index),
            last_arrived: None,
            retracted_below: 0,
        });
        index
    }
}
