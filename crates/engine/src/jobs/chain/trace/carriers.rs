//! Which of the user's feeds carry an organisation, whether or not they say where they get it from.

use ori_copy::Store;
use ori_feed::{Address, ImportState, Millis, Organisation, PageKind, Role};

use crate::basics::{Clock, LeftOut, LeftOutReason};
use crate::check::rules::organisation_undeclared;
use crate::identity::{FoundFeed, counterpart, is_same_organisation};
use crate::jobs::library::{JobCopies, Library, Shared};

/// An aggregator may have taken an organisation on since its service document was read.
const SERVICE_MAX_AGE: Millis = 60_000;

/// A feed, and the code by which it knows the organisation.
pub(super) type Carrier = (FoundFeed, String);

#[derive(Default)]
pub(super) struct Carriers {
    pub feeds: Vec<Carrier>,
    pub left_out: Vec<LeftOut>,
}

pub(super) async fn carriers<L: Library>(copies: &mut JobCopies<'_, L>, start: &FoundFeed, code: &str) -> Carriers {
    let mut carriers = Carriers::default();
    for (id, error) in copies.library.unreadable_copies().await {
        carriers.left_out.push(LeftOut { feed: id.to_string(), reason: LeftOutReason::CopyUnreadable(error) });
    }
    let mut stored = Vec::new();
    for (feed, copy) in copies.feeds().zip(copies.copies()) {
        stored.push((feed.clone(), copy.clone(), copy.lock().await.organisation().map(str::to_owned)));
    }
    // A source that the user has chosen goes before the list that has it.
    stored.sort_by_key(|(feed, _, only)| feed.service.per_organisation && only.is_none());
    for (feed, copy, only) in stored {
        let known = carriers.feeds.iter().find(|(known, _)| known.is_same_feed(&feed));
        if start.is_same_feed(&feed) {
            continue;
        }
        if feed.service.capabilities() != start.service.capabilities() {
            let Some(own) = code_across(start, code, &feed, only.as_deref()) else { continue };
            match known {
                None => carriers.feeds.push((feed, own)),
                // Such as a second district of one city.
                Some((_, taken)) if *taken != own && only.is_some() => {
                    let feed = feed.service.page_url(PageKind::Feed, None, Some(&own), 1).to_string();
                    carriers.left_out.push(LeftOut { feed, reason: LeftOutReason::OtherIds });
                }
                Some(_) => {}
            }
        } else if known.is_some() {
            continue;
        } else if feed.service.organisation(code).is_some() || holds_undeclared(&copy, code).await {
            carriers.feeds.push((feed, code.to_owned()));
        } else if let Some(fresh) = with_fresh_service(copies, &feed).await
            && fresh.service.organisation(code).is_some()
        {
            carriers.feeds.push((FoundFeed { former_addresses: feed.former_addresses, ..fresh }, code.to_owned()));
        }
    }
    carriers
}

/// An organisation of `start`, in a feed of another protocol. `only` is the one that the user's copy of it has.
pub(super) fn code_across(start: &FoundFeed, code: &str, other: &FoundFeed, only: Option<&str>) -> Option<String> {
    let undeclared = Organisation { code: code.to_owned(), ..Organisation::default() };
    let entry = start.service.organisation(code).unwrap_or(&undeclared);
    let chosen = only.and_then(|only| other.service.organisation(only)).filter(|own| is_same_organisation(entry, own));
    let found = chosen.map(|own| own.code.clone()).or_else(|| counterpart(entry, &other.service.organisations))?;
    let has_feed =
        |own: &Organisation| own.import.as_ref().is_none_or(|import| import.state != ImportState::NotImplemented);
    other.service.organisation(&found).is_some_and(has_feed).then_some(found)
}

/// The ledger is loaded only if the feed is known to serve what it does not list.
async fn holds_undeclared<S: Store>(copy: &Shared<S>, code: &str) -> bool {
    let mut copy = copy.lock().await;
    let may_hold = copy.failing_rules().has(&organisation_undeclared::RULE) || copy.service().organisations.is_empty();
    may_hold && copy.load().await.is_ok_and(|copy| copy.ledger().organisations.contains(code))
}

async fn with_fresh_service<L: Library>(copies: &mut JobCopies<'_, L>, feed: &FoundFeed) -> Option<FoundFeed> {
    let is_fresh = (0..SERVICE_MAX_AGE).contains(&(copies.library.clock().now() - feed.service_read_at));
    if is_fresh || feed.service.role == Some(Role::Bronhouder) {
        return None;
    }
    copies.find_once(feed, &Address::parse(feed.service.url.as_str()).ok()?).await.ok()
}
