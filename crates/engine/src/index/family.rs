//! What belongs to what. A part may name its meeting, a meeting may list its parts, or both.

use foldhash::HashMap;
use ori_copy::ledger::{Pointer, ResourceId, ResourceStatus, RowId};
use ori_copy::name_hash;
use ori_feed::{MEETING, Order, PEOPLE_AND_BODIES, Relation};

use super::{Published, Subject};

/// By its `name_hash`, so that it need not be in the copy.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Parent {
    Meeting(u64),
    Item(u64),
    /// Of an attachment that names no meeting or item itself.
    Document(u64),
}

#[derive(Default)]
pub(super) struct Family {
    /// The resources that name each parent, retracted ones too.
    below: HashMap<Parent, Vec<ResourceId>>,
    /// By resource: the latest live meeting whose agenda has it.
    pub meeting_of: Vec<Option<ResourceId>>,
    /// How much of the ledger it covers.
    pub pages: u32,
    pub rows: RowId,
}

impl Family {
    /// Without `meeting_of`, which needs the rest.
    pub fn of_references(published: Published) -> Self {
        let (ledger, mut below) = (published.ledger, HashMap::<_, Vec<_>>::default());
        for resource in 0..ledger.resources.len() as ResourceId {
            let is_meeting = ledger.type_of(resource) == MEETING;
            let named = published.pointers(resource).iter().filter_map(|pointer| match pointer.relation {
                Relation::Vergadering | Relation::Vergaderingen | Relation::Hoofdvergadering => {
                    Some(Parent::Meeting(pointer.target))
                }
                Relation::Agendapunten | Relation::Hoofdagendapunt if !is_meeting => Some(Parent::Item(pointer.target)),
                Relation::Gerelateerd if published.has_no_place(resource) => Some(Parent::Document(pointer.target)),
                _ => None,
            });
            let agenda_links = published.entry(resource).and_then(|entry| entry.agenda_links.as_deref());
            let hashes = agenda_links
                .into_iter()
                .flat_map(|agenda_links| &agenda_links.parents)
                .map(|id| name_hash(ledger.organisation_of(resource), id));
            for parent in named.chain(hashes.flat_map(|hash| [Parent::Meeting(hash), Parent::Item(hash)])) {
                below.entry(parent).or_default().push(resource);
            }
        }
        Self { below, meeting_of: Vec::new(), pages: ledger.pages(), rows: ledger.rows.len() as RowId }
    }
}

impl<'a> Published<'a> {
    pub(super) fn below(self, parent: Parent) -> impl Iterator<Item = ResourceId> {
        self.index.family.below.get(&parent).into_iter().flatten().copied()
    }

    /// Those of its latest version. They are hashes, which outlive a retraction.
    pub(super) fn pointers(self, resource: ResourceId) -> &'a [Pointer] {
        let ledger = self.ledger;
        let row = match ledger.resource(resource).1 {
            state if state.is_live() => state.current,
            state if state.status == ResourceStatus::Unclear => None,
            _ => ledger
                .arrivals(resource)
                .filter(|row| ledger.row(*row).is_version())
                .max_by_key(|row| ledger.row(*row).rank),
        };
        row.map_or(&[], |row| ledger.pointers(row))
    }

    /// Whether it names no meeting and no agenda item.
    pub(super) fn has_no_place(self, resource: ResourceId) -> bool {
        self.pointers(resource).iter().all(|pointer| pointer.relation == Relation::Gerelateerd)
    }

    /// Whether it is part of a meeting that stands on its own.
    pub fn is_session(self, meeting: ResourceId) -> bool {
        self.meeting_of(meeting).is_some_and(|whole| self.meeting_of(whole).is_none())
    }

    pub fn meetings(self) -> impl Iterator<Item = ResourceId> {
        let meeting = self.ledger.resource_types.get_index_of(MEETING);
        let resources = self.entries().map(|(resource, _)| resource);
        resources.filter(move |resource| Some(self.ledger.resource(*resource).0.resource_type as usize) == meeting)
    }

    pub(super) fn find_meetings(self) -> Vec<Option<ResourceId>> {
        let mut meeting_of = vec![None; self.ledger.resources.len()];
        let mut meetings: Vec<_> = self.meetings().collect();
        meetings.order_by_key(|meeting| self.entry(*meeting).map(|entry| entry.when));
        for meeting in meetings {
            for node in self.agenda(meeting) {
                if let Subject::Resource(part) = node.subject {
                    meeting_of[part as usize] = Some(meeting);
                }
            }
        }
        meeting_of
    }

    pub fn meeting_of(self, resource: ResourceId) -> Option<ResourceId> {
        self.index
            .family
            .meeting_of
            .get(resource as usize)
            .copied()
            .flatten()
            .filter(|meeting| self.entry(*meeting).is_some())
    }

    /// Not for one that arrived after the family was made.
    pub fn is_loose(self, resource: ResourceId) -> bool {
        let resource_type = self.ledger.type_of(resource);
        let may_have_meeting = resource_type != MEETING && !PEOPLE_AND_BODIES.contains(&resource_type);
        self.index.family.meeting_of.get(resource as usize) == Some(&None) && may_have_meeting
    }

    /// The name of the body that meets.
    pub fn gremium(self, meeting: ResourceId) -> Option<&'a str> {
        let entry = self.entry(meeting)?;
        entry.gremium.as_deref().or_else(|| {
            let hash =
                name_hash(self.ledger.organisation_of(meeting), entry.agenda_links.as_ref()?.committee.as_ref()?);
            self.entry(self.ledger.named(hash).next()?)?.title.as_deref()
        })
    }
}
