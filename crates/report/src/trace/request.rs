//! The request to each feed that has something left to do.

use ori_engine::chain::{Duty, Hop, HopOutcome, Trace};
use ori_engine::check::printable;
use ori_text::Lang;

use crate::Letter;

/// One for each retraction and feed.
pub fn requests(trace: &Trace, lang: Lang) -> Vec<(&Hop, Letter)> {
    let duties = trace.with_others().flat_map(|trace| trace.duties().into_iter().map(move |duty| (trace, duty)));
    duties.map(|(trace, duty)| (duty.hop, request(trace, duty, lang))).collect()
}

fn request(trace: &Trace, Duty { hop, places }: Duty, lang: Lang) -> Letter {
    let key = &hop.key;
    let is_at_fault = !matches!(hop.outcome, HopOutcome::Began | HopOutcome::Passed);
    let outcome = is_at_fault.then(|| format!("- {}", lang.hop_outcome(hop)));
    let places =
        places.iter().map(|(place, result)| format!("- {}: {}", lang.place(*place), lang.place_reason(&result.reason)));
    let seen = lang.request_seen(printable(&hop.feed_url), lang.date_time(trace.at));
    let seen = [seen].into_iter().chain(outcome).chain(places).collect::<Vec<_>>().join("\n");
    let wish = if hop.outcome == HopOutcome::Blind { lang.request_restore() } else { lang.request_remove() };
    let around = |middle: String| {
        let intro = lang.request_intro(printable(&key.to_string()), lang.origin(trace));
        [lang.letter_greeting(), intro, middle, wish.clone(), lang.letter_closing()].join("\n\n")
    };
    Letter::new(
        hop.contact.as_deref(),
        lang.request_subject(lang.resource(key)),
        around(seen),
        &[around(lang.letter_see_report())],
    )
}
