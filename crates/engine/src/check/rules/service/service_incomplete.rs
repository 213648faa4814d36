use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "service-incomplete",
    level: Level::Advice,
    cost: Cost::Light,
    promise: ["De feed noemt een licentie en een contactadres", "The feed names a licence and a contact"],
    wrong: ["De licentie of het contactadres ontbreekt", "The licence or the contact is missing"],
    matters: [
        "Hergebruikers weten niet wat ze met de gegevens mogen doen, of waar ze een fout kunnen melden.",
        "Reusers do not know what they may do with the data, or where to report a fault.",
    ],
    contract: ["De velden licentie en contact zijn optioneel.", "The fields licentie and contact are optional."],
    fix: [
        "Zet in het servicedocument de URL van de licentie, en een mailto-adres of webpagina als contact.",
        "Put the licence's URL in the service document, and a mailto address or web page as contact.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let service = evidence.service_document()?;
    for (name, value) in [("licentie", &service.licence), ("contact", &service.contact)] {
        if value.is_none() && service.problems.iter().all(|problem| problem.path != name) {
            hits.add(Hit::at(Place::Service).field(name).note(Note::Problem(ori_feed::ProblemKind::Missing)));
        }
    }
    WHOLLY
}
