use std::collections::BTreeSet;

use ori_feed::Order;

use super::meetings::{day_of, outside_recess, usual_pause};
use crate::basics::Freshness;
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "organisation-quiet",
    level: Level::Advice,
    actor: Actor::Griffie,
    may_be_passed_on: true,
    any_protocol: true,
    promise: ["Elke organisatie publiceert in haar gewone ritme", "Every organisation publishes at its usual rhythm"],
    wrong: [
        "Een organisatie is veel langer stil dan gewoonlijk",
        "An organisation has been silent for far longer than usual",
    ],
    matters: [
        "De feed zegt dat hij actueel is, maar de koppeling kan ongemerkt leeg draaien.",
        "The feed says that it is current, but the link may be running empty unnoticed.",
    ],
    contract: [
        "laatstBijgewerkt belooft dat alles tot dat moment in de feed staat.",
        "laatstBijgewerkt promises that everything up to that moment is in the feed.",
    ],
    fix: [
        "Zoek uw nieuwste stuk op in de feed. Staat het er niet, meld het dan aan de leverancier.",
        "Look up your newest document in the feed. If it is not there, tell the supplier.",
    ],
    judge,
    ..Rule::USUAL
};

/// Fewer days with records show no rhythm.
const LEAST_DAYS: usize = 8;
/// Longer than the Christmas recess.
const LEAST_SILENCE: usize = 21;
const TIMES_USUAL: usize = 4;

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.settled()?;
    let ledger = evidence.ledger;
    let mut days = vec![Vec::new(); ledger.organisations.len()];
    for (resource, at) in ledger.era().filter_map(|id| ledger.row(id).resource.zip(ledger.row(id).stored_at())) {
        let days = &mut days[ledger.resource(resource).0.organisation as usize];
        days.extend(Some(at / DAY).filter(|day| days.last() != Some(day)));
    }
    // An archive is often stored in one day, so the content's own dates go first.
    for (stored, own) in days.iter_mut().zip(own_days(evidence)).filter(|(_, own)| own.len() >= LEAST_DAYS) {
        *stored = Vec::from_iter(own);
    }
    let (mut judged, mut all) = (0, 0);
    for entry in
        evidence.organisations().inspect(|_| all += 1).filter(|entry| evidence.freshness(entry) == Freshness::Current)
    {
        let Some(days) = ledger.organisations.get_index_of(&entry.code).map(|index| &mut days[index]) else { continue };
        days.order();
        days.dedup();
        let Some((last, today)) = days.last().zip(entry.updated_at).filter(|_| days.len() >= LEAST_DAYS) else {
            continue;
        };
        let silence = outside_recess(*last, today.min(evidence.now) / DAY);
        if silence > LEAST_SILENCE && silence > TIMES_USUAL * usual_pause(days) {
            hits.add(Hit::organisation(&entry.code).note(Note::Since(last * DAY)));
        }
        judged += 1;
    }
    share(judged, all, SkipReason::TooFewRecords)
}

/// By organisation. A date that is still to come counts as the day on which it was announced.
fn own_days(evidence: &Evidence) -> Vec<BTreeSet<i64>> {
    let (ledger, mut days) = (evidence.ledger, vec![BTreeSet::new(); evidence.ledger.organisations.len()]);
    for (resource, entry) in evidence.published.iter().flat_map(|published| published.entries()) {
        let own = entry.when.map(|when| day_of(when).min(ledger.published_at(entry.row) / DAY));
        days[ledger.resource(resource).0.organisation as usize].extend(own);
    }
    days
}
