//! Which copy an address on the command line means.

use ori_engine::{Clock, CopyId, FeedCopy, FindError, NewCopy, Store, StoreError, Wanted, answers_to};
use ori_feed::Step;
use ori_native::{Client, SqliteStore};

use super::progress::Progress;
use crate::clock::SystemClock;
use crate::context::Context;
use crate::error::Error;
use crate::interrupt::unless_stopped;

pub type Copy = FeedCopy<SqliteStore>;

pub struct Feed {
    pub http: Client,
    pub wanted: NewCopy,
}

impl Feed {
    pub async fn find(context: &Context, typed: &str) -> Result<Self, Error> {
        let wanted = wanted(context, typed)?;
        context.typed_hosts.borrow_mut().extend(wanted.entered().typed_host().map(str::to_owned));
        let http = context.client().with_typed_host(wanted.entered().typed_host());
        let known = known_copies(context, &wanted).await?;

        let _progress = Progress::start(context, context.lang.cli_looking());
        let mut steps = Vec::new();
        let found = unless_stopped(wanted.find(&known, &http, &SystemClock, |step| steps.push(step))).await?;
        Ok(Self { http, wanted: sole(found.map_err(|error| not_found(error, steps))?)? })
    }

    /// As a stored copy has it.
    pub fn of(context: &Context, copy: &Copy) -> Self {
        Self { http: context.client().with_typed_host(copy.entered().typed_host()), wanted: copy.description() }
    }

    /// Its copy in this store, made now if there is none.
    pub async fn copy_in<S: Store + Clone>(&self, store: &S, context: &Context) -> Result<FeedCopy<S>, Error> {
        let mut copy = match FeedCopy::open(store.clone(), self.wanted.id()).await? {
            Some(copy) => copy,
            None => FeedCopy::create(store.clone(), self.wanted.clone(), fastrand::u64(..), SystemClock.now()).await?,
        };
        copy.set_stale_after(context.stale_after);
        Ok(copy)
    }
}

/// Without the network.
pub async fn stored_copy(context: &Context, typed: &str) -> Result<Copy, Error> {
    open(context, stored_id_at(context, typed).await?).await
}

pub async fn open(context: &Context, id: CopyId) -> Result<Copy, Error> {
    let mut copy = FeedCopy::open(context.store.clone(), id).await?.ok_or(Error::NoCopy)?;
    copy.set_stale_after(context.stale_after);
    Ok(copy)
}

/// By an address, or by the start of an id, which also finds a copy that cannot be read.
pub async fn stored_id(context: &Context, typed: &str) -> Result<CopyId, Error> {
    let is_id = typed.len() >= CopyId::SHORT_LENGTH && typed.bytes().all(|byte| byte.is_ascii_hexdigit());
    if !is_id {
        return stored_id_at(context, typed).await;
    }
    let mut ids = context.store.copies().await?;
    ids.retain(|id| id.0.starts_with(typed));
    if ids.len() == 1 { Ok(ids.remove(0)) } else { Err(Error::NoCopy) }
}

async fn stored_id_at(context: &Context, typed: &str) -> Result<CopyId, Error> {
    let wanted = wanted(context, typed)?;
    let stored = wanted.stored(&known_copies(context, &wanted).await?);
    if stored.is_empty() {
        // It may be one that cannot be opened just now.
        for id in context.store.copies().await? {
            if let Err(error @ (StoreError::Full | StoreError::Unavailable(_))) =
                FeedCopy::open(context.store.clone(), id).await
            {
                return Err(error.into());
            }
        }
    }
    Ok(sole(stored)?.id())
}

fn wanted(context: &Context, typed: &str) -> Result<Wanted, Error> {
    Wanted::parse(typed, true, context.organisation.as_deref()).map_err(|error| not_found(error, Vec::new()))
}

async fn known_copies(context: &Context, wanted: &Wanted) -> Result<Vec<NewCopy>, Error> {
    let mut known = Vec::new();
    for id in context.store.copies().await? {
        // A copy that cannot be read must not stand in the way of the others.
        if let Ok(Some(copy)) = FeedCopy::open(context.store.clone(), id).await
            && answers_to(&copy, &wanted.address)
        {
            known.push(copy.description());
        }
    }
    Ok(known)
}

fn sole(mut found: Vec<NewCopy>) -> Result<NewCopy, Error> {
    if found.len() > 1 {
        return Err(Error::SeveralFeeds(found.into_iter().map(|feed| feed.service).collect()));
    }
    found.pop().ok_or(Error::NoCopy)
}

fn not_found(error: FindError, steps: Vec<Step>) -> Error {
    match error {
        FindError::Address(error) => Error::Address(error),
        FindError::NoFeed(failure) => Error::NotDiscovered { failure, steps },
        FindError::UnknownOrganisation { asked, similar, is_ambiguous } => {
            Error::UnknownOrganisation { asked, similar, is_ambiguous }
        }
    }
}
