//! A meeting's parts in reading order: its own documents, then each item with its documents and sub-items.

use foldhash::{HashMap, HashSet};
use ori_copy::ledger::{Pointer, ResourceId};
use ori_copy::name_hash;
use ori_feed::{AGENDA_ITEM, DOCUMENT, MEETING, MOTION, NestedItem, Order, Relation};

use super::Published;
use super::family::Parent;
use super::item_order::{natural_key, read_roman_numerals};

/// The standard hasher is slow in wasm, and the index makes every agenda.
type IndexMap<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;

/// Items that are nested deeper are drawn at this depth.
const MAX_DEPTH: u8 = 6;

#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    Resource(ResourceId),
    Nested(&'a NestedItem),
    /// Referred to, and not in the copy. Of a reference in the ledger only the hash is known.
    Absent {
        resource_type: &'static str,
        hash: u64,
        id: Option<&'a str>,
        organisation: Option<&'a str>,
    },
}

pub(crate) struct Node<'a> {
    pub depth: u8,
    pub subject: Subject<'a>,
}

/// An agenda item, before it has its place.
struct Point<'a> {
    subject: Subject<'a>,
    parent: Option<u64>,
}

impl<'a> Published<'a> {
    pub fn agenda(self, meeting: ResourceId) -> Vec<Node<'a>> {
        let mut items = Vec::new();
        self.add_nested_items(meeting, &mut items);
        self.add_items(meeting, &mut items);

