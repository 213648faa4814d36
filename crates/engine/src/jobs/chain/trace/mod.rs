//! Whether a retraction has reached every feed and every place.

mod carriers;
mod copies;
mod files;
mod ledger_rows;
mod location;
mod memory;
mod path;
mod period;
mod places;
mod recorder;
mod run;
mod subject;
mod timeline;
mod to_check;
mod tracer;
mod walk;

use ori_copy::{Entered, NewCopy, Store, StoreError};
use ori_feed::{Address, AddressError, Key};
use serde::{Deserialize, Serialize};

use self::files::Given;
pub use self::ledger_rows::{Bearing, LedgerRow, LedgerRows, ledger_rows};
pub use self::location::Location;
use self::path::{Ledgers, ResourcePaths};
use self::period::unseen_in;
pub use self::period::{Chosen, Delays, PeriodTrace};
pub use self::places::SNAPSHOT_RECORDS;
use self::run::Run;
use self::subject::organisations;
use self::tracer::{Survey, survey};
use self::walk::Chain;
use crate::basics::{Clock, Fault, Filter, LeftOut, UpstreamError};
use crate::identity::organisation_in;
use crate::jobs::library::{Library, Shared, copy_for};
use crate::net::file_address;
use crate::propagation::{Retraction, Trace};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    /// The addresses of feeds downstream, beside the user's own.
    pub also: Vec<String>,
    /// Addresses of the file, for when no copy saw it.
    pub files: Vec<String>,
    /// Reads snapshots to their end, however large.
    pub full: bool,
    /// Leaves out the feeds and files that were given for earlier traces.
    pub forget: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum TraceError {
    /// With the feeds that could not be read, and might know it.
    Unknown(Vec<(String, UpstreamError)>),
    Ambiguous(Vec<Key>),
    NotRetracted(Key, Vec<(String, UpstreamError)>),
    /// The copy only lists organisations.
    OrganisationNeeded,
    Address(AddressError),
    Fault(Fault),
}

impl<T: Into<Fault>> From<T> for TraceError {
    fn from(fault: T) -> Self {
        Self::Fault(fault.into())
    }
}

/// The copy to trace `id` from. If the id names its organisation, a new copy is of that one alone.
pub async fn copy_to_trace<L: Library>(library: &L, feed: NewCopy, id: &str) -> Result<Shared<L::Store>, StoreError> {
    let named = organisation_in(&feed.service, id);
    copy_for(library, feed, named.as_deref()).await
}

/// Follows every retraction of a resource, and stores the result in `start`. `id` is `code/type/id`, an id, or a link.
pub async fn trace<L: Library>(
    library: &L,
    start: &Shared<L::Store>,
    id: &str,
    scope: &Scope,
) -> Result<Trace, TraceError> {
    let (given, mut run) = (given_files(id, scope)?, Run::begin(library, start, scope).await?);
    let (chain, key) = run.chain_for(id).await?;
    let found = survey_of(&chain, &key, |ledgers| match ledgers.paths(&key) {
        resource if resource.paths.is_empty() => Err(TraceError::NotRetracted(key.clone(), ledgers.unread())),
        resource => Ok(resource),
    });
    let found = found.await?;
    // It is stored under the key that this feed has.
    run.memory.load(&*start.lock().await, &found.resources[0].paths[0].key).await?;
    Ok(run.tracer(&chain, &given).run(found, || {}).await?.remove(0))
}

/// Looks for a resource in every feed and every place, as a trace does.
pub async fn locate<L: Library>(
    library: &L,
    start: &Shared<L::Store>,
    id: &str,
    scope: &Scope,
) -> Result<Location, TraceError> {
    let (given, mut run) = (given_files(id, scope)?, Run::begin(library, start, scope).await?);
    let (chain, key) = run.chain_for(id).await?;
    let found =
        survey_of(&chain, &key, |ledgers| Ok(ResourcePaths { paths: vec![ledgers.whereabouts(&key)], untraced: 0 }));
    Ok(run.tracer(&chain, &given).locate(found.await?).await?)
}

