//! The search for a feed: its steps, and what to do if it finds none or several.

use leptos::prelude::*;
use ori_engine::FindError;
use ori_feed::{Address, AddressError, Failure};
use ori_messages::{Candidate, OpenError, Opened};
use ori_page_logic::Param;
use ori_text::Explanation;

use super::set_title;
use super::start::{AddressForm, NameMatches, national_address};
use crate::state::{State, state, t};
use crate::widgets::{Tone, explain_in_browser, explanation, steps_list};

#[component]
pub fn SearchView() -> impl IntoView {
    let State { router, opening, .. } = state();
    set_title(&[&t().search_title()]);
    let entered = Memo::new(move |_| {
        let (route, national) = (router.route(), national_address());
        let name = route.owned(Param::Only).filter(|_| route.get(Param::Feed) == Some(&national));
        name.or(route.owned(Param::Feed)).unwrap_or_default()
    });
    let outcome = move || match opening.outcome.get() {
        None | Some(Ok(Opened::Copy(_))) => {
            view! { <p class="signed busy" role="status">{t().searching()}</p> }.into_any()
        }
        Some(Ok(Opened::Choice(candidates))) => choice(candidates),
        Some(Err(error)) => failure(&error),
    };
    let steps = move || {
        let has_found_feed =
            matches!(*opening.outcome.read(), Some(Err(OpenError::Find(FindError::UnknownOrganisation { .. }))));
        let steps = Some(opening.steps.get()).filter(|steps| !steps.is_empty() && !has_found_feed)?;
        Some(view! { <h2>{t().steps_tried()}</h2> {steps_list(steps)} })
    };
    view! {
        <div class="narrow">
            <h1>{t().search_title()}</h1>
            {move || view! { <AddressForm initial=entered.get() /> }}
            {outcome}
            {steps}
        </div>
    }
}

fn failure(error: &OpenError) -> AnyView {
    let State { router, opening, .. } = state();
    let again = move || view! { <div class="actions"><button type="button" on:click=move |_| opening.open()>{t().try_again()}</button></div> };
    let (words, entered) = (explain_open(error), router.current().owned(Param::Feed).unwrap_or_default());
    match error {
        OpenError::Find(FindError::Address(AddressError::NoDomain)) => {
            view! { <h2>{t().which_organisation()}</h2><NameMatches name=Signal::stored(Some(entered)) takes_certain=true /> }.into_any()
        }
        OpenError::Find(FindError::NoFeed(failure)) => {
            let is_national = entered == national_address();
            let name = Address::parse(&entered).ok().and_then(|address| address.suggested_name()).filter(|_| !is_national);
            let words = match failure {
                Failure::Cors if is_national => Explanation { cause: t().national_blocked(), advice: t().national_needs_relay() },
                Failure::NoFeed if name.is_some() => Explanation { cause: t().no_feed(), advice: t().no_feed_elsewhere() },
                _ => words,
            };
            let tone = if *failure == Failure::NoFeed && name.is_some() { Tone::Plain } else { Tone::Bad };
            let others = name.map(|name| view! { <h2>{t().which_organisation()}</h2><NameMatches name=Signal::stored(Some(name)) /> });
            (explanation(tone, words, again()), others).into_any()
        }
        OpenError::Find(FindError::Address(_)) => explanation(Tone::Bad, words, ()),
        OpenError::Store(_) => explanation(Tone::Bad, words, again()),
        OpenError::Find(FindError::UnknownOrganisation { similar, is_ambiguous, .. }) => {
            let choice = |entry: &ori_feed::Organisation| {
                let href = router.current().with(Param::Only, entry.code.as_str()).href();
                let code = entry.cbs_code.clone().unwrap_or_else(|| entry.code.clone());
                view! { <li><a href=href>{entry.name_or_code().to_owned()}</a> " (" {code} ")"</li> }
            };
            let choices = (!similar.is_empty()).then(|| view! { <ul>{similar.iter().map(choice).collect_view()}</ul> });
            let whole =
                view! { <p><a href=router.link(|route| route.with(Param::Only, ""))>{t().open_whole_feed()}</a></p> };
            explanation(if *is_ambiguous { Tone::Plain } else { Tone::Bad }, words, (choices, whole))
        }
    }
}

pub fn explain_open(error: &OpenError) -> Explanation {
    match error {
        OpenError::Find(FindError::Address(error)) => t().explain_address(*error),
        OpenError::Find(FindError::NoFeed(failure)) => explain_in_browser(failure, false),
        OpenError::Store(error) => t().explain_store(error),
        OpenError::Find(FindError::UnknownOrganisation { asked, is_ambiguous: true, .. }) => Explanation {
            cause: t().ambiguous_organisation(asked.as_str()),
            advice: t().ambiguous_organisation_advice(),
        },
        OpenError::Find(FindError::UnknownOrganisation { asked: code, .. }) => {
            Explanation { cause: t().unknown_organisation(code.as_str()), advice: t().unknown_organisation_advice() }
        }
    }
}

fn choice(candidates: Vec<Candidate>) -> AnyView {
    let router = state().router;
    let item = |Candidate { service_url, role, organisations }| {
        let name = match &organisations[..] {
            [sole] => sole.clone(),
            all => t().organisations_count(all.len()),
        };
        let href = router.current().with(Param::Feed, service_url.as_str()).href();
        view! { <li><a href=href>{name}</a><span class="detail">{t().role(role)} " · " {service_url}</span></li> }
    };
    view! {
        <h2>{t().several_feeds()}</h2>
        <ul class="choices">{candidates.into_iter().map(item).collect_view()}</ul>
    }
    .into_any()
}
