//! The feeds of a chain in words.

use ori_engine::UpstreamError;
use ori_engine::chain::{Link, MOST_HOPS, Via};
use ori_engine::check::printable;
use ori_feed::Key;

use crate::Lang;

/// A feed's address, less what every feed has.
pub fn feed_name(feed_url: &str) -> String {
    let bare = feed_url.split_once("://").map_or(feed_url, |(_, rest)| rest);
    printable(
        bare.trim_end_matches('/')
            .trim_end_matches("/feed")
            .trim_end_matches("/ori/v1")
            .trim_end_matches("/api/export/changes"),
    )
}

impl Lang {
    /// Its type and id.
    pub fn resource(self, key: &Key) -> String {
        printable(format!("{} {}", self.resource_type(&key.resource_type), key.bronidentificatie).trim_start())
    }

    pub fn error(self, error: &UpstreamError) -> String {
        match error {
            UpstreamError::Fault(fault) => self.explain_fault(fault).cause,
            UpstreamError::NoAddress => self.upstream_no_address(),
            UpstreamError::HistorySkipped => self.upstream_history_skipped(),
            UpstreamError::NotListed => self.upstream_not_listed(),
        }
    }

    pub fn unread_feed(self, (feed_url, error): &(String, UpstreamError)) -> String {
        self.feed_not_read(self.error(error), feed_name(feed_url))
    }

    pub fn unlinked_feeds(self, feed_urls: &[String]) -> Option<String> {
        let names = Vec::from_iter(feed_urls.iter().map(|url| feed_name(url)));
        (!names.is_empty()).then(|| self.chain_unlinked(names.join(", ")))
    }

    pub fn link_name(self, link: &Link) -> String {
        match (&link.feed_url, &link.via) {
            (Some(feed_url), _) => feed_name(feed_url),
            (None, Via::Supplier(Some(name))) => printable(name),
            (None, _) => self.chain_any_supplier(),
        }
    }

    pub fn link_kind(self, link: &Link) -> String {
        match &link.via {
            Via::Feed(role) => self.role(*role),
            Via::NotAsked => self.chain_not_asked(),
            Via::Unread(error) => self.hop_unread(self.error(error)),
            Via::Supplier(_) => self.chain_supplier(),
            Via::Loop => self.hop_loop(),
            Via::TooLong => self.hop_too_long(MOST_HOPS),
        }
    }

    /// The organisation that travels along it, or how many do.
    pub fn link_cargo(self, link: &Link) -> String {
        match &link.organisations[..] {
            [sole] => printable(sole.name_or_code()),
            all => self.organisations_count(all.len()),
        }
    }

    pub fn link_freshness(self, link: &Link) -> String {
        let freshness = self.freshness(link.freshness);
        link.updated_at.map_or(freshness.clone(), |moment| self.chain_up_to(freshness, self.date_time(moment)))
    }
}
