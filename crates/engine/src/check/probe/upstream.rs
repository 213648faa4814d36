//! Reading the feeds that an aggregator's `herkomst` names, for the chain's rules. Only their envelopes are held, and
//! nothing of them is stored.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use indexmap::IndexMap;
use ori_copy::StoreError;
use ori_copy::ledger::Ledger;
use ori_feed::{Failure, Http, Millis, PageKind, RequestKind, Response, Service, Transport, discover_upstream};
use url::Url;

use super::{Host, MOST_KEPT, Prober, Tried};
use crate::basics::UpstreamError;
use crate::check::outcome::{SkipReason, share};
use crate::check::rules::chain::{self, Pair};
use crate::check::rules::chain_loop;
use crate::identity::herkomst_address;
use crate::net::read_through;

/// Unless the check is a full one.
const MOST_FEEDS: usize = 3;

/// A feed upstream, read to its end.
pub(crate) struct Upstream {
    /// As the aggregator names it.
    pub address: String,
    pub service: Rc<Service>,
    /// The organisations that the aggregator takes from it.
    pub codes: Vec<String>,
    pub ledger: Ledger,
    pub transport: Transport,
    pub read_at: Millis,
}

/// Finds feeds within the check's budget, each once.
pub(crate) struct Finder<'a, H: Host> {
    prober: &'a Prober<'a, H>,
    found: RefCell<HashMap<String, Result<Rc<Service>, SkipReason>>>,
    refusal: Cell<Option<SkipReason>>,
}

impl<H: Host> Http for Finder<'_, H> {
    async fn request(&self, url: &Url, request_kind: RequestKind) -> Result<Response, Failure> {
        self.prober.request(url, request_kind).await.map_err(|why| match why {
            SkipReason::NoAnswer(failure) => failure,
            other => {
                self.refusal.set(Some(other));
                Failure::Unreachable
            }
        })
    }
}

impl<H: Host> Finder<'_, H> {
    pub async fn find(&self, herkomst: &str) -> Result<Rc<Service>, SkipReason> {
        if let Some(known) = self.found.borrow().get(herkomst) {
            return known.clone();
        }
        let address = herkomst_address(herkomst).ok_or(SkipReason::Upstream(UpstreamError::NoAddress))?;
        self.refusal.take();
        let found = discover_upstream(self, &address).await;
        let found =
            found.map(Rc::new).map_err(|failure| self.refusal.take().unwrap_or(SkipReason::Upstream(failure.into())));
        self.found.borrow_mut().insert(herkomst.to_owned(), found.clone());
        found
    }

    async fn read(&self, address: &str, mut codes: Vec<String>) -> Result<Upstream, SkipReason> {
        let (prober, service) = (self.prober, self.find(address).await?);
        codes.retain(|code| service.organisations.is_empty() || service.organisation(code).is_some());
        if codes.is_empty() {
            return Err(SkipReason::Upstream(UpstreamError::NotListed));
        }
        let only = codes.first().filter(|_| codes.len() == 1 && service.organisations.len() > 1).cloned();
        let (mut ledger, mut transport, read_at) = (Ledger::default(), Transport::default(), prober.host.now());
        // The feed last, so that it has whatever was retracted while the snapshot was being read.
        for kind in service.has_limited_history().then_some(PageKind::Snapshot).into_iter().chain([PageKind::Feed]) {
            let take = async |page: ori_feed::Page| {
                transport = page.transport;
                ledger.begin_transient_page(Some(kind), prober.host.now());
                let envelopes = page.records().map(|record| record.envelope);
                for envelope in envelopes
                    .filter(|envelope| envelope.key.as_ref().is_some_and(|key| codes.contains(&key.organisatiecode)))
                {
                    ledger.take_in(envelope);
                }
            };
            let get = async |url: Url| prober.request(&url, RequestKind::Whole).await;
            read_through(&service, kind, only.as_deref(), get, take).await.map_err(|why| match why {
                SkipReason::NoAnswer(failure) => SkipReason::Upstream(failure.into()),
                other => other,
            })?;
        }
        Ok(Upstream { address: address.to_owned(), service, codes, ledger, transport, read_at })
    }
}

