//! Proefdorp: a small bronhouder that keeps every rule, or breaks exactly one.

mod breaches;
mod chain;
mod exchange;
mod passing;
mod story;

use serde_json::Value;
use url::Url;

pub use self::chain::Chain;
use self::exchange::Exchange;
use self::passing::Passing;
use self::story::Story;
use crate::{National, Response, Scripted};

/// How Proefdorp breaks one rule. It parses from that rule's id, and from `none`.
#[derive(Clone, Copy, Debug)]
pub struct Breach {
    rule: &'static str,
    /// What is published after the usual records.
    story: fn(&mut Story),
    /// What is done to every answer.
    wire: fn(&mut Exchange),
    /// Set if the feed is an aggregator of Proefdorp: what happens after it has taken the usual records.
    passing: Option<fn(&mut Passing)>,
    /// Set if it is a national aggregator instead: what that says of its one source.
    source: Option<fn() -> Value>,
}

impl Breach {
    pub const NONE: Self = Self { rule: "none", story: |_| {}, wire: |_| {}, passing: None, source: None };

    pub fn all() -> impl Iterator<Item = Self> {
        breaches::ALL.iter().chain(passing::BREACHES).copied()
    }

    pub fn named(rule: &str) -> Option<Self> {
        Self::all().chain([Self::NONE]).find(|breach| breach.rule == rule)
    }

    pub fn rule(self) -> &'static str {
        self.rule
    }

    const fn in_story(rule: &'static str, story: fn(&mut Story)) -> Self {
        Self { rule, story, ..Self::NONE }
    }

    const fn on_wire(rule: &'static str, wire: fn(&mut Exchange)) -> Self {
        Self { rule, wire, ..Self::NONE }
    }

    const fn in_status(rule: &'static str, source: fn() -> Value) -> Self {
        Self { rule, source: Some(source), ..Self::NONE }
    }

    const fn in_passing(rule: &'static str, passing: fn(&mut Passing)) -> Self {
        Self { rule, passing: Some(passing), ..Self::NONE }
    }
}

pub struct Specimen {
    pub publisher: Scripted,
    /// Below `/bron`, if the publisher is an aggregator.
    upstream: Option<Scripted>,
    national: Option<National>,
    wire: fn(&mut Exchange),
    /// How often the feed was asked for from its start.
    reads: u32,
}

impl Specimen {
    /// Its records are dated some months before `epoch_ms`.
    ///
    /// # Panics
    ///
    /// If `origin` is not an HTTP or HTTPS URL.
    pub fn new(origin: &str, breach: Breach, epoch_ms: i64) -> Self {
        let (publisher, upstream) = match breach.passing {
            Some(act) => {
                let mut passing = Passing::usual(origin, epoch_ms);
                act(&mut passing);
                (passing.aggregator, Some(passing.source.publisher))
            }
            None => {
                let mut story = Story::usual(origin, epoch_ms);
                (breach.story)(&mut story);
                (story.publisher, None)
            }
        };
        let national = breach.source.map(|status| {
            let mut national = National::empty(origin, origin, epoch_ms);
            national.add_source("Proefdorp", "GM9101", "raadsnet", status());
            national
        });
        Self { publisher, upstream, national, wire: breach.wire, reads: 0 }
    }

    /// The one at `proefdorp.example`, or at `RULE.proefdorp.example`.
    pub fn at(host: &str, epoch_ms: i64) -> Option<Self> {
        let breach = match host.strip_suffix("proefdorp.example")? {
            "" => Breach::NONE,
            label => Breach::named(label.strip_suffix('.')?)?,
        };
        Some(Self::new(&format!("https://{host}"), breach, epoch_ms))
    }

    /// Stops tampering with answers. What was published stays.
    pub fn mend(&mut self) {
        self.wire = Breach::NONE.wire;
    }

    /// None if the URL is on another host.
    pub fn respond(&mut self, url: &str, now_ms: i64) -> Option<Response> {
        if let Some(national) = &self.national {
            return national.respond(url, now_ms);
        }
        if let Some(answer) = self.upstream.as_mut().and_then(|upstream| upstream.respond(url, now_ms)) {
            return Some(answer);
        }
        let mut exchange = Exchange::begin(&mut self.publisher, Url::parse(url).ok()?, now_ms, &mut self.reads)?;
        (self.wire)(&mut exchange);
        Some(exchange.finish())
    }
}
