//! Checking a file of saved pages or records. Nothing is stored.

use ori_copy::ledger::Ledger;
use ori_copy::{Entry, LedgerPage, PageRequest, Progress, Span};
use ori_feed::{Millis, Page, PageKind, Record, Saved};

use super::evidence::{Evidence, SavedFile};
use super::findings::Findings;
use super::judgement::Judgement;
use super::open_cases::OpenCases;
use super::page_findings::{PageAnswer, PageFindings};
use super::rule_set::{CasesByRule, RuleSet, cases_by_rule};

pub fn check_saved(saved: &Saved, name: String, stale_after: Millis, now: Millis) -> Findings {
    judge(saved, stale_after, now, |judgement, evidence| Findings::of(judgement, evidence, name, None))
}

/// Also gives the cases, as [`RuleSet::cases_in`] does for a copy.
pub fn check_saved_with_cases(
    saved: &Saved,
    name: String,
    stale_after: Millis,
    now: Millis,
) -> (Findings, CasesByRule) {
    judge(saved, stale_after, now, |judgement, evidence| {
        (Findings::of(judgement, evidence, name, None), cases_by_rule(judgement, evidence.ledger))
    })
}

fn judge<T>(saved: &Saved, stale_after: Millis, now: Millis, report: impl FnOnce(&Judgement, &Evidence) -> T) -> T {
    let (mut ledger, mut page_findings, mut progress) =
        (Ledger::default(), PageFindings::default(), Progress::default());
    let rules = RuleSet::all();
    let pages = saved.pages.iter().map(|(kind, page)| (Some(*kind), page));
    for (index, (kind, page)) in pages.chain(saved.loose.iter().map(|page| (None, page))).enumerate() {
        let records: Vec<Record> = page.records().collect();
        // The cursor only tells the pages apart.
        let request =
            kind.map(|kind| PageRequest { kind, cursor: Some(index.to_string()), limit: u32::MAX, after: None });
        if let Some(request) = &request {
            page_findings.observe(&PageAnswer::page(request, page, &records), now);
        }
        if let Some(span) = Span::around(&records).filter(|_| kind != Some(PageKind::Snapshot)) {
            progress.note_read(span);
        }
        ledger.begin_page(0, &LedgerPage { seen_at: now, request, ..LedgerPage::default() });
        for record in &records {
            let rank = record.envelope.number.unwrap_or(ledger.highest_rank());
            let entry = Entry::of(record, rules.marks_on(record, now), rank, 0);
            if !ledger.holds(&entry, kind != Some(PageKind::Feed)) {
                ledger.add(&entry);
            }
        }
    }
    let feed_pages = || saved.pages.iter().filter(|(kind, _)| *kind == PageKind::Feed).map(|(_, page)| page);
    let has_more = feed_pages().next().is_some() && feed_pages().all(|page: &Page| page.has_more);
    let evidence = Evidence {
        rules: &rules,
        outdated: Default::default(),
        unexamined: &Default::default(),
        service: &saved.service,
        service_read_at: now,
        only: None,
        progress: &progress,
        page_findings: &page_findings,
        ledger: &ledger,
        published: Err(super::outcome::SkipReason::NeedsServer),
        probed: None,
        open_cases: OpenCases::NONE,
        stale_after,
        now,
        file: Some(SavedFile { has_service: saved.has_service, has_more, broken_lines: &saved.broken_lines }),
    };
    report(&Judgement::of(&evidence), &evidence)
}
