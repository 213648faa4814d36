//! How a record is named, in every list.

use leptos::prelude::*;
use ori_engine::query::{LogRow, Shown};
use ori_feed::Op;

use crate::state::t;

pub fn record_number(row: &LogRow) -> String {
    row.number.map_or_else(|| t().no_number(), |number| format!("#{number}"))
}

pub fn op_badge(row: &LogRow) -> AnyView {
    let (class, words) = if row.is_edit { ("edit", t().op_edit()) } else { (row.op.name(), t().op(row.op)) };
    view! { <span class=format!("op op-{class}")>{words}</span> }.into_any()
}

pub fn record_title(row: &LogRow) -> AnyView {
    let absent = |words: String| view! { <span class="absent">{words}</span> }.into_any();
    match (&row.shown, row.op) {
        (Shown::Title(explanation), Op::Delete | Op::Redact) => {
            format!("{}: {explanation}", t().reason(row.reason)).into_any()
        }
        (_, Op::Delete | Op::Redact) => t().reason(row.reason).into_any(),
        (Shown::Title(title), _) => title.clone().into_any(),
        (Shown::Untitled, _) => absent(t().untitled()),
        (Shown::NoData, _) => absent(t().no_data()),
        (Shown::RetractedUpstream, _) => absent(t().retracted_upstream()),
        (Shown::Erased, _) => absent(t().content_erased()),
    }
}

/// Type, id and organisation.
pub fn resource_line(row: &LogRow) -> String {
    let Some(key) = &row.key else { return t().no_key() };
    let organisation = row.organisation_name.as_ref().unwrap_or(&key.organisatiecode);
    format!("{} · {organisation}", t().resource(key))
}
