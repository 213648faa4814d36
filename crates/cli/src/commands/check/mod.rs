//! `check`: every rule, on a feed or on a saved file.

mod text;

use ori_engine::Clock;
use ori_engine::check::{Findings, check_saved};
use ori_engine::query::{FindingsQuery, Query};
use ori_report::Letter;

use super::Ending;
use crate::arguments::{CheckOptions, FailOn, Format};
use crate::clock::SystemClock;
use crate::context::Context;
use crate::error::Error;
use crate::feed::{Feed, Updater, stored_copy};
use crate::input::{names_file, read_file};
use crate::output::{Destination, pretty_json, tell};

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
    let fails = findings.failed().any(|result| options.fail_on.includes(&result.about));
    Ending::after(write(context, &findings, options.fail_on, destination), fails)
}

fn of_file(context: &Context, path: &str) -> Result<Findings, Error> {
    let (name, file) = read_file(path)?;
    let saved = file.saved().map_err(Error::Saved)?;
    Ok(check_saved(&saved, name, context.stale_after, SystemClock.now()))
}

async fn of_feed(context: &Context, options: &CheckOptions) -> Result<Findings, Error> {
    let mut copy = if options.offline {
        stored_copy(context, &options.address).await?
    } else {
        let feed = Feed::find(context, &options.address).await?;
        Updater::open(context, feed, &options.reading).await?.verifying().check(options.full).await?
    };
    Ok(FindingsQuery::default().run(&mut copy).await?)
}

fn write(context: &Context, findings: &Findings, fail_on: FailOn, destination: Destination) -> Result<(), Error> {
    let lang = context.lang;
    let document = match context.format {
        Format::Json => pretty_json(&ori_report::json(findings, lang)),
        Format::Html => ori_report::html(findings, lang),
        Format::Junit => ori_report::junit(findings, |about| fail_on.includes(about), lang),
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