        let agenda_links = self.entry(meeting).and_then(|entry| entry.agenda_links.as_deref());
        let listed = agenda_links
            .into_iter()
            .flat_map(|agenda_links| &agenda_links.documents)
            .map(|id| self.document(meeting, id));
        let sessions = self.pointers(meeting).iter().filter(|pointer| pointer.relation == Relation::Deelvergaderingen);
        let named = self.others_below(Parent::Meeting(self.hash_of(meeting)));
        let mut seen: HashSet<_> = items.iter().filter_map(|node| node.subject.identity()).collect();
        seen.insert((meeting.into(), true));
        let own = listed.chain(sessions.map(|pointer| self.target(pointer))).chain(named);
        let own = own.filter(|subject| subject.identity().is_some_and(|identity| seen.insert(identity)));
        let nodes = Vec::from_iter(own.map(|subject| Node { depth: 0, subject }).chain(items));
        self.with_attachments(nodes)
    }

    /// Each directly below its motion or document, unless the agenda has it elsewhere.
    fn with_attachments(self, nodes: Vec<Node<'a>>) -> Vec<Node<'a>> {
        let mut seen: HashSet<_> = nodes.iter().filter_map(|node| node.subject.identity()).collect();
        let (mut waiting, mut all) = (Vec::from_iter(nodes.into_iter().rev()), Vec::new());
        while let Some(Node { depth, subject }) = waiting.pop() {
            all.push(Node { depth, subject });
            let Subject::Resource(owner) = subject else { continue };
            let mut new = self.attachments(owner);
            new.retain(|attachment| attachment.identity().is_some_and(|identity| seen.insert(identity)));
            let depth = (depth + 1).min(MAX_DEPTH + 1);
            waiting.extend(new.into_iter().rev().map(|subject| Node { depth, subject }));
        }
        all
    }

    fn attachments(self, owner: ResourceId) -> Vec<Subject<'a>> {
        match self.ledger.type_of(owner) {
            MOTION => {
                let links = self.entry(owner).and_then(|entry| entry.agenda_links.as_deref());
                let listed = links.into_iter().flat_map(|links| &links.documents).map(|id| self.document(owner, id));
                listed.chain(self.others_below(Parent::Item(self.hash_of(owner)))).collect()
            }
            // Either of the two may name the other.
            DOCUMENT => {
                let related = self.pointers(owner).iter().filter(|pointer| pointer.relation == Relation::Gerelateerd);
                let named = related.filter_map(|pointer| self.ledger.target(pointer));
                let named = named.filter(|other| self.has_no_place(*other)).map(Subject::Resource);
                self.others_below(Parent::Document(self.hash_of(owner))).chain(named).collect()
            }
            _ => Vec::new(),
        }
    }

    fn add_nested_items(self, meeting: ResourceId, nodes: &mut Vec<Node<'a>>) {
        let agenda_links = self.entry(meeting).and_then(|entry| entry.agenda_links.as_deref());
        for item in agenda_links.into_iter().flat_map(|agenda_links| &agenda_links.agenda) {
            let hash = item.id.as_ref().map(|id| name_hash(self.ledger.organisation_of(meeting), id));
            let listed = item.documents.iter().map(|id| self.document(meeting, id));
            let named = hash.into_iter().flat_map(|hash| self.others_below(Parent::Item(hash)));
            add_with_documents(nodes, item.depth, Subject::Nested(item), listed.chain(named));
        }
    }

    fn add_items(self, meeting: ResourceId, nodes: &mut Vec<Node<'a>>) {
        let points = self.points(meeting);
        let mut children = HashMap::<_, Vec<usize>>::default();
        for (place, point) in points.values().enumerate() {
            children.entry(point.parent.filter(|parent| points.contains_key(parent))).or_default().push(place);
        }
        let in_order = |parent| self.in_order(children.get(&parent).map_or(&[], Vec::as_slice), &points);
        let mut is_placed = vec![false; points.len()];
        // Items that name each other as parent have no root, and come last.
        for root in in_order(None).into_iter().chain(0..points.len()) {
            let mut waiting = vec![(root, 0)];
            while let Some((place, depth)) = waiting.pop() {
                if std::mem::replace(&mut is_placed[place], true) {
                    continue;
                }
                let (hash, point) = points.get_index(place).expect("places come from this map");
                add_with_documents(nodes, depth, point.subject, self.others_below(Parent::Item(*hash)));
                waiting.extend(in_order(Some(*hash)).into_iter().rev().map(|child| (child, MAX_DEPTH.min(depth + 1))));
            }
        }
    }

    /// Every item that the meeting leads to or that leads to it, by its hash. Those that the meeting lists come first.
    fn points(self, meeting: ResourceId) -> IndexMap<u64, Point<'a>> {
        let listed_by = |owner, relation| {
            let pointers = self.pointers(owner).iter().filter(move |pointer| pointer.relation == relation);
            pointers.map(move |pointer| (pointer.target, self.target(pointer)))
        };
        let naming = |parent| {
            let items = self.below(parent).filter(move |resource| self.ledger.type_of(*resource) == AGENDA_ITEM);
            items.map(move |resource| (self.hash_of(resource), Subject::Resource(resource)))
        };
        let mut points = IndexMap::default();
        for (hash, subject) in
            listed_by(meeting, Relation::Agendapunten).chain(naming(Parent::Meeting(self.hash_of(meeting))))
        {
            points.entry(hash).or_insert(Point { subject, parent: None });
        }
        let mut place = 0;
        while let Some((&parent, &Point { subject, .. })) = points.get_index(place) {
            let own = if let Subject::Resource(resource) = subject { Some(resource) } else { None };
            let listed = own.into_iter().flat_map(|resource| listed_by(resource, Relation::Subagendapunten));
            for (hash, subject) in listed.chain(naming(Parent::Item(parent))) {
                points.entry(hash).or_insert(Point { subject, parent: None }).parent.get_or_insert(parent);
            }
            place += 1;
        }
        points
    }

    /// By `volgnummer`. One without it stays behind the item that it was listed after.
    fn in_order(self, places: &[usize], points: &IndexMap<u64, Point>) -> Vec<usize> {
        let order_of = |place: &usize| match points[*place].subject {
            Subject::Resource(resource) => self.entry(resource)?.order.as_deref(),
            _ => None,
        };
        let mut keys = Vec::from_iter(places.iter().map(|place| order_of(place).map(natural_key)));
        read_roman_numerals(&mut keys);
        let (mut key, mut keyed) = (Vec::new(), Vec::with_capacity(places.len()));
        for (own, place) in keys.into_iter().zip(places) {
            key = own.unwrap_or(key);
            keyed.push((key.clone(), *place));
        }
        keyed.order();
        keyed.into_iter().map(|(_, place)| place).collect()
    }

    /// All but agenda items.
    fn others_below(self, parent: Parent) -> impl Iterator<Item = Subject<'a>> {
        let is_wanted = move |resource: &ResourceId| match self.ledger.type_of(*resource) {
            AGENDA_ITEM => false,
            MEETING => matches!(parent, Parent::Meeting(_)),
            _ => true,
        };
        self.below(parent).filter(is_wanted).map(Subject::Resource)
    }

    fn hash_of(self, resource: ResourceId) -> u64 {
        name_hash(self.ledger.organisation_of(resource), &self.ledger.resource(resource).0.id)
    }

    fn target(self, pointer: &'a Pointer) -> Subject<'a> {
        let (resource_type, organisation) = (pointer.relation.target_type(), self.ledger.other_organisation(pointer));
        let absent = Subject::Absent { resource_type, hash: pointer.target, id: None, organisation };
        self.ledger.target(pointer).map_or(absent, Subject::Resource)
    }

    fn document(self, meeting: ResourceId, id: &'a str) -> Subject<'a> {
        let hash = name_hash(self.ledger.organisation_of(meeting), id);
        let absent = Subject::Absent { resource_type: DOCUMENT, hash, id: Some(id), organisation: None };
        self.ledger.named(hash).next().map_or(absent, Subject::Resource)
    }
}

impl Subject<'_> {
    pub fn identity(self) -> Option<(u64, bool)> {
        match self {
            Self::Resource(resource) => Some((resource.into(), true)),
            Self::Absent { hash, .. } => Some((hash, false)),
            Self::Nested(_) => None,
        }
    }
}

fn add_with_documents<'a>(
    nodes: &mut Vec<Node<'a>>,
    depth: u8,
    item: Subject<'a>,
    documents: impl Iterator<Item = Subject<'a>>,
) {
    let (depth, mut seen) = (depth.min(MAX_DEPTH), HashSet::default());
    nodes.push(Node { depth, subject: item });
    nodes.extend(
        documents.filter(|subject| seen.insert(subject.identity())).map(|subject| Node { depth: depth + 1, subject }),
    );
}
