use ori_copy::ledger::Pointer;

use crate::check::rules::kit::*;
use crate::check::rules::retracted_still_named;

pub(crate) static RULE: Rule = Rule {
    id: "reference-dangling",
    level: Level::Warning,
    promise: ["Verwijzingen leiden naar iets wat bestaat", "References lead to something that exists"],
    wrong: [
        "Een verwijzing leidt naar iets wat ontbreekt of is ingetrokken",
        "A reference leads to something absent or retracted",
    ],
    matters: [
        "Agenda's hebben gaten, en stukken horen nergens meer bij.",
        "Agendas have holes, and documents no longer belong anywhere.",
    ],
    contract: [
        "Een verwijzing noemt een resource van dezelfde organisatie, tenzij ze een andere code geeft.",
        "A reference names a resource of the same organisation, unless it gives another code.",
    ],
    fix: [
        "Publiceer wat ontbreekt, of werk bij een intrekking ook de verwijzende stukken bij.",
        "Publish what is missing, or with a retraction also update the resources that refer to it.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.comparable()?;
    let (ledger, service, transport) = (evidence.ledger, evidence.service, evidence.feed_page()?);
    let is_within_copy = |pointer: &Pointer| {
        let is_covered = |code| evidence.only.is_none() && service.organisation(code).is_some();
        service.resource_types.iter().any(|name| name == pointer.relation.target_type())
            && ledger.other_organisation(pointer).is_none_or(is_covered)
    };
    // That rule says more of the same reference.
    let named = evidence.probed.and_then(|probed| probed.tried.get(retracted_still_named::RULE.id));
    let is_named = |id: RowId| named.is_some_and(|tried| tried.hits.iter().any(|hit| hit.row == Some(id)));
    for (id, _) in evidence.live().filter(|(id, _)| !evidence.is_in_doubt(*id)) {
        let targets =
            ledger.pointers(id).iter().map(|pointer| (pointer, ledger.target(pointer).map(|id| ledger.resource(id).1)));
        let mut dangling = targets
            .filter(|(pointer, target)| !target.is_some_and(|target| target.is_live()) && is_within_copy(pointer));
        let Some((pointer, target)) = dangling.next().filter(|_| !is_named(id)) else { continue };
        let retraction =
            target.filter(|target| target.status == ResourceStatus::Retracted).and_then(|target| target.current);
        if [id].into_iter().chain(retraction).all(|change| evidence.is_due(change, transport, evidence.now)) {
            let note = retraction.and_then(|id| ledger.row(id).number()).map_or(Note::Absent, Note::Compare);
            hits.add(Hit::row(id).field(data_path(pointer.relation.member())).note(note));
        } else {
            hits.leave_open(SkipReason::OnItsWay);
        }
    }
    evidence.records()
}
