//! `trace`, for one resource or a period, and `locate`.

mod text;

use std::io::Write;
use std::slice;

use ori_dossier::{Contents, Packed, pack};
use ori_engine::chain::{
    self, LedgerRows, PeriodProgress, PeriodTrace, Scope, State, Trace, TraceError, copy_to_trace, ledger_rows, trace,
    trace_period,
};
use ori_engine::check::printable;
use ori_engine::query::{Filter, Query, TracesQuery};
use ori_engine::{Activity, Library, NewCopy};
use ori_report::{Letter, trace as report};
use ori_text::Lang;

use super::Ending;
use super::organisations::feed_of_each;
use crate::arguments::{Format, LocateOptions, TraceOptions};
use crate::context::Context;
use crate::error::Error;
use crate::feed::{Cache, Feed};
use crate::output::{Destination, pretty_json, tell, write_sheet};

/// In a report's title.
const MOST_NAMES: usize = 3;

pub async fn run(context: &Context, options: &TraceOptions) -> Result<Ending, Error> {
    let (lang, destination) = (context.lang, Destination::open(context)?);
    let feeds = Vec::from_iter(feed_of_each(context, &options.address).await?.into_iter().map(|feed| feed.wanted));
    let scope = Scope { files: options.file.clone(), forget: options.forget, ..options.reach.scope() };
    let cache = Cache::open(context, &options.reach.patience);
    let (written, verdict, is_faulty) = match &options.id {
        Some(id) => {
            let (trace, earlier) = trace_one(&cache, feeds, id, &scope).await?;
            let written = match ledger_for_dossier(context, cache, slice::from_ref(&trace)).await {
                Some(ledger) => {
                    let contents = report::dossier(&trace, &earlier, &ledger, context.delimiter, lang);
                    write_dossier(context, contents, destination)
                }
                None => write_trace(context, &trace, &earlier, destination),
            };
            (written, lang.conclusion(trace.conclusion()), trace.with_others().any(leaves_something))
        }
        None => {
            let (period, name) = trace_all(&cache, lang, feeds, &options.filter(), &scope).await?;
            let written = match ledger_for_dossier(context, cache, &period.traces).await {
                Some(ledger) => {
                    let contents = report::period_dossier(&period, &name, &ledger, context.delimiter, lang);
                    write_dossier(context, contents, destination)
                }
                None => write_period(context, &period, &name, destination),
            };
            (written, lang.period_trace_verdict(&period), period.traces.iter().any(leaves_something))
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

/// `feeds` has one for each organisation that was asked for.
async fn trace_one(
    cache: &Cache<'_>,
    feeds: Vec<NewCopy>,
    id: &str,
    scope: &Scope,
) -> Result<(Trace, Vec<Trace>), Error> {
    let (mut found, mut refusals) = (Vec::new(), Vec::new());
    for feed in feeds {
        let start = copy_to_trace(cache, feed, id).await?;
        match cache.run(trace(cache, &start, id, scope)).await? {
            Ok(latest) => found.push((latest, start)),
            Err(refusal @ (TraceError::Unknown(_) | TraceError::NotRetracted(..))) => refusals.push(refusal),
            Err(error) => return Err(Error::Trace(error)),
        }
    }
    let live = refusals.iter().filter_map(|refusal| match refusal {
        TraceError::NotRetracted(key, _) => Some(key.clone()),
        _ => None,
    });
    let keys = Vec::from_iter(found.iter().map(|(latest, _)| latest.key.clone()).chain(live));
    if keys.len() > 1 {
        return Err(Error::Trace(TraceError::Ambiguous(keys)));
    }
    let Some((latest, start)) = found.pop() else {
        // The one that says most.
        refusals
            .sort_by_key(|refusal| if let TraceError::Unknown(unread) = refusal { unread.len() } else { usize::MAX });
        return Err(Error::Trace(refusals.pop().expect("there is a feed")));
    };
    let mut earlier = TracesQuery(latest.key.clone()).run(&mut *start.lock().await).await?.traces;
    earlier.retain(|trace| *trace != latest);
    Ok((latest, earlier))
}

/// Also gives the name of what was traced.
async fn trace_all(
    cache: &Cache<'_>,
    lang: Lang,
    feeds: Vec<NewCopy>,
    filter: &Filter,
    scope: &Scope,
) -> Result<(PeriodTrace, String), Error> {
    let (mut periods, mut names, count) = (Vec::<PeriodTrace>::new(), Vec::new(), feeds.len() as u32);
    for feed in feeds {
        let start = cache.create(feed).await?;
        let traced_before = periods.iter().map(|period| period.traces.len() as u32).sum::<u32>();
        let show = |PeriodProgress { organisations_done, organisations, traced }| {
            let done = organisations_done + periods.len() as u32;
            cache
                .progress
                .report(lang.period_trace_progress(done, organisations.max(count), traced_before + traced), None);
        };
        let period = cache.run(trace_period(cache, &start, filter, scope, show)).await?.map_err(Error::Trace)?;
        periods.push(period);
        names.push(start.lock().await.status(Activity::Idle).name);
    }
    let period = periods.into_iter().reduce(PeriodTrace::join).expect("there is a feed");
    Ok((period, lang.first_few(names.into_iter(), MOST_NAMES)))
}

/// None for any other format. The cache ends here, and its line of progress with it.
async fn ledger_for_dossier(context: &Context, cache: Cache<'_>, traces: &[Trace]) -> Option<LedgerRows> {
    if context.format == Format::Dossier { Some(ledger_rows(&cache, traces).await) } else { None }
}

fn write_dossier(context: &Context, contents: Contents, mut destination: Destination) -> Result<(), Error> {
    let (lang, Packed { zip, fingerprint }) = (context.lang, pack(contents).map_err(Error::Dossier)?);
    let is_file = destination.is_draft();
    destination.write_all(&zip).and_then(|()| destination.finish()).map_err(Error::Output)?;
    let line = format!("{}: {fingerprint}", lang.fingerprint());
    if is_file {
        Destination::standard_output().finish_with(&line)?;
    } else {
        // Standard output may be the ZIP.
        tell(&line);
    }
    if !context.quiet {
        [lang.dossier_keep_fingerprint(), lang.fingerprint_proves(), lang.fingerprint_proves_not()]
            .iter()
            .for_each(|line| tell(line));
    }
    Ok(())
}

fn write_trace(context: &Context, trace: &Trace, earlier: &[Trace], destination: Destination) -> Result<(), Error> {
    let lang = context.lang;
    let document = match context.format {
        Format::Json => pretty_json(&report::json(trace, earlier, lang)),
        Format::Html => report::html(trace, earlier, lang),
        Format::Letter => return write_requests(report::requests(trace, lang), lang, destination),
        _ => text::trace(trace, earlier, lang, destination.width),
    };
    destination.finish_with(&document)
}

pub(super) fn write_requests(
    requests: Vec<(report::Addressee, Letter)>,
    lang: Lang,
    destination: Destination,
) -> Result<(), Error> {
    let letters = Vec::from_iter(requests.into_iter().map(|(to, letter)| {
        let contact = printable(to.contact.unwrap_or(&to.name));
        format!("{}\n{}\n\n{}", lang.cli_request_to(contact.trim_start_matches("mailto:")), letter.subject, letter.body)
    }));
    if letters.is_empty() {
        tell(&lang.cli_no_request());
        return destination.finish().map_err(Error::Output);
    }
    destination.finish_with(&letters.join("\n\n----\n\n"))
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