async fn survey_of<S: Store>(
    chain: &Chain<S>,
    key: &Key,
    paths: impl FnOnce(&Ledgers<S>) -> Result<ResourcePaths, TraceError>,
) -> Result<Survey, TraceError> {
    let known = |ledgers: &Ledgers<S>| {
        if ledgers.knows(key) { Ok(vec![paths(ledgers)?]) } else { Err(TraceError::Unknown(ledgers.unread())) }
    };
    survey(chain, known).await
}

/// How far the trace of a period has got.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PeriodProgress {
    pub organisations_done: u32,
    pub organisations: u32,
    pub traced: u32,
}

/// Traces each retraction that passes the filter's organisation, period, operation and reason. That includes those
/// which only another feed has.
pub async fn trace_period<L: Library>(
    library: &L,
    start: &Shared<L::Store>,
    filter: &Filter,
    scope: &Scope,
    on_progress: impl Fn(PeriodProgress),
) -> Result<PeriodTrace, TraceError> {
    let mut run = Run::begin(library, start, scope).await?;
    run.memory.load_all(&*start.lock().await).await?;
    let mut codes = organisations(start).await?;
    codes.retain(|code| filter.organisation.as_ref().is_none_or(|only| only.eq_ignore_ascii_case(code)));
    let passes = |retraction: &Retraction| {
        filter.stored_from.is_none_or(|from| retraction.at >= from)
            && filter.stored_until.is_none_or(|until| retraction.at < until)
            && filter.op.is_none_or(|op| op == retraction.op)
            && filter.reason.is_none_or(|reason| reason == retraction.reason)
    };
    // A resource is traced whole, since its stored trace says how it stands.
    let is_wanted = |resource: &ResourcePaths| resource.paths.iter().flat_map(|path| &path.retraction).any(passes);
    let mut progress = PeriodProgress { organisations: codes.len() as u32, ..PeriodProgress::default() };
    let (mut traces, mut unread, mut left_out, mut unseen) =
        (Vec::new(), Vec::new(), Vec::<LeftOut>::new(), Vec::new());
    for code in codes {
        on_progress(progress);
        let chain = run.chain_of(&code).await;
        let found = survey(&chain, |ledgers| {
            unseen.extend(ledgers.copies().flat_map(|copy| unseen_in(copy, filter)));
            let resources = ledgers.retracted().into_iter().map(|key| ledgers.paths(&key));
            Ok::<_, StoreError>(resources.filter(is_wanted).collect())
        });
        let found = found.await?;
        let count = || {
            progress.traced += 1;
            on_progress(progress);
        };
        for mut trace in run.tracer(&chain, &[]).run(found, count).await? {
            traces.append(&mut trace.others);
            traces.push(trace);
        }
        unread.extend(chain.unread().into_iter().filter(|(_, error)| *error != UpstreamError::NotListed));
        let is_new = |feed: &LeftOut| feed.may_carry_it() && !left_out.contains(feed);
        left_out.extend(Vec::from_iter(chain.left_out.into_iter().filter(is_new)));
        progress.organisations_done += 1;
    }
    traces.retain(|trace| passes(&trace.retraction));
    let copy = start.lock().await;
    let chosen = |code: &str| match copy.service().organisation(&code.to_ascii_lowercase()) {
        Some(entry) => Chosen { code: entry.code.clone(), name: entry.name.clone() },
        None => Chosen { code: code.to_owned(), name: None },
    };
    let period = PeriodTrace {
        at: library.clock().now(),
        feed_url: copy.service().feed_url.to_string(),
        organisations: Vec::from_iter(filter.organisation.as_deref().or(copy.organisation()).map(chosen)),
        filter: filter.clone(),
        traces,
        unread,
        left_out,
        unseen,
    };
    Ok(period.in_order())
}

fn given_files(id: &str, scope: &Scope) -> Result<Vec<Given>, TraceError> {
    let given =
        |url, is_certain| Given { entered: Entered::typed(&url), is_certain, expires_at: None, was_found: false };
    let certain = |text: &String| {
        let url =
            file_address(text.trim()).map_or_else(|| Address::parse(text).map(|address| address.url().clone()), Ok);
        Ok(given(url.map_err(TraceError::Address)?, true))
    };
    // A resource's own address gives JSON, which would pass for a file.
    let pasted = file_address(id.trim()).filter(|url| !url.path().contains("/organisaties/"));
    scope.files.iter().map(certain).chain(pasted.map(|url| Ok(given(url, false)))).collect()
}
