//! `check`: the rules, on a feed or on a saved file.

mod text;

use ori_engine::check::{
    About, CasesByRule, Findings, RuleResult, RuleSet, SkipReason, catalogue, check_saved_with_cases,
};
use ori_engine::query::{FindingsQuery, Query};
use ori_engine::{Clock, Fault};
use ori_import::UserFile;
use ori_report::{Baseline, BaselineError, Letter, Run};

use super::Ending;
use crate::arguments::{CheckOptions, Format, Reading};
use crate::clock::SystemClock;
use crate::context::Context;
use crate::error::Error;
use crate::feed::{Copy, Feed, Updater, stored_copy};
use crate::input::{names_file, read_file};
use crate::output::{Destination, pretty_json, tell};

pub async fn run(context: &Context, options: &CheckOptions) -> Result<Ending, Error> {
    let destination = Destination::open(context)?;
    let baseline = options.baseline.as_deref().map(read_baseline).transpose()?;
    let (findings, cases) = if names_file(&options.address) {
        of_file(context, &options.address)?
    } else {
        let mut copy = checked_copy(context, options).await?;
        (FindingsQuery::default().run(&mut copy).await?, RuleSet::cases_in(&mut copy).await?)
    };
    if findings.needs_fresh_start() && !context.quiet {
        tell(&format!("{} {}", context.lang.feed_restarted(), context.lang.cli_restarted_advice()));
    }
    let mut run = Run::new(findings, cases, &options.rule);
    if let Some(baseline) = baseline {
        run = run.against(&baseline).map_err(Error::Baseline)?;
    }
    let fails = |about: &About| options.fail_on.includes(about) && !run.is_accepted(about);
    let is_faulty = run.findings.failed().any(|result| fails(&result.about));
    Ending::after(write(context, &run, fails, destination), is_faulty)
}

fn read_baseline(path: &str) -> Result<Baseline, Error> {
    let (_, UserFile::Text(json)) = read_file(path)? else { return Err(Error::Baseline(BaselineError::NoReport)) };
    Baseline::parse(&json).map_err(Error::Baseline)
}

fn of_file(context: &Context, path: &str) -> Result<(Findings, CasesByRule), Error> {
    let (name, file) = read_file(path)?;
    let saved = file.saved().map_err(Error::Saved)?;
    Ok(check_saved_with_cases(&saved, name, context.stale_after, SystemClock.now()))
}

async fn checked_copy(context: &Context, options: &CheckOptions) -> Result<Copy, Error> {
    if options.offline {
        return stored_copy(context, &options.address).await;
    }
    if let Some(copy) = settled_by_a_sync(context, options).await? {
        return Ok(copy);
    }
    let feed = Feed::find(context, &options.address).await?;
    Updater::open(context, feed, &options.reading).await?.verifying().check(options.full).await
}

/// Spares the feed a thorough check's requests, if the chosen rules can do without.
async fn settled_by_a_sync(context: &Context, options: &CheckOptions) -> Result<Option<Copy>, Error> {
    let is_chosen = |about: &About| options.rule.contains(&about.id);
    let mut rules = catalogue().into_iter().flat_map(|(_, rules)| rules);
    if options.rule.is_empty() || options.full || rules.any(|about| is_chosen(&about) && about.sends_requests) {
        return Ok(None);
    }
    let is_first_read = matches!(stored_copy(context, &options.address).await, Err(Error::NoCopy));
    let (feed, reading) = (Feed::find(context, &options.address).await?, Reading { retries: 0, ..options.reading });
    let mut copy = match Updater::open(context, feed, &reading).await?.verifying().sync().await {
        // The check tries again, and makes a finding of a feed that is broken.
        Err(Error::Fault(fault)) if !matches!(fault, Fault::Store(_)) => return Ok(None),
        outcome => outcome?,
    };
    // Only a second read shows that an old case has been mended.
    let is_open =
        |result: &RuleResult| result.skipped == Some(SkipReason::NotRequested) || (result.count > 0 && !is_first_read);
    let findings = FindingsQuery::default().run(&mut copy).await?;
    Ok((!findings.results.iter().any(|result| is_chosen(&result.about) && is_open(result))).then_some(copy))
}

fn write(context: &Context, run: &Run, fails: impl Fn(&About) -> bool, destination: Destination) -> Result<(), Error> {
    let lang = context.lang;
    let document = match context.format {
        Format::Json => pretty_json(&run.json(lang)),
        Format::Html => run.html(lang),
        Format::Junit => run.junit(fails, lang),
        Format::Letter => {
            let Some(letter) = Letter::about(&run.findings, lang) else {
                tell(&lang.cli_no_letter());
                return destination.finish().map_err(Error::Output);
            };
            format!("{}\n\n{}", letter.subject, letter.body)
        }
        _ => text::report(run, lang, destination.width),
    };
    destination.finish_with(&document)?;
    if context.output.is_some() && !context.quiet {
        [lang.verdict(&run.findings)].iter().chain(&run.notes(lang)).for_each(|line| tell(line));
    }
    Ok(())
}