pub(super) async fn probe<H: Host>(prober: &Prober<'_, H>, blocked_by: Option<SkipReason>) -> Result<(), StoreError> {
    let finder = Finder { prober, found: RefCell::default(), refusal: Cell::default() };
    let mut upstreams = upstreams(prober).await?;
    let (total, most) = (upstreams.len(), if prober.full { usize::MAX } else { MOST_FEEDS });
    let mut hits = Vec::new();
    let outcome = chain_loop::probe(&finder, &prober.service, &upstreams, most, &mut hits).await;
    prober.tried.borrow_mut().insert(chain_loop::RULE.id.to_owned(), Tried { outcome, hits });

    upstreams.retain(|(address, _)| !chain::is_at(&prober.service, address));
    let mut found = chain::BY_LEDGER.map(|_| Vec::new());
    let (mut checked, mut why, mut codes_checked) = (0, blocked_by.clone(), HashSet::new());
    for (address, codes) in upstreams.into_iter().take(most).filter(|_| blocked_by.is_none()) {
        match finder.read(&address, codes).await {
            Ok(upstream) => {
                let mut copy = prober.host.copy().await;
                let (transport, stale_after) = (copy.page_findings().feed.unwrap_or_default(), copy.stale_after());
                let loaded = copy.load().await?;
                let pair = Pair::new(&loaded, transport, stale_after, &upstream);
                chain::BY_LEDGER.iter().zip(&mut found).for_each(|((_, find), hits)| hits.extend(find(&pair)));
                let retracted = pair.retracted_upstream();
                copy.stored_mut().commit_retracted_upstream(retracted, prober.host.now()).await?;
                checked += 1;
                codes_checked.extend(upstream.codes);
            }
            // What the budget did not reach shows in the coverage.
            Err(SkipReason::BudgetSpent) => break,
            Err(reason) => why = why.or(Some(reason)),
        }
    }
    let outcome = why.map_or_else(|| share(checked, total, SkipReason::BudgetSpent), Err);
    for ((rule, _), mut hits) in chain::BY_LEDGER.iter().zip(found) {
        hits.truncate(MOST_KEPT);
        prober.saw_mended(rule, |case| case.organisation.as_ref().is_some_and(|code| codes_checked.contains(code)));
        prober.tried.borrow_mut().insert(rule.id.to_owned(), Tried { outcome: outcome.clone(), hits });
    }
    Ok(())
}

/// Each `herkomst` with its organisations. Those with an earlier finding come first, and then the latest retraction.
async fn upstreams(prober: &Prober<'_, impl Host>) -> Result<Vec<(String, Vec<String>)>, StoreError> {
    let mut copy = prober.host.copy().await;
    let mut upstreams = IndexMap::<String, Vec<String>>::new();
    for entry in chain::taken(&prober.service, prober.only.as_deref()) {
        upstreams.entry(entry.herkomst.clone().unwrap_or_default()).or_default().push(entry.code.clone());
    }
    let open = chain::BY_LEDGER.iter().flat_map(|(rule, _)| prober.open_cases.of(rule));
    let faulty: HashSet<&String> = open.filter_map(|case| case.organisation.as_ref()).collect();
    let ledger = copy.load().await?.ledger();
    let retractions =
        ledger.retractions().iter().filter_map(|row| Some((ledger.organisation_of(ledger.row(*row).resource?), *row)));
    let latest: HashMap<&str, u32> = retractions.collect();
    let mut upstreams = Vec::from_iter(upstreams);
    upstreams.sort_by_cached_key(|(_, codes)| {
        std::cmp::Reverse(codes.iter().map(|code| (faulty.contains(&code), latest.get(code.as_str()).copied())).max())
    });
    Ok(upstreams)
}
