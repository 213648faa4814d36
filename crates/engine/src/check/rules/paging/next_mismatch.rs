use ori_feed::{Page, web_link};

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "next-mismatch",
    level: Level::Warning,
    cost: Cost::Requests,
    promise: ["next en cursor leiden naar dezelfde pagina", "next and cursor lead to the same page"],
    wrong: ["next leidt ergens anders heen dan cursor", "next leads elsewhere than cursor"],
    matters: [
        "Afnemers die de link volgen, krijgen andere records, of weten niet wanneer ze klaar zijn.",
        "Consumers that follow the link get other records, or do not know when they are done.",
    ],
    contract: [
        "next is het adres van de volgende pagina, en null op de laatste.",
        "next is the address of the following page, and null on the last one.",
    ],
    fix: [
        "Maak next uit hetzelfde verzoek met de nieuwe cursor, en laat het leeg als hasMore onwaar is.",
        "Build next from the same request with the new cursor, and leave it null when hasMore is false.",
    ],
    on_page: Some(on_page),
    judge,
    ..Rule::USUAL
};

fn on_page(seen: &PageAnswer) -> Vec<Hit> {
    let note = match seen.answer {
        Ok(page) if !page.has_more && page.next.is_some() => Some(Note::Unexpected),
        Ok(page) if page.has_more && page.next_is_null => Some(Note::Absent),
        _ => None,
    };
    Vec::from_iter(note.map(|note| Hit::default().field("next").note(note)))
}

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.add_page_cases(&RULE, hits);
    evidence.tried(&RULE, hits)
}

pub(crate) async fn probe(prober: &Prober<'_, impl Host>, hits: &mut Vec<Hit>) -> RuleOutcome {
    let first_number = |page: Page| page.records().find_map(|record| record.envelope.number);
    let narrowing =
        prober.sample().await?.narrowings().pop().filter(|_| !prober.has_failed(&super::filter_broken::RULE));
    let mut outcome = Err(SkipReason::TooFewRecords);
    for narrowing in [None].into_iter().chain(narrowing.map(Some)) {
        let url = |cursor: Option<&str>| {
            let url = prober.feed_url(cursor, 1);
            narrowing.as_ref().map_or(url.clone(), |narrowing| narrowing.on(url))
        };
        let page = prober.feed_page(&url(None)).await?;
        if !page.has_more {
            continue;
        }
        let lacks_next = |page: &Page| page.has_more && page.next_is_null;
        let absent = |cursor| Hit::at(Place::Listing(url(cursor))).field("next").note(Note::Absent);
        // A copy of one page has never seen another, so the pages of this test count too.
        let second = prober.feed_page(&url(page.cursor.as_deref())).await?;
        if lacks_next(&page) || lacks_next(&second) {
            hits.push(absent(page.cursor.as_deref().filter(|_| !lacks_next(&page))));
            return WHOLLY;
        }
        let next = page.next.as_deref().and_then(web_link).filter(url::Url::has_host).ok_or(SkipReason::NoNext)?;
        let by_cursor = async || prober.feed_page(&url(page.cursor.as_deref())).await.map(first_number);
        let Some(expected) = first_number(second) else { continue };
        let found = match prober.try_page(&next, PageKind::Feed).await {
            Err(SkipReason::NoAnswer(failure @ (Failure::Dns | Failure::PrivateAddress))) => Err(failure),
            outcome => outcome?.map(first_number),
        };
        if found != Ok(Some(expected)) {
            // The feed may have changed in between.
            if by_cursor().await? != Some(expected) {
                continue;
            }
            hits.push(
                Hit::at(Place::Listing(url(None)))
                    .field("next")
                    .note(found.map_or_else(Note::Answer, |_| Note::Different)),
            );
        }
        outcome = WHOLLY;
    }
    outcome
}
