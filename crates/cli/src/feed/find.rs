//! Which feed an address means: that of a stored copy if there is one, else the one that discovery finds.

use ori_engine::{Clock, CopyId, Entered, FeedCopy, NewCopy, Start, Store};
use ori_feed::{Address, Organisation, Service, discover};
use ori_native::{Client, SqliteStore};
use url::Url;

use super::progress::Progress;
use crate::clock::SystemClock;
use crate::context::Context;
use crate::error::Error;
use crate::interrupt::unless_stopped;

const MAX_SUGGESTIONS: usize = 10;

pub type Copy = FeedCopy<SqliteStore>;

pub struct Feed {
    pub http: Client,
    pub wanted: NewCopy,
}

impl Feed {
    pub async fn find(context: &Context, typed: &str) -> Result<Self, Error> {
        let address = Address::parse(typed).map_err(Error::Address)?;
        let entered = Entered { address: address.url().clone(), by_hand: true };
        let http = context.client().with_typed_host(entered.typed_host());
        let (service, organisation) = match copy_at(context, &address).await? {
            Some(copy) => (copy.service().clone(), copy.organisation().map(str::to_owned)),
            None => {
                let service = sole_feed(context, &http, &address).await?;
                let organisation = context.organisation.as_deref().map(|asked| code_of(&service, asked)).transpose()?;
                (service, organisation)
            }
        };
        Ok(Self { http, wanted: NewCopy { service, organisation, start: Start::History, entered } })
    }

    pub fn id(&self) -> CopyId {
        CopyId::of(&self.wanted.service.feed_url, self.wanted.organisation.as_deref())
    }

    pub fn entered(&self) -> &Url {
        &self.wanted.entered.address
    }

    pub fn is_directory(&self) -> bool {
        self.wanted.service.per_organisation && self.wanted.organisation.is_none()
    }

    /// Its copy in this store, made now if there is none.
    pub async fn copy_in<S: Store + Clone>(&self, store: &S, context: &Context) -> Result<FeedCopy<S>, Error> {
        let mut copy = match FeedCopy::open(store.clone(), self.id()).await? {
            Some(copy) => copy,
            None => FeedCopy::create(store.clone(), self.wanted.clone(), fastrand::u64(..), SystemClock.now()).await?,
        };
        copy.set_stale_after(context.stale_after);
        Ok(copy)
    }
}

/// Without the network.
pub async fn stored_copy(context: &Context, typed: &str) -> Result<Copy, Error> {
    let address = Address::parse(typed).map_err(Error::Address)?;
    let mut copy = copy_at(context, &address).await?.ok_or(Error::NoCopy)?;
    copy.set_stale_after(context.stale_after);
    Ok(copy)
}

async fn copy_at(context: &Context, address: &Address) -> Result<Option<Copy>, Error> {
    for id in context.store.copies().await? {
        // A copy that cannot be read must not stand in the way of the others.
        let Ok(Some(copy)) = FeedCopy::open(context.store.clone(), id).await else { continue };
        let asked = context.organisation.as_deref().map(|asked| code_of(copy.service(), asked)).transpose();
        if copy.answers_to(address) && asked.is_ok_and(|code| code.as_deref() == copy.organisation()) {
            return Ok(Some(copy));
        }
    }
    Ok(None)
}

async fn sole_feed(context: &Context, http: &Client, address: &Address) -> Result<Service, Error> {
    let _progress = Progress::start(context, context.lang.cli_looking());
    let mut steps = Vec::new();
    let found = unless_stopped(discover(http, address, |step| steps.push(step))).await?;
    let mut feeds = found.map_err(|failure| Error::NotDiscovered { failure, steps })?;
    if let Some(asked) = &context.organisation {
        let holds_it = |feed: &Service| !feed.organisations.is_empty() && code_of(feed, asked).is_ok();
        if feeds.iter().any(holds_it) {
            feeds.retain(holds_it);
        }
    }
    if feeds.len() > 1 { Err(Error::SeveralFeeds(feeds)) } else { Ok(feeds.remove(0)) }
}

/// Takes a code, or a name that only one organisation has.
fn code_of(service: &Service, asked: &str) -> Result<String, Error> {
    let wanted = asked.to_lowercase();
    // A feed that fails to list its organisations may still be able to filter on one.
    if service.organisations.is_empty() || service.organisation(&wanted).is_some() {
        return Ok(wanted);
    }
    let name = |entry: &Organisation| entry.name.as_deref().unwrap_or_default().to_lowercase();
    let is_called = |entry: &&Organisation| name(entry) == wanted || name(entry) == format!("gemeente {wanted}");
    if let [sole] = service.organisations.iter().filter(is_called).collect::<Vec<_>>()[..] {
        return Ok(sole.code.clone());
    }
    let resembles = |entry: &&Organisation| entry.code.contains(&wanted) || name(entry).contains(&wanted);
    let similar = service.organisations.iter().filter(resembles).take(MAX_SUGGESTIONS).cloned().collect();
    Err(Error::UnknownOrganisation { asked: asked.to_owned(), similar })
}
