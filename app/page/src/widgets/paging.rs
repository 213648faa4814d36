//! Long lists, a page at a time.

use leptos::prelude::*;
use ori_engine::query::Range;
use ori_page_logic::Param;

use crate::state::{state, t};

pub const PAGE_SIZE: u32 = 50;

pub fn page_range(page: u32) -> Range {
    Range { offset: page.saturating_sub(1).saturating_mul(PAGE_SIZE), count: PAGE_SIZE }
}

/// Of a list that is held whole. Beyond its end, those of its last page.
pub fn rows_on_page<T>(rows: &[T], page: u32) -> &[T] {
    let mut pages = rows.chunks(PAGE_SIZE as usize);
    pages.clone().nth(page.saturating_sub(1) as usize).or(pages.next_back()).unwrap_or_default()
}

/// The page that the route asks for.
pub fn route_page() -> Signal<u32> {
    let router = state().router;
    Memo::new(move |_| router.route().page().unwrap_or(1)).into()
}

pub fn route_pager(page: Signal<u32>, total: Memo<Option<u32>>) -> AnyView {
    let router = state().router;
    pager(page, total, PAGE_SIZE, move |page| {
        router.go(router.current().with(Param::Page, page.to_string()));
        document().get_element_by_id("view").inspect(|list| list.scroll_into_view());
    })
}

pub fn pager(
    page: Signal<u32>,
    total: Memo<Option<u32>>,
    page_size: u32,
    turn_to: impl Fn(u32) + Copy + Send + Sync + 'static,
) -> AnyView {
    let pages = move || total.get().unwrap_or_default().div_ceil(page_size).max(1);
    let page = move || page.get().clamp(1, pages());
    view! {
        <Show when=move || { pages() > 1 }>
            <div class="pager">
                <button type="button" disabled=move || page() == 1 on:click=move |_| turn_to(page() - 1)>{t().previous()}</button>
                <span>{move || t().page_of(page(), pages())}</span>
                <button type="button" disabled=move || page() == pages() on:click=move |_| turn_to(page() + 1)>{t().next()}</button>
            </div>
        </Show>
    }
    .into_any()
}
