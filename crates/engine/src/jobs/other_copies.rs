//! No copy is left behind: a retraction that one of the user's copies reads takes effect in the others.
//!
//! It is withheld in copies of the same feed and in those downstream. Any other copy that holds the resource is synced
//! and obeys its own feed, since an aggregator may have made a delete up.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::rc::Rc;

use ori_copy::ledger::{FeedName, RowId};
use ori_copy::{Change, LoadedCopy, Store, StoreError, Upkeep};
use ori_feed::{Op, Order, Role, Service};

use super::library::{Library, Shared};
use crate::feed_copy::Notes;
use crate::identity::{FoundFeed, SharedKeys, counterpart};
use crate::propagation::{MOST_HOPS, Side, UpstreamRetraction, is_retracted_in};

/// How one copy gets to hear of what another has.
enum Link {
    SameFeed,
    /// It is downstream for these organisations.
    Reads(HashSet<String>),
    /// The same for one organisation, which it has under a code and ids of its own.
    Imports {
        code: String,
        own_code: String,
    },
}

/// For the copy's writer, after a sync that [brought rows](crate::feed_copy::FeedCopy::has_unshared_rows). Those count as
/// shared once every other copy could be reached.
pub async fn share_retractions<L: Library>(library: &L, copy: &Shared<L::Store>) -> Result<(), StoreError> {
    let (own, since, rows) = {
        let copy = copy.lock().await;
        (FoundFeed::of(&copy), copy.summary().upkeep.rows_shared, copy.summary().counts.records)
    };
    let (id, mut others, mut feeds) = (copy.lock().await.id().clone(), Vec::new(), Vec::new());
    for other in library.copies().await {
        let held = other.lock().await;
        let mut codes = held.service().organisations.iter().map(|entry| &entry.code);
        let is_related = codes.any(|code| own.service.organisation(code).is_some())
            || held.service().feed_url == own.service.feed_url
            || import_link(&own.service, held.service()).is_some()
            || import_link(held.service(), &own.service).is_some();
        if is_related {
            feeds.push(FoundFeed::of(&held));
            if *held.id() != id && held.summary().counts.records > 0 {
                others.push((Rc::clone(&other), FoundFeed::of(&held)));
            }
        }
    }

    let mut has_reached_all = true;
    for (other, feed) in &others {
        let links = [link(&own, feed, &feeds), link(feed, &own, &feeds)];
        // A copy that cannot be read must not stand in the way of the others.
        has_reached_all &= Box::pin(exchange(library, copy, other, links, since)).await.is_ok();
    }
    if !has_reached_all || since == rows {
        return Ok(());
    }
    let mut copy = copy.lock().await;
    let upkeep = Some(Upkeep { rows_shared: rows, ..copy.summary().upkeep });
    copy.stored_mut().commit(Change { upkeep, ..Change::default() }).await
}

/// `outward` is how `other` hears from `own`, and `inward` the reverse. `since` is the first new row of `own`.
async fn exchange<L: Library>(
    library: &L,
    own: &Shared<L::Store>,
    other: &Shared<L::Store>,
    [outward, inward]: [Option<Link>; 2],
    since: RowId,
) -> Result<(), StoreError> {
    let has_news = own.lock().await.load().await?.ledger().retractions().last().is_some_and(|row| *row >= since);
    let is_downstream = matches!(outward, Some(Link::Reads(_) | Link::Imports { .. }));
    if has_news && !is_downstream && holds_what_was_retracted(own, other, since).await? {
        // A feed that cannot be read now is obeyed at that copy's next sync.
        let _ = library.update(other).await;
    }
    if let Some(link) = outward.filter(|_| has_news) {
        withhold(library, own, other, &link, since).await?;
    }
    let other_checked_at = other.lock().await.progress().checked_at;
    let has_read_them_itself = {
        let own = own.lock().await;
        own.is_read_whole() && own.progress().checked_at >= other_checked_at
    };
    match inward {
        Some(Link::SameFeed) if has_read_them_itself => Ok(()),
        Some(link) if other.lock().await.summary().counts.retractions > 0 => {
            withhold(library, other, own, &link, 0).await
        }
        _ => Ok(()),
    }
}

