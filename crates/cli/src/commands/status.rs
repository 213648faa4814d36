//! `status`: it writes nothing, so it works beside a sync and on a read-only cache.

use ori_engine::{Activity, Batch, CopyId, FeedCopy, Lag, Part, Status, Store, StoreError, cursor_lag, status_now};

use super::report::Report;
use crate::arguments::StatusOptions;
use crate::clock::SystemClock;
use crate::context::Context;
use crate::error::Error;
use crate::feed::{Feed, stored_copy};
use crate::interrupt::unless_stopped;
use crate::output::Destination;

pub async fn run(context: &Context, options: &StatusOptions) -> Result<(), Error> {
    let destination = Destination::open(context)?;
    if options.offline {
        let copy = stored_copy(context, &options.address).await?;
        // The feed may have moved on since.
        let status = Status { lag: Lag::Unknown, ..copy.status(Activity::Idle) };
        return Report::new(&copy, status).write(context, destination);
    }
    let feed = Feed::find(context, &options.address).await?;
    if feed.wanted.is_directory() && options.cursor.is_some() {
        return Err(Error::OrganisationNeeded);
    }
    let report = match FeedCopy::open(context.store.clone(), feed.wanted.id()).await? {
        Some(_) => look(context, &feed, &context.store, options).await?,
        None => look(context, &feed, &Nowhere, options).await?,
    };
    report.write(context, destination)
}

async fn look<S: Store + Clone>(
    context: &Context,
    feed: &Feed,
    store: &S,
    options: &StatusOptions,
) -> Result<Report, Error> {
    let mut copy = feed.copy_in(store, context).await?;
    let status = unless_stopped(status_now(&mut copy, &feed.http, &SystemClock)).await??;
    let report = Report::new(&copy, status);
    let Some(cursor) = &options.cursor else { return Ok(report) };
    Ok(report.about_cursor(unless_stopped(cursor_lag(&feed.http, &SystemClock, copy.service(), cursor)).await??))
}

/// For looking at a feed of which there is no copy, without making one.
#[derive(Clone)]
struct Nowhere;

impl Store for Nowhere {
    async fn copies(&self) -> Result<Vec<CopyId>, StoreError> {
        Ok(Vec::new())
    }

    async fn read(&self, _: &CopyId, parts: &[Part]) -> Result<Vec<Option<Vec<u8>>>, StoreError> {
        Ok(vec![None; parts.len()])
    }

    async fn commit(&self, _: &CopyId, _: Batch) -> Result<(), StoreError> {
        Ok(())
    }

    async fn remove(&self, _: &CopyId) -> Result<(), StoreError> {
        Ok(())
    }
}
