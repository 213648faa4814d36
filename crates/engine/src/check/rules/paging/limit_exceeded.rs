use ori_copy::PageRequest;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "limit-exceeded",
    level: Level::Error,
    cost: Cost::Requests,
    promise: ["Een pagina is nooit groter dan gevraagd", "A page is never larger than asked"],
    wrong: ["Een pagina heeft meer records dan gevraagd", "A page has more records than asked for"],
    matters: [
        "Afnemers met weinig geheugen of een trage verbinding kunnen de feed niet in delen lezen.",
        "Consumers with little memory or a slow line cannot read the feed in small parts.",
    ],
    contract: [
        "limit is het grootste aantal records op een pagina, van 1 tot 1000.",
        "limit is the most records that a page may hold, from 1 to 1000.",
    ],
    fix: ["Pas limit toe op de feed en op de snapshot.", "Apply limit to the feed and to the snapshot."],
    judge: |evidence, hits| evidence.tried(&RULE, hits),
    ..Rule::USUAL
};

pub(crate) async fn probe(prober: &Prober<'_, impl Host>, hits: &mut Vec<Hit>) -> RuleOutcome {
    let mut outcome = Err(SkipReason::TooFewRecords);
    for kind in [PageKind::Feed, PageKind::Snapshot] {
        let request = PageRequest { kind, cursor: None, limit: 1, after: None };
        let page = prober.try_page(&request.url(&prober.service, prober.only.as_deref()), kind).await??;
        let given = page.records().len() as u32;
        if given > 1 {
            hits.push(Hit::at(Place::Page(request)).field("records").note(Note::Limit { asked: 1, given }));
        }
        if given > 1 || page.has_more {
            outcome = WHOLLY;
        }
    }
    outcome
}
