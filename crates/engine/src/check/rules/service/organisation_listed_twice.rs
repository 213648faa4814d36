use std::collections::BTreeMap;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "organisation-listed-twice",
    level: Level::Warning,
    cost: Cost::Light,
    promise: ["Elke organisatie staat één keer in het servicedocument", "Each organisation is listed once"],
    wrong: ["Een organisatie staat dubbel in het servicedocument", "An organisation is listed twice"],
    matters: [
        "Het is onduidelijk welke naam, herkomst en actualiteit gelden.",
        "It is unclear which name, origin and freshness apply.",
    ],
    contract: ["De organisatiecode wijst één organisatie aan.", "An organisatiecode stands for one organisation."],
    fix: ["Voeg de vermeldingen samen tot één per code.", "Merge the entries into one for each code."],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.service_document()?;
    let mut listings = BTreeMap::<&str, u32>::new();
    evidence.organisations().for_each(|entry| *listings.entry(&entry.code).or_default() += 1);
    let twice = listings.into_iter().filter(|(_, count)| *count > 1);
    hits.extend(twice.map(|(code, _)| Hit::organisation(code).field("organisaties")));
    WHOLLY
}
