use eventsource_stream::Eventsource;
use futures::StreamExt;
use ori_feed::web_link;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "stream-mismatch",
    level: Level::Error,
    cost: Cost::Requests,
    promise: ["De stream past bij de feed", "The stream agrees with the feed"],
    wrong: ["De stream is geen event stream, of nummert verkeerd", "The stream is no event stream, or numbers wrongly"],
    matters: [
        "Wie op de stream wacht, krijgt geen seintje, of hervat op de verkeerde plek.",
        "Someone who waits on the stream gets no signal, or resumes at the wrong place.",
    ],
    contract: [
        "De stream is text/event-stream, en id: is het sequenceNumber van het record.",
        "The stream is text/event-stream, and id: is the record's sequenceNumber.",
    ],
    fix: [
        "Herstel de stream, of haal streamUrl uit het servicedocument: hij is niet verplicht.",
        "Mend the stream, or take streamUrl out of the service document: it is optional.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.server()?;
    evidence.service.stream_url.as_ref().ok_or(SkipReason::NoStream)?;
    evidence.tried(&RULE, hits)
}

pub(crate) async fn probe(prober: &Prober<'_, impl Host>, hits: &mut Vec<Hit>) -> RuleOutcome {
    let address = prober.service.stream_url.as_deref().ok_or(SkipReason::NoStream)?;
    let plain = web_link(address).filter(url::Url::has_host).ok_or(SkipReason::Inconclusive)?;
    // From an old cursor there are messages at once.
    let mut url = plain.clone();
    url.query_pairs_mut()
        .extend_pairs(prober.feed_page(&prober.feed_url(None, 1)).await?.cursor.map(|cursor| ("cursor", cursor)));
    let mut answer = prober.request(&url, RequestKind::Glimpse).await?;
    if answer.status == 400 {
        url = plain;
        answer = prober.request(&url, RequestKind::Glimpse).await?;
    }
    let place = Place::Stream(url);
    if !answer.is_success() || answer.media_type() != "text/event-stream" {
        hits.push(Hit::at(place).field("streamUrl").note(Note::Status(answer.status)));
        return WHOLLY;
    }
    let mut events = futures::stream::iter([Ok::<_, ()>(answer.text)]).eventsource();
    let mut outcome = Err(SkipReason::DidNotArise);
    while let Some(Ok(event)) = events.next().await {
        let Some(number) = Record::parse(&event.data).envelope.number else { continue };
        if event.id.trim().parse() != Ok(number) {
            hits.push(Hit::number(number).shown_at(place.clone()).field("id").note(Note::Different));
        }
        outcome = WHOLLY;
    }
    outcome
}
