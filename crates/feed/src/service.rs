//! The service document: what a feed says about itself.

use serde::{Deserialize, Serialize};
use url::Url;

use crate::address::{is_web, without_paging};
use crate::contract::{AGENDA_ITEM, DOCUMENT, MEETING};
use crate::json::{self, Value};
use crate::{
    Failure, Import, Key, Millis, Problem, Protocol, Response, Transport, contract, events, openbesluitvorming, shape,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Bronhouder,
    Aggregator,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Organisation {
    pub code: String,
    /// Never blank.
    pub name: Option<String>,
    /// `laatstBijgewerkt`: up to when the feed is current for this organisation.
    pub updated_at: Option<Millis>,
    /// The same, as published.
    pub updated_as_published: Option<String>,
    /// The upstream feed, as published.
    pub herkomst: Option<String>,
    /// Whose API the data comes from, if the feed says so.
    pub supplier: Option<String>,
    /// It has merged or ceased, so it cannot be behind.
    pub discontinued: bool,
    /// The organisation that took over: its code in this feed, if it has one, and its name.
    pub successor: Option<(Option<String>, String)>,
    /// A municipality's code in the contract, where `code` is another protocol's.
    pub cbs_code: Option<String>,
    /// `gemeente`, `provincie` or `waterschap`, where `code` does not tell.
    pub kind: Option<String>,
    pub import: Option<Import>,
}

impl Organisation {
    pub fn name_or_code(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.code)
    }

    /// By the aggregator's own count.
    pub fn is_incomplete(&self) -> bool {
        self.import.as_ref().and_then(|import| import.coverage).is_some_and(|coverage| coverage.is_incomplete())
    }

    /// Its import, if the aggregator admits that this does not work.
    pub fn broken_import(&self) -> Option<&Import> {
        self.import.as_ref().filter(|import| import.state.is_broken())
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Service {
    /// Where the document was found.
    pub url: Url,
    pub feed_url: Url,
    pub snapshot_url: Url,
    pub stream_url: Option<String>,
    pub role: Option<Role>,
    pub protocol: Protocol,
    /// Each organisation has a feed of its own, and there is none of all together.
    pub per_organisation: bool,
    pub organisations: Vec<Organisation>,
    pub resource_types: Vec<String>,
    /// `historieVanaf`.
    pub history_from: Option<String>,
    pub retention: Option<String>,
    pub contact: Option<String>,
    pub licence: Option<String>,
    pub problems: Vec<Problem>,
    pub transport: Transport,
    /// As published.
    pub text: String,
}

impl Service {
    /// Accepts whatever has at least two of the required members, and goes on with what is usable.
    /// The status of OpenBesluitvorming counts as a service document too.
    pub fn parse(response: &Response) -> Result<Self, Failure> {
        response.require_success()?;
        let mended = json::mend_surrogates(&response.text);
        let document = json::parse(&mended).map_err(|error| Failure::of_json(&mended, &error))?;
        let required = contract::SERVICE.iter().filter(|field| field.required);
        if required.filter(|field| json::member(&document, field.name).is_some()).count() < 2 {
            let failure =
                if events::is_event_list(&document, &response.url) { Failure::EventsApi } else { Failure::OtherJson };
            return openbesluitvorming::status::service(&document, response).ok_or(failure);
        }
        let text = |name: &str| json::owned_text(&document, name);
        let endpoint = |name: &str, usual_path: &str| {
            let given = json::text(&document, name).map(str::trim).filter(|url| !url.is_empty());
            let given = given.and_then(|url| response.url.join(url).ok()).filter(is_web);
            without_paging(given.unwrap_or_else(|| below(&response.url, usual_path)))
        };
        Ok(Self {
            url: response.url.clone(),
            feed_url: endpoint("feedUrl", "feed"),
            snapshot_url: endpoint("snapshotUrl", "snapshot"),
            stream_url: text("streamUrl"),
            role: match text("rol").unwrap_or_default().to_ascii_lowercase().as_str() {
                "bronhouder" => Some(Role::Bronhouder),
                "aggregator" => Some(Role::Aggregator),
                _ => None,
            },
            protocol: Protocol::Ori,
            per_organisation: false,
            organisations: json::items(&document, "organisaties").iter().filter_map(read_organisation).collect(),
            resource_types: json::items(&document, "resourceTypes")
                .iter()
                .filter_map(|name| Some(name.as_str()?.to_owned()))
                .collect(),
            history_from: text("historieVanaf"),
            retention: text("retentie"),
            contact: text("contact"),
            licence: text("licentie"),
            problems: shape::problems(&document, contract::SERVICE),
            transport: Transport::of(response),
            text: response.text.clone(),
        })
    }

    /// Whether older resources may exist only in the snapshot.
    pub fn has_limited_history(&self) -> bool {
        let permanent = |retention: &str| retention.trim().eq_ignore_ascii_case("permanent");
        self.history_from.is_some() || !self.retention.as_deref().is_none_or(permanent)
    }

    /// Where this feed itself gives a resource's current state. None for a protocol or type without such addresses.
    pub fn resource_url(&self, key: &Key) -> Option<Url> {
        if !self.capabilities().has_resource_addresses {
            return None;
        }
        let collection = match key.resource_type.as_str() {
            MEETING => "vergaderingen",
            AGENDA_ITEM => "agendapunten",
            DOCUMENT => "informatieobjecten",
            _ => return None,
        };
        // In an address these would mean another place.
        if [&key.organisatiecode, &key.bronidentificatie].iter().any(|part| matches!(part.as_str(), "." | "..")) {
            return None;
        }
        let mut url = self.feed_url.clone();
        let path = ["organisaties", &key.organisatiecode, collection, &key.bronidentificatie];
        url.path_segments_mut().ok()?.pop_if_empty().pop().extend(path);
        Some(url)
    }

    /// Whether the address is that of the service document or of something below it.
    pub fn is_at(&self, address: &Url) -> bool {
        let base = self.url.path().trim_end_matches('/');
        let rest = address.path().strip_prefix(base).filter(|_| address.origin() == self.url.origin());
        let is_endpoint = |rest: &str| ["/feed", "/snapshot", "/organisaties/"].iter().any(|end| rest.starts_with(end));
        rest.is_some_and(|rest| rest.trim_matches('/').is_empty() || is_endpoint(rest))
            || [&self.feed_url, &self.snapshot_url].contains(&address)
    }

    pub fn organisation(&self, code: &str) -> Option<&Organisation> {
        self.organisations.iter().find(|organisation| organisation.code == code)
    }
}

fn read_organisation(entry: &Value) -> Option<Organisation> {
    Some(Organisation {
        code: json::token(entry, "organisatiecode")?.to_ascii_lowercase(),
        name: json::owned_text(entry, "naam").filter(|name| !name.trim().is_empty()),
        updated_at: json::moment(entry, "laatstBijgewerkt"),
        updated_as_published: json::owned_text(entry, "laatstBijgewerkt"),
        herkomst: json::owned_text(entry, "herkomst"),
        ..Organisation::default()
    })
}

fn below(base: &Url, name: &str) -> Url {
    let mut url = base.clone();
    url.set_path(&format!("{}/{name}", base.path().trim_end_matches('/')));
    url
}
