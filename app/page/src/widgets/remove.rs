//! Removing copies. It asks first: what a copy has seen cannot be fetched again.

use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::{CopyId, Status};
use ori_messages::Remove;

use crate::router::rescue_focus;
use crate::state::{State, state, t};
use crate::worker;

pub struct RemoveWords {
    pub caption: String,
    /// The button's full name.
    pub label: String,
    pub question: String,
    pub consequence: String,
    pub confirm: String,
}

pub fn remove_button(id: CopyId, name: String) -> AnyView {
    let words = RemoveWords {
        caption: t().remove(),
        label: t().remove_copy_of(name.as_str()),
        question: t().remove_question(name.as_str()),
        consequence: t().remove_consequence(),
        confirm: t().remove_confirm(),
    };
    remove_all_button(vec![id], words)
}

pub fn remove_all_button(
    ids: Vec<CopyId>,
    RemoveWords { caption, label, question, consequence, confirm }: RemoveWords,
) -> AnyView {
    let State { feeds, unreadable, .. } = state();
    let dialog = NodeRef::<html::Dialog>::new();
    let asked = StoredValue::new(ids);
    let made_for_them = move || {
        let serves = |status: &Status| status.made_for.as_ref().is_some_and(|id| asked.read_value().contains(id));
        let feeds = feeds.read();
        let others = feeds.values().map(|feed| &feed.status).filter(|status| !asked.read_value().contains(&status.id));
        Vec::from_iter(others.filter(|status| serves(status)).map(|status| status.id.clone()))
    };
    let also = move || {
        Some(made_for_them().len()).filter(|count| *count > 0).map(|count| view! { <p>{t().remove_also(count)}</p> })
    };
    let open_cases = move || {
        let feeds = feeds.read();
        let going = feeds.values().map(|feed| &feed.status).filter(|status| asked.read_value().contains(&status.id));
        let count: u32 = going.map(|status| status.open_cases).sum();
        (count > 0).then(|| view! { <p class="signed warning">{t().remove_open_cases(count)}</p> })
    };
    let close = move || drop(dialog.get().inspect(|dialog| dialog.close()));
    let remove = move |_| {
        let ids = [asked.get_value(), made_for_them()].concat();
        close();
        spawn_local(async move {
            for id in ids {
                if let Err(error) = worker::call(Remove(id.clone())).reply().await {
                    unreadable.write().insert(id, error);
                }
            }
            request_animation_frame(rescue_focus);
        });
    };
    view! {
        <button type="button" class="small" aria-label=label.clone() on:click=move |_| drop(dialog.get().map(|dialog| dialog.show_modal()))>
            {caption}
        </button>
        <dialog node_ref=dialog aria-label=label>
            <h2>{question}</h2>
            <p>{consequence}</p>
            {open_cases}
            {also}
            <div class="actions">
                <button type="button" on:click=move |_| close()>{t().cancel()}</button>
                <button type="button" class="danger" on:click=remove>{confirm}</button>
            </div>
        </dialog>
    }
    .into_any()
}
