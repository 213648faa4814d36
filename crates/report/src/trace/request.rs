//! The request to each feed that has something left to do.

use ori_engine::chain::{Duty, HopOutcome, PlaceReason, Trace};
use ori_engine::check::printable;
use ori_engine::query::StoredTraces;
use ori_text::{Lang, debtor};

use crate::Letter;

pub struct Addressee<'a> {
    /// Of the feed, or of the server that has the file.
    pub name: String,
    pub contact: Option<&'a str>,
}

/// One for each retraction and whoever hosts what is left.
pub fn requests(trace: &Trace, lang: Lang) -> Vec<(Addressee<'_>, Letter)> {
    requests_naming_files(trace, None, lang)
}

/// With `stored`, a request about a file gives that file's address.
pub(crate) fn requests_naming_files<'a>(
    trace: &'a Trace,
    stored: Option<&StoredTraces>,
    lang: Lang,
) -> Vec<(Addressee<'a>, Letter)> {
    let duties = trace.with_others().flat_map(|trace| trace.duties().into_iter().map(move |duty| (trace, duty)));
    duties
        .map(|(trace, duty)| {
            (Addressee { name: debtor(&duty), contact: contact(&duty) }, request(trace, duty, stored, lang))
        })
        .collect()
}

fn contact<'a>(duty: &Duty<'a>) -> Option<&'a str> {
    duty.hop.contact.as_deref().filter(|_| duty.file_host.is_none())
}

fn request(trace: &Trace, duty: Duty, stored: Option<&StoredTraces>, lang: Lang) -> Letter {
    let (contact, Duty { hop, file_host, places }) = (contact(&duty), duty);
    let key = &hop.key;
    let is_at_fault = file_host.is_none() && !matches!(hop.outcome, HopOutcome::Began | HopOutcome::Passed);
    let outcome = is_at_fault.then(|| format!("- {}", lang.hop_outcome(hop)));
    let places = places.iter().map(|(place, result)| {
        let addresses = match (&result.reason, stored) {
            (PlaceReason::FileServed(file), Some(stored)) => stored.files_served_by(&file.host),
            _ => Vec::new(),
        };
        // Not through `printable`, which would mask a number in it. A parsed address has no control characters.
        let addresses = String::from_iter(addresses.into_iter().flat_map(|address| ["\n  ", address]));
        format!("- {}: {}{addresses}", lang.place(*place), lang.place_reason(&result.reason))
    });
    let seen = match file_host {
        Some(host) => lang.request_seen_on_host(printable(host), lang.date_time(trace.at)),
        None => lang.request_seen(printable(&hop.feed_url), lang.date_time(trace.at)),
    };
    let seen = [seen].into_iter().chain(outcome).chain(places).collect::<Vec<_>>().join("\n");
    let wish = match hop.outcome {
        _ if file_host.is_some() => lang.request_remove_file(),
        HopOutcome::Blind => lang.request_restore(),
        _ => lang.request_remove(),
    };
    let around = |middle: String| {
        let intro = lang.request_intro(printable(&key.to_string()), lang.origin(trace));
        [lang.letter_greeting(), intro, middle, wish.clone(), lang.letter_closing()].join("\n\n")
    };
    Letter::new(contact, lang.request_subject(lang.resource(key)), around(seen), &[around(lang.letter_see_report())])
}
