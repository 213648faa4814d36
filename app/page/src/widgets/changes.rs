//! The fields in which two records differ.

use leptos::prelude::*;
use ori_engine::query::{Change, Piece};

use crate::state::t;

pub fn changes_table(label: String, sides: [String; 2], changes: Vec<Change>) -> AnyView {
    let name =
        |path: String| view! { <code>{if path.is_empty() { "data".to_owned() } else { path }}</code> }.into_any();
    table(label, sides, changes, name)
}

/// For someone who does not read JSON.
pub fn changes_in_words(label: String, mut changes: Vec<Change>) -> AnyView {
    for side in changes.iter_mut().flat_map(|change| [&mut change.before, &mut change.after]).flatten() {
        match side.as_mut_slice() {
            [only] if only.text == "true" => only.text = t().yes(),
            [only] if only.text == "false" => only.text = t().no(),
            _ => {}
        }
    }
    table(label, [t().before(), t().after()], changes, |path| t().field_name(&path).into_any())
}

fn table(label: String, [before, after]: [String; 2], changes: Vec<Change>, name: fn(String) -> AnyView) -> AnyView {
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
                <th scope="row">{name(path)}</th>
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
