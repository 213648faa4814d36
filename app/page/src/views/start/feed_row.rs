//! One feed in the list.

use leptos::prelude::*;
use ori_engine::{CopyId, Counts};
use ori_messages::Feed;
use ori_page_logic::Tab;
use ori_text::feed_name;

use crate::state::{State, state, t};
use crate::views::feed::{activity_words, feed_badges, findings_words, freshness_words};
use crate::widgets::{Measure, Tone, ago, breaking_at_dots, remove_button, sparkline};

pub fn feed_row(id: CopyId) -> Option<AnyView> {
    let State { feeds, router, .. } = state();
    let first: Feed = feeds.read_untracked().get(&id)?.clone();
    let (name, host, badges) = (first.status.name.clone(), feed_name(&first.status.service_url), feed_badges(&first));
    let route = router.current().for_feed(&first.status.service_url, first.status.organisation.as_deref());
    let (href, findings) = (route.href(), route.for_tab(Tab::Findings).href());
    let remove = remove_button(id.clone(), name.clone());
    let status = Memo::new(move |_| feeds.read().get(&id).unwrap_or(&first).status.clone());
    let name = Memo::new(move |_| status.read().name.clone());
    let signed =
        |(tone, words): (Tone, String)| view! { <span class=format!("signed {}", tone.class())>{words}</span> };
    let count = move |pick: fn(Counts) -> u32| {
        move || match status.read().counts {
            Some(counts) => t().number(pick(counts)).into_any(),
            None => view! { <span class="absent">{t().unknown()}</span> }.into_any(),
        }
    };
    let over_time = move |measure| move || sparkline(&status.read().lag_samples, measure);
    let row = view! {
        <tr>
            <th scope="row">
                <a href=href>{move || breaking_at_dots(&name.get())}</a>
                <span class="detail">{move || (host != name.get()).then(|| breaking_at_dots(&host))} " " {badges}</span>
                {move || status.read().has_leak().then(|| view! { <span class="signed bad leak">{t().leak_open()}</span> })}
                {move || Some(status.read().flagged_documents).filter(|count| *count > 0).map(|count| view! { <span class="signed bad leak">{t().flagged_count(count)}</span> })}
                {move || Some(status.read().open_cases).filter(|open| *open > 0).map(|open| view! { <span class="signed warning leak">{t().cases_open(open)}</span> })}
            </th>
            <td data-label=t().our_copy()>
                {move || signed(activity_words(&status.read()))}
                <span class="detail">{move || status.read().failure().map(|fault| t().explain_fault(fault).cause)}</span>
                <span class="detail">{move || status.with(|status| status.head_polled_at.or(status.checked_at)).map(ago)}</span>
            </td>
            <td data-label=t().organisations()>{move || signed(freshness_words(&status.read()))} {over_time(Measure::Age)}</td>
            <td data-label=t().findings()><a href=findings>{move || signed(findings_words(&status.read()))}</a></td>
            <td data-label=t().left_to_read() class="number">{move || t().lag(status.read().lag)} {over_time(Measure::Lag)}</td>
            <td data-label=t().live_resources() class="number">{count(|counts| counts.live)}</td>
            <td data-label=t().retractions() class="number">{count(|counts| counts.retractions)}</td>
            <td data-label=t().storage_label() class="number storage"><span>{move || t().size(status.read().bytes)}</span> {remove}</td>
        </tr>
    };
    Some(row.into_any())
}
