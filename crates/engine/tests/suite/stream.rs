//! The stream as a signal to poll.

use ori_engine::{Clock, Start};
use ori_feed::Millis;
use serde_json::Value;

use crate::support::*;

const EVENT: &str = "id: 9\ndata: {\"data\": {\"titel\": \"Alleen in de stream\"}}\n\n";

/// `stream` answers each request for it at once, and may publish.
fn with_stream(mut stream: impl FnMut(&mut ori_demo::Scripted) -> (u16, &'static str) + 'static) -> Rig {
    let network = Network::new(Time::default());
    let time = network.time.clone();
    publish(&mut network.publisher.borrow_mut(), A, [1]);
    network.intercept(move |url, publisher| {
        if url.path() == "/stream" {
            let (status, body) = stream(publisher);
            return Some(answer(url, status, &[("content-type", "text/event-stream")], body));
        }
        let mut response = delivered(url, publisher.respond(url.as_str(), time.now())?);
        let mut body =
            serde_json::from_str::<Value>(&response.text).ok().filter(|body| body.get("organisaties").is_some())?;
        body["streamUrl"] = format!("{ORIGIN}/stream").into();
        response.text = body.to_string();
        Some(Ok(response))
    });
    Rig::on(network, ORIGIN, None, Start::History)
}

fn follow_for(rig: &Rig, duration: Millis) {
    rig.follow(async |_| rig.time.sleep(duration).await);
}

#[test]
fn a_signal_makes_for_a_poll_and_what_it_carries_is_not_kept() {
    let mut next = 2..=4;
    let rig = with_stream(move |publisher| match next.next() {
        Some(document) => {
            publish(publisher, A, [document]);
            (200, EVENT)
        }
        None => (503, ""),
    });
    follow_for(&rig, POLL / 2);
    assert_eq!(rig.status().position, Some(4));
    assert!(!rig.store.text().contains("Alleen"));
}

#[test]
fn a_stream_that_fails_or_cries_wolf_is_not_hammered_and_polls_go_on() {
    for (answer, most) in [((503, ""), 3), ((200, ""), 3), ((200, EVENT), 11)] {
        let rig = with_stream(move |_| answer);
        follow_for(&rig, 10 * MINUTE);
        let (signals, polls) = (rig.network.times_of("/stream").len(), rig.network.times_of("/feed").len());
        assert!((1..=most).contains(&signals) && (20..=35).contains(&polls), "{answer:?}: {signals}, {polls}");
    }
}
