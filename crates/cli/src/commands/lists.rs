//! `retractions` and `export`: records as published, a segment at a time.

use ori_engine::Activity;
use ori_engine::query::{ExportQuery, Exported, Filter, IsGuessQuery, Query};
use ori_feed::{Protocol, has_bsn};

use super::caveats::caveats;
use super::record_rows::{Observation, Resource, Retraction};
use crate::arguments::{ExportOptions, Format, ListOptions, Reading, RetractionsOptions};
use crate::context::Context;
use crate::error::Error;
use crate::feed::{Copy, Feed, Updater, stored_copy};
use crate::interrupt::unless_stopped;
use crate::output::{Destination, Item, List, tell};

pub async fn retractions(context: &Context, options: &RetractionsOptions) -> Result<(), Error> {
    let filter = Filter { op: options.op, reason: options.reason, ..options.list.filter() };
    let query = ExportQuery { of: Exported::Retractions, filter, from: 0 };
    write(context, &options.list, query, Retraction, |count| context.lang.cli_retractions(count)).await
}

pub async fn export(context: &Context, ExportOptions { list: options, ledger }: &ExportOptions) -> Result<(), Error> {
    if *ledger {
        let query = ExportQuery { of: Exported::Ledger, filter: options.filter(), from: 0 };
        return write(context, options, query, |line, _| Observation(line), |count| context.lang.cli_records(count))
            .await;
    }
    let query = ExportQuery { of: Exported::Live, filter: options.filter(), from: 0 };
    write(context, options, query, Resource, |count| context.lang.cli_resources(count)).await
}

async fn write<I: Item>(
    context: &Context,
    options: &ListOptions,
    mut query: ExportQuery,
    item: fn(String, Protocol) -> I,
    counted: impl Fn(usize) -> String,
) -> Result<(), Error> {
    let destination = Destination::open(context)?;
    let mut copy = copy_with_records(context, &options.address, options.offline, &options.reading).await?;
    query.filter.resource_type = query.filter.resource_type.map(|asked| as_the_feed_spells(&copy, asked));
    let (mut list, mut left_out) = (List::new::<I>(context, destination)?, 0);
    let (is_as_published, mut with_bsn) = (matches!(context.format, Format::Json | Format::Ndjson), 0);
    loop {
        let batch = unless_stopped(query.run(&mut copy)).await??;
        with_bsn += batch.bodies.iter().filter(|body| is_as_published && has_bsn(body)).count();
        batch.bodies.into_iter().try_for_each(|body| list.add(&item(body, copy.service().protocol.clone())))?;
        left_out += batch.left_out;
        let Some(next) = batch.next else { break };
        query.from = next;
    }
    let count = counted(list.finish()?);
    match &context.output {
        _ if context.quiet => {}
        Some(path) => tell(&context.lang.cli_written(path.display().to_string(), count)),
        None if context.format == Format::Text => tell(&count),
        None => {}
    }
    if IsGuessQuery(query.filter.id.unwrap_or_default()).run(&mut copy).await? {
        tell(&context.lang.gap_guessed());
    }
    if left_out > 0 {
        tell(&context.lang.export_left_out(left_out));
    }
    if with_bsn > 0 {
        tell(&context.lang.export_has_bsn(with_bsn));
    }
    caveats(&copy.status(Activity::Idle), context.lang).iter().for_each(|note| tell(note));
    Ok(())
}

pub async fn copy_with_records(
    context: &Context,
    address: &str,
    offline: bool,
    reading: &Reading,
) -> Result<Copy, Error> {
    if offline {
        let copy = stored_copy(context, address).await?;
        let status = copy.status(Activity::Idle);
        return match status.counts {
            _ if status.is_directory => Err(Error::OrganisationNeeded),
            // An empty list would say that the feed has nothing.
            None => Err(Error::NoCopy),
            Some(_) => Ok(copy),
        };
    }
    let feed = Feed::find(context, address).await?;
    if feed.wanted.is_directory() {
        return Err(Error::OrganisationNeeded);
    }
    Updater::open(context, feed, reading).await?.verifying().sync().await
}

fn as_the_feed_spells(copy: &Copy, resource_type: String) -> String {
    let declared = copy.service().resource_types.iter().find(|name| name.eq_ignore_ascii_case(&resource_type));
    declared.cloned().unwrap_or(resource_type)
}
