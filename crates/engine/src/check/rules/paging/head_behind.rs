use super::feed_restarted;
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "head-behind",
    level: Level::Error,
    cost: Cost::Light,
    promise: ["head is het hoogste nummer van de feed", "head is the feed's highest number"],
    wrong: ["head is lager dan een nummer op dezelfde pagina", "head is below a number on the same page"],
    matters: [
        "Afnemers denken dat ze bij zijn terwijl ze achterlopen.",
        "Consumers believe that they are up to date while they are behind.",
    ],
    contract: [
        "head is het hoogste nummer in de hele feed op dat moment.",
        "head is the highest number in the whole feed at that moment.",
    ],
    fix: [
        "Bepaal head in dezelfde transactie als de records, of erna.",
        "Read head in the same transaction as the records, or after them.",
    ],
    on_page: Some(on_page),
    judge,
    ..Rule::USUAL
};

fn on_page(seen: &PageAnswer) -> Vec<Hit> {
    let head =
        seen.page_of(PageKind::Feed).filter(|_| feed_restarted::first_again(seen).is_none()).and_then(|page| page.head);
    let above = head.zip(seen.numbers().max()).filter(|(head, highest)| highest > head);
    Vec::from_iter(above.map(|(head, highest)| Hit::number(highest).field("head").note(Note::Head(head))))
}

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let outcome = evidence.fail_on_pages(&RULE, hits)?;
    evidence.page_findings.highest_head.map(|_| outcome).ok_or(SkipReason::NoHead)
}
