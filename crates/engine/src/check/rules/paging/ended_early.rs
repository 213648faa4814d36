use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "ended-early",
    level: Level::Error,
    cost: Cost::Light,
    promise: ["De feed geeft alles tot aan head", "The feed gives everything up to head"],
    wrong: ["De feed stopt voordat head bereikt is", "The feed ends before head is reached"],
    matters: [
        "De nieuwste records, misschien een intrekking, zijn voor niemand te lezen.",
        "The newest records, which may include a retraction, cannot be read by anyone.",
    ],
    contract: [
        "hasMore: false betekent dat de lezer alles heeft, tot en met head.",
        "hasMore: false means that the reader has everything, up to and including head.",
    ],
    fix: [
        "Geef de ontbrekende records uit, of tel ze pas mee in head als ze te lezen zijn.",
        "Serve the missing records, or count them in head only once they can be read.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.server()?;
    if evidence.only.is_some() {
        return Err(SkipReason::OneOrganisation);
    }
    evidence.feed_page()?;
    let progress = evidence.progress;
    match progress.bookmark.short_end {
        Some(end) if end.is_confirmed => {
            let url = evidence.service.page_url(PageKind::Feed, progress.bookmark.cursor.as_deref(), None, 1);
            hits.add(
                Hit::number(end.reached).shown_at(Place::Listing(url)).field("hasMore").note(Note::Head(end.head)),
            );
        }
        None if progress.is_caught_up() => {}
        _ => return Err(evidence.unfinished()),
    }
    progress.head.ok_or(SkipReason::NoHead)?;
    progress.bookmark.last_number.ok_or(SkipReason::TooFewRecords).and(WHOLLY)
}
