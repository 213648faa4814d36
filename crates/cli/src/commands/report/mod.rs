//! How a feed and its copy stand: the result of `status` and `sync`.

mod organisation;

use ori_engine::{Clock, CursorLag, FeedCopy, Gap, Lag, Status};
use ori_report::gaps_json;
use ori_text::{Lang, rfc3339};
use serde_json::{Value, json};

use self::organisation::OrganisationRow;
use super::caveats::caveats;
use crate::arguments::Format;
use crate::clock::SystemClock;
use crate::context::Context;
use crate::error::Error;
use crate::output::{Destination, Item, List, facts, inert_json, pretty_json, table, text_line, wrapped};

pub struct Report {
    status: Status,
    organisations: Vec<OrganisationRow>,
    /// Someone else's cursor, whose lag is then given instead of the copy's.
    cursor: Option<CursorLag>,
}

impl Report {
    pub fn new<S>(copy: &FeedCopy<S>, status: Status) -> Self {
        let all = copy.service().organisations.iter();
        let covered = all.filter(|entry| copy.organisation().is_none_or(|only| only == entry.code));
        let row = |entry| OrganisationRow { freshness: copy.freshness(entry), entry: entry.clone() };
        // A directory has no records of its own, which is not the same as none.
        let status = if status.is_directory { Status { counts: None, lag: Lag::Unknown, ..status } } else { status };
        Self { status, organisations: covered.map(row).collect(), cursor: None }
    }

    pub fn about_cursor(self, cursor: CursorLag) -> Self {
        Self { cursor: Some(cursor), ..self }
    }

    /// The formats for lists get the organisations.
    pub fn write(&self, context: &Context, destination: Destination) -> Result<(), Error> {
        let text = match context.format {
            Format::Text => self.text(context.lang, destination.width),
            Format::Json => pretty_json(&self.json(context.lang)),
            _ => return List::write_all(context, destination, &self.organisations),
        };
        destination.finish_with(&text)
    }

    /// For a stream of reports.
    pub fn line(&self, context: &Context) -> String {
        let (lang, status) = (context.lang, &self.status);
        if context.format != Format::Text {
            return inert_json(&self.json(lang).to_string()).into_owned();
        }
        let holds = match status.counts {
            Some(counts) => lang.cli_holds(counts.live, counts.records, counts.retractions),
            None => lang.cli_organisations(self.organisations.len()),
        };
        let line = format!("{}  {}: {holds}", lang.date_time(SystemClock.now()), lang.cli_up_to_date());
        match status.freshness_unknown_since {
            Some(since) => format!("{line}. {}", lang.gap(&Gap::FreshnessUnknownSince(since))),
            None => line,
        }
    }

    fn lag(&self) -> Lag {
        match self.cursor {
            None => self.status.lag,
            Some(CursorLag::Refused) => Lag::Unknown,
            Some(CursorLag::Known { lag, .. }) => lag,
        }
    }

    fn is_up_to_date(&self) -> Option<bool> {
        let is_complete = self.cursor.is_some() || self.status.complete;
        match self.lag() {
            Lag::Exactly(0) | Lag::NothingMore => Some(is_complete),
            Lag::Exactly(_) | Lag::AtMost(_) | Lag::MoreToRead => Some(false),
            Lag::Unknown => (self.status.counts.is_some() && !is_complete).then_some(false),
        }
    }

