use ori_copy::Span;
use ori_feed::Order;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "sequence-gap",
    level: Level::Error,
    any_protocol: true,
    promise: ["Er ontbreekt geen nummer zonder verklaring", "No number is missing without an explanation"],
    wrong: ["Er ontbreken nummers die geen redact noemt", "Numbers are missing that no redact names"],
    matters: [
        "Er kan een stuk of een intrekking zoek zijn, en niemand kan zien welke.",
        "A document or a retraction may be lost, and nobody can see which.",
    ],
    contract: [
        "Een nummer ontbreekt alleen als een redact het noemt in geredigeerdeSequenceNumbers.",
        "A number is missing only if a redact names it in geredigeerdeSequenceNumbers.",
    ],
    fix: [
        "Geef nummers pas uit bij het vastleggen, en haal records alleen weg met een redact.",
        "Give out numbers only on commit, and remove records only with a redact.",
    ],
    judge,
    ..Rule::USUAL
};

/// How far apart two neighbours may have arrived for what came between them to be looked at.
const NEARBY: RowId = 1000;

/// Only the last stretch counts: the redact for an earlier number may lie in what the copy skipped.
fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.server()?;
    if evidence.only.is_some() && !evidence.service.per_organisation {
        return Err(SkipReason::OneOrganisation);
    }
    evidence.comparable()?;
    let span = evidence.last_span().ok_or(if evidence.progress.position() > Some(0) {
        SkipReason::NeverSeen
    } else {
        SkipReason::NoRecords
    })?;
    let span = Span { last: span.last.min(evidence.progress.head.unwrap_or(u64::MAX)), ..span };
    for gap in gaps(evidence.ledger, span).into_iter().rev().filter(|gap| !evidence.is_dropped(gap.last)) {
        let place = evidence.ledger.request_for(gap.first).cloned().map(Place::Page);
        hits.add(Hit { place, ..Hit::number(gap.first).note(Note::MissingThrough(gap.last)) });
        hits.count = hits.count.saturating_add(gap.last - gap.first);
    }
    share(span.count(), evidence.progress.read.iter().map(|span| span.count()).sum(), SkipReason::NoRecords)
}

/// The runs of missing numbers that have a record after them, and that no redact names.
pub(crate) fn gaps(ledger: &Ledger, span: Span) -> Vec<Span> {
    let mut named: Vec<u64> = ledger.named_numbers().collect();
    named.order();
    let (mut gaps, mut expected, mut before) = (Vec::new(), span.first, None);
    for (id, number) in ledger.rows_within(span).filter_map(|id| Some((id, ledger.row(id).number()?))) {
        if number > expected {
            let named = &named
                [named.partition_point(|named| *named < expected)..named.partition_point(|named| *named < number)];
            if number - expected > (named.len() + misnumbered_between(ledger, before, id)) as u64 {
                let firsts = [expected].into_iter().chain(named.iter().map(|named| named + 1));
                let runs = firsts.zip(named.iter().copied().chain([number])).filter(|(first, end)| first < end);
                gaps.extend(runs.map(|(first, end)| Span { first, last: end - 1 }));
            }
        }
        (expected, before) = (number + 1, Some(id));
    }
    gaps
}

/// A record whose number is unreadable or taken leaves a hole, which is that fault and no other.
fn misnumbered_between(ledger: &Ledger, before: Option<RowId>, after: RowId) -> usize {
    let is_misnumbered =
        |id: &RowId| ledger.row(*id).number().is_none_or(|number| ledger.rows_numbered(number).next() != Some(*id));
    let arrivals = before.unwrap_or(ledger.era().start).max(after.saturating_sub(NEARBY))..after;
    arrivals.filter(|id| ledger.row(*id).arrival == Arrival::Feed).filter(is_misnumbered).count()
}
