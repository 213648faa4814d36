//! What a user may type, and where a service document could be given that.

use serde::{Deserialize, Serialize};
use url::{Host, Url};

use crate::events;
use crate::openbesluitvorming::{EXPORT_PATH, STATUS_PATH};

const WELL_KNOWN_PATH: &str = "/.well-known/ori-feed";
/// The base that the contract's examples use. Worth one request, since `/.well-known` is optional.
const USUAL_BASE_PATH: &str = "/ori/v1/";
/// An address there is an organisation's code.
const TOOI_HOST: &str = "identifier.overheid.nl";
/// Parts of a domain that name a portal, its supplier or a kind of site.
const GENERAL_LABELS: [&str; 14] = [
    "www",
    "raad",
    "ris",
    "gemeente",
    "gemeenteraad",
    "raadsinformatie",
    "stateninformatie",
    "bestuurlijkeinformatie",
    "waterschapsinformatie",
    "notubiz",
    "parlaeus",
    "ibabs",
    "gemeenteoplossingen",
    "overheid",
];
const PAGING_PARAMETERS: [&str; 4] = ["cursor", "limit", "organisatiecode", "resourceType"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum AddressError {
    Empty,
    /// Such as a municipality's name.
    NoDomain,
    /// A scheme other than HTTP and HTTPS.
    NotWeb,
}

/// A web address without credentials, fragment or paging parameters.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Address(Url);

impl Address {
    pub fn parse(typed: &str) -> Result<Self, AddressError> {
        let compact: String = typed.chars().filter(|c| !c.is_whitespace() && *c != '\u{200b}').collect();
        // An apostrophe at the end alone is part of the address.
        let is_quoted = compact.starts_with(['"', '\'', '<']);
        let compact = compact.trim_matches(|c| "\"<>".contains(c) || (is_quoted && c == '\''));
        if compact.is_empty() {
            return Err(AddressError::Empty);
        }
        let has_scheme = compact.split_once("://").is_some_and(|(scheme, _)| !scheme.contains(['/', '?']));
        let full = if has_scheme { compact.to_owned() } else { format!("https://{}", compact.trim_start_matches('/')) };
        let mut url = Url::parse(&full).map_err(|_| AddressError::NoDomain)?;
        if !is_web(&url) {
            return Err(AddressError::NotWeb);
        }
        if url.host_str() == Some(TOOI_HOST) {
            return Err(AddressError::NoDomain);
        }
        if !has_scheme {
            if is_loopback(&url) {
                url = Url::parse(&full.replacen("https", "http", 1)).map_err(|_| AddressError::NoDomain)?;
            } else if url.port().is_none() && (!compact.contains(['.', '[']) || is_place_name(typed)) {
                return Err(AddressError::NoDomain);
            }
        }
        Ok(Self::from_url(url))
    }

    pub(crate) fn from_url(mut url: Url) -> Self {
        // Both can fail only on an address without a host, which has no credentials either.
        let _ = (url.set_username(""), url.set_password(None));
        Self(without_paging(url))
    }

    pub fn url(&self) -> &Url {
        &self.0
    }

    /// The organisation whose website or portal this may be, such as `zandwijk` for `www.gemeentezandwijk.nl`.
    pub fn suggested_name(&self) -> Option<String> {
        let label = self.0.domain()?.rsplit('.').skip(1).find(|label| !GENERAL_LABELS.contains(label))?;
        let name = ["gemeenteraad", "gemeente"].iter().find_map(|kind| label.strip_prefix(kind)).unwrap_or(label);
        let name = name.replacen("provincie", "provincie ", 1).replace('-', " ");
        Some(Vec::from_iter(name.split_whitespace()).join(" "))
    }

    /// Whether it has no more than a server's name.
    pub fn is_bare(&self) -> bool {
        self.0.path() == "/" && self.0.query().is_none()
    }

    /// Every place to look for an ORI feed, the likeliest first.
    pub(crate) fn candidates(&self) -> Vec<Url> {
        // Asking for an export itself would fetch a whole page.
        let first = match self.0.path() {
            "/" => Some(WELL_KNOWN_PATH),
            path => path.starts_with(EXPORT_PATH).then_some(STATUS_PATH),
        };
        let last = [WELL_KNOWN_PATH, USUAL_BASE_PATH].map(|path| self.at(path));
        first.map(|path| self.at(path)).into_iter().chain(self.own_candidates()).chain(last).collect()
    }

    /// Where the other protocols would be, when there is no ORI feed.
    pub(crate) fn long_shots(&self) -> Vec<Url> {
        let path = self.0.path().trim_end_matches('/');
        let base = path.rfind(events::PATH_END).map_or(path, |start| &path[..start]);
        let bases = [Some(base), path.is_empty().then(|| USUAL_BASE_PATH.trim_end_matches('/'))];
        let lists = bases.into_iter().flatten().map(|base| self.at(&format!("{base}{}", events::PATH_END)));
        [self.at(STATUS_PATH)].into_iter().chain(lists).collect()
    }

    /// Where this address's domain should point to its feeds.
    pub fn well_known(&self) -> Url {
        self.at(WELL_KNOWN_PATH)
    }

    fn at(&self, path: &str) -> Url {
        let mut url = self.0.clone();
        url.set_path(path);
        without_query(url)
    }

    /// The service document, if this address is that or one of the endpoints below it.
    pub(crate) fn own_candidates(&self) -> Vec<Url> {
        let path = self.0.path().trim_end_matches('/');
        let with_path = |path: &str| {
            let mut url = self.0.clone();
            url.set_path(path);
            url
        };
        let collection = path.rfind("/organisaties/").map(|start| &path[..start]);
        let base =
            collection.or_else(|| ["/feed/stream", "/feed", "/snapshot"].iter().find_map(|end| path.strip_suffix(end)));
        let bases = base.into_iter().flat_map(|base| [with_path(&format!("{base}/")), with_path(base)]);
        let mut places: Vec<Url> =
            bases.chain([self.0.clone(), with_path(&format!("{path}/")), with_path(path)]).collect();
        // A stream never ends.
        places.retain(|url| !url.path().trim_end_matches('/').ends_with("/stream"));
        // The query may select the council, or be of no use to anything but the page that it came from.
        if self.0.query().is_some() {
            places.extend(places.clone().into_iter().map(without_query));
        }
        places
    }
}

/// Such as `St. Michielsgestel` or `Bergen (N.H.)`, which would pass for a domain once its spaces are gone.
fn is_place_name(typed: &str) -> bool {
    let mut later_words = typed.split_whitespace().skip(1);
    !typed.contains('/') && later_words.any(|word| word.starts_with(|c: char| c.is_uppercase() || c == '('))
}

pub(crate) fn without_query(mut url: Url) -> Url {
    url.set_query(None);
    url
}

pub(crate) fn is_well_known(url: &Url) -> bool {
    url.path().trim_end_matches('/') == WELL_KNOWN_PATH
}

pub(crate) fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// A feed's text as a link, if it is safe to be one.
pub fn web_link(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| is_web(url) || url.scheme() == "mailto")
}

/// Keeps other parameters: a supplier may select the council by one.
pub(crate) fn without_paging(mut url: Url) -> Url {
    let query = url.query().unwrap_or_default().split('&');
    let is_paging = |pair: &str| PAGING_PARAMETERS.iter().any(|name| pair.split('=').next() == Some(name));
    let kept = query.filter(|pair| !pair.is_empty() && !is_paging(pair)).collect::<Vec<_>>().join("&");
    url.set_query(Some(kept.as_str()).filter(|kept| !kept.is_empty()));
    url.set_fragment(None);
    url
}
