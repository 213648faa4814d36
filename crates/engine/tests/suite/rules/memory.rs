//! Findings from one run to the next.

use ori_engine::query::{Filter, FindingsQuery};
use ori_engine::{Command, Fault};

use super::*;

#[test]
fn a_finding_is_new_then_known_then_fixed() {
    let rig = open(proefdorp(|_| {}));
    assert_eq!(rig.check().compared_with, None);
    let state = |findings: Findings| {
        let result = result(&findings, "garbled-text");
        (result.count, result.is_new(), result.is_fixed())
    };
    rig.publisher().upsert(P, "nota-2", "Nota FinanciÃ«n");
    rig.sync().unwrap();
    assert_eq!(state(rig.check()), (1, true, false));
    rig.restart();
    assert_eq!(state(rig.ask(FindingsQuery::default())), (1, true, false));
    assert_eq!(state(rig.check()), (1, false, false));
    rig.publisher().upsert(P, "nota-2", "Nota Financiën");
    assert_eq!(state(rig.check()), (0, false, true));
    assert_eq!(state(rig.check()), (0, false, false));
}

/// A repair on the server, without any new record.
#[test]
fn a_finding_goes_when_its_cause_does() {
    // What happened in the past, the ledger keeps.
    let lasting = ["late-insert", "feed-restarted", "insecure-transport"];
    let mut mended = 0;
    for breach in Breach::all().filter(|breach| !lasting.contains(&breach.rule())) {
        let network = Network::new(Time::default());
        let specimen = std::rc::Rc::new(std::cell::RefCell::new(Specimen::new(ORIGIN, breach, network.time.now())));
        let (served, time) = (specimen.clone(), network.time.clone());
        network
            .intercept(move |url, _| Some(Ok(delivered(url, served.borrow_mut().respond(url.as_str(), time.now())?))));
        let rig = open(network);
        assert_only(&rig.check(), breach.rule());
        specimen.borrow_mut().mend();
        specimen.borrow_mut().publisher.set_fault(None);
        // These lie in what was published, and mending only stops the tampering with answers.
        let is_in_chain = breach.rule().starts_with("chain-") && breach.rule() != "chain-loop";
        let is_in_status = breach.rule().starts_with("source-") || breach.rule() == "organisation-empty";
        if specimen.borrow().publisher.head() > 13 || is_in_chain || is_in_status {
            continue;
        }
        rig.time.advance(10 * MINUTE);
        rig.restart();
        let findings = rig.check();
        let expected: &[&str] = match breach.rule() {
            // To a reader, a gap that is filled is a late insert, and mended content is rewritten history.
            "sequence-gap" => &["late-insert"],
            "record-schema" | "record-mismatch" => &["history-rewritten"],
            _ => &[],
        };
        assert_eq!(failed(&findings), expected, "{}: {:#?}", breach.rule(), examples(&findings));
        mended += usize::from(result(&findings, breach.rule()).is_fixed());
    }
    assert!(mended > 35, "{mended}");
}

#[test]
fn the_total_is_whole_and_the_examples_are_ten() {
    let findings = checked(proefdorp(|publisher| {
        (0..25).for_each(|number| _ = publisher.upsert(P, &format!("x-{number}"), &format!("FinanciÃ«n {number}")));
    }));
    let result = result(&findings, "garbled-text");
    assert_eq!((result.count, result.records, result.examples.len()), (25, 25, 10));
    assert_eq!(result.examples[0].field.as_deref(), Some("data.titel"));
}

#[test]
fn a_no_op_is_seen_across_runs() {
    let write =
        |publisher: &mut Scripted| _ = publisher.publish(P, "Informatieobject", "x", document("Stuk", json!({})));
    let rig = open(proefdorp(write)).synced();
    rig.restart();
    write(&mut rig.publisher());
    assert_only(&rig.synced().ask(FindingsQuery::default()), "no-op-upsert");
}

#[test]
fn content_that_returns_is_known_though_it_was_erased() {
    let letter = || document("Geheime brief", json!({ "bestandsurl": format!("{ORIGIN}/brief.pdf") }));
    let rig = open(proefdorp(|publisher| _ = publisher.publish(P, "Informatieobject", "x", letter()))).synced();
    rig.publisher().redact(P, "x");
    let rig = rig.synced();
    assert!(!rig.store.text().contains("Geheime brief"));
    rig.restart();
    rig.publisher().publish(P, "Informatieobject", "x", letter());
    assert_only(&rig.synced().ask(FindingsQuery::default()), "redacted-republished");
}

#[test]
fn after_a_restart_a_fresh_copy_keeps_the_observations() {
    let rig = open(proefdorp(|publisher| _ = publisher.upsert(P, "x", "Verdwijnt ongemerkt"))).synced();
    rig.publisher().redact(P, "x");
    rig.publisher().renumber();
    let findings = rig.check();
    assert_only(&findings, "feed-restarted");
    assert!(findings.needs_fresh_start());
    assert_eq!(rig.with_syncer(|syncer| rig.time.run(syncer.sync_with_retries(4))), Err(Fault::Restarted));

    rig.command(Command::StartAfresh);
    rig.restart();
    let findings = rig.check();
    assert_eq!((failed(&findings), rig.status().counts.unwrap().live), (vec![], 8));
    assert!(!rig.store.text().contains("Verdwijnt ongemerkt"));
    assert_eq!(rig.log(Filter::default()).iter().filter(|row| row.is_former).count(), 13);
}
