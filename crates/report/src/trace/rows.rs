//! The traces of a period for a spreadsheet: a row for each retraction.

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
];

pub fn rows(period: &PeriodTrace, lang: Lang) -> impl Iterator<Item = Vec<Cell>> {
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
        let rest = [Cell::moment(Some(retraction.at)), Cell::moment(Some(trace.at)), Cell::Text(lang.debtors(trace))];
        texts.map(|text| Cell::Text(text.into())).into_iter().chain(rest).collect()
    })
}
