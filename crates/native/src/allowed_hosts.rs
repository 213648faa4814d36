//! The hosts that an operator lets a relay reach.

use std::str::FromStr;

use url::{Host, Url};

/// `ris.example`, `*.example` for the names below it, or `*` for all. Without `:port` it means ports 80 and 443.
///
/// Only a host that is named in full may have a private address.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct AllowedHost {
    names: Names,
    port: Option<u16>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Names {
    Exactly(String),
    EndingIn(String),
    All,
}

#[derive(Debug, thiserror::Error)]
#[error("expected a host without scheme or path, such as ris.example, ris.example:8443, *.example or *")]
pub struct InvalidHost;

impl FromStr for AllowedHost {
    type Err = InvalidHost;

    fn from_str(text: &str) -> Result<Self, InvalidHost> {
        let text = text.trim();
        let (name, port) = match text.rsplit_once(':') {
            Some((name, port)) if !text.ends_with(']') => (name, Some(port.parse().map_err(|_| InvalidHost)?)),
            _ => (text, None),
        };
        let host = |name: &str| Host::parse(name).ok().filter(|_| !name.contains('*')).ok_or(InvalidHost);
        let names = match name.strip_prefix("*.") {
            _ if name == "*" => Names::All,
            Some(parent) => match host(parent)? {
                Host::Domain(parent) => Names::EndingIn(format!(".{parent}")),
                Host::Ipv4(_) | Host::Ipv6(_) => return Err(InvalidHost),
            },
            None => Names::Exactly(host(name)?.to_string()),
        };
        Ok(Self { names, port })
    }
}

impl AllowedHost {
    pub(crate) fn admits(&self, url: &Url) -> bool {
        let (Some(host), Some(port)) = (url.host_str(), url.port_or_known_default()) else { return false };
        let has_name = match &self.names {
            Names::Exactly(name) => host == name,
            Names::EndingIn(ending) => host.ends_with(ending),
            Names::All => true,
        };
        has_name && self.port.map_or(matches!(port, 80 | 443), |only| only == port)
    }

    pub(crate) fn names_in_full(&self, url: &Url) -> bool {
        matches!(self.names, Names::Exactly(_)) && self.admits(url)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_admits_its_names_on_its_ports() {
        for (entry, url, admitted) in [
            ("RIS.example", "https://ris.example/feed", true),
            ("ris.example", "http://ris.example/", true),
            ("ris.example", "https://ris.example:9200/", false),
            ("ris.example", "https://a.ris.example/", false),
            ("ris.example", "https://ris.example@other.example/", false),
            ("ris.example:8443", "https://ris.example:8443/", true),
            ("ris.example:8443", "https://ris.example/", false),
            ("*.ris.example", "https://a.b.ris.example/", true),
            ("*.ris.example", "https://ris.example/", false),
            ("*.ris.example", "https://paris.example/", false),
            ("*", "https://any.example/", true),
            ("[::1]:81", "http://[0::1]:81/", true),
            ("[::1]", "http://[::1]/", true),
        ] {
            let host: AllowedHost = entry.parse().unwrap();
            assert_eq!(host.admits(&url.parse().unwrap()), admitted, "{entry} {url}");
        }
    }

    #[test]
    fn what_is_no_host_is_refused() {
        for entry in ["", "https://ris.example", "ris.example/ori", "ris*.example", "*.10.0.0.1", "a.example:http"] {
            assert!(entry.parse::<AllowedHost>().is_err(), "{entry}");
        }
    }
}
