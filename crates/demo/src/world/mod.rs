//! The example world: two bronhouders, and an aggregator that carries them and some supplier routes.

mod archive;
mod config;
mod dossier;
mod incidents;
mod live;
mod log;
mod schedule;
mod topics;
mod version;
mod words;
mod write;

use std::collections::BTreeSet;

use strum::VariantArray;
use url::Url;

use self::archive::Archive;
pub use self::config::{Config, ConfigError, Publisher};
use self::log::WorldLog;
pub use self::version::Version;
pub use self::write::WriteError;
use crate::fault::Fault;
use crate::journal::Journal;
use crate::log::Log;
use crate::publisher::{Endpoints, Service, WellKnown};
use crate::random::derive;
use crate::response::Response;

/// Without writes or faults, every answer follows from the [`Config`], the URL and the time.
pub struct Demo {
    epoch_ms: i64,
    is_live: bool,
    archive: Archive,
    /// By publisher, as are the journals.
    endpoints: [Endpoints; 3],
    journals: [Journal; 3],
    /// How many live events the journals hold.
    events: u64,
    /// The code and id of what was written to.
    written: BTreeSet<(String, String)>,
    last_write_ms: Option<i64>,
}

impl Demo {
    /// The default size, live, on the `.example` hosts.
    pub fn example(epoch_ms: i64) -> Self {
        Self::new(&Config { live: true, ..Config::new(epoch_ms) }).expect("the defaults are valid")
    }

    pub fn new(config: &Config) -> Result<Self, ConfigError> {
        config.check_size()?;
        let endpoints_of = |publisher: Publisher, well_known| {
            let origin = &config.origins[publisher as usize];
            Endpoints::new(origin, well_known, derive(config.seed, publisher as u64))
                .ok_or_else(|| ConfigError::Origin(origin.clone()))
        };
        let endpoints = [
            endpoints_of(Publisher::Aggregator, WellKnown::JsonObject)?,
            endpoints_of(Publisher::Waterdam, WellKnown::PlainText)?,
            endpoints_of(Publisher::Heidebroek, WellKnown::ServiceDocument)?,
        ];
        let archive = Archive::new(config, endpoints.each_ref().map(|endpoints| endpoints.origin.as_str()));
        let (epoch_ms, is_live, journals) = (config.epoch_ms, config.live, empty_journals(&archive));
        Ok(Self {
            epoch_ms,
            is_live,
            archive,
            endpoints,
            journals,
            events: 0,
            written: BTreeSet::new(),
            last_write_ms: None,
        })
    }

    /// The answer to a `GET`, or None if the URL is on none of the three hosts.
    pub fn respond(&mut self, url: &str, now_ms: i64) -> Option<Response> {
        let url = Url::parse(url).ok()?;
        let index = self.endpoints.iter().position(|endpoints| endpoints.serves(&url))?;
        let publisher = Publisher::VARIANTS[index];
        let current_ms = self.advance(now_ms);
        let log = WorldLog { publisher, archive: &self.archive, journal: &self.journals[index] };
        Some(self.endpoints[index].respond(&url, &log, &service(&self.archive, publisher, current_ms)))
    }

    pub fn set_fault(&mut self, publisher: Publisher, fault: Option<Fault>) {
        self.endpoints[publisher as usize].fault = fault;
    }

    pub fn origin(&self, publisher: Publisher) -> &str {
        &self.endpoints[publisher as usize].origin
    }

    pub fn head(&mut self, publisher: Publisher, now_ms: i64) -> u64 {
        self.advance(now_ms);
        self.log(publisher).head()
    }

    /// How many resources are live. This goes through the whole log.
    pub fn live_count(&mut self, publisher: Publisher, now_ms: i64) -> usize {
        self.advance(now_ms);
        self.log(publisher).state(0, None).filter(|(_, record)| record.is_some()).count()
    }

    fn log(&self, publisher: Publisher) -> WorldLog<'_> {
        WorldLog { publisher, archive: &self.archive, journal: &self.journals[publisher as usize] }
    }

    /// Brings the journals to `now_ms`, and returns the moment up to which the world is current.
    fn advance(&mut self, now_ms: i64) -> i64 {
        let earliest_ms = self.last_write_ms.unwrap_or(self.epoch_ms);
        if !self.is_live {
            return earliest_ms;
        }
        let due = live::events_after(now_ms.saturating_sub(self.epoch_ms));
        // An earlier time gives the earlier world again, unless that would undo a write.
        if due < self.events && self.last_write_ms.is_none() {
            (self.journals, self.events) = (empty_journals(&self.archive), 0);
        }
        while self.events < due {
            let (resource, event) = live::event(&self.archive, self.epoch_ms, self.events);
            if !self.is_taken_over(&resource) {
                self.apply(&resource, &event, self.epoch_ms + live::elapsed_at(self.events));
            }
            self.events += 1;
        }
        now_ms.max(earliest_ms)
    }
}

fn empty_journals(archive: &Archive) -> [Journal; 3] {
    std::array::from_fn(|index| Journal::after(archive.head(Publisher::VARIANTS[index])))
}

fn service(archive: &Archive, publisher: Publisher, current_ms: i64) -> Service<'_> {
    let carried = publisher.organisation().map_or(0..archive.organisations.len(), |own| own..own + 1);
    let updated_ms =
        |index| if index == archive.stale_organisation() { archive.schedule.stale_since_ms } else { current_ms };
    let dropped = archive.dropped_through(publisher);
    Service {
        is_aggregator: publisher == Publisher::Aggregator,
        organisations: carried.map(|index| (&*archive.organisations[index], Some(updated_ms(index)))).collect(),
        history_from_ms: archive
            .get(publisher, dropped + 1)
            .filter(|_| dropped > 0)
            .map(|first| first.record.stored_ms),
        contact: match publisher {
            Publisher::Aggregator => "mailto:beheer@raadsinformatie.example",
            Publisher::Waterdam => "mailto:griffie@waterdam.example",
            Publisher::Heidebroek => "mailto:griffie@heidebroek.example",
        },
    }
}
