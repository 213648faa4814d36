use ori_feed::Transport;

use crate::check::evidence::blocking_rule;
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "cors-missing",
    level: Level::Advice,
    any_protocol: true,
    promise: ["Een webpagina mag de feed lezen", "A web page may read the feed"],
    wrong: ["Een webpagina mag de feed niet lezen", "A web page may not read the feed"],
    matters: [
        "Toepassingen in de browser kunnen er alleen via een eigen server bij.",
        "Applications in a browser can only reach it through a server of their own.",
    ],
    contract: ["Het contract zegt niets over CORS.", "The contract says nothing about CORS."],
    fix: [
        "Stuur Access-Control-Allow-Origin: * mee, en geef Retry-After vrij met Access-Control-Expose-Headers.",
        "Send Access-Control-Allow-Origin: *, and expose Retry-After with Access-Control-Expose-Headers.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.server()?;
    let is_open = evidence.service.transport.is_open_to_pages
        && evidence.page_findings.feed.is_some_and(|feed| feed.is_open_to_pages);
    if is_open { WHOLLY } else { evidence.tried(&RULE, hits) }
}

/// A server may grant access only when a request names its origin.
pub(crate) async fn probe(prober: &Prober<'_, impl Host>, hits: &mut Vec<Hit>) -> RuleOutcome {
    let service = &prober.service;
    let has_feed = {
        let copy = prober.host.copy().await;
        // What answers in a broken feed's place says nothing about the feed.
        !copy.is_directory() && blocking_rule(copy.page_findings()).is_none()
    };
    for url in [service.url.clone()].into_iter().chain(has_feed.then(|| prober.feed_url(None, 1))) {
        let is_open = match prober.request(&url, RequestKind::AsWebPage).await {
            Ok(answer) if answer.status >= 500 => return Err(SkipReason::Inconclusive),
            Err(SkipReason::HiddenByBrowser) => false,
            answer => Transport::of(&answer?).is_open_to_pages,
        };
        hits.extend((!is_open).then(|| Hit::at(Place::HeadersForWebPage(url)).field("Access-Control-Allow-Origin")));
    }
    WHOLLY
}
