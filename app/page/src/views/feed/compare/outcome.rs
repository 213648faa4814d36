//! What a comparison has found, the gravest first.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::compare::{Comparison, Difference, Group};
use ori_engine::query::Change;
use ori_feed::Key;
use ori_messages::CompareFields;
use ori_report::comparison as report;
use ori_report::lists::Table;

use crate::state::{state, t};
use crate::widgets::{Tone, changes_table, download_button, gaps_notice, pager, table_export};
use crate::worker;

const PAGE_SIZE: u32 = 25;

pub fn outcome(comparison: Comparison) -> AnyView {
    let (tone, gaps) = (Tone::of_verdict(&comparison.verdict()), gaps_notice(&comparison.verdict()));
    let (verdict, basis) = (t().compare_verdict(&comparison), t().compare_basis(&comparison));
    let comparison = StoredValue::new(comparison);
    let download = move |caption, extension: &str, write: fn(&Comparison) -> String| {
        let file = move || comparison.with_value(|comparison| (t().side(&comparison.sides[0]), write(comparison)));
        download_button(caption, format!("{}.{extension}", t().compare()), file)
    };
    let table = move || {
        comparison.try_with_value(|all| (t().side(&all.sides[0]), Table::new(report::COLUMNS, report::rows(all, t()))))
    };
    view! {
        <section>
            <h3 class=format!("headline signed {}", tone.class())>{verdict}</h3>
            <p class="intro address">{basis}</p>
            {gaps}
            <div class="actions">
                {download(t().download_report_json(), "json", |comparison| format!("{:#}\n", report::json(comparison, t())))}
                {table_export(t().download_list(), t().compare(), true, table)}
            </div>
        </section>
        {Group::ALL.map(|each| group(comparison, each))}
    }
    .into_any()
}

fn group(comparison: StoredValue<Comparison>, group: Group) -> Option<AnyView> {
    let (title, count) =
        comparison.with_value(|comparison| (t().group(comparison, group), comparison.group(group).len() as u32));
    let page = RwSignal::new(1);
    let items = move || {
        let skipped = ((page.get() - 1) * PAGE_SIZE) as usize;
        comparison.with_value(|all| {
            all.group(group).skip(skipped).take(PAGE_SIZE as usize).map(|each| item(all, each)).collect_view()
        })
    };
    (count > 0).then(|| {
        view! {
            <section class="differences">
                <h3 class="address">{title}</h3>
                <ul class="choices">{items}</ul>
                {pager(page.into(), Memo::new(move |_| Some(count)), PAGE_SIZE, move |next| page.set(next))}
            </section>
        }
        .into_any()
    })
}

fn item(comparison: &Comparison, difference: Difference) -> AnyView {
    let (key, name) = (difference.key(), t().resource(difference.key()));
    if comparison.is_of_organisations() {
        return view! { <li>{key.organisatiecode.clone()}</li> }.into_any();
    }
    let note = [key.organisatiecode.clone(), t().difference(comparison, difference)]
        .into_iter()
        .filter(|part| !part.is_empty());
    let note = view! { <span class="detail">{note.collect::<Vec<_>>().join(" · ")}</span> };
    match difference {
        Difference::Held(_) => {
            let trace = state().router.current().for_trace(key).href();
            view! { <li><strong>{name}</strong> " " <a href=trace>{t().trace()}</a>{note}</li> }.into_any()
        }
        Difference::Different(_) => {
            let (is_open, key, sides) =
                (RwSignal::new(false), key.clone(), comparison.sides.each_ref().map(|side| t().side(side)));
            view! {
                <li>
                    <details on:toggle=move |_| is_open.update(|is_open| *is_open = !*is_open)>
                        <summary>{name}</summary>
                        {move || is_open.get().then(|| fields(key.clone(), sides.clone()))}
                    </details>
                    {note}
                </li>
            }
            .into_any()
        }
        Difference::Only(_) => view! { <li>{name}{note}</li> }.into_any(),
    }
}

/// Asked for again whenever a copy changes, so that a retraction reaches what is open here.
fn fields(key: Key, sides: [String; 2]) -> AnyView {
    let (feeds, answer, label) = (state().feeds, RwSignal::new(None::<Option<Vec<Change>>>), t().resource(&key));
    let revisions = Memo::new(move |_| feeds.read().values().map(|feed| feed.status.revision).collect::<Vec<_>>());
    Effect::new(move || {
        revisions.with(|_| ());
        let key = key.clone();
        let reply = worker::call(CompareFields(key)).reply();
        spawn_local(async move { _ = answer.try_set(Some(reply.await)) });
    });
    let shown = move || match answer.get() {
        None => t().loading().into_any(),
        Some(None) => view! { <p class="absent">{t().compare_fields_gone()}</p> }.into_any(),
        Some(Some(changes)) => changes_table(label.clone(), sides.clone(), changes),
    };
    shown.into_any()
}
