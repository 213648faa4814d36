//! The ledger's hot columns in memory: which records a copy has, which resources live, and what is withheld.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use indexmap::{IndexMap, IndexSet};
use ori_feed::{Envelope, Key, Millis, Op, Reason};

use super::format::{Counts, Entry, LedgerPage, Sighting};

/// A record's place in the order of arrival. It never changes.
pub(crate) type RowId = u32;
pub(crate) type ResourceId = u32;

#[derive(Debug, Clone)]
pub(crate) struct Row {
    pub rank: u64,
    pub numbered: bool,
    pub op: Op,
    pub reason: Reason,
    pub stored_at: Option<Millis>,
    pub resource: Option<ResourceId>,
    /// Its content may not be shown, found or stored.
    pub withheld: bool,
    pub has_problems: bool,
    fingerprint: Option<u64>,
    /// The same resource's row that arrived before this one.
    previous: Option<RowId>,
}

impl Row {
    pub fn number(&self) -> Option<u64> {
        self.numbered.then_some(self.rank)
    }

    pub fn has_data(&self) -> bool {
        self.fingerprint.is_some()
    }
}

/// A key with its code and type interned.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Name {
    pub organisation: u32,
    pub resource_type: u32,
    pub id: Box<str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    /// Only records with an unknown operation so far.
    Unclear,
    Live,
    /// Live, but a snapshot lacked it.
    Doubted,
    Retracted,
    Disappeared,
}

#[derive(Debug, Clone)]
pub(crate) struct Resource {
    pub standing: Standing,
    /// The row with the highest number.
    pub current: Option<RowId>,
    pub first_page: u32,
    pub last_sighted_page: u32,
    last_arrived: Option<RowId>,
    retracted_below: u64,
}

impl Resource {
    pub fn is_live(&self) -> bool {
        matches!(self.standing, Standing::Live | Standing::Doubted)
    }
}

#[derive(Default)]
pub(crate) struct Ledger {
    pub rows: Vec<Row>,
    pub resources: IndexMap<Name, Resource>,
    pub organisations: IndexSet<String>,
    pub resource_types: IndexSet<String>,
    pub counts: Counts,
    /// All rows by number.
    order: BTreeSet<(u64, RowId)>,
    /// Each redacted number, and the redact that named it.
    named_by: HashMap<u64, RowId>,
    redacted_numbers: HashMap<RowId, Box<[u64]>>,
    /// The first row and page of each segment.
    segments: Vec<(RowId, u32)>,
    pages: u32,
    /// Rows that became withheld since this was last taken.
    newly_withheld: Vec<RowId>,
}

impl Ledger {
    pub fn pages(&self) -> u32 {
        self.pages
    }

    /// The last segment, and how many of its pages have been replayed.
    pub fn tail(&self) -> (u32, usize) {
        let last = self.segments.last();
        (self.segments.len().saturating_sub(1) as u32, last.map_or(0, |(_, first)| (self.pages - first) as usize))
    }

    /// Entries added after this belong to a new page of the given segment: the last one or the next.
    pub fn begin_page(&mut self, segment: u32) {
        if segment as usize == self.segments.len() {
            self.segments.push((self.rows.len() as RowId, self.pages));
        }
        self.pages += 1;
    }

    pub fn replay(&mut self, segment: u32, page: &LedgerPage) {
        self.begin_page(segment);
        page.entries.iter().for_each(|entry| self.add(entry));
        page.sightings.iter().for_each(|(key, sighting)| self.sight(key, *sighting));
        self.newly_withheld.clear();
    }

    pub fn take_newly_withheld(&mut self) -> Vec<RowId> {
        std::mem::take(&mut self.newly_withheld)
    }

