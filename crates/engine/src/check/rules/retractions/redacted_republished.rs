use std::collections::HashSet;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "redacted-republished",
    level: Level::Warning,
    is_leak: true,
    actor: Actor::Griffie,
    promise: ["Gewiste inhoud komt niet ongewijzigd terug", "Redacted content does not return unchanged"],
    wrong: [
        "Gewiste inhoud is ongewijzigd opnieuw gepubliceerd",
        "Redacted content has been published again unchanged",
    ],
    matters: [
        "Wat weg moest, is weer openbaar. Vaak heeft een import het teruggezet.",
        "What had to go is public again. Often an import has put it back.",
    ],
    contract: [
        "Na een redact mag een stuk terugkomen, bijvoorbeeld geschoond.",
        "After a redact a resource may return, for instance cleaned up.",
    ],
    fix: [
        "Controleer of dit de bedoeling is. Trek het anders opnieuw in, ook in het bronsysteem.",
        "Check whether this is intended. If not, withdraw it again, in the source system too.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let (ledger, mut seen) = (evidence.ledger, HashSet::new());
    let (mut compared, mut returned) = (0, 0);
    for (_, redact) in evidence.redacts()? {
        let Some(resource) = redact.resource.filter(|resource| seen.insert(*resource)) else { continue };
        let Some(id) = ledger.resource(resource).1.current.filter(|id| evidence.is_live(*id)) else { continue };
        let earlier = || {
            ledger
                .arrivals(resource)
                .map(|id| ledger.row(id))
                .filter(|row| row.op == Op::Upsert && row.rank < redact.rank)
        };
        let verdicts: Vec<bool> = earlier().filter_map(|row| is_unchanged(row, ledger.row(id))).collect();
        (compared, returned) = (compared + usize::from(!verdicts.is_empty()), returned + 1);
        if verdicts.contains(&true) {
            hits.add(Hit::row(id).note(redact.number().map(Note::Compare)));
        }
    }
    if compared == returned { evidence.records() } else { share(compared, returned, SkipReason::NeverSeen) }
}

/// A stub may still have its hash.
fn is_unchanged(redacted: &Row, current: &Row) -> Option<bool> {
    let by_content = redacted.prints().zip(current.prints()).map(|(old, new)| old.portable == new.portable);
    by_content.or(redacted.hash.zip(current.hash).map(|(old, new)| old == new))
}
