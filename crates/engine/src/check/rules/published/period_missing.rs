use super::meetings::{day_of, outside_recess, past_meetings, usual_pause};
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "period-missing",
    level: Level::Advice,
    actor: Actor::Griffie,
    may_be_passed_on: true,
    any_protocol: true,
    promise: ["Er ontbreekt geen periode in de vergaderingen", "No period is missing among the meetings"],
    wrong: ["Een lange periode heeft geen enkele vergadering", "A long period has not one meeting"],
    matters: [
        "Het archief lijkt compleet, maar wie in die periode zoekt, vindt niets.",
        "The archive seems whole, but whoever searches in that period finds nothing.",
    ],
    contract: ["De snapshot bevat alles wat gepubliceerd is.", "The snapshot holds all that is published."],
    fix: [
        "Kijk of uw portaal in die periode vergaderingen heeft, en laat ze dan alsnog inlezen.",
        "See whether your portal has meetings in that period, and if so have them imported.",
    ],
    judge,
    ..Rule::USUAL
};

/// Fewer days with meetings show no rhythm.
const LEAST_DAYS: usize = 8;
/// Fewer on one side of a gap are stray dates.
const LEAST_ON_EACH_SIDE: usize = 3;
/// Outside the summer recess. The break around an election is far shorter.
const LEAST_GAP: usize = 120;
const TIMES_USUAL: usize = 4;

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let (by_organisation, mut judged) = (past_meetings(evidence.all_published()?, evidence.now), 0);
    for (code, meetings) in &by_organisation {
        let mut days = Vec::from_iter(meetings.iter().map(|meeting| day_of(meeting.when)));
        days.dedup();
        if days.len() < LEAST_DAYS {
            continue;
        }
        let longest = LEAST_GAP.max(TIMES_USUAL * usual_pause(&days));
        let stretches = Vec::from_iter(days.chunk_by(|before, after| outside_recess(*before, *after) <= longest));
        let stretches = Vec::from_iter(stretches.into_iter().filter(|days| days.len() >= LEAST_ON_EACH_SIDE));
        for pair in stretches.windows(2) {
            let (last, next) = (pair[0][pair[0].len() - 1], pair[1][0]);
            hits.add(Hit::organisation(code).note(Note::Period((last + 1) * DAY, (next - 1) * DAY)));
        }
        judged += 1;
    }
    share(judged, by_organisation.len(), SkipReason::TooFewRecords)
}
