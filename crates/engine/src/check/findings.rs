//! A judgement as others see it: with each rule's explanation, and examples that can be followed.

use ori_copy::Span;
use ori_feed::{Key, Millis, mask_bsn};
use serde::{Deserialize, Serialize};

use super::curl::hit_curl;
use super::evidence::Evidence;
use super::hit::{Hit, Note, Place};
use super::judgement::{Judgement, RuleJudgement, Run, Tally};
use super::outcome::{Coverage, SkipReason};
use super::rule::About;
use super::rules::feed_restarted;
use crate::basics::{Gap, RecordRef, Verdict, reference_to};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    pub subject: Subject,
    /// When the feed was last looked at.
    pub at: Millis,
    /// None until a check has sent the rules' own requests.
    pub probing: Option<Probing>,
    /// The moment of the run that tells what is new and what was fixed.
    pub compared_with: Option<Millis>,
    /// Every rule, the most important first.
    pub results: Vec<RuleResult>,
}

/// What was checked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    pub name: String,
    /// None for a saved file.
    pub feed_url: Option<String>,
    pub organisation: Option<String>,
    /// As published.
    pub contact: Option<String>,
    pub records: u32,
    /// The numbers that were read from the feed.
    pub read: Vec<Span>,
    /// The feed was read to its end.
    pub complete: bool,
    /// The last sync failed. With when the feed last gave a page.
    pub failing_since: Option<Millis>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Probing {
    pub at: Millis,
    pub requests: u32,
    /// Without a budget.
    pub full: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuleResult {
    pub about: About,
    /// Above 0 it has failed.
    pub count: u64,
    /// How many of those are open from an earlier run, and could not be checked this time.
    pub unconfirmed: u64,
    pub examples: Vec<Example>,
    /// How many records of the copy it concerns.
    pub records: u32,
    /// None if it looked at everything.
    pub coverage: Option<Coverage>,
    /// Set if it neither passed nor failed.
    pub skipped: Option<SkipReason>,
    /// The count in the earlier run, if it was checked then.
    pub count_before: Option<u64>,
    /// Every case that it had was seen mended.
    pub is_mended: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Example {
    /// Where the copy has it.
    pub record: Option<RecordRef>,
    pub number: Option<u64>,
    pub key: Option<Key>,
    pub organisation: Option<String>,
    pub organisation_name: Option<String>,
    pub field: Option<String>,
    pub note: Option<Note>,
    pub curl: Option<String>,
}

impl RuleResult {
    pub fn is_new(&self) -> bool {
        self.count > 0 && self.count_before == Some(0)
    }

    pub fn is_fixed(&self) -> bool {
        self.count == 0
            && self.count_before > Some(0)
            && (self.is_mended || self.skipped.as_ref().is_none_or(SkipReason::is_not_applicable))
    }
}

impl Findings {
    pub(crate) fn of(judgement: &Judgement, evidence: &Evidence, name: String, baseline: Option<&Run>) -> Self {
        let result = |RuleJudgement { rule, outcome, hits }: &RuleJudgement| RuleResult {
            about: rule.about(evidence.service.role),
            count: hits.count,
            unconfirmed: hits.unconfirmed,
            examples: hits.examples.iter().map(|hit| example(hit, evidence)).collect(),
            records: if evidence.file.is_some() { 0 } else { hits.rows.len() as u32 },
            coverage: outcome.clone().unwrap_or_default(),
            skipped: outcome.clone().err().filter(|_| hits.count == 0),
            count_before: baseline.and_then(|run| run.counts.get(rule.id).copied()),
            is_mended: evidence.open_cases.were_mended(rule),
        };
        let (service, is_file) = (evidence.service, evidence.file.is_some());
        Self {
            subject: Subject {
                name: printable(&name),
                feed_url: (!is_file).then(|| printable(service.feed_url.as_str())),
                organisation: evidence.only.map(printable),
                contact: service.contact.as_deref().map(printable),
                records: evidence.ledger.era().len() as u32,
                read: evidence.progress.read.clone(),
                complete: is_file
                    || (service.per_organisation && evidence.only.is_none())
                    || evidence.progress.is_complete(service.has_limited_history()),
                failing_since: evidence.page_findings.fault.as_ref().and(evidence.progress.checked_at),
            },
            at: evidence.now,
            probing: evidence.probed.map(|probed| probed.probing),
            compared_with: baseline.map(|run| run.at),
            results: judgement.by_rule().iter().map(result).collect(),
        }
    }

    pub fn failed(&self) -> impl Iterator<Item = &RuleResult> {
        self.results.iter().filter(|result| result.count > 0)
    }

    pub fn passed(&self) -> impl Iterator<Item = &RuleResult> {
        self.results.iter().filter(|result| result.count == 0 && result.skipped.is_none())
    }

    pub fn unchecked(&self) -> impl Iterator<Item = (&RuleResult, &SkipReason)> {
        self.skipped().filter(|(_, why)| !why.is_not_applicable())
    }

    pub fn not_applicable(&self) -> impl Iterator<Item = (&RuleResult, &SkipReason)> {
        self.skipped().filter(|(_, why)| why.is_not_applicable())
    }

    fn skipped(&self) -> impl Iterator<Item = (&RuleResult, &SkipReason)> {
        self.results.iter().filter_map(|result| Some((result, result.skipped.as_ref()?)))
    }

    pub fn fixed(&self) -> impl Iterator<Item = &RuleResult> {
        self.results.iter().filter(|result| result.is_fixed())
    }

    /// The feed's numbers have started again, so the copy is of no more use as it is.
    pub fn needs_fresh_start(&self) -> bool {
        self.failed().any(|result| result.about.id == feed_restarted::RULE.id)
    }

    pub fn verdict(&self) -> Verdict {
        let is_sample = |result: &&RuleResult| result.coverage.is_some_and(|coverage| coverage.checked < coverage.of);
        let gaps = [
            (!self.subject.complete).then_some(Gap::NotReadWhole),
            self.subject.failing_since.map(|since| Gap::UnknownSince(Some(since))),
            Gap::counting(self.unchecked().count(), Gap::RulesUnchecked),
            Gap::counting(self.results.iter().filter(is_sample).count(), Gap::RulesSampled),
        ];
        Verdict::new(self.tally().seen(), gaps.into_iter().flatten())
    }

    pub fn tally(&self) -> Tally {
        self.failed().map(|result| (result.about.level, result.about.is_leak)).collect()
    }
}

fn example(hit: &Hit, evidence: &Evidence) -> Example {
    let ledger = evidence.ledger;
    // A number in the snapshot may be another record's in the feed.
    let by_number = hit.number.filter(|_| hit.key.is_none() && !matches!(hit.place, Some(Place::Stream(_))));
    let row = hit.row.or_else(|| ledger.rows_numbered(by_number?).last());
    let key = hit.key.clone().or_else(|| ledger.key_of(row?));
    let number = hit.number.or_else(|| ledger.row(row?).number());
    let code = hit.organisation.as_deref().or_else(|| Some(&key.as_ref()?.organisatiecode));
    Example {
        record: row.filter(|_| evidence.file.is_none()).map(|row| reference_to(ledger, row)),
        number,
        organisation: code.map(printable),
        organisation_name: code.and_then(|code| evidence.service.organisation(code)?.name.as_deref()).map(printable),
        key: key.map(|key| Key {
            organisatiecode: printable(&key.organisatiecode),
            resource_type: printable(&key.resource_type),
            bronidentificatie: printable(&key.bronidentificatie),
        }),
        field: hit.field.clone(),
        note: hit.note.clone(),
        curl: evidence
            .server()
            .ok()
            .and_then(|()| hit_curl(hit, row, number, evidence))
            .filter(|curl| is_printable(curl)),
    }
}

/// Reports get passed on, so a feed's own words are cleared of a BSN, and of what acts on a terminal or breaks XML.
pub fn printable(text: &str) -> String {
    let acts = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let letters = text.chars().map(|letter| if acts(letter) { char::REPLACEMENT_CHARACTER } else { letter });
    mask_bsn(letters.collect())
}

/// A masked address would lead nowhere.
fn is_printable(command: &str) -> bool {
    let decoded = command.replace("%20", " ");
    printable(&decoded) == decoded
}
