//! Everything that was published before the epoch, computed from a number.
//!
//! Each organisation publishes one dossier after another. An *index* counts its steps, from 0.

use std::sync::Arc;

use super::config::{Config, Publisher};
use super::dossier::{Action, Dossier, IDS_PER_DOSSIER, LONGEST, SHORTEST, Step};
use super::incidents::{INCIDENTS, LEAK};
use super::schedule::Schedule;
use super::words;
use crate::organisation::Organisation;
use crate::random::{derive, derive_named};
use crate::record::{Change, Operation, Record, Resource};
use crate::time::SECOND;

pub const WATERDAM: usize = 0;
pub const HEIDEBROEK: usize = 1;

/// Codes of real municipalities stay below 2000.
const FIRST_CODE: usize = 9001;
/// Up to this size most dossiers have an incident, so that the list of retractions has something to show.
const SMALL_WORLD: u64 = 10_000;

pub struct Archive {
    seed: u64,
    records: u64,
    pub organisations: Vec<Arc<Organisation>>,
    pub schedule: Schedule,
    /// The index of Waterdam's redact that the aggregator missed.
    missed: Option<u64>,
}

/// A record, and what later records of the same publisher did to it.
pub struct Archived {
    pub record: Record,
    pub superseded: bool,
    pub redacted: bool,
}

/// One dossier, as one publisher has it.
struct View<'a> {
    archive: &'a Archive,
    publisher: Publisher,
    organisation: usize,
    first_index: u64,
    dossier: Dossier,
    plan: Vec<Step>,
}

impl Archive {
    /// `origins` are in the order of [`Publisher`].
    pub fn new(config: &Config, origins: [&str; 3]) -> Self {
        let organisation = |index: usize| {
            let bronhouder = Publisher::BRONHOUDERS.get(index);
            let name = bronhouder.map_or_else(|| words::municipality(index), Publisher::to_string);
            Arc::new(Organisation {
                code: format!("gm{}", FIRST_CODE + index),
                name: format!("Gemeente {name}"),
                origin: origins[*bronhouder.unwrap_or(&Publisher::Aggregator) as usize].to_owned(),
                has_feed: bronhouder.is_some(),
                via: None,
            })
        };
        let mut archive = Self {
            seed: config.seed,
            records: config.records,
            organisations: (0..config.organisations as usize).map(organisation).collect(),
            schedule: Schedule::new(config),
            missed: None,
        };
        archive.missed = archive.find_missed();
        archive
    }

    pub fn organisation_of(&self, code: &str) -> Option<usize> {
        let index = code.strip_prefix("gm")?.parse::<usize>().ok()?.checked_sub(FIRST_CODE)?;
        (self.organisations.get(index)?.code == code).then_some(index)
    }

    pub fn stale_organisation(&self) -> usize {
        self.organisations.len() - 1
    }

    pub fn head(&self, publisher: Publisher) -> u64 {
        publisher.organisation().map_or(self.records, |organisation| self.steps(organisation))
    }

    /// Heidebroek has dropped the first third of its dossiers.
    pub fn dropped_through(&self, publisher: Publisher) -> u64 {
        let length = self.dossier_length(HEIDEBROEK);
        if publisher == Publisher::Heidebroek { self.steps(HEIDEBROEK) / length / 3 * length } else { 0 }
    }

    /// One organisation's numbers at the aggregator, above `after`.
    pub fn numbers_of(&self, organisation: usize, after: u64) -> impl Iterator<Item = u64> {
        let turns = self.schedule.turns_through(organisation, after.min(self.records))..;
        turns.map_while(move |turn| self.schedule.number(organisation, turn).filter(|&number| number <= self.records))
    }

    pub fn get(&self, publisher: Publisher, number: u64) -> Option<Archived> {
        let (organisation, index) = match publisher.organisation() {
            _ if number == 0 || number > self.head(publisher) => return None,
            Some(organisation) => (organisation, number - 1),
            None => {
                let (organisation, turn) = self.schedule.locate(number);
                (organisation, turn + u64::from(self.missed(organisation).is_some_and(|missed| turn >= missed)))
            }
        };
        let length = self.dossier_length(organisation);
        self.view(publisher, organisation, index / length).get((index % length) as usize)
    }

    /// Every record of a resource, also the redacted ones.
    pub fn records_of(&self, publisher: Publisher, organisation: usize, id: &str) -> Vec<Record> {
        let serial = id.rsplit('-').next().and_then(|digits| digits.parse::<u64>().ok());
        let ordinal = serial.and_then(|serial| serial.checked_sub(self.first_id(organisation)));
        let ordinal = ordinal.map(|offset| offset / IDS_PER_DOSSIER);
        let Some(ordinal) = ordinal.filter(|&ordinal| ordinal < self.dossiers(organisation)) else {
            return Vec::new();
        };
        let view = self.view(publisher, organisation, ordinal);
        let places = (0..view.plan.len()).filter(|&place| view.dossier.id(view.plan[place].subject) == id);
        places.filter_map(|place| Some(view.get(place)?.record)).collect()
    }

    /// How many dossiers an organisation has begun.
    pub fn dossiers(&self, organisation: usize) -> u64 {
        self.steps(organisation).div_ceil(self.dossier_length(organisation))
    }

