//! A dossier is one meeting with its agenda and documents, published in a fixed number of steps.
//!
//! Steps touch only their own dossier, so the past and future of any record follow from one short plan. A resource
//! refers only to earlier ones that are never retracted, so references resolve wherever the feed ends.

use fastrand::Rng;

use super::incidents::Incident;
use super::version::Version;
use crate::random::{between, derive};
use crate::record::{Content, ResourceType, Retraction};
use crate::time;

/// Ids are numbered in blocks of this size, one for each dossier.
pub const IDS_PER_DOSSIER: u64 = 100;
pub const SHORTEST: u64 = 44;
pub const LONGEST: u64 = 58;

/// Every agenda opens with two formalities, the incoming post, and a heading with two sub-items.
pub const POST_ITEM: u8 = 2;
pub const HEADING_ITEM: u8 = 3;
pub const FIRST_TOPIC_ITEM: u8 = 4;
pub const SUB_ITEMS: u8 = 2;

/// The meeting is over by this many steps before the end.
const STEPS_AFTER_MEETING: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Meeting,
    Item(u8),
    Agenda,
    Decisions,
    /// The document that the dossier's incident is about.
    Retracted,
    Paper(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Publish,
    Revise,
    /// An update after the meeting.
    Conclude,
    Retract,
    Republish,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub subject: Subject,
    pub action: Action,
}

#[derive(Clone, Copy, Debug)]
pub struct Dossier {
    pub seed: u64,
    pub first_id: u64,
    pub length: u64,
    pub items: u8,
    pub incident: Option<&'static Incident>,
    pub opened_ms: i64,
    pub meeting_ms: i64,
}

impl Subject {
    pub fn resource_type(self) -> ResourceType {
        match self {
            Self::Meeting => ResourceType::Vergadering,
            Self::Item(_) => ResourceType::Agendapunt,
            _ => ResourceType::Informatieobject,
        }
    }

    /// Its place in the dossier's block of ids.
    pub fn offset(self) -> u64 {
        match self {
            Self::Meeting => 0,
            Self::Item(item) => 1 + u64::from(item),
            Self::Agenda => 20,
            Self::Decisions => 21,
            Self::Retracted => 22,
            Self::Paper(paper) => 23 + u64::from(paper),
        }
    }
}

impl Dossier {
    /// `step_ms` tells when a step is published.
    pub fn new(
        seed: u64,
        first_id: u64,
        length: u64,
        incident: Option<&'static Incident>,
        step_ms: impl Fn(u64) -> i64,
    ) -> Self {
        let meeting_ms = time::meeting_evening_before(step_ms(length - STEPS_AFTER_MEETING));
        let (items, opened_ms) = (10 + (seed % 4) as u8, step_ms(0).min(meeting_ms));
        Self { seed, first_id, length, items, incident, opened_ms, meeting_ms }
    }

    pub fn id(&self, subject: Subject) -> String {
        let prefix = match subject.resource_type() {
            ResourceType::Vergadering => "verg",
            ResourceType::Agendapunt => "ap",
            ResourceType::Informatieobject => "doc",
        };
        format!("{prefix}-{}", self.first_id + subject.offset())
    }

    /// None for a step that retracts.
    pub fn content(self, step: Step) -> Option<Content> {
        (step.action != Action::Retract).then_some(Content::Generated(Version { dossier: self, step }))
    }

    /// What the step without content does.
    pub fn retraction(&self) -> Retraction {
        self.incident.expect("only a dossier with an incident retracts").retraction()
    }

    /// How many agenda items have a topic: all from the first one, except the closing.
    pub fn topics(&self) -> u8 {
        self.items - FIRST_TOPIC_ITEM - 1
    }

    /// The agenda item of a paper, and its rank there. Papers are dealt out over the post and the topics.
    pub fn place_of(&self, paper: u8) -> (u8, u8) {
        let (rank, place) = (paper / (self.topics() + 1), paper % (self.topics() + 1));
        (if place == self.topics() { POST_ITEM } else { FIRST_TOPIC_ITEM + place }, rank)
    }

    pub fn plan(&self) -> Vec<Step> {
        use {Action::*, Subject::*};
        let mut rng = Rng::with_seed(derive(self.seed, IDS_PER_DOSSIER));
        let step = |subject, action| Step { subject, action };

        let mut plan = Vec::with_capacity(self.length as usize);
        plan.extend([step(Meeting, Publish), step(Agenda, Publish)]);
        plan.extend((0..self.items).map(|item| step(Item(item), Publish)));
        plan.push(step(Meeting, Revise));
        let opening = plan.len();

        let ending = [
            step(Paper(rng.u8(0..5)), Revise),
            step(Item(FIRST_TOPIC_ITEM + rng.u8(SUB_ITEMS..self.topics())), Revise),
            step(Paper(rng.u8(5..12)), Revise),
            step(Agenda, Revise),
            step(Meeting, Conclude),
            step(Item(FIRST_TOPIC_ITEM), Conclude),
            step(Item(FIRST_TOPIC_ITEM + 1), Conclude),
            step(Decisions, Publish),
        ];
        let incident = self.incident.map_or(&[][..], |incident| incident.course);
        let papers = self.length as usize - opening - ending.len() - incident.len();
        plan.extend((0..papers as u8).map(|paper| step(Paper(paper), Publish)));
        plan.extend(ending);

        let mut earliest = opening;
        for &action in incident {
            let latest = if action == Publish { opening + papers / 2 } else { plan.len() };
            let place = between(&mut rng, earliest, latest);
            plan.insert(place, step(Retracted, action));
            earliest = place + 1;
        }
        plan
    }
}
