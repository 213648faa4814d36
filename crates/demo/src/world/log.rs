use super::archive::{Archive, Archived};
use super::config::Publisher;
use crate::journal::Journal;
use crate::log::{Log, Rows};
use crate::record::Record;

/// One publisher's records: the archive, then the journal.
#[derive(Clone, Copy)]
pub struct WorldLog<'a> {
    pub publisher: Publisher,
    pub archive: &'a Archive,
    pub journal: &'a Journal,
}

impl<'a> WorldLog<'a> {
    /// Every record of a resource, also the redacted ones.
    pub fn records_of(self, code: &str, id: &str) -> Vec<Record> {
        let organisation = self.archive.organisation_of(code);
        let archived = organisation.map(|organisation| self.archive.records_of(self.publisher, organisation, id));
        archived.into_iter().flatten().chain(self.journal.records_of(code, id).cloned()).collect()
    }

    fn get(self, number: u64) -> Option<Archived> {
        let journalled = |record: &Record| Archived { record: record.clone(), superseded: false, redacted: false };
        self.journal.get(number).map(journalled).or_else(|| self.archive.get(self.publisher, number))
    }

    fn in_history(self, number: u64) -> Option<Record> {
        self.get(number).filter(|held| !held.redacted && !self.journal.is_redacted(number)).map(|held| held.record)
    }

    fn in_state(self, number: u64) -> Option<Record> {
        let record = self.get(number).filter(|held| !held.superseded)?.record;
        let last = self.journal.records_of(&record.resource.organisation.code, &record.resource.id).next_back();
        (record.content().is_some() && last.is_none_or(|last| last.number == number)).then_some(record)
    }

    /// Goes straight to one organisation's numbers, so that a filtered page costs no more among 400 than among 4.
    fn numbers(self, after: u64, code: Option<&str>) -> Box<dyn Iterator<Item = u64> + 'a> {
        let above = |number: u64| number.saturating_add(1)..=self.journal.head();
        match (code.map(|code| self.archive.organisation_of(code)), self.publisher.organisation()) {
            (None, _) => Box::new(above(after)),
            (Some(Some(wanted)), Some(own)) if wanted == own => Box::new(above(after)),
            (Some(Some(wanted)), None) => {
                let journalled = above(after.max(self.archive.head(self.publisher)));
                Box::new(self.archive.numbers_of(wanted, after).chain(journalled))
            }
            (Some(_), _) => Box::new(std::iter::empty()),
        }
    }
}

impl Log for WorldLog<'_> {
    fn head(&self) -> u64 {
        self.journal.head()
    }

    fn dropped_through(&self) -> u64 {
        self.archive.dropped_through(self.publisher)
    }

    fn history(&self, after: u64, code: Option<&str>) -> Rows<'_> {
        Box::new(self.numbers(after, code).map(|number| (number, self.in_history(number))))
    }

    fn state(&self, after: u64, code: Option<&str>) -> Rows<'_> {
        Box::new(self.numbers(after, code).map(|number| (number, self.in_state(number))))
    }

    fn latest(&self, code: &str, id: &str) -> Option<Record> {
        self.records_of(code, id).pop()
    }
}