/// None if `down` has nothing from `up`, as far as the user's `feeds` show.
fn link(up: &FoundFeed, down: &FoundFeed, feeds: &[FoundFeed]) -> Option<Link> {
    let addresses = |feed: &FoundFeed| {
        HashSet::<_>::from_iter(feed.former_addresses.iter().chain([&feed.service.feed_url]).cloned())
    };
    if let Some(link) = import_link(&up.service, &down.service) {
        return Some(link);
    }
    if !addresses(up).is_disjoint(&addresses(down)) {
        return Some(Link::SameFeed);
    }
    let comes_from_up = |code: &&String| {
        let herkomst = |feed: &FoundFeed| feed.service.organisation(code)?.herkomst.clone();
        let next = |address: &String| herkomst(feeds.iter().find(|feed| feed.is_at(address))?);
        std::iter::successors(herkomst(down), next).take(MOST_HOPS).any(|address| up.is_at(&address))
    };
    let codes: HashSet<String> =
        up.service.organisations.iter().map(|entry| &entry.code).filter(comes_from_up).cloned().collect();
    (!codes.is_empty()).then_some(Link::Reads(codes))
}

/// For a source of an aggregator which says that it reads the organisation's own feed, and not where that is.
fn import_link(up: &Service, down: &Service) -> Option<Link> {
    let source = down.organisation(down.chosen_source()?)?;
    let reads_a_feed = source.import.as_ref().is_some_and(|import| import.is_from_feed);
    if !reads_a_feed || up.role != Some(Role::Bronhouder) {
        return None;
    }
    Some(Link::Imports { code: counterpart(source, &up.organisations)?, own_code: source.code.clone() })
}

/// A first read that was left halfway may be large, so such a copy does not count.
async fn holds_what_was_retracted<S: Store>(
    own: &Shared<S>,
    other: &Shared<S>,
    since: RowId,
) -> Result<bool, StoreError> {
    let (mut own, mut other) = (own.lock().await, other.lock().await);
    if !other.is_read_whole() {
        return Ok(false);
    }
    let (own, other) = (own.load().await?.ledger(), other.load().await?.ledger());
    let keys = own.retractions().iter().filter(|row| **row >= since).filter_map(|row| own.key_of(*row));
    let mut rows = keys.collect::<HashSet<_>>().into_iter().flat_map(|key| other.history_of(&key));
    Ok(rows.any(|row| other.row(row).op == Op::Upsert && !other.row(row).withheld))
}

/// Has `down` withhold what the retractions of `up` are about, from that row on.
async fn withhold<L: Library>(
    library: &L,
    up: &Shared<L::Store>,
    down: &Shared<L::Store>,
    link: &Link,
    since: RowId,
) -> Result<(), StoreError> {
    let notes = {
        let (mut up, mut down) = (up.lock().await, down.lock().await);
        let (up, down) = (up.load().await?, down.load().await?);
        Notes { salt: down.summary().salt, retracted_upstream: covered(up, down, link, since), ..Notes::default() }
    };
    if notes.is_empty() { Ok(()) } else { library.note(down, notes).await }
}

fn covered<S>(up: LoadedCopy<S>, down: LoadedCopy<S>, link: &Link, since: RowId) -> Vec<RowId> {
    let (theirs, ours) = (up.ledger(), down.ledger());
    let names = [&up.service().feed_url, &up.service().url].map(|address| FeedName::of(address.as_str()));
    let side = |ledger| Side { ledger, names, unbroken_from: 0 };
    // A later one may be a republication that the copy upstream has yet to read.
    let is_certain = |row: &RowId| {
        side(theirs).cited_by(ours.row(*row)).is_some() || Some(ours.published_at(*row)) <= up.progress().checked_at
    };
    let (mut rows, mut met, mut own_keys) = (Vec::new(), HashSet::new(), None);
    // A resource's last retraction covers what the earlier ones do.
    let mut new = Vec::from_iter(theirs.retractions().iter().copied().filter(|row| *row >= since));
    new.order_by_key(|row| Reverse(theirs.standing(*row)));
    for retraction in new.into_iter().filter(|row| met.insert(theirs.row(*row).resource)) {
        let Some(mut key) = theirs.key_of(retraction) else { continue };
        let is_passed_on = match link {
            Link::SameFeed => {
                rows.extend(ours.history_of(&key).into_iter().filter(|row| is_retracted_in(theirs, ours, *row)));
                continue;
            }
            Link::Reads(codes) => codes.contains(&key.organisatiecode),
            Link::Imports { code, own_code } => {
                let is_imported = *code == key.organisatiecode;
                key = own_keys.get_or_insert_with(|| SharedKeys::of(Some(ours), own_code)).own_key(&key);
                is_imported
            }
        };
        if is_passed_on && ours.find(&key).is_some() {
            let upstream = UpstreamRetraction::new(side(theirs), retraction, theirs.row(retraction).op);
            rows.extend(upstream.reach(side(ours), &key).covered.into_iter().filter(is_certain));
        }
    }
    rows.retain(|row| !ours.row(*row).withheld);
    rows.sort_unstable();
    rows.dedup();
    rows
}
