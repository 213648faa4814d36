//! The fields in which two records differ.

use leptos::prelude::*;
use ori_engine::query::{Change, Piece};

use crate::state::t;

pub fn changes_table(label: String, [before, after]: [String; 2], changes: Vec<Change>) -> AnyView {
    let side = |pieces: Option<Vec<Piece>>, is_new: bool| {
        let piece = |Piece { text, marked }| match (marked, is_new) {
            (false, _) => text.into_any(),
            (true, false) => view! { <del>{text}</del> }.into_any(),
            (true, true) => view! { <ins>{text}</ins> }.into_any(),
        };
        match pieces {
            Some(pieces) => pieces.into_iter().map(piece).collect_view().into_any(),
            None => view! { <span class="absent">{t().field_absent()}</span> }.into_any(),
        }
    };
    let line = |Change { path, before: old, after: new }| {
        view! {
            <tr>
                <th scope="row"><code>{if path.is_empty() { "data".to_owned() } else { path }}</code></th>
                <td data-label=before.clone()>{side(old, false)}</td>
                <td data-label=after.clone()>{side(new, true)}</td>
            </tr>
        }
    };
    if changes.is_empty() {
        view! { <p>{t().no_changes()}</p> }.into_any()
    } else {
        view! {
            <table class="stacking changes" aria-label=label>
                <thead><tr><th scope="col">{t().field()}</th><th scope="col">{before.clone()}</th><th scope="col">{after.clone()}</th></tr></thead>
                <tbody>{changes.into_iter().map(line).collect_view()}</tbody>
            </table>
        }
        .into_any()
    }
}
