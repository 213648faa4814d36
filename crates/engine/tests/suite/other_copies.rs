//! A retraction that one copy reads takes effect in the user's others.

use std::cell::RefCell;
use std::rc::Rc;

use ori_demo::Scripted;
use ori_engine::Shared;
use ori_feed::Failure;

use crate::support::*;

const AGGREGATOR: &str = "https://regio.example";

fn holds(copies: &Copies, copy: &Shared<MemoryStore>, title: &str) -> bool {
    copies.store.text_of(copy.try_lock().unwrap().id()).contains(title)
}

fn sync(copies: &Copies, copy: &Shared<MemoryStore>) {
    copies.network.time.advance(MINUTE);
    copies.network.time.run(copies.sync_and_share(copy)).unwrap();
}

/// The source has three documents, and an aggregator has taken them.
fn with_aggregator() -> (Network, Rc<RefCell<Scripted>>) {
    let network = Network::new(Time::default());
    publish(&mut network.publisher.borrow_mut(), A, 1..=3);
    let aggregator = Rc::new(RefCell::new(Scripted::new(AGGREGATOR, &[])));
    aggregator.borrow_mut().take_from(&network.publisher.borrow());
    let (serving, time) = (Rc::clone(&aggregator), network.time.clone());
    network.intercept(move |url, _| {
        Some(Ok(delivered(url, serving.borrow_mut().respond(url.as_str(), time.true_time())?)))
    });
    (network, aggregator)
}

#[test]
fn in_a_copy_of_one_organisation_also_if_that_cannot_be_synced() {
    for is_reachable in [true, false] {
        let network = Network::new(Time::default());
        publish(&mut network.publisher.borrow_mut(), A, 1..=3);
        let copies = Copies::on(&network);
        let (whole, narrow) = (copies.add(ORIGIN, None), copies.add(ORIGIN, Some(A)));
        [&whole, &narrow].into_iter().for_each(|copy| sync(&copies, copy));
        network.publisher.borrow_mut().redact(A, "doc-2");
        network.intercept(move |url, _| {
            (!is_reachable && url.query()?.contains("organisatiecode")).then_some(Err(Failure::Offline))
        });
        sync(&copies, &whole);
        assert!(!holds(&copies, &narrow, "Nota 2.") && holds(&copies, &narrow, "Nota 3."));
    }
}

#[test]
fn downstream_whichever_copy_is_read_first() {
    for is_downstream_first in [true, false] {
        let (network, _aggregator) = with_aggregator();
        let copies = Copies::on(&network);
        let (source, downstream) = (copies.add(ORIGIN, None), copies.add(AGGREGATOR, None));
        if is_downstream_first {
            sync(&copies, &downstream);
        }
        network.publisher.borrow_mut().redact(A, "doc-2");
        sync(&copies, &source);
        if !is_downstream_first {
            sync(&copies, &downstream);
        }
        assert!(!holds(&copies, &downstream, "Nota 2.") && holds(&copies, &downstream, "Nota 3."));
    }
}

#[test]
fn a_copy_upstream_is_synced_and_obeys_only_its_own_feed() {
    let (network, aggregator) = with_aggregator();
    let copies = Copies::on(&network);
    let (source, downstream) = (copies.add(ORIGIN, None), copies.add(AGGREGATOR, None));
    [&source, &downstream].into_iter().for_each(|copy| sync(&copies, copy));
    network.publisher.borrow_mut().redact(A, "doc-2");
    aggregator.borrow_mut().take_from(&network.publisher.borrow());
    aggregator.borrow_mut().delete(A, "doc-3");
    sync(&copies, &downstream);
    assert!(!holds(&copies, &source, "Nota 2.") && holds(&copies, &source, "Nota 3."));
}
