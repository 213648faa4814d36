use crate::check::probe::sample::{Brief, Narrowing, Sample};
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "filter-broken",
    level: Level::Error,
    cost: Cost::Requests,
    promise: ["De filters geven precies de gevraagde records", "The filters give exactly the records asked for"],
    wrong: ["Een filter werkt niet goed", "A filter does not work"],
    matters: [
        "Wie één organisatie of één soort volgt, krijgt andermans records of mist de eigen intrekkingen.",
        "Someone who follows one organisation or type gets others' records, or misses their own retractions.",
    ],
    contract: [
        "organisatiecode en resourceType laten alle records door die eraan voldoen, en geen andere.",
        "organisatiecode and resourceType let through every record that matches, and no other.",
    ],
    fix: [
        "Filter op de envelop van het record, zodat ook een delete of redact meekomt.",
        "Filter on the record's envelope, so that a delete or redact comes through too.",
    ],
    judge: |evidence, hits| evidence.tried(&RULE, hits),
    ..Rule::USUAL
};

pub(crate) async fn probe(prober: &Prober<'_, impl Host>, hits: &mut Vec<Hit>) -> RuleOutcome {
    let sample = prober.sample().await?;
    let mut compared = 0;
    for narrowing in sample.narrowings() {
        let hit = |hit: Hit| {
            hit.shown_at(Place::Listing(prober.sample_url(None, Some(&narrowing)))).field(narrowing.parameter())
        };
        let filtered = match prober.walk(Some(&narrowing), |filtered| filtered.reach >= sample.reach).await? {
            Ok(filtered) => filtered,
            Err(failure) => {
                prober.fresh_sample().await?;
                hits.push(hit(Hit::default().note(Note::Answer(failure))));
                continue;
            }
        };
        let strangers = filtered.records.iter().filter(|record| !narrowing.admits(record));
        hits.extend(strangers.map(|record| hit(Hit::number(record.number).note(Note::Unexpected))));
        if dropped(&sample, &filtered, &narrowing).next().is_some() {
            let fresh = prober.fresh_sample().await?;
            let still_there = dropped(&sample, &filtered, &narrowing).filter(|record| fresh.records.contains(record));
            hits.extend(still_there.map(|record| hit(Hit::number(record.number).note(Note::Absent))));
        }
        compared = compared.max(sample.records.iter().filter(|record| record.number <= filtered.reach).count());
        check_snapshot(prober, &narrowing, hits).await?;
    }
    let held = prober.host.copy().await.summary().counts.records;
    share(compared, held as usize, SkipReason::TooFewRecords)
}

fn dropped<'a>(whole: &'a Sample, filtered: &'a Sample, narrowing: &'a Narrowing) -> impl Iterator<Item = &'a Brief> {
    let expected = whole.records.iter().filter(|record| narrowing.admits(record) && record.number <= filtered.reach);
    expected.filter(|record| !filtered.records.contains(record))
}

/// A snapshot that does not work at all is another rule's.
async fn check_snapshot(
    prober: &Prober<'_, impl Host>,
    narrowing: &Narrowing,
    hits: &mut Vec<Hit>,
) -> Result<(), SkipReason> {
    let url = narrowing.on(prober.service.page_url(PageKind::Snapshot, None, None, 100));
    let records = prober.try_page(&url, PageKind::Snapshot).await?.map(|page| Brief::all_of(&page)).unwrap_or_default();
    hits.extend(records.iter().filter(|record| !narrowing.admits(record)).map(|record| {
        Hit::number(record.number)
            .shown_at(Place::Listing(url.clone()))
            .field(narrowing.parameter())
            .note(Note::Unexpected)
    }));
    Ok(())
}
