use ori_feed::ProblemKind;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "retraction-carries-data",
    level: Level::Error,
    is_leak: true,
    promise: ["Een intrekking bevat geen inhoud", "A retraction holds no content"],
    wrong: ["Een intrekking bevat zelf de inhoud", "A retraction itself holds the content"],
    matters: [
        "Wat weg moest, wordt zo nog een keer aan iedereen gestuurd.",
        "What had to go is sent to everyone once more.",
    ],
    contract: ["Alleen een upsert heeft data.", "Only an upsert has data."],
    fix: [
        "Laat data weg uit elke delete en redact, ook uit de al gepubliceerde.",
        "Leave data out of every delete and redact, including those already published.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    for (id, _) in evidence.retractions()?.filter(|(id, _)| evidence.is_served(*id)) {
        if evidence.ledger.remarks(id).problems.iter().any(|problem| problem.kind == ProblemKind::DataOnRetraction) {
            hits.add(Hit::row(id).field("data"));
        }
    }
    evidence.records()
}
