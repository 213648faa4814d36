//! From an address to the service documents behind it.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use url::{Origin, Url};

use crate::address::{is_web, is_well_known};
use crate::json::{self, Value};
use crate::{Address, Failure, Http, Response, Service};

const MAX_REQUESTS: usize = 60;
/// `/.well-known/ori-feed` may point to a list that points to the feeds.
const MAX_REFERRALS: u8 = 2;

/// One request of the search, to show to the user.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub url: String,
    pub outcome: Outcome,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// A service document; after a redirect, at the given address.
    Found {
        redirected_to: Option<String>,
    },
    /// This many addresses to try next.
    Refers(usize),
    Failed(Failure),
}

/// Gives at least one feed, or the failure that says most.
pub async fn discover(http: &impl Http, address: &Address, on_step: impl FnMut(Step)) -> Result<Vec<Service>, Failure> {
    let mut search = Search::new(http, on_step);
    if address.url().path().split('/').any(|part| part == "ori") {
        search.given_feed = address.own_candidates().into_iter().next();
    }
    if !search.first_of(address.candidates(), 0).await && search.failure != Some(Failure::EventsApi) {
        let earlier = search.failure.take();
        search.first_of(address.long_shots(), 0).await;
        // That an ordinary site forbids one of these paths says nothing about its feed.
        search.failure = match search.failure {
            Some(Failure::EventsApi) => search.failure,
            later => earlier.or(later.filter(Failure::is_passing)),
        };
    }
    search.outcome()
}

/// The same, by way of `/.well-known/ori-feed` alone.
pub async fn discover_well_known(http: &impl Http, address: &Url) -> Result<Vec<Service>, Failure> {
    let mut search = Search::new(http, drop);
    search.first_of(vec![Address::from_url(address.clone()).well_known()], 0).await;
    search.outcome()
}

/// The feed that a `herkomst` names. Another feed on the same domain will not do.
pub async fn discover_upstream(http: &impl Http, address: &Address) -> Result<Service, Failure> {
    let mut search = Search::new(http, drop);
    if !search.first_of(address.own_candidates(), 0).await {
        search.first_of(vec![address.well_known()], 0).await;
        // Councils on one server may differ only in their query.
        let fits_query = |url: &Url| url.query_pairs().all(|pair| address.url().query_pairs().any(|own| own == pair));
        search.feeds.retain(|service| service.is_at(address.url()) && fits_query(&service.url));
    }
    search.outcome().map(|mut feeds| feeds.remove(0))
}

struct Search<'a, H, F> {
    http: &'a H,
    on_step: F,
    /// Whether each address led to a feed.
    asked: HashMap<Url, bool>,
    /// Servers that did not answer, and need not be waited for again.
    dead: HashSet<Origin>,
    feeds: Vec<Service>,
    /// Where the service document should be, if the user gave a feed's address and not just any page.
    given_feed: Option<Url>,
    /// The first failure that says more than "not here", unless an old API was recognised.
    failure: Option<Failure>,
}

impl<'a, H: Http, F: FnMut(Step)> Search<'a, H, F> {
    fn new(http: &'a H, on_step: F) -> Self {
        Self {
            http,
            on_step,
            asked: HashMap::new(),
            dead: HashSet::new(),
            feeds: Vec::new(),
            given_feed: None,
            failure: None,
        }
    }

    fn outcome(self) -> Result<Vec<Service>, Failure> {
        if self.feeds.is_empty() { Err(self.failure.unwrap_or(Failure::NoFeed)) } else { Ok(self.feeds) }
    }

    async fn first_of(&mut self, places: Vec<Url>, referrals: u8) -> bool {
        for url in places {
            let found = match self.asked.get(&url) {
                Some(found) => *found,
                None if self.asked.len() >= MAX_REQUESTS || self.dead.contains(&url.origin()) => false,
                None => {
                    self.asked.insert(url.clone(), false);
                    let found = self.visit(&url, referrals).await;
                    self.asked.insert(url, found);
                    found
                }
            };
            if found {
                return true;
            }
        }
        false
    }

