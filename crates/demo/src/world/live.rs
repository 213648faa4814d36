//! What is published after the epoch: a numbered series of events, each at a fixed time.
//!
//! It opens with a letter that is redacted half a minute later. After that three dossiers at a time take turns:
//! Waterdam's, Heidebroek's, and one from a supplier route.

use super::archive::{Archive, HEIDEBROEK, WATERDAM};
use super::incidents::LEAK;
use crate::record::{Content, Resource, ResourceType, Retraction};
use crate::time::{DAY, HOUR, SECOND};

const BUSY_EVENTS: i64 = 40;
const BUSY_PACE: i64 = 15 * SECOND;
const CALM_PACE: i64 = 4 * HOUR;
/// Bounds the work and the memory that a wild clock can cause.
const LONGEST_RUN: i64 = 30 * 365 * DAY;

const LANES: u64 = 3;
const DOSSIER_LENGTH: u64 = 48;
const LETTER_PUBLISHED: u64 = 0;
const LETTER_REDACTED: u64 = 2;

pub enum Event {
    Publish(Content),
    Retract(Retraction),
}

/// How many events have happened this long after the epoch.
pub fn events_after(elapsed_ms: i64) -> u64 {
    let elapsed = elapsed_ms.clamp(0, LONGEST_RUN);
    ((elapsed / BUSY_PACE).min(BUSY_EVENTS) + (elapsed - BUSY_EVENTS * BUSY_PACE).max(0) / CALM_PACE) as u64
}

/// How long after the epoch an event happens.
pub fn elapsed_at(event: u64) -> i64 {
    let count = event as i64 + 1;
    count.min(BUSY_EVENTS) * BUSY_PACE + (count - BUSY_EVENTS).max(0) * CALM_PACE
}

pub fn event(archive: &Archive, epoch_ms: i64, event: u64) -> (Resource, Event) {
    let letter = || Resource {
        organisation: archive.organisations[WATERDAM].clone(),
        resource_type: ResourceType::Informatieobject,
        id: "brief-1".to_owned(),
    };
    match event {
        LETTER_PUBLISHED => {
            let title = "Brief van omwonenden over geluidshinder aan de Sluiskade".to_owned();
            (letter(), Event::Publish(Content::Loose { title, edition: 1, submitted_ms: epoch_ms }))
        }
        LETTER_REDACTED => (letter(), Event::Retract(LEAK.retraction())),
        _ => dossier_event(archive, epoch_ms, event - 1 - u64::from(event > LETTER_REDACTED)),
    }
}

/// `count` leaves out the letter's two events.
fn dossier_event(archive: &Archive, epoch_ms: i64, count: u64) -> (Resource, Event) {
    let (lane, index) = (count % LANES, count / LANES);
    let (cycle, place) = (index / DOSSIER_LENGTH, index % DOSSIER_LENGTH);
    let current_suppliers = (archive.stale_organisation() - HEIDEBROEK - 1) as u64;
    let organisation = match lane as usize {
        bronhouder @ (WATERDAM | HEIDEBROEK) => bronhouder,
        first_supplier => first_supplier + (cycle % current_suppliers) as usize,
    };
    let step_ms = |step| epoch_ms + elapsed_at((cycle * DOSSIER_LENGTH + step) * LANES + lane);
    let dossier = archive.dossier(organisation, archive.dossiers(organisation) + cycle, DOSSIER_LENGTH, step_ms);
    let step = dossier.plan()[place as usize];
    let resource = Resource {
        organisation: archive.organisations[organisation].clone(),
        resource_type: step.subject.resource_type(),
        id: dossier.id(step.subject),
    };
    match dossier.content(step) {
        Some(content) => (resource, Event::Publish(content)),
        None => (resource, Event::Retract(dossier.retraction())),
    }
}
