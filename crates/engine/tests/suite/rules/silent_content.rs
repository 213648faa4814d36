//! Where the rules on records and on what is published must not fire.

use ori_engine::query::FindingsQuery;
use ori_feed::RequestKind;

use super::*;

fn with_meeting(more: Value) -> Findings {
    checked(proefdorp(|publisher| {
        let mut meeting = json!({ "naam": "Commissie" });
        meeting.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        publisher.publish(P, "Vergadering", "raad-2", meeting);
        publisher.publish(P, "Agendapunt", "punt-3", item("De haven", "raad-2"));
    }))
}

#[test]
fn record_schema_on_extra_fields() {
    let network = proefdorp(|publisher| {
        _ = publisher.publish(P, "Informatieobject", "x", document("Stuk", json!({ "kleur": [1] })))
    });
    network.rewrite("/feed", |page| records(page).for_each(|record| record["extra"] = json!({ "op": 3 })));
    assert_passes(&checked(network), "record-schema");
}

#[test]
fn record_schema_if_the_type_explains_it() {
    let network = proefdorp(|publisher| _ = publisher.upsert(P, "x", "Stemming"));
    network.rewrite("/feed", |page| {
        for record in records(page).filter(|record| record["sequenceNumber"] == 14) {
            (record["resourceType"], record["data"]) = (json!("Stemming"), json!({ "dossiertype": "stemming" }));
        }
    });
    assert_only(&open(network).synced().ask(FindingsQuery::default()), "type-unknown");
}

#[test]
fn time_order_if_only_the_offsets_differ() {
    let findings =
        with_meeting(json!({ "aanvang": "2031-10-26T02:30:00+02:00", "einde": "2031-10-26T02:15:00+01:00" }));
    assert_passes(&findings, "time-order");
}

#[test]
fn reference_dangling_if_the_target_arrives_later() {
    let rig = open(proefdorp(|_| {})).synced();
    rig.publisher().publish(P, "Agendapunt", "punt-3", item("De haven", "raad-2"));
    let rig = rig.synced();
    assert_skips(&rig.ask(FindingsQuery::default()), "reference-dangling", SkipReason::OnItsWay);
    rig.publisher().publish(P, "Vergadering", "raad-2", json!({ "naam": "Commissie" }));
    assert_passes(&rig.check(), "reference-dangling");
}

#[test]
fn reference_dangling_if_the_target_is_only_in_the_snapshot() {
    assert_passes(&checked(proefdorp(|publisher| publisher.drop_history_through(3))), "reference-dangling");
}

#[test]
fn reference_dangling_if_the_target_is_outside_the_copy() {
    let pointing_to = |code: &'static str| {
        proefdorp(move |publisher| {
            let meetings = json!({ "vergaderingen": [{ "bronidentificatie": "raad-7", "organisatiecode": code }] });
            publisher.publish(T, "Informatieobject", "x", document("Regionaal plan", meetings));
        })
    };
    assert_passes(&checked(pointing_to("pv26")), "reference-dangling");
    assert_only(&checked(pointing_to(P)), "reference-dangling");
    assert_passes(&Rig::on(pointing_to(P), ORIGIN, Some(T), Start::History).check(), "reference-dangling");

    let network = Network::new(Time::default());
    let meetings = json!({ "vergaderingen": [{ "bronidentificatie": "raad-7" }] });
    network.publisher.borrow_mut().publish(A, "Informatieobject", "x", document("Plan", meetings));
    publish(&mut network.publisher.borrow_mut(), B, [1]);
    network.publisher.borrow_mut().date_new_records(network.time.now() - DAY);
    network.rewrite("/v1/", |service| service["resourceTypes"] = json!(["Informatieobject"]));
    assert_passes(&checked(network), "reference-dangling");
}

#[test]
fn possible_bsn_on_other_numbers_that_pass_the_test() {
    let titles = [
        "Zaaknummer 111222333",
        "Gebruik van het BSN, zaak 111222333",
        "KvK 111222333",
        "RSIN 111222333 (geen BSN)",
        "Rekening NL91ABNA111222333",
        "Brief 111222333",
        "BSN 111222334",
    ];
    let network = proefdorp(|publisher| {
        (0..).zip(titles).for_each(|(id, title)| _ = publisher.upsert(P, &format!("x-{id}"), title))
    });
    assert_passes(&checked(network), "possible-bsn");
}

#[test]
fn personal_data_is_found_at_any_depth_and_by_a_members_name() {
    let with = |more| {
        checked(proefdorp(|publisher| _ = publisher.publish(P, "Informatieobject", "x", document("Stuk", more))))
    };
    for more in [
        json!({ "bsn": "111222333" }),
        json!({ "indiener": { "burgerservicenummer": 111222333 } }),
        json!({ "agenda": [{ "title": "Bezwaar BSN 999990019" }] }),
    ] {
        assert_only(&with(more), "possible-bsn");
    }
    assert_only(&with(json!({ "agenda": [{ "title": "Brief 06-12345678" }] })), "personal-details-in-title");
    assert_passes(&with(json!({ "zaak": { "nummer": 111222333, "id": "bsn-111222333" } })), "possible-bsn");
}

#[test]
fn meeting_without_documents_if_cancelled_or_recent() {
    assert_only(&with_meeting(json!({ "vergaderdatum": "2026-03-05" })), "meeting-without-documents");
    for meeting in [
        json!({ "vergaderdatum": "2026-03-05", "vergaderstatus": "Geannuleerd" }),
        json!({ "vergaderdatum": "2026-05-20" }),
        json!({ "geplandedatum": "2026-09-03" }),
    ] {
        assert_passes(&with_meeting(meeting), "meeting-without-documents");
    }
}

/// One organisation publishes daily until that many days after the clock's start on 28 May, and is looked at 60 days later.
fn silent_from(day: i64) -> Network {
    let network = Network::new(Time::default());
    add_meeting(&mut network.publisher.borrow_mut(), A);
    for number in 0..12 {
        publish(&mut network.publisher.borrow_mut(), B, [number]);
        network.publisher.borrow_mut().date_new_records(network.time.now() + (day - 11 + i64::from(number)) * DAY);
    }
    network.time.advance((day + 60) * DAY);
    network
}

#[test]
fn organisation_quiet_in_the_summer_recess_or_if_stale() {
    assert_only(&checked(silent_from(120)), "organisation-quiet");
    assert_passes(&checked(silent_from(35)), "organisation-quiet");
    let network = silent_from(120);
    network.rewrite("/v1/", |service| service["organisaties"][1]["laatstBijgewerkt"] = json!("2026-11-10T00:00:00Z"));
    assert_only(&checked(network), "organisation-stale");
}

#[test]
fn file_unreachable_if_only_head_is_refused() {
    for status in [403, 404, 405] {
        let network = proefdorp(|_| {});
        let request_kinds = network.request_kinds.clone();
        network.intercept(move |url, _| {
            (request_kinds.borrow().last()?.1 == RequestKind::Head).then(|| answer(url, status, &[], ""))
        });
        assert_passes(&checked(network), "file-unreachable");
    }
}

#[test]
fn garbled_text_on_proper_accents() {
    let network = proefdorp(|publisher| _ = publisher.upsert(P, "x", "Financiën, café, SÃO PAULO, “€ 5” en Fryslân"));
    assert_passes(&checked(network), "garbled-text");
}
