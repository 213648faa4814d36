use std::ops::RangeInclusive;

use ori_feed::Order;

use super::meetings::{PastMeeting, past_meetings};
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "documents-dropped",
    level: Level::Advice,
    actor: Actor::Griffie,
    any_protocol: true,
    promise: ["Het aantal stukken per vergadering blijft op peil", "The number of documents per meeting holds up"],
    wrong: [
        "Maandenlang hebben de vergaderingen veel minder stukken dan daarvoor",
        "For months, meetings have had far fewer documents than before",
    ],
    matters: [
        "Meestal zijn de stukken er wel, maar komen ze niet meer in de feed.",
        "Usually the documents exist, but no longer reach the feed.",
    ],
    contract: [
        "Een stuk verwijst naar zijn agendapunt of vergadering.",
        "A document refers to its agenda item or meeting.",
    ],
    fix: [
        "Vergelijk een vergadering uit die periode met uw portaal, en meld het verschil aan de beheerder van de feed.",
        "Compare a meeting of that period with your portal, and tell whoever runs the feed of the difference.",
    ],
    judge,
    ..Rule::USUAL
};

/// These and the next are months in which there were meetings.
const LEAST_USUAL_MONTHS: usize = 4;
const LEAST_LOW_MONTHS: usize = 3;
const MONTHS_COMPARED: usize = 12;
const LOW_SHARE: f64 = 0.25;
/// With fewer documents per meeting, none is no surprise.
const LEAST_USUAL: f64 = 2.0;

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let published = evidence.all_published()?;
    if evidence.service.resource_types.iter().all(|name| name != DOCUMENT) {
        return Err(SkipReason::NoDocuments);
    }
    let (by_organisation, mut judged) = (past_meetings(published, evidence.now), 0);
    for (code, meetings) in &by_organisation {
        let Some(periods) = low_periods(meetings) else { continue };
        hits.extend(
            periods.iter().map(|period| Hit::organisation(code).note(Note::Period(*period.start(), *period.end()))),
        );
        judged += 1;
    }
    share(judged, by_organisation.len(), SkipReason::TooFewRecords)
}

/// None if there are too few months to tell.
pub(super) fn low_periods(meetings: &[PastMeeting]) -> Option<Vec<RangeInclusive<Millis>>> {
    let held = Vec::from_iter(meetings.iter().filter(|meeting| !meeting.is_cancelled));
    let months =
        Vec::from_iter(held.chunk_by(|one, next| (one.when.year, one.when.month) == (next.when.year, next.when.month)));
    let (mut usual, mut runs) = (Vec::new(), vec![Vec::new()]);
    for month in &months {
        let per_meeting = month.iter().map(|meeting| meeting.documents).sum::<usize>() as f64 / month.len() as f64;
        let is_low = |usual: f64| usual >= LEAST_USUAL && per_meeting < usual * LOW_SHARE;
        if recent_median(&usual).is_some_and(is_low) {
            runs.last_mut()?.push(*month);
        } else {
            usual.push(per_meeting);
            runs.push(Vec::new());
        }
    }
    let period = |run: &Vec<&[&PastMeeting]>| Some(run.first()?.first()?.when.at..=run.last()?.last()?.when.at);
    let periods = runs.iter().filter(|run| run.len() >= LEAST_LOW_MONTHS).filter_map(period);
    (months.len() >= LEAST_USUAL_MONTHS + LEAST_LOW_MONTHS).then(|| periods.collect())
}

fn recent_median(values: &[f64]) -> Option<f64> {
    let mut recent = values[values.len().saturating_sub(MONTHS_COMPARED)..].to_vec();
    recent.order_by(f64::total_cmp);
    (recent.len() >= LEAST_USUAL_MONTHS).then(|| recent[recent.len() / 2])
}
