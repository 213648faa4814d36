//! `case`: the cases of a copy, or one with its requests and its fact sheet.

use ori_engine::case::{Case, Stage, UserFacts, close_case, open_case, set_facts};
use ori_engine::chain::{Scope, TraceError, copy_to_trace};
use ori_engine::query::{CasesQuery, Query, TracesQuery};
use ori_engine::{Clock, Shared};
use ori_feed::Millis;
use ori_native::SqliteStore;
use ori_text::{Explanation, Lang, feed_name};

use super::Ending;
use super::trace::write_requests;
use crate::arguments::{CaseOptions, Format};
use crate::clock::SystemClock;
use crate::context::Context;
use crate::error::Error;
use crate::feed::{Cache, Feed, stored_copy};
use crate::output::{Destination, facts, pretty_json, text_line};

const MOST_CASES_NAMED: usize = 10;

pub enum CaseError {
    Absent,
    /// With those that it has.
    UnknownHolder(String, Vec<String>),
    /// The keys of the open cases that would go with their copy.
    StillOpen(Vec<String>),
}

impl CaseError {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Absent => "no_case",
            Self::UnknownHolder(..) => "usage",
            Self::StillOpen(_) => "open_cases",
        }
    }

    pub fn explain(&self, lang: Lang) -> Explanation {
        let (cause, advice) = match self {
            Self::Absent => (lang.case_absent(), lang.case_absent_advice()),
            Self::UnknownHolder(asked, holders) => {
                (lang.case_unknown_holder(asked.as_str()), lang.case_unknown_holder_advice(holders.join(", ")))
            }
            Self::StillOpen(keys) => {
                let named = lang.first_few(keys.iter().cloned(), MOST_CASES_NAMED);
                (lang.cli_remove_open_cases(named, keys.len()), lang.cli_remove_open_cases_advice())
            }
        };
        Explanation { cause, advice }
    }
}

pub async fn run(context: &Context, options: &CaseOptions) -> Result<Ending, Error> {
    let destination = Destination::open(context)?;
    let Some(id) = &options.id else {
        let mut copy = stored_copy(context, &options.address).await?;
        if copy.is_directory() {
            return Err(Error::OrganisationNeeded);
        }
        let cases = CasesQuery::default().run(&mut copy).await?;
        return Ending::after(write_list(context, &cases, destination), cases.iter().any(|case| case.stage.is_open()));
    };
    let cache = Cache::open(context, &options.reach.patience);
    let (copy, case) = if options.offline || options.close {
        let copy = cache.adopt(stored_copy(context, &options.address).await?);
        let case = stored_case(&copy, id).await?;
        (copy, case)
    } else {
        let scope = Scope { files: options.file.clone(), ..options.reach.scope() };
        let copy = copy_to_trace(&cache, Feed::find(context, &options.address).await?.wanted, id).await?;
        let case = cache.run(open_case(&cache, &copy, id, &scope)).await?.map_err(Error::Trace)?;
        (copy, case)
    };
    let facts = with_given(&case, options)?;
    if facts != case.facts {
        set_facts(&cache, &copy, &case.key, facts).await?;
    }
    if options.close {
        close_case(&cache, &copy, &case.key).await?;
    }
    let case = stored_case(&copy, &case.key.to_string()).await?;
    let stored = TracesQuery(case.key.clone()).run(&mut *copy.lock().await).await?;
    drop(cache);

    let lang = context.lang;
    let written = match context.format {
        Format::Json => destination.finish_with(&pretty_json(&ori_report::case::json(&case, lang))),
        Format::Html => destination.finish_with(&ori_report::case::fact_sheet(&case, SystemClock.now(), lang)),
        Format::Letter => write_requests(ori_report::case::requests(&case, Some(&stored), lang), lang, destination),
        _ => {
            let text = text(&case, lang, destination.width);
            destination.finish_with(&text)
        }
    };
    Ending::after(written, case.stage.is_open())
}

/// By its key, its id, or the user's own number.
async fn stored_case(copy: &Shared<SqliteStore>, id: &str) -> Result<Case, Error> {
    let mut cases = CasesQuery::default().run(&mut *copy.lock().await).await?;
    cases.retain(|case| {
        case.key.to_string() == id
            || case.key.bronidentificatie == id
            || case.key.native_id() == Some(id)
            || case.facts.reference.as_deref() == Some(id)
    });
    if cases.len() > 1 {
        return Err(Error::Trace(TraceError::Ambiguous(cases.into_iter().map(|case| case.key).collect())));
    }
    cases.pop().ok_or(Error::Case(CaseError::Absent))
}

fn with_given(case: &Case, options: &CaseOptions) -> Result<UserFacts, Error> {
    let mut facts = case.facts.clone();
    facts.reference = options.reference.clone().or(facts.reference);
    facts.discovered_at = options.discovered.or(facts.discovered_at);
    let names = || case.holders.iter().map(|holder| feed_name(&holder.address)).collect();
    let to_holder = |(asked, at): &(String, Millis)| {
        let holder = case.holders.iter().find(|holder| feed_name(&holder.address) == feed_name(asked));
        let holder = holder.ok_or_else(|| Error::Case(CaseError::UnknownHolder(asked.clone(), names())))?;
        Ok((holder.address.clone(), *at))
    };
    facts.requests_sent.extend(options.sent.iter().map(to_holder).collect::<Result<Vec<_>, Error>>()?);
    Ok(facts)
}

fn text(case: &Case, lang: Lang, width: Option<u16>) -> String {
    let remark =
        if case.stage == Stage::GoneWhereChecked { format!("\n{}", lang.fact_sheet_partly()) } else { String::new() };
    let summary = format!("{}{remark}\n\n{}", lang.stage(case.stage), facts(lang.case_summary(case), width));
    let holders = case.holders.iter().map(|holder| {
        format!("{}\n{}", text_line(&lang.holder(holder)), facts(lang.holder_facts(case, holder), width))
    });
    Vec::from_iter([summary].into_iter().chain(holders)).join("\n\n")
}

fn write_list(context: &Context, cases: &[Case], destination: Destination) -> Result<(), Error> {
    let lang = context.lang;
    let document = match context.format {
        Format::Json => pretty_json(&cases.iter().map(|case| ori_report::case::json(case, lang)).collect()),
        _ if cases.is_empty() => lang.cases_none_cli(),
        _ => {
            let line = |case: &Case| {
                let reference = case.facts.reference.iter().map(|reference| format!(" ({reference})"));
                (case.key.to_string(), lang.stage(case.stage) + &String::from_iter(reference))
            };
            facts(cases.iter().map(line).collect(), destination.width)
        }
    };
    destination.finish_with(&document)
}
