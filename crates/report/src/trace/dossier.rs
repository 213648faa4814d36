//! What goes into a dossier. `ori_dossier::pack` makes the ZIP of it.

use ori_dossier::{Contents, Fact, NamedFile, Outcome, Summary};
use ori_engine::chain::{LedgerRow, LedgerRows, PeriodTrace, Trace};
use ori_engine::check::printable;
use ori_engine::query::Filter;
use ori_engine::{Grade, Verdict};
use ori_feed::{Millis, mask_bsn};
use ori_sheet::{Cell, Csv, Header};
use ori_text::{Lang, day_of, rfc3339};
use serde_json::{Value, json};

use super::json::conclusion_name;
use super::rows::{COLUMNS, row, rows};
use super::{html, json, period_trace_html, period_trace_json};
use crate::lists::masked;
use crate::{PRODUCT, VERSION};

/// Of one resource. `delimiter` is that of the table.
pub fn dossier(trace: &Trace, earlier: &[Trace], ledger: &LedgerRows, delimiter: u8, lang: Lang) -> Contents {
    let scope = vec![
        (lang.key(), printable(&trace.key.to_string())),
        (lang.organisation(), lang.traced_organisation(&trace.key, &trace.organisation_name)),
    ];
    let report = Report {
        at: trace.at,
        title: lang.evidence_title(lang.resource(&trace.key)),
        scope,
        verdict: (trace.verdict(), lang.explain_outcome(trace).cause),
        traces: trace.with_others().collect(),
        html: html(trace, earlier, lang),
        json: json(trace, earlier, lang),
        rows: trace.with_others().map(|trace| row(trace, &Filter::default(), &[], lang)).collect(),
    };
    report.with(ledger, delimiter, lang)
}

/// `name` is the feed's, as for [`period_trace_html`].
pub fn period_dossier(period: &PeriodTrace, name: &str, ledger: &LedgerRows, delimiter: u8, lang: Lang) -> Contents {
    let report = Report {
        at: period.at,
        title: lang.evidence_period_title(printable(name)),
        scope: lang.period_scope(period),
        verdict: (period.verdict(), lang.period_trace_verdict(period)),
        traces: period.traces.iter().collect(),
        html: period_trace_html(period, name, lang),
        json: period_trace_json(period, lang),
        rows: rows(period, lang).collect(),
    };
    report.with(ledger, delimiter, lang)
}

struct Report<'a> {
    at: Millis,
    title: String,
    scope: Vec<(String, String)>,
    verdict: (Verdict, String),
    traces: Vec<&'a Trace>,
    html: String,
    json: Value,
    rows: Vec<Vec<Cell>>,
}

impl Report<'_> {
    fn with(self, ledger: &LedgerRows, delimiter: u8, lang: Lang) -> Contents {
        let summary = self.summary(ledger, lang);
        let lines = ledger.rows.iter().map(|row| format!("{}\n", without_bsn(ledger_line(row))));
        let files = [
            ("report.html", mask_bsn(self.html).into_bytes()),
            ("report.json", format!("{:#}\n", without_bsn(self.json)).into_bytes()),
            ("table.csv", table(self.rows, delimiter).expect("memory can be written to")),
            ("ledger.ndjson", lines.collect::<String>().into_bytes()),
        ];
        let files = files.map(|(path, bytes)| NamedFile { path: path.to_owned(), bytes }).into();
        Contents { readme: readme(&summary, lang), summary, day: day_of(self.at), files }
    }

    fn summary(&self, ledger: &LedgerRows, lang: Lang) -> Summary {
        let (verdict, words) = &self.verdict;
        let mut feeds = Vec::new();
        for hop in self.traces.iter().flat_map(|trace| &trace.hops) {
            if !feeds.contains(&hop.feed_url.as_str()) {
                feeds.push(&hop.feed_url);
            }
        }
        let rest = [
            (lang.dossier_chain(), feeds.join(", ")),
            (lang.report_moment(), format!("{} (Europe/Amsterdam)", lang.date_time(self.at))),
            (lang.report_made_with(), format!("{PRODUCT} {VERSION}")),
        ];
        let scope = self.scope.iter().cloned().chain(rest).filter(|(_, value)| !value.is_empty());
        let lacking = ledger.lacking.iter().map(|feed| lang.dossier_ledger_lacking(feed.as_str()));
        Summary {
            language: lang.tag().to_owned(),
            title: self.title.clone(),
            scope: scope.map(|(label, value)| Fact { label, value: printable(&value) }).collect(),
            verdict: printable(words),
            grade: grade(verdict),
            not_covered: lang.gaps(verdict).into_iter().chain(lacking).map(|gap| printable(&gap)).collect(),
            retractions: self.traces.iter().map(|trace| outcome(trace, lang)).collect(),
        }
    }
}

fn outcome(trace: &Trace, lang: Lang) -> Outcome {
    Outcome {
        key: printable(&trace.key.to_string()),
        retracted: lang.date(trace.retraction.at),
        conclusion: conclusion_name(trace.conclusion()).to_owned(),
        verdict: lang.conclusion(trace.conclusion()),
        grade: grade(&trace.verdict()),
        must_act: printable(&lang.debtors(trace)),
    }
}

fn grade(verdict: &Verdict) -> ori_dossier::Grade {
    match verdict.grade() {
        Grade::Fault => ori_dossier::Grade::Fault,
        Grade::Concern => ori_dossier::Grade::Concern,
        Grade::Unknown => ori_dossier::Grade::Unknown,
        Grade::Partial => ori_dossier::Grade::Partial,
        Grade::Clear => ori_dossier::Grade::Clear,
    }
}

fn table(rows: Vec<Vec<Cell>>, delimiter: u8) -> std::io::Result<Vec<u8>> {
    let mut csv = Csv::new(Vec::new(), &Header::of(COLUMNS), delimiter)?;
    rows.into_iter().try_for_each(|row| csv.add(masked(row)))?;
    csv.finish()
}

/// As `export --ledger` has it, with the feed.
fn ledger_line(row: &LedgerRow) -> Value {
    let mut line = row.envelope.to_json();
    line["feedUrl"] = json!(row.feed_url);
    line["seenAt"] = json!(rfc3339(row.seen_at));
    line["bearing"] = json!(row.bearing);
    line
}

/// A dossier is kept for years, and a supplier may make an id of a file's name.
fn without_bsn(value: Value) -> Value {
    match value {
        Value::String(text) => mask_bsn(text).into(),
        Value::Array(items) => items.into_iter().map(without_bsn).collect(),
        Value::Object(members) => members.into_iter().map(|(name, member)| (name, without_bsn(member))).collect(),
        other => other,
    }
}

fn readme(summary: &Summary, lang: Lang) -> String {
    let scope = summary.scope.iter().map(|Fact { label, value }| format!("{label}: {value}"));
    let paragraphs = [
        summary.title.clone(),
        Vec::from_iter(scope).join("\n"),
        [std::slice::from_ref(&summary.verdict), &summary.not_covered].concat().join("\n"),
        lang.dossier_readme_files(),
        lang.dossier_readme_verify(),
        lang.fingerprint_proves(),
        lang.fingerprint_proves_not(),
        lang.evidence_disclaimer(),
    ];
    paragraphs.join("\n\n") + "\n"
}
