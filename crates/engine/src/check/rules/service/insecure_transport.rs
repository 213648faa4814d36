use ori_feed::is_loopback;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "insecure-transport",
    level: Level::Warning,
    cost: Cost::Light,
    any_protocol: true,
    promise: ["De feed gaat over HTTPS", "The feed uses HTTPS"],
    wrong: ["De feed gaat over onbeveiligd HTTP", "The feed uses plain HTTP"],
    matters: [
        "Onderweg kan iemand records wijzigen of een intrekking weglaten.",
        "Someone along the way can change records or drop a retraction.",
    ],
    contract: ["Het contract gaat uit van HTTPS.", "The contract assumes HTTPS."],
    fix: [
        "Bied de feed aan over HTTPS, en zet die adressen in het servicedocument.",
        "Serve the feed over HTTPS, and put those addresses in the service document.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.server()?;
    let service = evidence.service;
    let addresses = [("", &service.url), ("feedUrl", &service.feed_url), ("snapshotUrl", &service.snapshot_url)];
    let plain = || addresses.into_iter().filter(|(_, url)| url.scheme() == "http");
    hits.extend(plain().filter(|(_, url)| !is_loopback(url)).map(|(name, _)| Hit::at(Place::Service).field(name)));
    if plain().count() == 0 { WHOLLY } else { Err(SkipReason::Loopback) }
}
