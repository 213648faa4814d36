//! `trace`, for one resource or a period, and `locate`.

mod text;

use ori_engine::chain::{self, PeriodProgress, PeriodTrace, Scope, State, Trace, copy_to_trace, trace, trace_period};
use ori_engine::check::printable;
use ori_engine::query::{Query, TracesQuery};
use ori_engine::{Activity, Library, NewCopy};
use ori_report::trace as report;

use super::Ending;
use crate::arguments::{Format, LocateOptions, TraceOptions};
use crate::context::Context;
use crate::error::Error;
use crate::feed::{Cache, Feed};
use crate::output::{Destination, pretty_json, tell, write_sheet};

pub async fn run(context: &Context, options: &TraceOptions) -> Result<Ending, Error> {
    let destination = Destination::open(context)?;
    let feed = Feed::find(context, &options.address).await?.wanted;
    let scope = Scope { files: options.file.clone(), forget: options.forget, ..options.reach.scope() };
    let (written, verdict, is_faulty) = match &options.id {
        Some(id) => {
            let (trace, earlier) = trace_one(context, options, feed, id, &scope).await?;
            (
                write_trace(context, &trace, &earlier, destination),
                context.lang.conclusion(trace.conclusion()),
                trace.with_others().any(leaves_something),
            )
        }
        None => {
            let (period, name) = trace_all(context, options, feed, &scope).await?;
            let written = write_period(context, &period, &name, destination);
            (written, context.lang.period_trace_verdict(&period), period.traces.iter().any(leaves_something))
        }
    };
    if context.output.is_some() && !context.quiet {
        tell(&verdict);
    }
    Ending::after(written, is_faulty)
}

pub async fn locate(context: &Context, options: &LocateOptions) -> Result<(), Error> {
    let (lang, destination) = (context.lang, Destination::open(context)?);
    let feed = Feed::find(context, &options.address).await?.wanted;
    let location = {
        let cache = Cache::open(context, &options.reach.patience);
        let start = copy_to_trace(&cache, feed, &options.id).await?;
        cache.run(chain::locate(&cache, &start, &options.id, &options.reach.scope())).await?.map_err(Error::Trace)?
    };
    let document = match context.format {
        Format::Json => pretty_json(&report::location_json(&location, lang)),
        Format::Html => report::location_html(&location, lang),
        _ => text::location(&location, lang, destination.width),
    };
    destination.finish_with(&document)?;
    if context.output.is_some() && !context.quiet {
        tell(&lang.location_verdict(&location));
    }
    Ok(())
}

fn leaves_something(trace: &Trace) -> bool {
    trace.results().any(|result| matches!(result.state, State::Present | State::Pending)) || !trace.duties().is_empty()
}

async fn trace_one(
    context: &Context,
    options: &TraceOptions,
    feed: NewCopy,
    id: &str,
    scope: &Scope,
) -> Result<(Trace, Vec<Trace>), Error> {
    let cache = Cache::open(context, &options.reach.patience);
    let start = copy_to_trace(&cache, feed, id).await?;
    let latest = cache.run(trace(&cache, &start, id, scope)).await?.map_err(Error::Trace)?;
    let mut earlier = TracesQuery(latest.key.clone()).run(&mut *start.lock().await).await?.traces;
    earlier.retain(|trace| *trace != latest);
    Ok((latest, earlier))
}

/// Also gives the feed's name.
async fn trace_all(
    context: &Context,
    options: &TraceOptions,
    feed: NewCopy,
    scope: &Scope,
) -> Result<(PeriodTrace, String), Error> {
    let cache = Cache::open(context, &options.reach.patience);
    let start = cache.create(feed).await?;
    let show = |PeriodProgress { organisations_done, organisations, traced }| {
        cache.progress.report(context.lang.period_trace_progress(organisations_done, organisations, traced), None);
    };
    let period =
        cache.run(trace_period(&cache, &start, &options.filter(), scope, show)).await?.map_err(Error::Trace)?;
    let name = start.lock().await.status(Activity::Idle).name;
    Ok((period, name))
}

fn write_trace(context: &Context, trace: &Trace, earlier: &[Trace], destination: Destination) -> Result<(), Error> {
    let lang = context.lang;
    let document = match context.format {
        Format::Json => pretty_json(&report::json(trace, earlier, lang)),
        Format::Html => report::html(trace, earlier, lang),
        Format::Letter => {
            let letters = report::requests(trace, lang).into_iter().map(|(to, letter)| {
                let contact = printable(to.contact.unwrap_or(&to.name));
                format!(
                    "{}\n{}\n\n{}",
                    lang.cli_request_to(contact.trim_start_matches("mailto:")),
                    letter.subject,
                    letter.body
                )
            });
            let letters: Vec<String> = letters.collect();
            if letters.is_empty() {
                tell(&lang.cli_no_request());
                return destination.finish().map_err(Error::Output);
            }
            letters.join("\n\n----\n\n")
        }
        _ => text::trace(trace, earlier, lang, destination.width),
    };
    destination.finish_with(&document)
}

fn write_period(context: &Context, period: &PeriodTrace, name: &str, destination: Destination) -> Result<(), Error> {
    let lang = context.lang;
    let document = match context.format {
        Format::Json => pretty_json(&report::period_trace_json(period, lang)),
        Format::Html => report::period_trace_html(period, name, lang),
        Format::Csv | Format::Xlsx => {
            lang.gaps(&period.verdict()).iter().for_each(|gap| tell(gap));
            return write_sheet(context, destination, report::COLUMNS, report::rows(period, lang));
        }
        _ => text::period(period, lang, destination.width),
    };
    destination.finish_with(&document)
}
