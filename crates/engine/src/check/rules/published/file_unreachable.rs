use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "file-unreachable",
    level: Level::Warning,
    actor: Actor::Supplier,
    cost: Cost::Requests,
    any_protocol: true,
    promise: [
        "De bestanden van gepubliceerde stukken zijn te openen",
        "The files of published documents can be opened",
    ],
    wrong: [
        "Het bestand van een gepubliceerd stuk is niet te openen",
        "The file of a published document cannot be opened",
    ],
    matters: [
        "Het stuk lijkt openbaar, maar niemand kan het lezen.",
        "The document seems public, but nobody can read it.",
    ],
    contract: ["bestandsurl is het openbare adres van het bestand.", "bestandsurl is the public address of the file."],
    fix: [
        "Herstel het adres. Is het stuk ingetrokken, publiceer dan een delete of redact.",
        "Mend the address. If the document was withdrawn, publish a delete or a redact.",
    ],
    judge,
    ..Rule::USUAL
};

/// The requests are those of [`live_files`](crate::check::probe::live_files).
fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    // A copy that is behind may not know that the document was retracted.
    evidence.probed().and(evidence.comparable())?;
    evidence.tried_if(&RULE, hits, |hit| hit.row.is_some_and(|id| evidence.is_live(id) && !evidence.is_in_doubt(id)))
}
