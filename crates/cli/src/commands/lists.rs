//! `retractions` and `export`: records as published, a segment at a time.

use ori_engine::Activity;
use ori_engine::query::{ExportQuery, Exported, Filter, IsGuessQuery, Query};
use ori_feed::{Protocol, has_bsn};
use ori_text::Lang;

use super::caveats::caveats;
use super::organisations::feed_of_each;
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
    query: ExportQuery,
    item: fn(String, Protocol) -> I,
    counted: impl Fn(usize) -> String,
) -> Result<(), Error> {
    let destination = Destination::open(context)?;
    let mut copies = copies_with_records(context, options).await?;
    let (mut list, mut notes) = (List::new::<I>(context, destination)?, Notes::default());
    let is_as_published = matches!(context.format, Format::Json | Format::Ndjson);
    let mut with_bsn = 0;
    for copy in &mut copies {
        let protocol = copy.service().protocol.clone();
        let add = |body: String| {
            with_bsn += usize::from(is_as_published && has_bsn(&body));
            list.add(&item(body, protocol.clone()))
        };
        each_record(copy, query.clone(), &mut notes, add).await?;
    }
    tell_written(context, counted(list.finish()?));
    if with_bsn > 0 {
        tell(&context.lang.export_has_bsn(with_bsn));
    }
    notes.tell(context, &copies);
    Ok(())
}

pub(super) async fn each_record(
    copy: &mut Copy,
    mut query: ExportQuery,
    notes: &mut Notes,
    mut add: impl FnMut(String) -> Result<(), Error>,
) -> Result<(), Error> {
    query.filter.resource_type = query.filter.resource_type.map(|asked| as_the_feed_spells(copy, asked));
    loop {
        let batch = unless_stopped(query.run(copy)).await??;
        batch.bodies.into_iter().try_for_each(&mut add)?;
        notes.left_out += batch.left_out;
        let Some(next) = batch.next else { break };
        query.from = next;
    }
    notes.is_guess |= IsGuessQuery(query.filter.id.unwrap_or_default()).run(copy).await?;
    Ok(())
}

pub(super) fn tell_written(context: &Context, count: String) {
    match &context.output {
        _ if context.quiet => {}
        Some(path) => tell(&context.lang.cli_written(path.display().to_string(), count)),
        None if context.format == Format::Text => tell(&count),
        None => {}
    }
}

/// What a list cannot vouch for.
#[derive(Default)]
pub(super) struct Notes {
    left_out: u32,
    is_guess: bool,
}

impl Notes {
    pub fn lines(&self, lang: Lang, copies: &[Copy]) -> Vec<String> {
        let of_copy = |copy: &Copy| {
            let status = copy.status(Activity::Idle);
            let name = if copies.len() > 1 { format!("{}: ", status.name) } else { String::new() };
            caveats(&status, lang).into_iter().map(move |note| format!("{name}{note}"))
        };
        let own = [
            self.is_guess.then(|| lang.gap_guessed()),
            (self.left_out > 0).then(|| lang.export_left_out(self.left_out)),
        ];
        own.into_iter().flatten().chain(copies.iter().flat_map(of_copy)).collect()
    }

    pub fn tell(&self, context: &Context, copies: &[Copy]) {
        self.lines(context.lang, copies).iter().for_each(|note| tell(note));
    }
}

/// One for each organisation that was asked for.
async fn copies_with_records(context: &Context, options: &ListOptions) -> Result<Vec<Copy>, Error> {
    let mut copies = Vec::<Copy>::new();
    if options.offline {
        for context in context.for_each_organisation() {
            let copy = stored_with_records(&context, &options.address).await?;
            if copies.iter().all(|earlier| earlier.id() != copy.id()) {
                copies.push(copy);
            }
        }
    } else {
        for feed in feed_of_each(context, &options.address).await? {
            copies.push(synced_with_records(context, feed, &options.reading).await?);
        }
    }
    Ok(copies)
}

pub async fn copy_with_records(
    context: &Context,
    address: &str,
    offline: bool,
    reading: &Reading,
) -> Result<Copy, Error> {
    if offline {
        return stored_with_records(context, address).await;
    }
    synced_with_records(context, Feed::find(context, address).await?, reading).await
}

async fn stored_with_records(context: &Context, address: &str) -> Result<Copy, Error> {
    let copy = stored_copy(context, address).await?;
    let status = copy.status(Activity::Idle);
    match status.counts {
        _ if status.is_directory => Err(Error::OrganisationNeeded),
        // An empty list would say that the feed has nothing.
        None => Err(Error::NoCopy),
        Some(_) => Ok(copy),
    }
}

async fn synced_with_records(context: &Context, feed: Feed, reading: &Reading) -> Result<Copy, Error> {
    if feed.wanted.is_directory() {
        return Err(Error::OrganisationNeeded);
    }
    Updater::open(context, feed, reading).await?.verifying().sync().await
}

fn as_the_feed_spells(copy: &Copy, resource_type: String) -> String {
    let declared = copy.service().resource_types.iter().find(|name| name.eq_ignore_ascii_case(&resource_type));
    declared.cloned().unwrap_or(resource_type)
}
