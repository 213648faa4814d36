//! The traces of a period for a spreadsheet: a row for each retraction.

use ori_engine::Gap;
use ori_engine::chain::{PeriodTrace, Trace};
use ori_engine::query::Filter;
use ori_sheet::{Cell, Column};
use ori_text::Lang;

use super::json::conclusion_name;
use super::spans::{Span, delay, time_public};

pub const COLUMNS: &[Column] = &[
    Column { name: "conclusion", width: 20 },
    Column { name: "organisatiecode", width: 18 },
    Column { name: "resourceType", width: 18 },
    Column { name: "bronidentificatie", width: 30 },
    Column { name: "op", width: 9 },
    Column { name: "verwijderreden", width: 22 },
    Column { name: "retractedAt", width: 20 },
    Column { name: "tracedAt", width: 20 },
    Column { name: "mustAct", width: 50 },
    Column { name: "periodFrom", width: 20 },
    Column { name: "periodUntil", width: 20 },
    Column { name: "notCovered", width: 70 },
    Column { name: "publicFrom", width: 20 },
    Column { name: "publicUntil", width: 20 },
    Column { name: "publicSeconds", width: 14 },
    Column { name: "publicIs", width: 18 },
    Column { name: "delaySeconds", width: 14 },
    Column { name: "delayIs", width: 18 },
];

pub fn rows(period: &PeriodTrace, lang: Lang) -> impl Iterator<Item = Vec<Cell>> {
    // A table has no other place for the retractions that it may lack.
    let of_period = Vec::from_iter(period.unseen.iter().map(|unseen| lang.gap(&Gap::HistoryUnseen(unseen.clone()))));
    period.traces.iter().map(move |trace| row(trace, &period.filter, &of_period, lang))
}

pub(super) fn row(trace: &Trace, filter: &Filter, gaps_of_period: &[String], lang: Lang) -> Vec<Cell> {
    let Trace { key, retraction, .. } = trace;
    let texts = [
        conclusion_name(trace.conclusion()),
        &key.organisatiecode,
        &key.resource_type,
        &key.bronidentificatie,
        retraction.op.name(),
        retraction.reason.name(),
    ];
    let mut gaps = lang.gaps(&trace.verdict());
    gaps.extend(Vec::from_iter(gaps_of_period.iter().filter(|gap| !gaps.contains(gap)).cloned()));
    let (period, public) = time_public(trace);
    let rest = [
        Cell::moment(Some(retraction.at)),
        Cell::moment(Some(trace.at)),
        Cell::Text(lang.debtors(trace)),
        Cell::moment(filter.stored_from),
        Cell::moment(filter.stored_until),
        Cell::Text(gaps.join(" ")),
        Cell::moment(period.map(|period| period.from)),
        Cell::moment(period.and_then(|period| period.until)),
    ];
    let spans = [Some(public), delay(trace)].into_iter().flat_map(span_cells);
    texts.map(|text| Cell::Text(text.into())).into_iter().chain(rest).chain(spans).collect()
}

fn span_cells(span: Option<Span>) -> [Cell; 2] {
    let qualifiers = span.map_or(vec!["no_reader"], Span::qualifiers);
    let seconds = span.and_then(|span| span.length).map(|length| length as u64 / 1000);
    [Cell::number(seconds), Cell::Text(if qualifiers.is_empty() { "exact".into() } else { qualifiers.join(" ") })]
}
