//! How often each field is filled, and which fields the contract does not know.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::query::{Field, FieldStatus, FieldUse, FieldsQuery, Narrowing, TypeFields};
use ori_report::lists;

use super::bar;
use crate::open_feed::open_feed;
use crate::query::Answer;
use crate::state::t;
use crate::widgets::{Tone, answer_state, badge, table_export};
use crate::worker;

#[component]
pub fn Fields(narrowing: Memo<Narrowing>) -> impl IntoView {
    let open = open_feed();
    let (answer, progress) = count(narrowing);
    let usage = Memo::new(move |_| answer.get()?.ok());
    let names = move || usage.get().map(|usage| usage.types.into_keys().collect::<Vec<_>>()).unwrap_or_default();
    // One type's counts change in place, so that it stays open.
    let of_type = move |name: String| {
        let kind = t().resource_type(&name);
        let fields = Memo::new(move |_| {
            usage.read().as_ref().and_then(|usage| usage.types.get(&name).cloned()).unwrap_or_default()
        });
        let label = kind.clone();
        view! { <details><summary>{move || summary(&kind, &fields.read())}</summary>{move || table(label.clone(), &fields.read())}</details> }
    };
    let is_complete = open.is_complete;
    let file = move || usage.get_untracked().map(|usage| (open.name(), lists::fields(&usage)));
    let is_ready = Signal::derive(move || usage.read().is_some());
    view! {
        <section class="field-use">
            <div class="list-bar"><h2>{t().fields_title()}</h2>{table_export(t().download_fields(), t().field(), is_ready, file)}</div>
            <Show when=move || is_complete.get() fallback=|| view! { <p class="detail">{t().fields_waiting()}</p> }>
                <Show when=move || answer.read().is_none() fallback=move || answer_state(answer)>
                    <progress aria-label=t().fields_title() value=progress></progress>
                </Show>
            </Show>
            <For each=names key=Clone::clone children=of_type />
        </section>
    }
}

/// Counts anew whenever a complete copy has changed. Names of fields are content too, so the old count goes at once.
fn count(narrowing: Memo<Narrowing>) -> (ReadSignal<Answer<FieldUse>>, ReadSignal<f64>) {
    let open = open_feed();
    let ((answer, set_answer), (progress, set_progress)) = (signal(None), signal(0.0));
    let counts = open.watch(|status| status.counts.filter(|_| status.complete));
    let turn = StoredValue::new(0_u32);
    Effect::new(move |before: Option<_>| {
        let (id, narrowing, counts, this_turn) = (open.id(), narrowing.get(), counts.get(), turn.get_value() + 1);
        turn.set_value(this_turn);
        let basis = (narrowing.clone(), counts.map(|counts| (counts.retractions, counts.disappeared)));
        if before.as_ref() != Some(&basis) {
            set_answer.set(None);
        }
        spawn_local(async move {
            let mut so_far = FieldUse::default();
            while counts.is_some() {
                let outcome = worker::ask(id.clone(), FieldsQuery { narrowing: narrowing.clone(), so_far }).await;
                match outcome {
                    _ if turn.try_get_value() != Some(this_turn) => break,
                    Ok(usage) if !usage.is_done() => so_far = usage,
                    last => return set_answer.set(Some(last)),
                }
                set_progress.set(f64::from(so_far.segments_read) / f64::from(so_far.segments));
            }
        });
        basis
    });
    (answer, progress)
}

fn summary(kind: &str, of_type: &TypeFields) -> AnyView {
    let unknown = of_type.fields.values().filter(|field| field.status == Some(FieldStatus::Unknown)).count();
    let unknown = (unknown > 0).then(|| badge(Tone::Warning, t().fields_unknown(unknown)));
    view! { {t().fields_summary(of_type.fields.len(), kind, of_type.resources)} " " {unknown} }.into_any()
}

fn table(label: String, of_type: &TypeFields) -> AnyView {
    let mut fields: Vec<_> = of_type.fields.iter().collect();
    fields.sort_by_key(|(_, field)| (field.status, u32::MAX - field.filled));
    let row = |(name, &Field { filled, status }): (&String, &Field)| {
        let mark = match status {
            Some(FieldStatus::Required) => {
                Some(view! { <span class="detail">{t().field_required()}</span> }.into_any())
            }
            Some(FieldStatus::Unknown) => Some(badge(Tone::Warning, t().field_unknown())),
            _ => None,
        };
        view! {
            <tr>
                <th scope="row"><code>{name.clone()}</code> " " {mark}</th>
                <td class="number">{t().number(filled)}</td>
                <td class="number">{t().share(filled, of_type.resources)}</td>
                <td class="share">{bar(filled, of_type.resources)}</td>
            </tr>
        }
    };
    view! {
        <table class="compact" aria-label=label>
            <thead><tr><th scope="col">{t().field()}</th><th scope="col" class="number">{t().count_label()}</th><th scope="col" class="number">{t().fields_filled()}</th><td></td></tr></thead>
            <tbody>{fields.into_iter().map(row).collect_view()}</tbody>
        </table>
        {of_type.is_cut_short.then(|| view! { <p class="detail">{t().fields_cut_short()}</p> })}
    }
    .into_any()
}
