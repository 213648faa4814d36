//! Keeping the service document current, and following a feed that moves.

use ori_copy::{Progress, Store};
use ori_feed::{Address, Failure, Http, Millis, Service, discover};

use super::Syncer;
use super::commit::commit_service;
use super::retry::LONGEST_BOUNDED_WAIT;
use crate::basics::{Clock, Fault};
use crate::net::{Patience, PatientHttp};

const SERVICE_MAX_AGE: Millis = 60_000;
/// The least time between two searches for a feed that has left its address.
const SEARCH_INTERVAL: Millis = 600_000;

impl<H: Http, S: Store, C: Clock> Syncer<'_, H, S, C> {
    pub(super) async fn refresh_service(&self) -> Result<(), Fault> {
        let is_fresh = {
            let copy = self.copy.lock().await;
            let is_just_found = copy.summary().revision == 0 && copy.summary().head_poll.is_none();
            let is_known = self.knows_service.replace(true) || is_just_found;
            let has_failed = copy.page_findings().service_failure.is_some() && copy.page_findings().fault.is_some();
            is_known
                && !has_failed
                && (0..SERVICE_MAX_AGE).contains(&(self.clock.now() - copy.summary().service_read_at))
        };
        if is_fresh { Ok(()) } else { self.read_service().await }
    }

    /// The feed may work while its service document does not; the stored one then stays, with its date.
    pub(super) async fn read_service(&self) -> Result<(), Fault> {
        let known = self.copy.lock().await.service().clone();
        let read = match self.get(&known, &known.url).await.and_then(|response| Service::parse(&response)) {
            Err(failure) if has_left(&failure) => Box::pin(self.successor_of(&known)).await.ok_or(failure),
            read => read,
        };
        let mut copy = self.copy.lock().await;
        match read {
            Ok(service) => {
                let has_moved = service.feed_url != known.feed_url && copy.progress().checked_at.is_some();
                let progress = has_moved.then(|| Progress { is_moving: true, ..self.without_cursor(&copy) });
                Ok(commit_service(&mut copy, service, progress, self.clock.now()).await?)
            }
            Err(failure @ Failure::Status { status: 429, .. }) => Err(failure.into()),
            // The request for a page would have to sit that out.
            Err(failure) if self.requester.wait_for_feed(&known) > LONGEST_BOUNDED_WAIT => Err(failure.into()),
            Err(failure) => {
                let plain = Some(failure.clone().without_detail());
                copy.commit_page_findings(|page_findings| page_findings.service_failure = plain).await?;
                if copy.is_directory() { Err(failure.into()) } else { Ok(()) }
            }
        }
    }

    /// The one feed of the same kind, for the same organisations, to which the address that the user gave leads now.
    async fn successor_of(&self, known: &Service) -> Option<Service> {
        let address = Address::parse(self.copy.lock().await.entered().address.as_str()).ok()?;
        let has_just_searched = self.searched_at.get().is_some_and(|at| self.clock.elapsed() - at < SEARCH_INTERVAL);
        if has_just_searched || known.is_at(address.url()) {
            return None;
        }
        self.searched_at.set(Some(self.clock.elapsed()));
        let http = PatientHttp { http: self.http, clock: self.clock, feed: None, patience: Patience::INTERACTIVE };
        let mut found = discover(&http, &address, drop).await.ok()?;
        found.retain(|feed| {
            let shares_one = feed.organisations.iter().any(|entry| known.organisation(&entry.code).is_some());
            feed.role == known.role && feed.capabilities() == known.capabilities() && shares_one
        });
        if found.len() == 1 { found.pop() } else { None }
    }
}

fn has_left(failure: &Failure) -> bool {
    use Failure::{Cors, Dns, Html, Status, Unreachable};
    // A browser hides a 404 that has no CORS headers, and cannot tell a name that is gone from any other silence.
    matches!(failure, Status { status: 404 | 410, .. } | Html | Dns | Unreachable | Cors)
}