    /// An organisation's dossier, also one that comes after the archive.
    pub fn dossier(&self, organisation: usize, ordinal: u64, length: u64, step_ms: impl Fn(u64) -> i64) -> Dossier {
        let seed = derive(self.trait_of(organisation, "dossiers"), ordinal);
        let percentage = if self.records <= SMALL_WORLD { 70 } else { 26 };
        let incident = if organisation == WATERDAM && Some(ordinal) == self.dossier_with_missed() {
            Some(LEAK)
        } else {
            let choice = derive_named(seed, "incident");
            (choice % 100 < percentage).then(|| &INCIDENTS[(choice / 100 % INCIDENTS.len() as u64) as usize])
        };
        Dossier::new(seed, self.first_id(organisation) + ordinal * IDS_PER_DOSSIER, length, incident, step_ms)
    }

    fn view(&self, publisher: Publisher, organisation: usize, ordinal: u64) -> View<'_> {
        let length = self.dossier_length(organisation);
        let first_index = ordinal * length;
        let step_ms = |step| self.changed_ms(organisation, first_index + step);
        let dossier = self.dossier(organisation, ordinal, length, step_ms);
        View { archive: self, publisher, organisation, first_index, dossier, plan: dossier.plan() }
    }

    fn trait_of(&self, organisation: usize, name: &str) -> u64 {
        derive_named(derive(self.seed, organisation as u64), name)
    }

    /// Differs between organisations, so that they drift out of step.
    fn dossier_length(&self, organisation: usize) -> u64 {
        SHORTEST + self.trait_of(organisation, "length") % (LONGEST - SHORTEST + 1)
    }

    fn first_id(&self, organisation: usize) -> u64 {
        (10_000 + self.trait_of(organisation, "ids") % 50_000) * IDS_PER_DOSSIER
    }

    fn steps(&self, organisation: usize) -> u64 {
        self.schedule.turns_through(organisation, self.records) + u64::from(self.missed(organisation).is_some())
    }

    /// The last of Waterdam's dossiers that was finished days ago, so that the miss is overdue.
    fn dossier_with_missed(&self) -> Option<u64> {
        (self.schedule.turns_before_stale() / self.dossier_length(WATERDAM)).checked_sub(1)
    }

    fn find_missed(&self) -> Option<u64> {
        let view = self.view(Publisher::Waterdam, WATERDAM, self.dossier_with_missed()?);
        Some(view.first_index + view.plan.iter().position(|step| step.action == Action::Retract)? as u64)
    }

    fn missed(&self, organisation: usize) -> Option<u64> {
        self.missed.filter(|_| organisation == WATERDAM)
    }

    fn turn(&self, organisation: usize, index: u64) -> u64 {
        index - u64::from(self.missed(organisation).is_some_and(|missed| index > missed))
    }

    /// Some minutes before the aggregator has it.
    fn changed_ms(&self, organisation: usize, index: u64) -> i64 {
        let delay = 60 + self.trait_of(organisation, "delay") % 600;
        self.schedule.stored_ms(organisation, self.turn(organisation, index)) - delay as i64 * SECOND
    }
}

impl View<'_> {
    /// None for a step that this publisher does not have.
    fn number(&self, place: usize) -> Option<u64> {
        let (archive, index) = (self.archive, self.first_index + place as u64);
        let number = match self.publisher.organisation() {
            Some(own) => (own == self.organisation).then_some(index + 1),
            None if archive.missed(self.organisation) == Some(index) => None,
            None => archive.schedule.number(self.organisation, archive.turn(self.organisation, index)),
        };
        number.filter(|&number| number <= archive.head(self.publisher))
    }

    fn get(&self, place: usize) -> Option<Archived> {
        let (number, step, index) = (self.number(place)?, self.plan[place], self.first_index + place as u64);
        let same_subject = |other: &usize| self.plan[*other].subject == step.subject;
        let later = (place + 1..self.plan.len()).filter(same_subject).filter(|&other| self.number(other).is_some());
        let redacts = |place: usize| {
            self.plan[place].action == Action::Retract && self.dossier.retraction().operation == Operation::Redact
        };

        let change = self.dossier.content(step).map(Change::Upsert).unwrap_or_else(|| {
            let removed = (0..place).filter(same_subject).filter(|_| redacts(place));
            Change::Retract {
                retraction: self.dossier.retraction(),
                removed: removed.filter_map(|other| self.number(other)).collect(),
            }
        });
        let organisation = self.archive.organisations[self.organisation].clone();
        let changed_ms = self.archive.changed_ms(self.organisation, index);
        let (stored_ms, upstream) = match self.publisher {
            Publisher::Aggregator => (
                self.archive.schedule.stored_ms(self.organisation, self.archive.turn(self.organisation, index)),
                organisation.has_feed.then_some(index + 1),
            ),
            _ => (changed_ms, None),
        };
        let (resource_type, id) = (step.subject.resource_type(), self.dossier.id(step.subject));
        let resource = Resource { organisation, resource_type, id };
        Some(Archived {
            record: Record { number, resource, change, changed_ms, stored_ms, upstream },
            superseded: later.clone().next().is_some(),
            redacted: later.clone().any(redacts),
        })
    }
}
