//! `check`: every rule, on a feed or on a saved file.

mod text;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use ori_engine::Clock;
use ori_engine::check::{Findings, check_saved};
use ori_engine::query::{FindingsQuery, Query};
use ori_feed::Saved;
use ori_report::Letter;

use super::Ending;
use crate::arguments::{CheckOptions, Format};
use crate::clock::SystemClock;
use crate::context::Context;
use crate::error::Error;
use crate::feed::{Feed, Updater, stored_copy};
use crate::output::{Destination, inert_json, tell};

const STANDARD_INPUT: &str = "-";

pub async fn run(context: &Context, options: &CheckOptions) -> Result<Ending, Error> {
    let destination = Destination::open(context)?;
    let findings = if names_file(&options.address) {
        of_file(context, &options.address)?
    } else {
        of_feed(context, options).await?
    };
    if findings.needs_fresh_start() && !context.quiet {
        tell(&format!("{} {}", context.lang.feed_restarted(), context.lang.cli_restarted_advice()));
    }
    match write(context, &findings, destination) {
        // The verdict stands, however little of it was read.
        Err(error) if !error.is_closed_pipe() => Err(error),
        _ if findings.tally().errors > 0 => Ok(Ending::Faulty),
        _ => Ok(Ending::Well),
    }
}

/// A mistyped file name must not be looked up as a domain.
fn names_file(text: &str) -> bool {
    let path = Path::new(text);
    let is_saved = |extension: &str| ["json", "ndjson", "jsonl", "txt"].contains(&extension.to_lowercase().as_str());
    let starts_with_host = text.split_once('/').is_some_and(|(first, _)| first.contains(['.', ':']));
    text == STANDARD_INPUT
        || path.is_file()
        || path.is_absolute()
        || text.starts_with('.')
        || (!starts_with_host && text.rsplit_once('.').is_some_and(|(_, extension)| is_saved(extension)))
}

fn of_file(context: &Context, name: &str) -> Result<Findings, Error> {
    let mut bytes = Vec::new();
    let mut read = |source: &mut dyn Read| source.take(Saved::MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    let outcome = match name {
        STANDARD_INPUT => read(&mut io::stdin()),
        _ => File::open(name).and_then(|mut file| read(&mut file)),
    };
    outcome.map_err(|error| Error::Input(name.to_owned(), error))?;
    let saved = Saved::parse(&bytes).map_err(Error::Saved)?;
    let name = Path::new(name).file_name().unwrap_or_default().to_string_lossy();
    Ok(check_saved(&saved, name.into(), context.stale_after, SystemClock.now()))
}

async fn of_feed(context: &Context, options: &CheckOptions) -> Result<Findings, Error> {
    let mut copy = if options.offline {
        stored_copy(context, &options.address).await?
    } else {
        let feed = Feed::find(context, &options.address).await?;
        Updater::open(context, feed, &options.reading).await?.check(options.full).await?
    };
    Ok(FindingsQuery.run(&mut copy).await?)
}

fn write(context: &Context, findings: &Findings, destination: Destination) -> Result<(), Error> {
    let lang = context.lang;
    let document = match context.format {
        Format::Json => inert_json(&format!("{:#}", ori_report::json(findings, lang))).into_owned(),
        Format::Html => ori_report::html(findings, lang),
        Format::Junit => ori_report::junit(findings, lang),
        Format::Letter => {
            let Some(letter) = Letter::about(findings, lang) else {
                tell(&lang.cli_no_letter());
                return destination.finish().map_err(Error::Output);
            };
            format!("{}\n\n{}", letter.subject, letter.body)
        }
        _ => text::report(findings, lang, destination.width),
    };
    destination.finish_with(&document)?;
    if context.output.is_some() && !context.quiet {
        tell(&lang.verdict(findings));
    }
    Ok(())
}
