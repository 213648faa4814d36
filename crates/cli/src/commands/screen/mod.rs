//! `screen`: a feed's documents, or files and folders.

mod files;
mod write;

use std::path::{Path, PathBuf};

use ori_engine::query::{DocumentScope, Query, ScreeningQuery, ScreeningTally};
use ori_engine::screen::{find_resource, mark_harmless, screen};
use ori_feed::{DOCUMENT, MEETING, has_binary_extension};
use ori_report::screening::Entry;

use super::Ending;
use super::lists::copy_with_records;
use crate::arguments::{Patience, ScreenOptions};
use crate::context::Context;
use crate::error::Error;
use crate::feed::{Cache, Progress};
use crate::input::names_file;
use crate::output::Destination;
use crate::reader::Processes;

/// The gravest first.
type Outcome = (ScreeningTally, Vec<Entry>);

enum Target<'a> {
    Feed(&'a str),
    Files(Vec<PathBuf>),
}

pub async fn run(context: &Context, options: &ScreenOptions) -> Result<Ending, Error> {
    let target = match &options.targets[..] {
        [target] if let Some(address) = as_address(target) => Target::Feed(address),
        _ if options.needs_feed() => return Err(Error::ScreenNeedsFeed),
        paths => Target::Files(files::files_in(paths)?),
    };
    // Only now, since its draft may lie in a folder that is screened.
    let (destination, reader) = (Destination::open(context)?, Processes::new(options)?);
    let (tally, entries) = match target {
        Target::Feed(address) => of_feed(context, options, address, &reader).await?,
        Target::Files(files) => files::screen(context, &files, &reader).await?,
    };
    Ending::after(write::write(context, destination, &tally, &entries, options.ocr), tally.flagged > 0)
}

/// Of files that people screen, besides those that a feed has.
const OTHER_EXTENSIONS: [&str; 11] =
    [".png", ".jpg", ".jpeg", ".tif", ".tiff", ".ppt", ".pptx", ".ods", ".rtf", ".msg", ".eml"];

/// A mistyped file name must not be looked up as a domain.
fn as_address(target: &Path) -> Option<&str> {
    let text = target.to_str().filter(|text| !target.exists() && !names_file(text))?;
    let host = text.split('/').next().unwrap_or_default();
    let is_host = host.contains(['.', ':']) || host == "localhost";
    let is_file = has_binary_extension(text) || OTHER_EXTENSIONS.iter().any(|end| text.to_lowercase().ends_with(end));
    (text.contains("://") || (is_host && !is_file)).then_some(text)
}

async fn of_feed(
    context: &Context,
    options: &ScreenOptions,
    address: &str,
    reader: &Processes,
) -> Result<Outcome, Error> {
    let mut copy = copy_with_records(context, address, options.offline, &options.reading).await?;
    let meeting = match &options.meeting {
        Some(id) => Some(find_resource(&mut copy, MEETING, id).await.map_err(Error::Screen)?),
        None => None,
    };
    let (stored_from, stored_until) = (options.since.map(|(start, _)| start), options.until.map(|(_, end)| end));
    let scope = DocumentScope { meeting, stored_from, stored_until, organisation: None };

    let patience = Patience::default();
    let cache = Cache::open(context, &patience);
    let copy = cache.adopt(copy);
    // Before anything is fetched, so that a mark is about the version that the user has seen.
    for (ids, is_harmless) in [(&options.harmless, true), (&options.not_harmless, false)] {
        for id in ids {
            let key = find_resource(&mut *copy.lock().await, DOCUMENT, id).await.map_err(Error::Screen)?;
            mark_harmless(&cache, &copy, &key, None, is_harmless).await.map_err(Error::Screen)?;
        }
    }
    if !options.offline {
        let on_progress = |done, total| show(context, &cache.progress, done, total);
        cache.run(screen(&cache, &copy, reader, &scope, options.again, on_progress)).await??;
    }
    let screened = ScreeningQuery { scope, range: None }.run(&mut *copy.lock().await).await?;
    Ok((screened.tally, screened.documents.rows.into_iter().map(|document| Entry::Document(document.into())).collect()))
}

fn show(context: &Context, progress: &Progress, done: usize, total: usize) {
    progress.report(context.lang.cli_screening(done, total), Some((done as u64, total as u64)));
}
