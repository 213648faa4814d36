use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "late-insert",
    level: Level::Error,
    cost: Cost::Requests,
    promise: [
        "Er komt niets bij onder een nummer dat al gelezen is",
        "Nothing appears below a number that has been read",
    ],
    wrong: ["Er is een record tussengevoegd waar eerst niets stond", "A record has appeared where there was none"],
    matters: [
        "Afnemers die hier al voorbij waren, krijgen het nooit te zien.",
        "Consumers that had passed this point will never see it.",
    ],
    contract: [
        "Er wordt nooit iets ingevoegd onder een nummer dat iemand al gelezen kan hebben.",
        "Nothing is ever inserted below a number that someone could have read.",
    ],
    fix: [
        "Toon een nummer pas als alle lagere zijn vastgelegd, en publiceer deze records opnieuw.",
        "Show a number only once all lower ones are committed, and publish these records again.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    hits.extend(evidence.served(|row| row.arrival == Arrival::Late).map(|(id, _)| Hit::row(id)));
    let read = evidence.second_read()?;
    share(read.compared, read.held, SkipReason::NoRecords)
}
