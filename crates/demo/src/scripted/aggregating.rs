//! A scripted publisher that republishes others.

use std::sync::Arc;

use super::Scripted;
use crate::organisation::{API_PATH, Organisation};
use crate::record::{Change, Operation, Record, Resource, still_in_history};

impl Scripted {
    /// Republishes what `upstream` has written since the last time, which makes this an aggregator.
    pub fn take_from(&mut self, upstream: &Self) {
        self.take_tampered(upstream, |_| true);
    }

    /// Passes over what `upstream` has written since the last time.
    pub fn miss_from(&mut self, upstream: &Self) {
        self.take_tampered(upstream, |_| false);
    }

    /// Takes what `upstream` has written, except its retractions.
    pub fn take_dropping_retractions(&mut self, upstream: &Self) {
        self.take_tampered(upstream, |record| !matches!(record.change, Change::Retract { .. }));
    }

    /// Takes what `upstream` has written, with a delete for each redact.
    pub fn take_weakening_redacts(&mut self, upstream: &Self) {
        self.take_tampered(upstream, weaken);
    }

    /// Fixes an organisation's `laatstBijgewerkt`, or leaves it out.
    pub fn set_updated(&mut self, code: &str, moment_ms: Option<i64>) {
        self.updated_ms.insert(code.to_owned(), moment_ms);
    }

    /// `tamper` may change a record, and says whether it is taken.
    pub(crate) fn take_tampered(&mut self, upstream: &Self, tamper: impl Fn(&mut Record) -> bool) {
        let origin = &upstream.endpoints.origin;
        let earlier = self.taken_through.insert(origin.clone(), upstream.head());
        if earlier.is_none() {
            let via = Some(format!("{origin}{API_PATH}/feed"));
            let carried = |entry: &Arc<Organisation>| Arc::new(Organisation { via: via.clone(), ..(**entry).clone() });
            self.organisations.extend(upstream.organisations.iter().map(carried));
        }
        let news = (earlier.unwrap_or_default() + 1..=upstream.head()).filter_map(|at| upstream.log.as_served(at));
        for mut record in news {
            if tamper(&mut record) {
                self.republish(record);
            }
        }
    }

    fn republish(&mut self, Record { number, resource, mut change, .. }: Record) {
        let resource = Resource { organisation: self.declare(&resource.organisation.code), ..resource };
        let earlier = self.log.records_of(&resource.organisation.code, &resource.id);
        match &mut change {
            Change::Upsert(_) => {}
            Change::Retract { retraction, removed } if !earlier.is_empty() => {
                let is_redact = retraction.operation == Operation::Redact;
                *removed = if is_redact { still_in_history(&earlier) } else { Vec::new() };
            }
            Change::Retract { .. } | Change::Stub => return,
        }
        self.log.journal.append(resource, change, 0, Some(number));
    }
}

pub fn weaken(record: &mut Record) -> bool {
    if let Change::Retract { retraction, .. } = &mut record.change {
        retraction.operation = Operation::Delete;
    }
    true
}
