//! Keeps the browser's address and the current route the same.

use leptos::prelude::*;
use ori_page_logic::{Param, Route};
use wasm_bindgen::{JsCast, JsValue};

#[derive(Clone, Copy)]
pub struct Router(RwSignal<Route>);

impl Router {
    pub fn start() -> Self {
        let located = || Route::parse(&window().location().search().unwrap_or_default());
        let router = Self(RwSignal::new(located()));
        window_event_listener(leptos::ev::popstate, move |_| router.0.set(located()));
        window_event_listener(leptos::ev::click, move |event| {
            let wants_new_tab = event.ctrl_key() || event.meta_key() || event.shift_key() || event.alt_key();
            let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
            let href = target.and_then(|target| target.closest("a[href^='?']").ok()??.get_attribute("href"));
            if let (Some(href), false) = (href, wants_new_tab) {
                event.prevent_default();
                router.go(Route::parse(&href));
            }
        });
        router
    }

    pub fn route(self) -> Route {
        self.0.get()
    }

    /// Without subscribing to changes.
    pub fn current(self) -> Route {
        self.0.get_untracked()
    }

    pub fn param(self, param: Param) -> Memo<Option<String>> {
        Memo::new(move |_| self.route().owned(param))
    }

    /// A link that stays right as the route changes.
    pub fn link(self, change: impl Fn(Route) -> Route + Send + Sync + 'static) -> impl Fn() -> String + Send + Sync {
        move || change(self.route()).href()
    }

    pub fn go(self, route: Route) {
        if route == self.current() {
            return;
        }
        let _ =
            window().history().and_then(|history| history.push_state_with_url(&JsValue::NULL, "", Some(&route.href())));
        let place = |route: &Route| {
            (route.owned(Param::Feed), route.owned(Param::Only), route.tab(), route.record(), route.key())
        };
        if place(&route) != place(&self.current()) {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        self.0.set(route);
        request_animation_frame(rescue_focus);
    }

    /// For changes that the back button should skip, such as a filter.
    pub fn replace(self, route: Route) {
        let _ = window()
            .history()
            .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&route.href())));
        self.0.set(route);
    }
}

/// The link that was followed may have left the page, and the keyboard's place with it.
pub fn rescue_focus() {
    if document().active_element().is_none_or(|element| element.tag_name() == "BODY") {
        let target = ["#view", "main"].iter().find_map(|selector| document().query_selector(selector).ok()?);
        if let Some(target) = target {
            let options = web_sys::FocusOptions::new();
            options.set_prevent_scroll(true);
            let _ = target.unchecked_into::<web_sys::HtmlElement>().focus_with_options(&options);
        }
    }
}
