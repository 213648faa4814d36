//! A trace's two figures for the whole chain: for how long it was public, and how long the retraction took.

use ori_engine::chain::{Hop, HopOutcome, HopSource, Place, PublicPeriod, Trace};
use ori_feed::Millis;
use ori_text::Lang;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    /// None if no feed tells.
    pub length: Option<Millis>,
    pub is_estimate: bool,
    /// It had not ended when it was traced.
    pub is_ongoing: bool,
    /// Some feed does not tell, or nobody saw it end, so it may be longer.
    pub is_partial: bool,
}

impl Span {
    /// The names are public.
    pub fn qualifiers(self) -> Vec<&'static str> {
        let is_known = self.length.is_some();
        let all = [
            ("unknown", !is_known),
            ("estimate", self.is_estimate),
            ("ongoing", self.is_ongoing),
            ("at_least", self.is_partial && is_known),
        ];
        all.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name).collect()
    }

    pub fn words(self, lang: Lang) -> String {
        let Some(length) = self.length else { return lang.unknown() };
        let mut words = lang.exact_duration(length);
        if self.is_ongoing {
            words = lang.public_period_ongoing(words);
        } else if self.is_partial {
            words = lang.span_at_least(words);
        }
        if self.is_estimate { lang.estimated(words) } else { words }
    }
}

/// A retraction in the feed does not end it for as long as the content can still be had there.
pub(super) fn still_gives_it(trace: &Trace, hop: &Hop) -> bool {
    hop.places().any(|(place, result)| place != Place::References && trace.is_wrongly_held(result))
}

/// When an earlier trace last saw it there, if that was after the feed's own retraction. No record says when it went.
fn outlasted_until(hop: &Hop) -> Option<Millis> {
    hop.given_earlier_at.filter(|at| hop.public.and_then(|period| period.until).is_none_or(|until| until < *at))
}

/// From when the first feed published it until the last one stopped, less the time that every feed had it retracted.
pub fn time_public(trace: &Trace) -> (Option<PublicPeriod>, Span) {
    let carriers = || trace.hops.iter().filter(|hop| hop.outcome != HopOutcome::NeverCarried);
    let known = || carriers().filter_map(|hop| hop.public);
    let is_ongoing = known().any(|period| period.until.is_none()) || carriers().any(|hop| still_gives_it(trace, hop));
    let outlasted = carriers().filter_map(outlasted_until).max().filter(|_| !is_ongoing);
    let period = known().min_by_key(|period| (period.from, period.is_estimate)).map(|first| PublicPeriod {
        until: known().filter_map(|period| period.until).chain(outlasted).max().filter(|_| !is_ongoing),
        interrupted: known().map(|period| period.interrupted).min().unwrap_or_default(),
        ..first
    });
    let span = Span {
        length: period.map(|period| period.duration(trace.at)),
        // Several feeds need not have had it retracted at the same time.
        is_estimate: period.is_some_and(|period| period.is_estimate || (period.interrupted > 0 && known().count() > 1)),
        is_ongoing,
        is_partial: outlasted.is_some()
            || carriers().any(|hop| hop.public.is_none() || matches!(hop.outcome, HopOutcome::Unread(_))),
    };
    (period, span)
}

/// From the retraction to its arrival in the last feed. None if no feed had to follow.
pub fn delay(trace: &Trace) -> Option<Span> {
    use HopOutcome::{ErasedQuietly, NotTold, OnItsWay, Overdue, Stopped, Unread, Unseen};
    let later = || trace.hops.iter().skip(trace.retraction.hop + 1);
    let lacks_it = |hop: &Hop| matches!(hop.outcome, Stopped | ErasedQuietly | NotTold | OnItsWay | Overdue);
    let is_ongoing = later().any(|hop| hop.delay.is_none() && lacks_it(hop));
    // It may also have begun earlier, in a feed that could not be read.
    let is_partial = trace.hops.iter().any(|hop| hop.delay.is_none() && matches!(hop.outcome, Unseen | Unread(_)));
    let arrivals = later().filter(|hop| hop.delay.is_some()).map(|hop| delay_up_to(trace, hop));
    let length = arrivals.chain(is_ongoing.then(|| (trace.at - trace.retraction.at).max(0))).max();
    (length.is_some() || is_partial).then_some(Span { length, is_estimate: false, is_ongoing, is_partial })
}

fn delay_up_to(trace: &Trace, hop: &Hop) -> Millis {
    let before = if let HopSource::Hop(index) = hop.source { delay_up_to(trace, &trace.hops[index]) } else { 0 };
    before + hop.delay.unwrap_or_default()
}

/// Both, for a line about the retraction.
pub(super) fn in_words(trace: &Trace, lang: Lang) -> String {
    let public = format!("{}: {}.", lang.span_public(), time_public(trace).1.words(lang));
    match delay(trace) {
        Some(delay) => format!("{public} {}: {}.", lang.span_delay(), delay.words(lang)),
        None => public,
    }
}
