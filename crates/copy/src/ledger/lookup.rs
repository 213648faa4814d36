//! Finding rows and resources in the ledger: by key, by number and by segment.

use std::ops::Range;

use ori_feed::Key;

use super::{Ledger, Name, Resource, ResourceId, Row, RowId};
use crate::Span;

impl Ledger {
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

    pub fn key_of(&self, row: RowId) -> Option<Key> {
        Some(self.key(self.resource(self.row(row).resource?).0))
    }

    /// Empty for an unknown key.
    pub fn history_of(&self, key: &Key) -> Vec<RowId> {
        self.find(key).map(|resource| self.history(resource)).unwrap_or_default()
    }

    /// The row that holds the state of a live resource.
    pub fn live_row(&self, key: &Key) -> Option<RowId> {
        Some(self.resource(self.find(key)?).1).filter(|resource| resource.is_live())?.current
    }

    /// The row that holds the state of each live resource, the oldest resource first.
    pub fn live_rows(&self) -> impl Iterator<Item = RowId> {
        self.resources.values().filter(|resource| resource.is_live()).filter_map(|resource| resource.current)
    }

    /// A resource's rows, lowest number first.
    pub fn history(&self, resource: ResourceId) -> Vec<RowId> {
        let mut rows: Vec<RowId> = self.arrivals(resource).collect();
        rows.sort_unstable_by_key(|id| (self.standing(*id), *id));
        rows
    }

    /// A resource's rows, the last to arrive first.
    pub fn arrivals(&self, resource: ResourceId) -> impl Iterator<Item = RowId> {
        std::iter::successors(self.resource(resource).1.last_arrived.map(RowId::from), |id| self.predecessor(*id))
    }

    /// The same resource's record with the next lower number.
    pub fn row_before(&self, id: RowId) -> Option<RowId> {
        let resource = self.row(id).resource.filter(|_| self.era().contains(&id))?;
        if !self.out_of_order.contains(&resource) {
            return self.predecessor(id);
        }
        self.history(resource).into_iter().take_while(|earlier| *earlier != id).last()
    }

    pub fn newest_first(&self) -> impl Iterator<Item = RowId> {
        self.order.descending(|id| self.row(id).rank).map(|(_, id)| id)
    }

    /// The rows within a span, lowest number first.
    pub fn rows_within(&self, span: Span) -> impl Iterator<Item = RowId> {
        let onwards = self.order.onwards_from((span.first, self.era_start), |id| self.row(id).rank);
        onwards.take_while(move |(rank, _)| *rank <= span.last).map(|(_, id)| id)
    }

    pub fn rows_ranked(&self, rank: u64) -> impl Iterator<Item = RowId> {
        self.rows_within(Span { first: rank, last: rank })
    }

    /// More than one only if the feed repeats a number, or a resource came back after it disappeared.
    pub fn rows_numbered(&self, number: u64) -> impl Iterator<Item = RowId> {
        self.rows_ranked(number).filter(|id| self.row(*id).numbered)
    }

    pub fn highest_rank(&self) -> u64 {
        self.order.highest().map_or(0, |id| self.row(id).rank)
    }

    pub fn redact_naming(&self, number: u64) -> Option<RowId> {
        self.named_by.get(&number).copied()
    }

    /// In no order.
    pub fn named_numbers(&self) -> impl Iterator<Item = u64> {
        self.named_by.keys().copied()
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
