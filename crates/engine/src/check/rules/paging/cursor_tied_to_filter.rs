use crate::check::probe::sample::{Narrowing, Sample};
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "cursor-tied-to-filter",
    level: Level::Error,
    cost: Cost::Requests,
    promise: ["Een cursor blijft geldig als het filter verandert", "A cursor survives a change of filter"],
    wrong: ["Een cursor werkt niet meer als het filter verandert", "A cursor fails or moves when the filter changes"],
    matters: [
        "Wie zijn filter aanpast, loopt vast, of slaat ongemerkt records over.",
        "Someone who changes their filter gets stuck, or skips records without noticing.",
    ],
    contract: [
        "Een cursor is een plek in de hele feed. Filters gelden pas daarna.",
        "A cursor is a position in the whole feed. Filters apply after it.",
    ],
    fix: [
        "Zet alleen het volgnummer in de cursor, en geen filter of plek in een gefilterde lijst.",
        "Put only the sequence number in the cursor, and no filter or place in a filtered list.",
    ],
    judge: |evidence, hits| evidence.tried(&RULE, hits),
    ..Rule::USUAL
};

pub(crate) async fn probe(prober: &Prober<'_, impl Host>, hits: &mut Vec<Hit>) -> RuleOutcome {
    if prober.has_failed(&super::filter_broken::RULE) {
        return Err(SkipReason::ExplainedBy(super::filter_broken::RULE.id.into()));
    }
    let sample = prober.sample().await?;
    let mut outcome = Err(SkipReason::TooFewRecords);
    for narrowing in sample.narrowings() {
        for (from, to) in [(Some(&narrowing), None), (None, Some(&narrowing))] {
            let limit = if from.is_some() { 1 } else { sample.records.len() as u32 / 2 };
            let url = prober.feed_url(None, limit);
            let page = prober.feed_page(&from.map_or(url.clone(), |narrowing| narrowing.on(url))).await?;
            let (Some(cursor), last) =
                (&page.cursor, page.records().filter_map(|record| record.envelope.number).last())
            else {
                continue;
            };
            let (url, last) = (prober.sample_url(Some(cursor), to), last.unwrap_or_default());
            let note = match prober.try_page(&url, PageKind::Feed).await? {
                Err(failure) => {
                    // It may simply have expired.
                    prober.feed_page(&prober.sample_url(Some(cursor), from)).await?;
                    Some(Note::Answer(failure))
                }
                Ok(onwards) => {
                    let first = onwards.records().find_map(|record| record.envelope.number);
                    let Some(first) = first.or((!onwards.has_more).then_some(u64::MAX)) else { continue };
                    let skipped = |sample: &Sample| {
                        skipped(sample, &narrowing, last, first).filter(|number| Some(*number) <= page.head)
                    };
                    match skipped(&sample) {
                        _ if first <= last => Some(Note::Different),
                        Some(_) => skipped(&prober.fresh_sample().await?).map(|_| Note::Different),
                        None => None,
                    }
                }
            };
            hits.extend(note.map(|note| Hit::at(Place::Listing(url)).field("cursor").note(note)));
            outcome = WHOLLY;
        }
    }
    outcome
}

/// A filtered cursor may lie beyond others' records, but not beyond one that the filter admits.
fn skipped(sample: &Sample, narrowing: &Narrowing, last: u64, first: u64) -> Option<u64> {
    sample.first_after(last, narrowing).filter(|expected| *expected < first)
}
