//! Taking traces away as a dossier.

use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_dossier::{Contents, Fingerprint, Order, Packed, Refusal};
use ori_engine::chain::{LedgerRows, Trace};
use ori_messages::{GatherLedger, decode, encode};
use ori_text::Explanation;

use crate::state::t;
use crate::widgets::{Tone, copyable, explanation, save};
use crate::worker;

#[derive(Clone)]
enum Making {
    NotBegun,
    Busy,
    Saved(Fingerprint),
    Failed(Explanation),
}

/// Gives the button, and what is to stand below it. `contents` gives the file's subject too.
pub fn dossier_button(
    traces: impl Fn() -> Vec<Trace> + 'static,
    contents: impl Fn(&LedgerRows) -> Option<(String, Contents)> + Clone + 'static,
) -> (AnyView, AnyView) {
    let making = RwSignal::new(Making::NotBegun);
    let is_busy = move || matches!(*making.read(), Making::Busy);
    let make = move |_| {
        if is_busy() {
            return;
        }
        making.set(Making::Busy);
        let (ledger, contents) = (worker::call(GatherLedger(traces())), contents.clone());
        spawn_local(async move {
            let Some((subject, contents)) = contents(&ledger.reply().await) else { return };
            making.try_set(match pack_and_save(&subject, contents).await {
                Some(Ok(fingerprint)) => Making::Saved(fingerprint),
                Some(Err(refusal)) => Making::Failed(t().explain_dossier(refusal)),
                None => Making::Failed(Explanation { cause: t().dossier_not_made(), advice: t().reload_advice() }),
            });
        });
    };
    let outcome = move || match making.get() {
        Making::NotBegun | Making::Busy => ().into_any(),
        Making::Failed(words) => explanation(Tone::Bad, words, ()),
        Making::Saved(fingerprint) => view! {
            <p><strong>{t().dossier_keep_fingerprint()}</strong></p>
            {copyable(t().fingerprint(), fingerprint.to_string())}
            <p class="detail">{t().fingerprint_proves()} " " {t().fingerprint_proves_not()}</p>
        }
        .into_any(),
    };
    (
        view! { <button type="button" aria-disabled=move || is_busy().to_string() on:click=make>{t().dossier_download()}</button> }.into_any(),
        view! { <div class="narrow" aria-live="polite">{outcome}</div> }.into_any(),
    )
}

async fn pack_and_save(subject: &str, contents: Contents) -> Option<Result<Fingerprint, Refusal>> {
    let order = encode(&Order::Pack(contents));
    match decode(&worker::extra("dossier").await?.ask(order.as_slice()).await?.to_vec())? {
        Err(refusal) => Some(Err(refusal)),
        Ok(Packed { zip, fingerprint }) => {
            save(&Array::of1(&Uint8Array::from(zip.as_slice())), subject, "dossier.zip").ok()?;
            Some(Ok(fingerprint))
        }
    }
}
