//! Prometheus's text format. What is not known has no sample.

use std::collections::BTreeMap;

use ori_engine::check::printable;
use ori_engine::watch::{Board, FeedRow, Kind, Row};
use ori_feed::Millis;

use super::json::standing_name;

pub(super) fn metrics(board: &Board) -> String {
    let seconds = |at: Millis| at / 1000;
    let of_feeds = |value: &dyn Fn(&FeedRow) -> Option<i64>| {
        let labelled =
            |feed: &FeedRow| labels(&[("feed", &feed.feed_url), ("only", feed.only.as_deref().unwrap_or_default())]);
        Vec::from_iter(board.feeds.iter().filter_map(|feed| Some((labelled(feed), value(feed)?))))
    };
    let of_organisations = |value: &dyn Fn(&Row) -> Option<i64>| {
        let sample = |row: &Row| {
            let code = &row.organisation.as_ref()?.code;
            Some((labels(&[("feed", &row.feed_url), ("organisatiecode", code)]), value(row)?))
        };
        Vec::from_iter(board.rows.iter().filter_map(sample))
    };
    let open = |kind: Kind| board.open_alerts.iter().filter(|event| event.kind == kind).count() as i64;
    let mut by_state = BTreeMap::new();
    for row in &board.rows {
        *by_state.entry(labels(&[("state", standing_name(row.standing))])).or_default() += 1;
    }
    let single = |value: i64| vec![(String::new(), value)];
    [
        gauge("watch_made_timestamp_seconds", "When this file was made.", single(seconds(board.made_at))),
        gauge(
            "watch_next_round_timestamp_seconds",
            "When the next round is due.",
            single(seconds(board.next_round_at)),
        ),
        gauge(
            "alerts_open",
            "Alerts that are open.",
            Kind::ALL.map(|kind| (labels(&[("kind", kind.name())]), open(kind))).into(),
        ),
        gauge("alerts_undelivered", "Alerts that wait, summed over all channels.", single(board.undelivered as i64)),
        gauge("organisations", "Organisations in each state.", Vec::from_iter(by_state)),
        gauge("feed_up", "Whether the last round could read the feed.", of_feeds(&|feed| feed.is_up.map(i64::from))),
        gauge(
            "feed_read_timestamp_seconds",
            "When the feed last gave a page.",
            of_feeds(&|feed| feed.read_at.map(seconds)),
        ),
        gauge("feed_records", "Records that the copy has read.", of_feeds(&|feed| feed.records.map(i64::from))),
        gauge(
            "organisation_updated_timestamp_seconds",
            "Up to when the feed says that it is current.",
            of_organisations(&|row| row.organisation.as_ref()?.updated_at.map(seconds)),
        ),
    ]
    .concat()
}

/// Of samples with the same labels it keeps one, since Prometheus refuses more.
fn gauge(name: &str, help: &str, samples: Vec<(String, i64)>) -> String {
    let lines = BTreeMap::from_iter(samples).into_iter().map(|(labels, value)| format!("ori_{name}{labels} {value}\n"));
    format!("# HELP ori_{name} {help}\n# TYPE ori_{name} gauge\n{}", String::from_iter(lines))
}

fn labels(pairs: &[(&str, &str)]) -> String {
    let escaped = |value: &str| printable(value).replace('\\', "\\\\").replace('"', "\\\"");
    let pairs = Vec::from_iter(pairs.iter().map(|(name, value)| format!("{name}=\"{}\"", escaped(value))));
    format!("{{{}}}", pairs.join(","))
}
