//! The frame around every view, and the choice between them.

mod feed;
mod file;
mod findings;
mod help;
mod on_demand;
mod own_documents;
mod search;
mod start;
mod verify;

use leptos::prelude::*;
use ori_messages::{FatalError, Opened};
use ori_page_logic::{Param, Route};
use ori_text::{Explanation, Lang};

use self::feed::FeedView;
use self::on_demand::on_demand;
use self::search::SearchView;
use self::start::StartView;
use crate::diagnostics;
use crate::state::{State, set_language, state, t};
use crate::widgets::{Tone, download_button, explanation};

#[component]
pub fn App() -> impl IntoView {
    let router = State::start().router;
    let lang = Memo::new(move |_| router.route().lang());
    // A list keyed by the language makes the old page go and a new one come, instead of one being patched.
    view! {
        <For each=move || [lang.get()] key=|lang| lang.tag() let:lang>
            {
                set_language(lang);
                view! { <Frame /> }
            }
        </For>
    }
}

#[component]
fn Frame() -> impl IntoView {
    let State { router, fatal_error, .. } = state();
    let (other, other_name) = match t() {
        Lang::Nl => (Lang::En, "English"),
        Lang::En => (Lang::Nl, "Nederlands"),
    };
    let in_other = move |route: Route| route.with(Param::Lang, if other == Lang::default() { "" } else { other.tag() });
    // Without a worker no retraction reaches what is on screen, so that goes too.
    let content = move || fatal_error.get().map_or_else(|| view! { <Content /> }.into_any(), fatal_error_notice);
    view! {
        <a class="skip" href="#main">{t().skip_to_content()}</a>
        <header class="masthead">
            <div class="page">
                <a class="brand" href=router.link(Route::home)><img src="icon.svg" alt="" width="32" height="32" />"ORI Inspector"</a>
                <nav aria-label=t().main_menu()>
                    <a class="home" href=router.link(Route::home)>{t().start()}</a>
                    <a href=router.link(Route::for_help)>{t().help()}</a>
                    <a href=router.link(in_other) lang=other.tag() hreflang=other.tag()>{other_name}</a>
                </nav>
            </div>
        </header>
        <main id="main" class="page" tabindex="-1">{content}</main>
        <footer class="page">
            <p>{t().footer(env!("CARGO_PKG_VERSION"))}</p>
            <p class="diagnostics">
                {download_button(t().download_log(), "log.txt".into(), || ("ORI Inspector".into(), diagnostics::text()))}
                <span>{t().download_log_detail()}</span>
            </p>
        </footer>
    }
}

fn fatal_error_notice(fatal_error: FatalError) -> AnyView {
    let (tone, words) = match fatal_error {
        FatalError::NoStore(error) => (Tone::Bad, t().explain_store(&error)),
        FatalError::StorageCleared => {
            (Tone::Warning, Explanation { cause: t().storage_cleared(), advice: t().storage_cleared_advice() })
        }
        FatalError::NewRelease => {
            (Tone::Warning, Explanation { cause: t().new_release(), advice: t().reload_advice() })
        }
        FatalError::WorkerCrashed => {
            (Tone::Bad, Explanation { cause: t().worker_crashed(), advice: t().reload_advice() })
        }
    };
    set_title(&[]);
    view! {
        <h1>"ORI Inspector"</h1>
        {explanation(tone, words, reload_button())}
    }
    .into_any()
}

fn reload_button() -> AnyView {
    let reload = |_| drop(window().location().reload());
    view! { <div class="actions"><button type="button" on:click=reload>{t().reload()}</button></div> }.into_any()
}

#[component]
fn Content() -> impl IntoView {
    let State { router, opening, feeds, .. } = state();
    let has_address = Memo::new(move |_| router.route().get(Param::Feed).is_some());
    let is_for_file = Memo::new(move |_| router.route().is_for_file());
    let is_for_verifying = Memo::new(move |_| router.route().is_for_verifying());
    let is_for_help = Memo::new(move |_| router.route().is_for_help());
    let is_for_documents = Memo::new(move |_| router.route().is_for_own_documents());
    let open_copy = Memo::new(move |_| match opening.outcome.get() {
        Some(Ok(Opened::Copy(id))) if has_address.get() => Some(id),
        _ => None,
    });
    move || match open_copy.get().and_then(|id| feeds.read_untracked().get(&id).cloned()) {
        Some(feed) => view! { <FeedView first=feed /> }.into_any(),
        None if has_address.get() => view! { <SearchView /> }.into_any(),
        None if is_for_file.get() => on_demand(|views| (views.file)()),
        None if is_for_verifying.get() => on_demand(|views| (views.verify)()),
        None if is_for_help.get() => on_demand(|views| (views.help)()),
        None if is_for_documents.get() => on_demand(|views| (views.own_documents)()),
        None => view! { <StartView /> }.into_any(),
    }
}

/// The most specific part first, as tabs are narrow.
fn set_title(parts: &[&str]) {
    document().set_title(&[parts, &["ORI Inspector"]].concat().join(" · "));
}
