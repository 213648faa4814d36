//! Changes after the epoch. Each is stored at its bronhouder, if it has one, and at once at the aggregator.

use super::Demo;
use super::config::Publisher;
use super::live::Event;
use crate::journal::{retitled, retracted};
use crate::record::{Change, Operation, Reason, Record, Resource, ResourceType, Retraction};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("no organisation has this code")]
    UnknownOrganisation,
    #[error("this organisation is the stale one, and publishes nothing")]
    StaleOrganisation,
    #[error("the id is empty, or belongs to a meeting or an agenda item")]
    NotADocument,
    #[error("the resource is unknown or already retracted")]
    NothingToRetract,
    #[error("the reason `overig` needs an explanation")]
    ExplanationNeeded,
}

/// Each write returns the number of its record at the aggregator.
impl Demo {
    /// Publishes an Informatieobject, unless an earlier write gave it this title.
    pub fn upsert(&mut self, code: &str, id: &str, title: &str, now_ms: i64) -> Result<u64, WriteError> {
        let (resource, earlier) = self.prepare(code, id, now_ms)?;
        if id.is_empty() || resource.resource_type != ResourceType::Informatieobject {
            return Err(WriteError::NotADocument);
        }
        let written =
            retitled(&earlier, title, now_ms).and_then(|new| self.write(&resource, Event::Publish(new), now_ms));
        let last = || self.log(Publisher::Aggregator).records_of(code, id).pop().map(|record| record.number);
        Ok(written.or_else(last).expect("an unchanged document has a record"))
    }

    pub fn delete(
        &mut self,
        code: &str,
        id: &str,
        reason: Reason,
        explanation: Option<&str>,
        now_ms: i64,
    ) -> Result<u64, WriteError> {
        let explanation = explanation.map(str::to_owned);
        self.retract(code, id, Retraction { operation: Operation::Delete, reason, explanation }, now_ms)
    }

    /// Also works after a delete.
    pub fn redact(
        &mut self,
        code: &str,
        id: &str,
        reason: Reason,
        explanation: Option<&str>,
        now_ms: i64,
    ) -> Result<u64, WriteError> {
        let explanation = explanation.map(str::to_owned);
        self.retract(code, id, Retraction { operation: Operation::Redact, reason, explanation }, now_ms)
    }

    fn retract(&mut self, code: &str, id: &str, retraction: Retraction, now_ms: i64) -> Result<u64, WriteError> {
        if retraction.reason == Reason::Overig && retraction.explanation.is_none() {
            return Err(WriteError::ExplanationNeeded);
        }
        let (resource, _) = self.prepare(code, id, now_ms)?;
        self.write(&resource, Event::Retract(retraction), now_ms).ok_or(WriteError::NothingToRetract)
    }

    /// The resource that a write is about, and its records so far at the source.
    fn prepare(&mut self, code: &str, id: &str, now_ms: i64) -> Result<(Resource, Vec<Record>), WriteError> {
        let index = self.archive.organisation_of(code).ok_or(WriteError::UnknownOrganisation)?;
        if index == self.archive.stale_organisation() {
            return Err(WriteError::StaleOrganisation);
        }
        self.advance(now_ms);
        let earlier = self.log(self.bronhouder_of(code).unwrap_or(Publisher::Aggregator)).records_of(code, id);
        let resource_type = earlier.last().map_or(ResourceType::Informatieobject, |last| last.resource.resource_type);
        let organisation = self.archive.organisations[index].clone();
        Ok((Resource { organisation, resource_type, id: id.to_owned() }, earlier))
    }

    fn write(&mut self, resource: &Resource, event: Event, now_ms: i64) -> Option<u64> {
        let now_ms = now_ms.max(self.last_write_ms.unwrap_or(self.epoch_ms));
        let number = self.apply(resource, &event, now_ms)?;
        self.last_write_ms = Some(now_ms);
        self.written.insert((resource.organisation.code.clone(), resource.id.clone()));
        Some(number)
    }

    /// None if there is nothing to retract.
    pub(super) fn apply(&mut self, resource: &Resource, event: &Event, now_ms: i64) -> Option<u64> {
        let upstream = match self.bronhouder_of(&resource.organisation.code) {
            Some(bronhouder) => Some(self.store(bronhouder, resource, event, now_ms, None)?),
            None => None,
        };
        self.store(Publisher::Aggregator, resource, event, now_ms, upstream)
    }

    fn store(
        &mut self,
        publisher: Publisher,
        resource: &Resource,
        event: &Event,
        now_ms: i64,
        upstream: Option<u64>,
    ) -> Option<u64> {
        let change = match event {
            Event::Publish(content) => Change::Upsert(content.clone()),
            Event::Retract(retraction) => {
                let earlier = self.log(publisher).records_of(&resource.organisation.code, &resource.id);
                retracted(&earlier, retraction.clone())?
            }
        };
        Some(self.journals[publisher as usize].append(resource.clone(), change, now_ms, upstream))
    }

    fn bronhouder_of(&self, code: &str) -> Option<Publisher> {
        Publisher::BRONHOUDERS.get(self.archive.organisation_of(code)?).copied()
    }

    /// Whether a write has touched this resource, after which the live events leave it alone.
    pub(super) fn is_taken_over(&self, resource: &Resource) -> bool {
        self.written.contains(&(resource.organisation.code.clone(), resource.id.clone()))
    }
}
