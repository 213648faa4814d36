//! A bronhouder and two aggregators in a row, with one document for each way in which a retraction can go.

use super::passing::rename;
use super::story::{PROEFDORP, Story, TOETSVEEN};
use crate::record::Record;
use crate::scripted::weaken;
use crate::time::{DAY, HOUR, MINUTE};
use crate::{Reason, Response, Scripted};

/// Its feed, below this path of the source's host, is down.
const STILHOVEN: (&str, &str) = ("gm9103", "/stilhoven");
const BEGAN_DAYS_AGO: i64 = 60;

pub struct Chain {
    source: Story,
    regional: Scripted,
    national: Scripted,
}

impl Chain {
    /// The hosts in the site's example, in the order of [`new`](Self::new).
    pub const HOSTS: [&str; 3] = ["land.keten.example", "regio.keten.example", "bron.keten.example"];

    /// The origins are those of the last aggregator, the one in between, and the bronhouder.
    ///
    /// # Panics
    ///
    /// If one is not an HTTP or HTTPS URL.
    pub fn new([national, regional, source]: &[String; 3], epoch_ms: i64) -> Self {
        let mut chain = Self {
            source: Story::blank(source, epoch_ms - BEGAN_DAYS_AGO * DAY),
            regional: Scripted::new(regional, &[]),
            national: Scripted::new(national, &[]),
        };
        chain.retract_behind_dead_feed(source);
        chain.publish("blijvend");
        for id in ["doorgegeven", "bestand-blijft", "inlogpagina", "geschoond"] {
            chain.publish(id);
            chain.redact(id, |_| true);
        }
        chain.source.document(PROEFDORP, "geschoond", "Brief van een inwoner, geanonimiseerd");
        chain.pass(|_| true);
        chain.publish("verwijderd");
        chain.source.delete(PROEFDORP, "verwijderd", Reason::Ingetrokken);
        chain.pass(|_| true);
        chain.publish("blijven-hangen");
        chain.redact("blijven-hangen", |_| false);
        chain.publish("afgezwakt");
        chain.redact("afgezwakt", weaken);
        chain.publish("blind");
        chain.regional.delete_for(PROEFDORP, "blind", Reason::Correctie);
        chain.pass(|_| true);
        chain.source.document(PROEFDORP, "hernoemd", &title("hernoemd"));
        chain.pass(rename);
        chain.redact("hernoemd", |_| true);
        chain.retract_just_now(epoch_ms);
        chain
    }

    /// None if the URL is on another host.
    pub fn respond(&mut self, url: &str, now_ms: i64) -> Option<Response> {
        let Some(honest) = self.source.publisher.respond(url, now_ms) else {
            return self.regional.respond(url, now_ms).or_else(|| self.national.respond(url, now_ms));
        };
        let other = match url {
            _ if url.contains(STILHOVEN.1) => Response::problem(503, "Storing", "Deze feed is niet beschikbaar."),
            _ if url.ends_with("/bestand-blijft/1.pdf") => Response::file(),
            _ if url.ends_with("/inlogpagina/1.pdf") => Response::ok("text/html", "<h1>Inloggen</h1>"),
            _ => return Some(honest),
        };
        Some(other.readable_by_pages())
    }

    fn publish(&mut self, id: &str) {
        self.source.document(PROEFDORP, id, &title(id));
        self.pass(|_| true);
    }

    fn redact(&mut self, id: &str, tamper: fn(&mut Record) -> bool) {
        self.source.write(|publisher| publisher.redact(PROEFDORP, id));
        self.pass(tamper);
    }

    /// `tamper` acts at the aggregator in between. The delays differ from one time to the next.
    fn pass(&mut self, tamper: fn(&mut Record) -> bool) {
        let turn = self.source.publisher.head() as i64;
        self.regional.take_tampered(&self.source.publisher, tamper);
        self.regional.date_new_records(self.source.today_ms + (5 + turn * 7 % 40) * MINUTE);
        self.national.take_from(&self.regional);
        self.national.date_new_records(self.source.today_ms + (3 + turn * 5 % 18) * HOUR);
        self.source.wait(2);
    }

    fn retract_behind_dead_feed(&mut self, origin: &str) {
        let (code, path) = STILHOVEN;
        let mut dead = Scripted::new(&format!("{origin}{path}"), &[]);
        dead.declare_named(code, "Gemeente Stilhoven");
        dead.upsert(code, "onbereikbaar", &title("onbereikbaar"));
        self.regional.take_from(&dead);
        self.pass(|_| true);
        dead.redact(code, "onbereikbaar");
        self.regional.take_from(&dead);
        self.pass(|_| true);
    }

    fn retract_just_now(&mut self, epoch_ms: i64) {
        self.source.document(TOETSVEEN, "onderweg", &title("onderweg"));
        self.pass(|_| true);
        self.source.publisher.redact(TOETSVEEN, "onderweg");
        self.source.publisher.date_new_records(epoch_ms - 2 * HOUR);
        self.regional.take_from(&self.source.publisher);
        self.regional.date_new_records(epoch_ms - 2 * HOUR + 15 * MINUTE);
        self.national.set_updated(TOETSVEEN, Some(epoch_ms - 9 * HOUR));
    }
}

fn title(id: &str) -> String {
    format!("Brief van familie Voorbeeld ({id})")
}
