use super::{Pair, USUAL, is_unchanged, tried};
use crate::check::rules::kit::*;
use crate::propagation::portable;

pub(crate) static RULE: Rule = Rule {
    id: "chain-content-changed",
    level: Level::Warning,
    promise: ["De inhoud is gelijk aan die van de bron", "The content equals that of the source"],
    wrong: [
        "De inhoud wijkt af van het record van de bron waarnaar herkomst verwijst",
        "The content differs from the upstream record that herkomst cites",
    ],
    matters: [
        "Afnemers krijgen iets anders dan de organisatie heeft gepubliceerd.",
        "Consumers get something other than what the organisation published.",
    ],
    contract: [
        "Een aggregator publiceert opnieuw wat hij leest. Verrijking blijft buiten de feed.",
        "An aggregator republishes what it reads. Enrichment stays out of the feed.",
    ],
    fix: [
        "Geef data ongewijzigd door. Vergelijk de twee feeds om de velden te zien.",
        "Pass data through unchanged. Compare the two feeds to see the fields.",
    ],
    judge,
    ..USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    tried(&RULE, evidence, hits, |hit| is_unchanged(evidence, hit))
}

pub(super) fn find(pair: &Pair) -> Vec<Hit> {
    let up = pair.up.ledger;
    let changed = |(id, row): (RowId, &Row)| {
        let number = pair.up.cited_by(row)?;
        let cited = up.rows_numbered(number).find(|cited| up.row(*cited).is_version())?;
        let differs = portable(up.row(cited)) != portable(row) && up.key_of(cited) == pair.own.key_of(id);
        differs.then(|| pair.hit(id, Some(number)).field("data"))
    };
    pair.current().filter(|(_, row)| row.is_version()).filter_map(changed).collect()
}
