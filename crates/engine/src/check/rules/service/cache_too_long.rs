use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "cache-too-long",
    level: Level::Warning,
    cost: Cost::Light,
    any_protocol: true,
    promise: ["Pagina's van de feed blijven kort in een cache", "Feed pages are cached only briefly"],
    wrong: [
        "Een pagina van de feed mag langer dan een uur in een cache blijven",
        "A feed page may be cached for over an hour",
    ],
    matters: [
        "Een intrekking komt zoveel later aan, en gewiste inhoud blijft zolang op te vragen.",
        "A retraction arrives that much later, and redacted content stays available for as long.",
    ],
    contract: ["Pagina's van de feed hebben een korte Cache-Control.", "Feed pages carry a short Cache-Control."],
    fix: [
        "Zet max-age en s-maxage op hooguit enkele minuten, ook voor oude pagina's.",
        "Set max-age and s-maxage to a few minutes at most, for old pages too.",
    ],
    on_page: Some(on_page),
    judge: |evidence, hits| evidence.server().and_then(|()| evidence.fail_on_pages(&RULE, hits)),
    ..Rule::USUAL
};

fn on_page(seen: &PageAnswer) -> Vec<Hit> {
    let lifetime = seen.page_of(PageKind::Feed).map(|page| Millis::from(page.transport.max_age) * 1000);
    Vec::from_iter(
        lifetime
            .filter(|time| *time > HOUR)
            .map(|time| Hit::default().field("Cache-Control").note(Note::CachedFor(time))),
    )
}
