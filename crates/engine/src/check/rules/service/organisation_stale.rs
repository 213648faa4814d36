use crate::basics::Freshness;
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "organisation-stale",
    level: Level::Warning,
    cost: Cost::Light,
    any_protocol: true,
    promise: ["Elke organisatie is kort geleden bijgewerkt", "Every organisation was updated recently"],
    wrong: ["Een organisatie loopt achter", "An organisation is behind"],
    matters: [
        "Nieuwe stukken en intrekkingen van deze organisatie bereiken de afnemers niet.",
        "Its new documents and retractions are not reaching consumers.",
    ],
    contract: [
        "laatstBijgewerkt zegt tot welk moment de feed actueel is. De grens (standaard 36 uur) is van ons.",
        "laatstBijgewerkt says up to when the feed is current. The threshold (36 hours unless set) is ours.",
    ],
    fix: [
        "Zoek uit waarom de koppeling met het bronsysteem stilstaat, en haal de achterstand in.",
        "Find out why the link with the source system has stopped, and catch up.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.service_document()?;
    let (mut known, mut all) = (0, 0);
    for entry in evidence.organisations() {
        let freshness = evidence.freshness(entry);
        (known, all) = (known + usize::from(freshness != Freshness::Unknown), all + 1);
        // That rule gives the reason too.
        if freshness == Freshness::Stale && super::source_failing::failure(evidence, entry).is_none() {
            hits.add(Hit::organisation(&entry.code).field("laatstBijgewerkt").note(entry.updated_at.map(Note::Since)));
        }
    }
    if let Some(failure) = &evidence.page_findings.service_failure {
        hits.leave_open(failure.clone().into());
    }
    share(known, all, SkipReason::NoUpdateTimes)
}
