//! One rule that is broken, with its explanation and examples.

use leptos::prelude::*;
use ori_engine::check::{Example, RuleResult};
use ori_page_logic::{Param, Tab};

use crate::state::{state, t};
use crate::widgets::{Tone, badge, copyable, fact, level_badge};

pub fn finding(result: RuleResult) -> AnyView {
    let (about, router) = (&result.about, state().router);
    if router.current().get(Param::Rule) == Some(&about.id) {
        let id = about.id.clone();
        request_animation_frame(move || {
            document().get_element_by_id(&id).inspect(|article| article.scroll_into_view());
            router.replace(router.current().with(Param::Rule, ""));
        });
    }
    let unlisted = result.count.saturating_sub(result.examples.len() as u64);
    let in_log = (result.records > 0).then(|| {
        let href = router.current().for_tab(Tab::Log).with(Param::Rule, about.id.as_str()).href();
        view! { <a href=href>{t().see_all_in_log(result.records)}</a> }
    });
    view! {
        <article class=format!("finding {}", Tone::of_rule(about).class()) id=about.id.clone()>
            <h3>{t().phrase(&about.wrong)}</h3>
            <p class="detail">
                {about.is_leak.then(|| badge(Tone::Bad, t().leak()))} " " {level_badge(about.level)} " " {result.is_new().then(|| badge(Tone::Busy, t().finding_new()))} " "
                {t().extent(&result)} " · " <code>{about.id.clone()}</code>
            </p>
            <dl class="facts">{t().explain_rule(about).map(|(label, text)| fact(label, text))}</dl>
            <details open={result.examples.len() <= 3}>
                <summary>{t().finding_examples()}</summary>
                <ul>
                    {result.examples.iter().map(example).collect_view()}
                    {(unlisted > 0).then(|| view! { <li>{t().finding_more(unlisted)}</li> })}
                </ul>
            </details>
            {in_log}
        </article>
    }
    .into_any()
}

fn example(example: &Example) -> AnyView {
    let (route, place) = (state().router.current(), t().case_place(example));
    let href = match (example.record, &example.organisation) {
        _ if route.get(Param::Feed).is_none() => None,
        (Some(record), _) => Some(route.for_record(record).href()),
        (None, Some(code)) if example.key.is_none() => {
            Some(route.for_tab(Tab::Organisations).with(Param::Name, code.as_str()).href())
        }
        _ => None,
    };
    let command = |curl| {
        let label = format!("{}: {}", t().show_command(), t().case(example));
        view! { <details class="command"><summary>{t().show_command()}</summary>{copyable(label, curl)}</details> }
    };
    view! {
        <li>
            {match href {
                Some(href) => view! { <a href=href>{place}</a> }.into_any(),
                None => place.into_any(),
            }}
            {example.field.clone().map(|field| view! { " · " <code>{field}</code> })}
            {example.note.as_ref().map(|note| format!(" · {}", t().note(note)))}
            {example.curl.clone().map(command)}
        </li>
    }
    .into_any()
}
