//! Ways for a publisher to misbehave. A new one is a variant here and an arm in one hook of [`Effect`].

mod effect;
mod tamper;

use strum::{Display, EnumString, VariantArray, VariantNames};

pub(crate) use self::effect::Effect;

/// What goes wrong. It parses from, and displays as, its kebab-case name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum FaultKind {
    /// No answer has CORS headers.
    NoCors,
    /// `/.well-known/ori-feed` is 404.
    NoWellKnown,
    /// A page is HTML, with status 200.
    HtmlForJson,
    /// A page stops halfway.
    CutOff,
    /// Of every hundred numbers the 2nd has wrong types, the 4th lacks a field and the 6th is no object.
    BadRecord,
    /// A page gives back the cursor that it was asked for, and says that there is more.
    CursorLoop,
    /// A page is 429, with `Retry-After`.
    RateLimited,
    /// A page is 503, with `Retry-After`.
    Unavailable,
    /// A page is 500.
    ServerError,
    /// A page that is asked for with a cursor is 400.
    ExpiredCursors,
    /// The snapshot lists nothing.
    EmptySnapshot,
    /// A feed page has no `head`.
    NoHead,
    /// Titles, names, explanations, links and the contact hold markup, script and a spreadsheet formula.
    HostileText,
    /// Every answer has a [`delay_ms`](crate::Response::delay_ms).
    Slow,
}

/// A fault, and when it shows. With [`times`](Self::times) or [`beyond`](Self::beyond) it shows only on pages of the
/// feed and the snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    kind: FaultKind,
    times: Option<u32>,
    beyond: Option<u64>,
}

impl Fault {
    pub const fn new(kind: FaultKind) -> Self {
        Self { kind, times: None, beyond: None }
    }

    /// Only for the next `requests` to the feed or the snapshot. Those that `beyond` spares do not count.
    pub const fn times(self, requests: u32) -> Self {
        Self { times: Some(requests), ..self }
    }

    /// The feed is sound up to and including `number`, and a page ends there. A snapshot page is hit if it holds a
    /// higher number.
    pub const fn beyond(self, number: u64) -> Self {
        Self { beyond: Some(number), ..self }
    }

    pub(crate) fn boundary(self) -> Option<u64> {
        self.beyond
    }
}

impl From<FaultKind> for Fault {
    fn from(kind: FaultKind) -> Self {
        Self::new(kind)
    }
}
