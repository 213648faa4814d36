//! Checking a saved page.

use leptos::prelude::*;
use ori_text::Explanation;

use super::findings::FindingsPanel;
use super::set_title;
use crate::saved_file::FileCheck;
use crate::state::{state, t};
use crate::widgets::{Tone, explanation, file_button};

#[component]
pub fn FileView() -> impl IntoView {
    let saved = state().saved_file;
    set_title(&[&t().check_file()]);
    let refusal = |cause| explanation(Tone::Bad, Explanation { cause, advice: t().saved_advice() }, ());
    let outcome = move || match saved.check.get() {
        FileCheck::NoFile => ().into_any(),
        FileCheck::Busy => view! { <p class="signed busy">{t().activity_checking()}</p> }.into_any(),
        FileCheck::SeveralFiles => refusal(t().one_file_only()),
        FileCheck::Unreadable => refusal(t().file_unreadable()),
        FileCheck::Refused(error) => explanation(Tone::Bad, t().explain_saved(error), ()),
        FileCheck::Done(findings) => {
            view! { <FindingsPanel findings=Memo::new(move |_| (*findings).clone()) /> }.into_any()
        }
    };
    view! {
        <h1>{t().check_file()}</h1>
        <div class="drop-zone">
            <p>{t().check_file_detail()}</p>
            {file_button(t().choose_file(), move |files| saved.take(files))}
            " " <strong class="address" role="status">{saved.name}</strong>
        </div>
        {outcome}
    }
}
