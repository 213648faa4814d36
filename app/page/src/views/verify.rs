//! Verifying a dossier: whether a byte has changed, and what it says.

use js_sys::Uint8Array;
use leptos::prelude::*;
use ori_dossier::{Fingerprint, Grade, MAX_BYTES, Order, Outcome, Refusal, Summary, Verification};
use ori_messages::{decode, encode};
use ori_text::Explanation;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, FileList};

use super::set_title;
use crate::state::{state, t};
use crate::widgets::{Tone, badge, explanation, fact, file_button};
use crate::worker;

const MOST_IGNORED_NAMED: usize = 3;

#[component]
pub fn VerifyView() -> impl IntoView {
    let (file, typed) = (state().saved_file.dossier, RwSignal::new(String::new()));
    set_title(&[&t().verify_title()]);
    let expected = Memo::new(move |_| Fingerprint::parse(&typed.read()));
    let is_mistyped = Memo::new(move |_| expected.read().is_none() && !typed.read().trim().is_empty());
    // The outer None is for as long as it is being read.
    let (outcome, turn) = (RwSignal::new(None), StoredValue::new(0));
    Effect::new(move || {
        let (Some(file), expected) = (file.get(), expected.get()) else { return };
        turn.update_value(|turn| *turn += 1);
        outcome.set(None);
        let own_turn = turn.get_value();
        leptos::task::spawn_local(async move {
            let verified = verify(&file, expected).await;
            if turn.try_get_value() == Some(own_turn) {
                outcome.set(Some(verified));
            }
        });
    });
    let shown = move || match outcome.get() {
        _ if file.read().is_none() || is_mistyped.get() => ().into_any(),
        None => view! { <p class="signed busy">{t().activity_checking()}</p> }.into_any(),
        Some(None) => {
            explanation(Tone::Bad, Explanation { cause: t().file_unreadable(), advice: t().reload_advice() }, ())
        }
        Some(Some(Err(refusal))) => explanation(Tone::Bad, t().explain_dossier(refusal), ()),
        Some(Some(Ok(verification))) => verified(verification),
    };
    view! {
        <h1>{t().verify_title()}</h1>
        <div class="drop-zone">
            <p>{t().verify_detail()}</p>
            {file_button(t().choose_file(), move |files: &FileList| file.set(files.get(0)))}
            " " <strong class="address" role="status">{move || file.read().as_ref().map(File::name)}</strong>
        </div>
        <label class="field fingerprint">
            {t().verify_fingerprint_label()}
            <input type="text" autocomplete="off" spellcheck="false" bind:value=typed aria-invalid=move || is_mistyped.get().to_string() />
        </label>
        <div aria-live="polite">
            {move || is_mistyped.get().then(|| view! { <p class="signed warning">{t().verify_no_fingerprint()}</p> })}
            {shown}
        </div>
    }
}

/// None if the browser cannot read the file, or load the worker.
async fn verify(file: &File, expected: Option<Fingerprint>) -> Option<Result<Verification, Refusal>> {
    if file.size() > MAX_BYTES as f64 {
        return Some(Err(Refusal::TooLarge));
    }
    let zip = Uint8Array::new(&JsFuture::from(file.array_buffer()).await.ok()?).to_vec();
    let order = encode(&Order::Verify(zip, expected));
    decode(&worker::extra("dossier").await?.ask(order.as_slice()).await?.to_vec())
}

fn verified(verification: Verification) -> AnyView {
    // Its own checksums prove nothing against whoever changed it on purpose.
    let tone = match (verification.is_intact(), verification.expected) {
        (false, _) => Tone::Bad,
        (true, None) => Tone::Plain,
        (true, Some(_)) => Tone::Good,
    };
    let changes = verification
        .changed
        .iter()
        .map(|difference| fact(t().dossier_change(difference.change), difference.path.clone()));
    let fingerprint = view! { <code class="address">{verification.fingerprint.to_string()}</code> };
    let ignored = (!verification.ignored.is_empty()).then(|| {
        let files = t().first_few(verification.ignored.iter().cloned(), MOST_IGNORED_NAMED);
        view! { <p class="address">{t().dossier_ignored(files)}</p> }
    });
    let details =
        view! { <dl class="facts">{changes.collect_view()} {fact(t().fingerprint(), fingerprint)}</dl> {ignored} };
    view! {
        {explanation(tone, t().explain_verification(&verification), details)}
        <p class="detail narrow">{t().fingerprint_proves()} " " {t().fingerprint_proves_not()}</p>
        {verification.summary.map(as_made)}
    }
    .into_any()
}

fn as_made(Summary { language, title, scope, verdict, grade, not_covered, retractions }: Summary) -> AnyView {
    let headings = [t().key(), t().when(), t().period_trace_outcome(), t().period_trace_where()];
    let row = |Outcome { key, retracted, verdict, grade, must_act, .. }| {
        let label = (!must_act.is_empty()).then(|| t().period_trace_where());
        view! {
            <tr>
                <th scope="row" class="address">{key}</th>
                <td data-label=t().when()>{retracted}</td>
                <td data-label=t().period_trace_outcome() class="prose">{badge(tone_of(grade), verdict)}</td>
                <td data-label=label class="prose address">{must_act}</td>
            </tr>
        }
    };
    let table = (!retractions.is_empty()).then(|| {
        view! {
            <table class="stacking" aria-labelledby="dossier">
                <thead lang=t().tag()><tr>{headings.map(|title| view! { <th scope="col">{title}</th> })}</tr></thead>
                <tbody>{retractions.into_iter().map(row).collect_view()}</tbody>
            </table>
        }
    });
    view! {
        <section lang=language>
            <h2 id="dossier" class="address">{title}</h2>
            <dl class="facts narrow">{scope.into_iter().map(|each| fact(each.label, each.value)).collect_view()}</dl>
            <h3 class=format!("headline signed {}", tone_of(grade).class())>{verdict}</h3>
            {not_covered.into_iter().map(|gap| view! { <p class="detail">{gap}</p> }).collect_view()}
            {table}
        </section>
    }
    .into_any()
}

fn tone_of(grade: Grade) -> Tone {
    match grade {
        Grade::Fault => Tone::Bad,
        Grade::Concern | Grade::Unknown => Tone::Warning,
        Grade::Partial => Tone::Plain,
        Grade::Clear => Tone::Good,
    }
}
