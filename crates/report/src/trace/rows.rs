//! The traces of a period for a spreadsheet: a row for each retraction.

use ori_engine::Gap;
use ori_engine::chain::{PeriodTrace, Trace};
use ori_sheet::{Cell, Column};
use ori_text::Lang;

use super::json::conclusion_name;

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
];

pub fn rows(period: &PeriodTrace, lang: Lang) -> impl Iterator<Item = Vec<Cell>> {
    // A table has no other place for the retractions that it may lack.
    let of_period = Vec::from_iter(period.unseen.iter().map(|unseen| lang.gap(&Gap::HistoryUnseen(unseen.clone()))));
    period.traces.iter().map(move |trace| {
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
        gaps.extend(Vec::from_iter(of_period.iter().filter(|gap| !gaps.contains(gap)).cloned()));
        let rest = [
            Cell::moment(Some(retraction.at)),
            Cell::moment(Some(trace.at)),
            Cell::Text(lang.debtors(trace)),
            Cell::moment(period.filter.stored_from),
            Cell::moment(period.filter.stored_until),
            Cell::Text(gaps.join(" ")),
        ];
        texts.map(|text| Cell::Text(text.into())).into_iter().chain(rest).collect()
    })
}
