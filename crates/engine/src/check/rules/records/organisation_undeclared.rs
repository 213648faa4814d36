use ori_feed::is_organisation_code;

use crate::check::rules::kit::*;
use crate::check::rules::service_schema;

pub(crate) static RULE: Rule = Rule {
    id: "organisation-undeclared",
    level: Level::Warning,
    promise: [
        "Elke organisatie in de feed staat in het servicedocument",
        "Every organisation in the feed is in the service document",
    ],
    wrong: [
        "De feed heeft stukken van een organisatie die hij niet noemt",
        "The feed has resources of an organisation that it does not list",
    ],
    matters: [
        "Niemand kan zien dat deze organisatie erin zit, of hoe actueel ze is.",
        "Nobody can see that this organisation is there, or how current it is.",
    ],
    contract: [
        "Het servicedocument noemt alle organisaties van de feed.",
        "The service document lists all of the feed's organisations.",
    ],
    fix: [
        "Voeg de organisatie toe aan het servicedocument, of herstel de code in de records.",
        "Add the organisation to the service document, or correct the code in the records.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let (service, ledger) = (evidence.service_document()?, evidence.ledger);
    let is_about_codes =
        |path: &str| path.starts_with("organisaties") && (path.ends_with("code") || !path.contains('.'));
    if service.problems.iter().any(|problem| is_about_codes(&problem.path)) {
        return Err(SkipReason::ExplainedBy(service_schema::RULE.id.into()));
    }
    let is_undeclared = |code: &String| is_organisation_code(code) && service.organisation(code).is_none();
    let undeclared: Vec<bool> = ledger.organisations.iter().map(is_undeclared).collect();
    let resources = ledger
        .resources
        .iter()
        .rev()
        .filter(|(name, resource)| undeclared[name.organisation as usize] && resource.is_live());
    for id in resources.filter_map(|(_, resource)| resource.current) {
        if evidence.is_due(id, service.transport, evidence.service_read_at) {
            hits.add(Hit::row(id).field("resource.organisatiecode"));
        } else {
            hits.leave_open(SkipReason::OnItsWay);
        }
    }
    evidence.records()
}
