//! Where the rules on the log and the snapshot must not fire.

use ori_engine::query::FindingsQuery;

use super::*;

fn same_as_before(publisher: &mut Scripted) {
    publisher.publish(P, "Informatieobject", "x", document("Stuk over de haven", json!({ "bestandsurl": ORIGIN })));
}

#[test]
fn sequence_order_in_the_snapshot() {
    let rig = Rig::on(proefdorp(|_| {}), ORIGIN, None, Start::Snapshot);
    let snapshot = rig.publisher().respond(&format!("{ORIGIN}/ori/v1/snapshot"), 0).unwrap();
    let mut page = serde_json::from_slice(&snapshot.body).unwrap();
    assert!(!records(&mut page).map(|record| record["sequenceNumber"].as_u64()).is_sorted());
    assert_passes(&rig.check(), "sequence-order");
}

#[test]
fn sequence_gap_if_a_later_redact_names_it() {
    let network = proefdorp(|publisher| publisher.set_page_size(7));
    assert_passes(&checked(network), "sequence-gap");

    let rig = open(proefdorp(|publisher| publisher.set_page_size(7)));
    rig.network.intercept(|url, _| parameter(url, "cursor").map(|_| Err(ori_feed::Failure::Unreachable)));
    assert!(rig.sync().is_err());
    assert_skips(&rig.ask(FindingsQuery::default()), "sequence-gap", SkipReason::NotUpToDate);
}

#[test]
fn sequence_gap_under_a_filter() {
    let findings = Rig::on(proefdorp(|_| {}), ORIGIN, Some(T), Start::History).check();
    assert_skips(&findings, "sequence-gap", SkipReason::OneOrganisation);
}

#[test]
fn sequence_gap_and_snapshot_mismatch_before_a_limited_history() {
    let findings = checked(proefdorp(|publisher| publisher.drop_history_through(7)));
    assert_passes(&findings, "sequence-gap");
    assert_passes(&findings, "snapshot-mismatch");
}

#[test]
fn history_rewritten_if_a_redact_names_it_or_retention_dropped_it() {
    for stubs in [false, true] {
        let rig = open(proefdorp(|publisher| publisher.set_stubs(stubs))).synced();
        rig.publisher().redact(P, "motie-1");
        assert_passes(&rig.check(), "history-rewritten");
        rig.publisher().drop_history_through(5);
        assert_passes(&rig.check(), "history-rewritten");
    }
}

#[test]
fn no_op_upsert_with_a_retraction_between() {
    let rig = open(proefdorp(|publisher| {
        same_as_before(publisher);
        publisher.delete(P, "x");
        same_as_before(publisher);
    }));
    assert_passes(&rig.synced().ask(FindingsQuery::default()), "no-op-upsert");
}

#[test]
fn no_op_upsert_on_a_b_a() {
    let titles = ["Versie A", "Versie B", "Versie A"];
    let findings = checked(proefdorp(|publisher| titles.iter().for_each(|title| _ = publisher.upsert(P, "x", title))));
    assert_passes(&findings, "no-op-upsert");
}

#[test]
fn no_op_upsert_where_snapshot_and_feed_overlap() {
    let network = proefdorp(|publisher| publisher.set_page_size(1));
    let mut written = 0;
    network.intercept(move |url, publisher| {
        if url.path().ends_with("/snapshot") && parameter(url, "cursor").is_some() && written < 6 {
            written += 1;
            publish(publisher, P, [written]);
        }
        None
    });
    assert_passes(&Rig::on(network, ORIGIN, None, Start::Snapshot).check(), "no-op-upsert");
}

#[test]
fn identity_churn_on_a_stock_title() {
    let findings = checked(proefdorp(|publisher| {
        publisher.upsert(P, "lijst-1", "Besluitenlijst");
        publisher.delete(P, "lijst-1");
        publisher.upsert(P, "lijst-2", "Besluitenlijst");
        publisher.delete(P, "punt-1");
        publisher.publish(P, "Vergadering", "raad-2", json!({ "naam": "Gemeenteraad" }));
        publisher.publish(P, "Agendapunt", "punt-9", item("Opening", "raad-2"));
    }));
    assert_passes(&findings, "identity-churn");
}

#[test]
fn snapshot_rules_if_the_feed_moves_on_during_the_read() {
    let rig = open(proefdorp(|publisher| {
        publish(publisher, T, 1..=12);
        publisher.set_page_size(2);
    }))
    .synced();
    let mut step = 0;
    rig.network.intercept(move |url, publisher| {
        if url.path().ends_with("/snapshot") && parameter(url, "cursor").is_some() {
            step += 1;
            publisher.delete(T, &format!("doc-{step}"));
            publisher.upsert(T, "doc-12", &format!("Versie {step}"));
            publisher.upsert(P, &format!("nieuw-{}", step % 3), &format!("Nieuw {step}"));
        }
        None
    });
    let findings = rig.check();
    assert!(rig.status().counts.unwrap().retractions > 6);
    assert_passes(&findings, "snapshot-mismatch");
    assert_passes(&findings, "retracted-in-snapshot");
}

#[test]
fn retracted_in_snapshot_if_its_cursor_leads_to_the_delete() {
    let after = |retract: fn(&mut Scripted, &str, &str) -> Option<u64>| {
        let rig = open(proefdorp(|_| {})).synced();
        let made_ahead = rig.publisher().respond(&format!("{ORIGIN}/ori/v1/snapshot"), 0).unwrap();
        retract(&mut rig.publisher(), P, "motie-1");
        let rig = rig.synced();
        rig.network.intercept(move |url, _| {
            let is_whole = url.path().ends_with("/snapshot") && url.query() == Some("limit=2");
            is_whole.then(|| Ok(delivered(url, made_ahead.clone())))
        });
        rig.time.advance(HOUR);
        rig.check()
    };
    assert_passes(&after(Scripted::delete), "retracted-in-snapshot");
    assert_only(&after(Scripted::redact), "retracted-in-snapshot");
}