    /// Whether this very record is here already, as when snapshot and feed overlap.
    pub fn holds(&self, entry: &Entry, from_snapshot: bool) -> bool {
        let Entry { rank, envelope } = entry;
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
            let prints = row.fingerprint.zip(fingerprint(envelope));
            row.resource == resource && row.op == envelope.op && prints.is_none_or(|(held, new)| held == new)
        };
        match resource.map(|resource| self.resource(resource).1) {
            // What we erased for lack of a sighting is welcome back, but history does not show that it lives.
            Some(Resource { standing: Standing::Disappeared, current: Some(current), .. })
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
        let Entry { rank, envelope } = entry;
        let id = self.rows.len() as RowId;
        let resource = envelope.key.as_ref().map(|key| self.intern(key));
        self.rows.push(Row {
            rank: *rank,
            numbered: envelope.number.is_some(),
            op: envelope.op,
            reason: envelope.reason,
            stored_at: envelope.stored_at,
            resource,
            withheld: false,
            has_problems: !envelope.problems.is_empty(),
            fingerprint: fingerprint(envelope),
            previous: resource.and_then(|resource| self.resources[resource as usize].last_arrived.replace(id)),
        });
        self.order.insert((*rank, id));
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
        let (rank, op) = (self.row(id).rank, self.row(id).op);
        let state = &mut self.resources[resource as usize];
        state.last_sighted_page = self.pages - 1;
        let current = state.current;
        if op.is_retraction() {
            state.retracted_below = state.retracted_below.max(rank);
            self.withhold_versions(resource, rank);
        } else if rank < state.retracted_below {
            self.withhold(id);
        }
        if op != Op::Unknown && current.is_none_or(|current| rank >= self.row(current).rank) {
            self.resources[resource as usize].current = Some(id);
            self.set_standing(resource, if op == Op::Upsert { Standing::Live } else { Standing::Retracted });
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

    fn withhold_versions(&mut self, resource: ResourceId, up_to_rank: u64) {
        for id in self.history(resource) {
            if !self.row(id).op.is_retraction() && self.row(id).rank <= up_to_rank {
                self.withhold(id);
            }
        }
    }

    fn withhold(&mut self, id: RowId) {
        if !std::mem::replace(&mut self.rows[id as usize].withheld, true) {
            self.newly_withheld.push(id);
        }
    }

    pub fn sight(&mut self, key: &Key, sighting: Sighting) {
        let Some(resource) = self.find(key).filter(|resource| self.resource(*resource).1.is_live()) else { return };
        match sighting {
            Sighting::Present => {
                self.resources[resource as usize].last_sighted_page = self.pages - 1;
                self.set_standing(resource, Standing::Live);
            }
            Sighting::Doubted => self.set_standing(resource, Standing::Doubted),
            Sighting::Disappeared => {
                let state = &mut self.resources[resource as usize];
                let rank = state.current.map_or(0, |current| self.rows[current as usize].rank);
                // It may have been redacted unseen, so its older versions stay out for good.
                state.retracted_below = state.retracted_below.max(rank);
                self.withhold_versions(resource, u64::MAX);
                self.set_standing(resource, Standing::Disappeared);
            }
        }
    }

    fn set_standing(&mut self, resource: ResourceId, new: Standing) {
        let old = std::mem::replace(&mut self.resources[resource as usize].standing, new);
        let Counts { live, doubted, disappeared, .. } = &mut self.counts;
        let tallies: [(&mut u32, &[Standing]); 3] = [
            (live, &[Standing::Live, Standing::Doubted]),
            (doubted, &[Standing::Doubted]),
            (disappeared, &[Standing::Disappeared]),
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
        let (index, page) = (entry.index(), self.pages - 1);
        entry.or_insert(Resource {
            standing: Standing::Unclear,
            current: None,
            first_page: page,
            last_sighted_page: page,
            last_arrived: None,
            retracted_below: 0,
        });
        index as ResourceId
    }

    pub fn find(&self, key: &Key) -> Option<ResourceId> {
        let name = Name {
            organisation: self.organisations.get_index_of(&key.organisatiecode)? as u32,
            resource_type: self.resource_types.get_index_of(&key.resource_type)? as u32,
            id: key.bronidentificatie.as_str().into(),
        };
        self.resources.get_index_of(&name).map(|index| index as ResourceId)
    }

    pub fn row(&self, id: RowId) -> &Row {
        &self.rows[id as usize]
    }

    pub fn resource(&self, id: ResourceId) -> (&Name, &Resource) {
        self.resources.get_index(id as usize).expect("resources are never removed")
    }

    pub fn key(&self, name: &Name) -> Key {
        Key {
            organisatiecode: self.organisations[name.organisation as usize].clone(),
            resource_type: self.resource_types[name.resource_type as usize].clone(),
            bronidentificatie: name.id.to_string(),
        }
    }

    /// A resource's rows, lowest number first.
    pub fn history(&self, resource: ResourceId) -> Vec<RowId> {
        let arrived = std::iter::successors(self.resource(resource).1.last_arrived, |id| self.row(*id).previous);
        let mut rows: Vec<RowId> = arrived.collect();
        rows.sort_unstable_by_key(|id| (self.row(*id).rank, *id));
        rows
    }

    pub fn newest_first(&self) -> impl Iterator<Item = RowId> {
        self.order.iter().rev().map(|(_, id)| *id)
    }

    fn rows_ranked(&self, rank: u64) -> impl Iterator<Item = RowId> {
        self.order.range((rank, 0)..=(rank, RowId::MAX)).map(|(_, id)| *id)
    }

    /// More than one only if the feed repeats a number, or a resource came back after it disappeared.
    pub fn rows_numbered(&self, number: u64) -> impl Iterator<Item = RowId> {
        self.rows_ranked(number).filter(|id| self.row(*id).numbered)
    }

    pub fn highest_rank(&self) -> u64 {
        self.order.last().map_or(0, |(rank, _)| *rank)
    }

    pub fn redact_naming(&self, number: u64) -> Option<RowId> {
        self.named_by.get(&number).copied()
    }

    pub fn numbers_named_by(&self, redact: RowId) -> &[u64] {
        self.redacted_numbers.get(&redact).map_or(&[], |numbers| numbers)
    }

    /// The segment that holds a row, and the row's place in it.
    pub fn locate(&self, id: RowId) -> (u32, usize) {
        let segment = self.segments.partition_point(|(first, _)| *first <= id) - 1;
        (segment as u32, (id - self.segments[segment].0) as usize)
    }

    pub fn rows_of(&self, segment: u32) -> Range<RowId> {
        let first_of =
            |segment: u32| self.segments.get(segment as usize).map_or(self.rows.len() as RowId, |start| start.0);
        first_of(segment)..first_of(segment + 1)
    }
}

fn fingerprint(envelope: &Envelope) -> Option<u64> {
    envelope.fingerprints.map(|prints| prints.portable)
}
