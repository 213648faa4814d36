//! Which of the user's feeds carry an organisation, whether or not they say where they get it from.

use ori_copy::Store;
use ori_feed::{Address, Millis, Organisation, Role};

use crate::basics::{Clock, LeftOut, LeftOutReason};
use crate::check::rules::organisation_undeclared;
use crate::identity::FoundFeed;
use crate::index::fold;
use crate::jobs::library::{JobCopies, Library, Shared};

/// An aggregator may have taken an organisation on since its service document was read.
const SERVICE_MAX_AGE: Millis = 60_000;

#[derive(Default)]
pub(super) struct Carriers {
    pub feeds: Vec<FoundFeed>,
    pub left_out: Vec<LeftOut>,
}

pub(super) async fn carriers<L: Library>(copies: &mut JobCopies<'_, L>, start: &FoundFeed, code: &str) -> Carriers {
    let mut carriers = Carriers::default();
    for (id, error) in copies.library.unreadable_copies().await {
        carriers.left_out.push(LeftOut { feed: id.to_string(), reason: LeftOutReason::CopyUnreadable(error) });
    }
    let name = start.service.organisation(code).and_then(plain_name);
    let stored = Vec::from_iter(copies.feeds().cloned().zip(copies.copies().cloned()));
    for (feed, copy) in stored {
        if carriers.feeds.iter().chain([start]).any(|known| known.is_same_feed(&feed)) {
            continue;
        }
        if feed.service.capabilities() != start.service.capabilities() {
            let is_it = |entry: &Organisation| entry.code == code || (name.is_some() && plain_name(entry) == name);
            let left_out = LeftOut { feed: feed.service.feed_url.to_string(), reason: LeftOutReason::OtherIds };
            if feed.service.organisations.iter().any(is_it) && !carriers.left_out.contains(&left_out) {
                carriers.left_out.push(left_out);
            }
        } else if feed.service.organisation(code).is_some() || holds_undeclared(&copy, code).await {
            carriers.feeds.push(feed);
        } else if let Some(fresh) = with_fresh_service(copies, &feed).await
            && fresh.service.organisation(code).is_some()
        {
            carriers.feeds.push(FoundFeed { former_addresses: feed.former_addresses, ..fresh });
        }
    }
    carriers
}

fn plain_name(entry: &Organisation) -> Option<String> {
    let mut folded = String::new();
    fold(entry.name.as_deref()?, &mut folded);
    Some(folded.trim_start_matches("gemeente ").to_owned())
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
