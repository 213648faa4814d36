//! Form controls. A filter lives in the route, so that a filtered list can be linked to.

use leptos::html;
use leptos::prelude::*;
use ori_engine::query::IsGuessQuery;
use ori_page_logic::{Param, Route};
use web_sys::FileList;

use crate::open_feed::open_feed;
use crate::router::Router;
use crate::state::{state, t};

pub fn set_filter(router: Router, param: Param, value: String) {
    router.replace(router.current().with(param, value).with(Param::Page, ""));
}

/// `options` are values with their captions; "all" comes before them.
#[component]
pub fn RouteSelect(param: Param, label: String, #[prop(into)] options: Signal<Vec<(String, String)>>) -> impl IntoView {
    let router = state().router;
    let chosen = router.param(param);
    let choices = move || {
        let chosen = chosen.get().unwrap_or_default();
        let mut options = options.get();
        options.insert(0, (String::new(), t().all()));
        // A link may filter on something that this copy does not have.
        if options.iter().all(|(value, _)| *value != chosen) {
            options.push((chosen.clone(), chosen.clone()));
        }
        let option = |(value, caption): (String, String)| view! { <option prop:selected={value == chosen} value=value.clone()>{caption}</option> };
        options.into_iter().map(option).collect_view()
    };
    let id = format!("filter-{param:?}");
    view! {
        <div class="field">
            <label for=id.clone()>{label}</label>
            <select id=id on:change:target=move |event| set_filter(router, param, event.target().value())>{choices}</select>
        </div>
    }
}

#[component]
pub fn RouteDate(param: Param, label: String) -> impl IntoView {
    let router = state().router;
    let chosen = router.param(param);
    let input = NodeRef::<html::Input>::new();
    // Setting the value that it already has would interrupt typing the year.
    Effect::new(move || {
        let chosen = chosen.get().unwrap_or_default();
        input.get().filter(|input| input.value() != chosen).inspect(|input| input.set_value(&chosen));
    });
    view! {
        <label class="field">
            {label}
            <input type="date" node_ref=input on:change:target=move |event| set_filter(router, param, event.target().value()) />
        </label>
    }
}

#[component]
pub fn IdFilter(label: String) -> impl IntoView {
    let (router, text) = (state().router, open_feed().id_filter);
    let is_guess = open_feed().ask(move || IsGuessQuery(text.get()));
    let change = move |value| {
        text.set(value);
        if router.current().get(Param::Page).is_some() {
            set_filter(router, Param::Page, String::new());
        }
    };
    view! {
        <label class="field">
            {label}
            <input type="text" autocomplete="off" spellcheck="false" prop:value=text on:input:target=move |event| change(event.target().value()) />
        </label>
        <Show when=move || is_guess.get() == Some(Ok(true))><p class="provisional">{t().gap_guessed()}</p></Show>
    }
}

pub fn file_button(label: String, on_files: impl Fn(&FileList) + 'static) -> AnyView {
    chooser(label, false, on_files)
}

pub fn files_button(label: String, on_files: impl Fn(&FileList) + 'static) -> AnyView {
    chooser(label, true, on_files)
}

fn chooser(label: String, takes_several: bool, on_files: impl Fn(&FileList) + 'static) -> AnyView {
    let choose = move |input: web_sys::HtmlInputElement| {
        input.files().inspect(&on_files);
        // So that choosing the same file again, after an edit, is a change too.
        input.set_value("");
    };
    view! {
        <label class="button">
            {label}
            <input type="file" multiple=takes_several class="hidden" on:change:target=move |event| choose(event.target()) />
        </label>
    }
    .into_any()
}

/// One of a few links between which a view switches.
pub fn switch_link(
    words: Signal<String>,
    is_chosen: Signal<bool>,
    change: impl Fn(Route) -> Route + Send + Sync + 'static,
) -> AnyView {
    let href = state().router.link(move |route| change(route.with(Param::Page, "")));
    view! { <a href=href aria-current=move || is_chosen.get().then_some("true")>{words}</a> }.into_any()
}
