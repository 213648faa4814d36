use ori_feed::{Problem, ProblemKind};

use super::type_unknown;
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "record-schema",
    level: Level::Error,
    promise: ["Elk record heeft de afgesproken vorm", "Every record has the agreed shape"],
    wrong: ["Records wijken af van het schema", "Records break the schema"],
    matters: [
        "Een strenge afnemer slaat het record over of stopt, en een soepele toont het verkeerd.",
        "A strict consumer skips the record or stops, and a lenient one shows it wrongly.",
    ],
    contract: [
        "Het schema legt per veld vast of het verplicht is en welke vorm het heeft. Extra velden mogen.",
        "The schema says for each field whether it is required and what shape it has. Extra fields are allowed.",
    ],
    fix: [
        "Herstel de genoemde velden, en toets records aan het schema voordat u ze publiceert.",
        "Correct the fields named, and validate records against the schema before publishing them.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let ledger = evidence.ledger;
    let broken_lines = evidence.file.iter().flat_map(|file| file.broken_lines);
    hits.extend(broken_lines.map(|line| Hit::default().note(Note::LineNotJson(*line))));
    for id in
        ledger.remarked().iter().rev().copied().filter(|id| ledger.row(*id).has_problems && evidence.is_served(*id))
    {
        let problems = &ledger.remarks(id).problems;
        let has_dropped_data = problems.iter().any(|problem| problem.kind == ProblemKind::DataOnRetraction);
        let has_unknown_type = evidence.mark_on(id, &type_unknown::RULE).is_some();
        let is_explained = |problem: &&Problem| {
            (has_dropped_data && problem.path.starts_with("data"))
                || (has_unknown_type && ["resourceType", "data.dossiertype"].contains(&problem.path.as_str()))
        };
        hits.extend(
            problems.iter().find(|problem| !is_explained(problem)).map(|problem| Hit::row(id).problem(problem)),
        );
    }
    evidence.records()
}
