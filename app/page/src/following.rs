//! Has the open cases of every copy looked at again, for as long as the app is open.

use std::collections::{BTreeMap, HashSet};

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::{Activity, CopyId};
use ori_feed::Millis;
use ori_messages::{Feed, FollowCases};

use crate::worker;

/// The worker is asked at each `tick` and after each retraction, and knows which cases are due.
pub fn start(feeds: RwSignal<BTreeMap<CopyId, Feed>>, tick: Memo<Millis>) {
    let with_cases = Memo::new(move |_| {
        let is_ours = |feed: &&Feed| {
            feed.status.open_cases > 0 && !feed.read_elsewhere && feed.status.activity != Activity::Paused
        };
        let retractions = |feed: &Feed| (feed.status.id.clone(), feed.status.counts.map(|counts| counts.retractions));
        Vec::from_iter(feeds.read().values().filter(is_ours).map(retractions))
    });
    let busy = StoredValue::new(HashSet::new());
    Effect::new(move || {
        tick.track();
        for (id, _) in with_cases.get() {
            if busy.write_value().insert(id.clone()) {
                spawn_local(async move {
                    worker::call(FollowCases(id.clone())).reply().await;
                    busy.write_value().remove(&id);
                });
            }
        }
    });
}
