//! One organisation in the list.

use leptos::prelude::*;
use ori_engine::query::{Holdings, OrganisationRow};
use ori_feed::{ImportState, Organisation, Role, web_link};
use ori_page_logic::{Param, Tab};

use super::link_to_page;
use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::widgets::{breaking_at_dots, moment, state_badge, successor_link};

/// Its cells change in place: replacing the row at every page would take the keyboard's focus away.
#[component]
pub fn OrganisationLine(
    first: OrganisationRow,
    all: Memo<Vec<OrganisationRow>>,
    is_several: Memo<bool>,
    is_directory: bool,
) -> impl IntoView {
    let (router, status) = (state().router, open_feed().feed.get_untracked().status);
    let (code, declared) = (first.organisation.code.clone(), first.declared);
    let row = Memo::new(move |_| {
        all.read().iter().find(|row| row.organisation.code == first.organisation.code).unwrap_or(&first).clone()
    });
    let organisation = Memo::new(move |_| row.read().organisation.clone());
    let holdings = Memo::new(move |_| row.read().holdings);

    let name = move || organisation.read().name_or_code().to_owned();
    let can_narrow = declared && is_several.get_untracked() && !is_directory;
    let list = |tab| router.current().for_tab(tab).with(Param::Organisation, code.as_str()).href();
    let count = move |href: String, pick: fn(Holdings) -> u32| {
        move || match holdings.get().map(pick) {
            None => view! { <span class="absent">{t().not_read()}</span> }.into_any(),
            Some(0) => "0".into_any(),
            Some(count) => view! { <a href=href.clone()>{t().number(count)}</a> }.into_any(),
        }
    };
    let updated = move || {
        let Organisation { updated_at, updated_as_published, .. } = organisation.get();
        match updated_at {
            Some(at) => view! { <time title=updated_as_published>{t().date_time(at)}</time> }.into_any(),
            None => view! { <span class="absent">{updated_as_published.unwrap_or_else(|| t().not_given())}</span> }
                .into_any(),
        }
    };
    let latest = move || match holdings.get().map(|held| held.last_stored_at) {
        None => view! { <span class="absent">{t().not_read()}</span> }.into_any(),
        Some(None) => view! { <span class="absent">{t().none_seen()}</span> }.into_any(),
        Some(at) => moment(at),
    };
    let tally = Memo::new(move |_| row.read().findings);
    let findings = move || {
        let href = router.current().for_tab(Tab::Findings).with(Param::Organisation, organisation.get().code).href();
        tally.get().worst().map(|_| view! { <a class="aside" href=href>{t().tally(tally.get())}</a> })
    };
    let remarks = move || {
        let organisation = organisation.get();
        // The badge says all there is of one that was never imported.
        let is_plain = organisation.import.as_ref().is_some_and(|import| import.state == ImportState::NeverImported);
        let words = t().organisation_remarks(&organisation).filter(|_| !is_plain)?;
        Some(view! { <span class="detail address">{words} " " {successor_link(&organisation)}</span> })
    };
    let record_cells = (!is_directory).then(|| view! {
        <td data-label=t().live_resources() class="number">{count(list(Tab::Log), |held| held.live)}</td>
        <td data-label=t().retractions() class="number">{count(list(Tab::Retractions), |held| held.retractions)}</td>
        <td data-label=t().latest_record()>{latest}</td>
    });
    let narrow = can_narrow.then(|| {
        view! { " · " <a href=router.current().for_copy_of(&code).href() aria-label=move || t().open_alone_named(name())>{t().open_alone()}</a> }
    });
    view! {
        <tr>
            <th scope="row"><a href=link_to_page(code.clone())>{name}</a> " " <span class="detail code-line">{code.clone()} {narrow} {(!declared).then(|| format!(" · {}", t().undeclared()))}</span></th>
            <td data-label=t().status()>{move || state_badge(row.read().state())} " " {findings} {remarks}</td>
            <td data-label=t().current_up_to()>{updated}</td>
            <td data-label=t().route()>{move || source_cell(&row.read(), status.role)}</td>
            {record_cells}
        </tr>
    }
}

fn source_cell(row: &OrganisationRow, role: Option<Role>) -> AnyView {
    let name = breaking_at_dots(&t().source_of(row, role));
    match row.organisation.herkomst.clone() {
        Some(upstream) if web_link(&upstream).is_some_and(|url| url.has_host()) => {
            let href = state().router.current().for_feed(&upstream, None).href();
            view! { <a href=href title=upstream>{name}</a> }.into_any()
        }
        Some(unusable) => view! { {t().route_unusable()} <span class="detail address">{unusable}</span> }.into_any(),
        None => name,
    }
}