    fn json(&self, lang: Lang) -> Value {
        let (status, counts) = (&self.status, self.status.counts);
        let (lag, is_upper_bound) = match self.lag() {
            Lag::Exactly(records) => (Some(records), Some(false)),
            Lag::AtMost(records) => (Some(records), Some(true)),
            Lag::Unknown | Lag::NothingMore | Lag::MoreToRead => (None, None),
        };
        let mut report = json!({
            "feedUrl": status.feed_url,
            "serviceUrl": status.service_url,
            "rol": status.role,
            "organisatiecode": status.organisation,
            "isDirectory": status.is_directory,
            "head": status.head,
            "position": status.position,
            "cursor": status.cursor,
            "lag": lag,
            "lagIsUpperBound": is_upper_bound,
            "upToDate": self.is_up_to_date(),
            "syncedAt": status.checked_at.and_then(rfc3339),
            "records": counts.map(|counts| counts.records),
            "resources": counts.map(|counts| counts.live),
            "retractions": counts.map(|counts| counts.retractions),
            "disappeared": counts.map(|counts| counts.disappeared),
            "doubted": counts.map(|counts| counts.doubted),
            "recordsWithProblems": counts.map(|counts| counts.with_problems),
            "findings": status.findings,
            "openTraces": status.open_traces,
            "chainUnchecked": status.is_chain_unchecked,
            "freshnessUnknownSince": status.freshness_unknown_since.and_then(rfc3339),
            "notCovered": gaps_json(&status.findings_verdict(), lang),
            "limitedHistory": status.limited_history,
            "unseen": status.position.map(|_| &status.unseen),
            "organisaties": self.organisations.iter().map(OrganisationRow::to_json).collect::<Value>(),
        });
        match self.cursor {
            Some(CursorLag::Refused) => report["givenCursor"] = json!({ "expired": true, "next": null }),
            Some(CursorLag::Known { next, .. }) => report["givenCursor"] = json!({ "expired": false, "next": next }),
            None => {}
        }
        report
    }

    fn text(&self, lang: Lang, width: Option<u16>) -> String {
        let status = &self.status;
        let mut paragraphs = Vec::new();
        if !self.organisations.is_empty() {
            let rows: Vec<_> = self.organisations.iter().map(|row| row.words(lang)).collect();
            paragraphs.push(table(&OrganisationRow::headings(lang), &rows, width));
        }
        // The summary comes last: after hundreds of organisations it is what stays on the screen.
        paragraphs.push(facts(self.facts(lang), width));
        let hint = status.is_directory.then(|| lang.cli_directory());
        let chain = status.is_chain_unchecked.then(|| lang.cli_chain_unchecked());
        // Of hundreds that were never imported, the table says enough.
        let telling = self.organisations.iter().map(|row| &row.entry).filter(|entry| {
            self.organisations.len() == 1 || entry.import.as_ref().is_some_and(|import| import.error.is_some())
        });
        let remarks = telling
            .filter_map(|entry| Some(format!("{}: {}", entry.name_or_code(), lang.organisation_remarks(entry)?)));
        let notes = remarks.chain(caveats(status, lang)).chain(chain).chain(hint);
        paragraphs.extend(notes.map(|note| wrapped(&text_line(&note), width.unwrap_or(u16::MAX))));
        paragraphs.join("\n\n")
    }

    fn facts(&self, lang: Lang) -> Vec<(String, String)> {
        let status = &self.status;
        let mut facts = vec![
            (lang.cli_feed(), status.feed_url.clone()),
            (lang.cli_role(), lang.role(status.role)),
            (
                lang.cli_organisations_label(),
                lang.cli_freshness_counts(status.current, status.stale, status.freshness_unknown),
            ),
        ];
        if status.is_directory {
            return facts;
        }
        facts.push((lang.cli_head(), status.head.map_or_else(|| lang.unknown(), |head| lang.number(head))));
        let copy = match status.counts {
            Some(counts) => lang.cli_holds(counts.live, counts.records, counts.retractions),
            None => lang.cli_not_read(),
        };
        facts.push((lang.cli_copy(), copy));
        facts.extend(status.findings.map(|tally| (lang.findings(), lang.tally(tally))));
        facts.extend(status.checked_at.map(|moment| (lang.cli_synced(), lang.ago(moment, SystemClock.now()))));
        let lag = match (self.cursor, self.lag()) {
            (Some(CursorLag::Refused), _) => lang.cli_cursor_refused(),
            _ if self.is_up_to_date() == Some(true) => lang.cli_no_lag(),
            (_, Lag::Exactly(records)) => lang.cli_records(records),
            (_, Lag::AtMost(records)) => lang.lag_at_most(lang.cli_records(records)),
            (_, lag) => lang.lag(lag),
        };
        facts.push((if self.cursor.is_some() { lang.cli_cursor_lag() } else { lang.cli_lag() }, lag));
        facts
    }
}