    async fn visit(&mut self, url: &Url, referrals: u8) -> bool {
        let response = match self.http.get(url).await {
            Ok(response) => response,
            Err(failure) => return self.fail(url, failure),
        };
        let parsed = Service::parse(&response);
        // A pointer such as `{"feedUrl": …, "snapshotUrl": …}` can pass for a poor service document.
        let may_refer = match &parsed {
            Ok(service) => is_well_known(url) && service.organisations.is_empty(),
            Err(Failure::EventsApi) => false,
            Err(_) => is_well_known(url) || referrals > 0,
        } && referrals < MAX_REFERRALS;
        let references = if may_refer { references(url, &response, parsed.as_ref().err()) } else { Vec::new() };
        let refers = !references.is_empty();
        if refers {
            self.report(url, Outcome::Refers(references.len()));
        }
        let mut found = false;
        for reference in references {
            found |= Box::pin(self.first_of(Address::from_url(reference).own_candidates(), referrals + 1)).await;
        }
        match parsed {
            Ok(service) if !found => self.accept(url, service),
            Err(failure) if !refers => {
                // Such as a maintenance page, at the very place where the feed is said to be.
                if failure == Failure::Html && (referrals > 0 || self.given_feed.as_ref() == Some(url)) {
                    self.failure.get_or_insert(Failure::Html);
                }
                self.fail(url, failure)
            }
            _ => found,
        }
    }

    fn accept(&mut self, url: &Url, service: Service) -> bool {
        self.report(url, Outcome::Found { redirected_to: (service.url != *url).then(|| service.url.to_string()) });
        if self.feeds.iter().all(|known| known.feed_url != service.feed_url) {
            self.feeds.push(service);
        }
        true
    }

    fn report(&mut self, url: &Url, outcome: Outcome) {
        (self.on_step)(Step { url: url.to_string(), outcome });
    }

    fn fail(&mut self, url: &Url, failure: Failure) -> bool {
        if matches!(
            failure,
            Failure::Offline
                | Failure::MixedContent
                | Failure::Unreachable
                | Failure::Dns
                | Failure::Tls
                | Failure::Stalled
        ) {
            self.dead.insert(url.origin());
        }
        let not_here = matches!(
            failure,
            Failure::Html
                | Failure::NotJson
                | Failure::OtherJson
                | Failure::Status { status: 400 | 404 | 405 | 410, .. }
        );
        if failure == Failure::EventsApi || (!not_here && self.failure.is_none()) {
            self.failure = Some(failure.clone());
        }
        self.report(url, Outcome::Failed(failure));
        false
    }
}

/// The addresses that an answer points to, in any of the forms that publishers choose.
fn references(asked: &Url, response: &Response, failure: Option<&Failure>) -> Vec<Url> {
    if matches!(failure, Some(Failure::Status { .. })) {
        return Vec::new();
    }
    let is_html = failure == Some(&Failure::Html);
    // A web page's links are about style sheets and fonts, unless they say otherwise.
    let mut texts: Vec<&str> = links(response)
        .filter(|(_, parameters)| !parameters.contains("next"))
        .filter(|(_, parameters)| !is_html || parameters.contains("service") || parameters.contains("ori-feed"))
        .map(|(target, _)| target)
        .collect();
    let document = json::parse(&response.text).ok();
    match &document {
        // A redirect to a page of the feed: the address says more than the records in it.
        Some(page) if json::member(page, "records").is_some() => {
            texts.extend((response.url != *asked).then_some(response.url.as_str()));
        }
        Some(document) => collect_strings(document, &mut texts),
        None if !is_html => texts.extend(response.text.lines().map(str::trim).filter(|line| looks_like_url(line))),
        None => {}
    }
    let mut seen = HashSet::new();
    let urls = texts.into_iter().filter_map(|text| response.url.join(text).ok());
    urls.filter(|url| is_web(url) && seen.insert(url.clone())).collect()
}

fn links(response: &Response) -> impl Iterator<Item = (&str, &str)> {
    response.header_values("link").flat_map(|value| value.split('<').skip(1)).filter_map(|link| link.split_once('>'))
}

fn collect_strings<'a>(value: &'a Value<'a>, texts: &mut Vec<&'a str>) {
    match value {
        Value::Str(text) if looks_like_url(text.trim()) => texts.push(text.trim()),
        Value::Array(items) => items.iter().for_each(|item| collect_strings(item, texts)),
        Value::Object(members) => members.values().for_each(|member| collect_strings(member, texts)),
        _ => {}
    }
}

fn looks_like_url(text: &str) -> bool {
    let is_media_type = text.starts_with("application/") || text.starts_with("text/");
    text.contains('/') && !is_media_type && !text.contains([' ', '"', '{', '<'])
}
