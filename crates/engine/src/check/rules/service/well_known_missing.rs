use ori_feed::{Address, Http, Response, discover_well_known};
use url::Url;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "well-known-missing",
    level: Level::Advice,
    cost: Cost::Requests,
    promise: ["De feed is te vinden vanaf het eigen domein", "The feed can be found from the organisation's domain"],
    wrong: ["Het domein wijst niet naar de feed", "The domain does not point to the feed"],
    matters: [
        "Wie alleen de website kent, kan de feed niet vinden.",
        "Someone who only knows the website cannot find the feed.",
    ],
    contract: [
        "Een verwijzing op /.well-known/ori-feed wordt aanbevolen, maar is niet verplicht.",
        "A pointer at /.well-known/ori-feed is recommended, though not required.",
    ],
    fix: [
        "Laat /.well-known/ori-feed op dit domein doorverwijzen naar het servicedocument.",
        "Have /.well-known/ori-feed on this domain redirect to the service document.",
    ],
    judge: |evidence, hits| evidence.tried(&RULE, hits),
    ..Rule::USUAL
};

pub(crate) async fn probe(prober: &Prober<'_, impl Host>, hits: &mut Vec<Hit>) -> RuleOutcome {
    if prober.service.is_at(&prober.entered) {
        return Err(SkipReason::OwnAddressEntered);
    }
    let address = Address::parse(prober.entered.as_str()).map_err(|_| SkipReason::Inconclusive)?;
    match discover_well_known(&WithinBudget(prober), address.url()).await {
        Ok(_) => {}
        Err(_) if prober.requests_left() == 0 => return Err(SkipReason::BudgetSpent),
        Err(failure) if failure.is_passing() || failure == Failure::Cors => {
            return Err(failure.without_detail().into());
        }
        Err(_) => hits.push(Hit::at(Place::Headers(address.well_known()))),
    }
    WHOLLY
}

struct WithinBudget<'a, H: Host>(&'a Prober<'a, H>);

impl<H: Host> Http for WithinBudget<'_, H> {
    async fn request(&self, url: &Url, request_kind: RequestKind) -> Result<Response, Failure> {
        self.0.request(url, request_kind).await.map_err(|why| match why {
            SkipReason::NoAnswer(failure) => failure,
            SkipReason::HiddenByBrowser => Failure::Cors,
            _ => Failure::Unreachable,
        })
    }
}
