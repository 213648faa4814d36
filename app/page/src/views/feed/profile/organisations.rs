//! Counts by organisation, each with its months on one common time line.

use std::ops::RangeInclusive;

use leptos::prelude::*;
use ori_engine::query::{Calendar, Month, OrganisationProfile, Profile};
use ori_page_logic::Param;

use super::months::silences;
use super::{bar, months_words};
use crate::state::{state, t};
use crate::widgets::{Tone, pager};

const PAGE_SIZE: u32 = 20;

#[component]
pub fn ByOrganisation(profile: Memo<Option<Profile>>, now: Signal<Option<Month>>) -> impl IntoView {
    let total = Memo::new(move |_| Some(profile.read().as_ref()?.organisations.len() as u32));
    let page = RwSignal::new(1);
    Effect::watch(move || total.get(), move |_, _, _| page.set(1), false);
    let table = move || profile.read().as_ref().map(|profile| table(profile, page.get(), now.get()));
    view! {
        <Show when=move || { total.get() > Some(1) }>
            <section>
                <h2 id="by-organisation">{t().by_organisation()}</h2>
                {table}
                {pager(page.into(), total, PAGE_SIZE, move |next| page.set(next))}
            </section>
        </Show>
    }
}

fn table(profile: &Profile, page: u32, now: Option<Month>) -> AnyView {
    let span = profile.calendar.reach().map(|reach| *reach.start()..=now.unwrap_or(0).max(*reach.end()));
    let most = profile.organisations.first().map_or(0, |largest| largest.calendar.total());
    let is_silent = |each: &&OrganisationProfile| now.is_some_and(|now| each.calendar.silences(now).next().is_some());
    let (silent, others): (Vec<_>, Vec<_>) = profile.organisations.iter().partition(is_silent);
    let warning = (!silent.is_empty()).then(
        || view! { <p class=format!("signed {}", Tone::Warning.class())>{t().silent_organisations(silent.len())}</p> },
    );
    let row = |OrganisationProfile { code, name, calendar }: &OrganisationProfile| {
        let href = state().router.current().with(Param::Organisation, code.as_str()).href();
        let period = match calendar.reach() {
            Some(reach) => months_words(*reach.start(), *reach.end()),
            None if now.is_none() => t().not_yet_known(),
            None if calendar.undated > 0 => t().undated(),
            None => t().nothing_published(),
        };
        view! {
            <tr>
                <th scope="row"><a href=href>{name.clone().unwrap_or_else(|| code.clone())}</a></th>
                <td class="number">{t().number(calendar.total())}</td>
                <td class="share">{bar(calendar.total(), most)}</td>
                <td class="prose">
                    {span.clone().map(|span| strip(calendar, span, now))}
                    <span class="detail">{period}</span>
                    {now.and_then(|now| silences(calendar, now))}
                </td>
            </tr>
        }
    };
    let shown = silent.into_iter().chain(others).skip(((page - 1) * PAGE_SIZE) as usize).take(PAGE_SIZE as usize);
    view! {
        {warning}
        <table class="stacking strips" aria-labelledby="by-organisation">
            <thead>
                <tr>
                    <th scope="col">{t().organisation()}</th><th scope="col" class="number">{t().count_label()}</th><td></td>
                    <th scope="col">{t().period()} {span.clone().map(|span| format!(": {}", months_words(*span.start(), *span.end())))}</th>
                </tr>
            </thead>
            <tbody>{shown.map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

/// The words under it say the same.
fn strip(calendar: &Calendar, span: RangeInclusive<Month>, now: Option<Month>) -> AnyView {
    let (first, most) = (*span.start(), calendar.months.values().copied().max().unwrap_or(1));
    let column = |(month, count): (&Month, &u32)| {
        format!("M{}.1 100v-{}h.8V100Z", month - first, 8 + u64::from(*count) * 92 / u64::from(most))
    };
    let gap =
        |months: RangeInclusive<Month>| format!("M{} 0H{}V100H{0}Z", months.start() - first, months.end() + 1 - first);
    let columns: String = calendar.months.iter().map(column).collect();
    let gaps: String = now.into_iter().flat_map(|now| calendar.silences(now)).map(gap).collect();
    view! {
        <svg class="strip" viewBox=format!("0 0 {} 100", span.count()) preserveAspectRatio="none" aria-hidden="true">
            <path class="silence" d=gaps></path><path d=columns></path>
        </svg>
    }
    .into_any()
}
