use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "feed-restarted",
    level: Level::Error,
    any_protocol: true,
    promise: ["De nummering loopt door", "The numbering goes on"],
    wrong: ["De nummering is opnieuw begonnen", "The numbering has started again"],
    matters: [
        "Afnemers houden oude gegevens vast en zien niets nieuws meer, ook geen intrekkingen.",
        "Consumers hold on to old data and see nothing new, not even retractions.",
    ],
    contract: [
        "Nummers gaan alleen omhoog, ook na een herstel of een migratie.",
        "Numbers only go up, also after a restore or a migration.",
    ],
    fix: [
        "Nummer door boven het oude hoogste nummer, of vraag alle afnemers om opnieuw te beginnen.",
        "Go on from above the old highest number, or ask every consumer to start afresh.",
    ],
    on_page: Some(on_page),
    judge,
    ..Rule::USUAL
};

fn on_page(seen: &PageAnswer) -> Vec<Hit> {
    match seen.answer {
        Err(Fault::Restarted) => vec![Hit::default().field("head")],
        _ => Vec::from_iter(
            first_again(seen).map(|last| Hit::number(1).field("sequenceNumber").note(Note::ComesAfter(last))),
        ),
    }
}

/// The number after which this page starts again at 1 and stays low. One record out of place does not.
pub(crate) fn first_again(seen: &PageAnswer) -> Option<u64> {
    let head = seen.page_of(PageKind::Feed).filter(|_| !seen.loops)?.head?;
    let numbers: Vec<u64> = seen.request.after.into_iter().chain(seen.numbers()).collect();
    let turn = numbers.windows(2).position(|pair| pair[0] > head && pair[1] == 1)?;
    numbers[turn + 1..].iter().all(|number| *number <= head).then_some(numbers[turn])
}

/// How many records of a second read belong to another resource now, if that is most of them.
fn renumbered(evidence: &Evidence) -> Option<Note> {
    let read = evidence.probed?.second_read.as_ref().ok()?;
    let is_most = read.replaced > 2 && read.replaced * 2 > read.compared.saturating_sub(read.absent.len());
    is_most.then_some(Note::Share(read.replaced as u64, read.compared as u64))
}

pub(crate) fn has_happened(evidence: &Evidence) -> bool {
    evidence.page_findings.has_cases(&RULE) || renumbered(evidence).is_some()
}

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let outcome = evidence.fail_on_pages(&RULE, hits);
    if let Some(note) = renumbered(evidence).filter(|_| hits.count == 0) {
        hits.add(Hit::at(Place::Listing(evidence.service.page_url(PageKind::Feed, None, None, 10))).note(note));
    }
    evidence.server()?;
    if evidence.page_findings.fault == Some(Fault::AnswerOutdated) { Err(SkipReason::OnItsWay) } else { outcome }
}
