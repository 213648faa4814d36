//! The rules on what is missing, double or misdated keep silent where they must.

use super::*;

fn day(days_ago: i64) -> String {
    let at = Time::default().now() - days_ago * DAY;
    chrono::DateTime::from_timestamp_millis(at).unwrap().date_naive().to_string()
}

fn document(publisher: &mut Scripted, id: &str, title: &str, more: Value) {
    let mut data = json!({ "titel": title, "wooinformatiecategorie": "c_8c840238", "datumingediend": day(20) });
    data.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    publisher.publish(T, "Informatieobject", id, data);
}

fn meeting(publisher: &mut Scripted, days_ago: i64, documents: u32) {
    let id = format!("m{days_ago}");
    publisher.publish(T, "Vergadering", &id, json!({ "naam": "Raad", "vergaderdatum": day(days_ago) }));
    for number in 0..documents {
        let more = json!({ "vergaderingen": [{ "bronidentificatie": id }], "datumingediend": day(days_ago.max(2)) });
        document(publisher, &format!("{id}-{number}"), &format!("Stuk {number}"), more);
    }
}

fn on_item(id: &str) -> Value {
    json!({ "agendapunten": [{ "bronidentificatie": id, "organisatiecode": P }] })
}

#[test]
fn a_recess_an_election_break_and_a_stray_date_are_no_missing_period() {
    // Every two weeks, but for July and August, and for eleven weeks in spring.
    let is_held = |days_ago: &i64| {
        !day(*days_ago).contains("-07-") && !day(*days_ago).contains("-08-") && !(400..477).contains(days_ago)
    };
    let days = (7..800).step_by(14).filter(is_held).chain([9000]);
    assert_passes(
        &checked(proefdorp(|publisher| days.for_each(|days_ago| meeting(publisher, days_ago, 0)))),
        "period-missing",
    );
}

#[test]
fn meetings_that_are_still_to_come_need_no_documents() {
    let findings = checked(proefdorp(|publisher| {
        (0..9).for_each(|month| meeting(publisher, 5 + month * 31, 5));
        (1..6).for_each(|month| meeting(publisher, -month * 31, 0));
    }));
    assert_passes(&findings, "documents-dropped");
}

#[test]
fn an_archive_that_was_stored_yesterday_is_judged_by_its_own_dates() {
    let archive =
        |newest: i64| checked(proefdorp(|publisher| (0..20).for_each(|week| meeting(publisher, newest + week * 7, 1))));
    assert_only(&archive(400), "organisation-quiet");
    assert_passes(&archive(3), "organisation-quiet");
}

#[test]
fn an_empty_organisation_is_no_finding_in_a_copy_of_another_or_in_one_that_is_half_read() {
    let with_empty = || {
        let network = proefdorp(|_| {});
        network
            .publisher
            .replace(Specimen::new(ORIGIN, Breach::named("organisation-empty").unwrap(), network.time.now()).publisher);
        network
    };
    assert_passes(&Rig::on(with_empty(), "proefdorp.example", Some(P), Start::History).check(), "organisation-empty");

    let rig = open(with_empty());
    rig.publisher().set_page_size(2);
    rig.with_syncer(|syncer| run_for_polls(&rig.time, 8, syncer.sync()));
    assert!(!rig.status().complete);
    assert_eq!(result(&rig.ask(ori_engine::query::FindingsQuery::default()), "organisation-empty").count, 0);
}

#[test]
fn meetings_without_any_document_are_one_finding_unless_the_feed_carries_no_documents() {
    let network = || {
        proefdorp(|publisher| {
            publisher.publish("gm9103", "Vergadering", "raad", json!({ "naam": "Raad", "vergaderdatum": day(40) }));
            publisher.publish(
                "gm9103",
                "Agendapunt",
                "punt",
                json!({ "agendapuntnaam": "Opening", "vergadering": { "bronidentificatie": "raad" } }),
            );
        })
    };
    assert_only(&checked(network()), "organisation-empty");

    let without_documents = network();
    without_documents.intercept(|url, publisher| {
        let mut response = delivered(url, publisher.respond(url.as_str(), Time::default().now())?);
        response.text = response.text.replace(r#""Agendapunt","Informatieobject"]"#, r#""Agendapunt"]"#);
        Some(Ok(response))
    });
    assert_passes(
        &Rig::on(without_documents, "proefdorp.example", Some("gm9103"), Start::History).check(),
        "organisation-empty",
    );
}

#[test]
fn twins_on_other_items_or_days_and_stock_titles_are_different_documents() {
    let findings = checked(proefdorp(|publisher| {
        document(publisher, "a1", "Zienswijze Molenweg", json!({ "datumingediend": day(30) }));
        document(publisher, "a2", "Zienswijze Molenweg geanonimiseerd", json!({}));
        let mut on_agenda = |id: &str, title: &str, item: &str| {
            let data = json!({ "titel": title, "wooinformatiecategorie": "c_8c840238", "datumingediend": day(20), "agendapunten": on_item(item)["agendapunten"] });
            publisher.publish(P, "Informatieobject", id, data);
        };
        for (id, title, item) in [
            ("b1", "Bezwaar Kerkstraat", "punt-1"),
            ("b2", "Bezwaar Kerkstraat (gelakt)", "punt-2"),
            ("c1", "Bijlage 1", "punt-1"),
            ("c2", "Bijlage 1", "punt-1"),
            ("d1", "Nota water", "punt-1"),
            ("d2", "Nota water", "punt-2"),
        ] {
            on_agenda(id, title, item);
        }
    }));
    ["original-beside-anonymised", "published-twice"].iter().for_each(|rule| assert_passes(&findings, rule));
}

#[test]
fn one_checksum_under_two_titles_is_one_document() {
    let checksum = json!({ "checksum": format!("sha256:{}", "ab".repeat(32)) });
    let findings = checked(proefdorp(|publisher| {
        document(publisher, "a", "Nota water", checksum.clone());
        document(publisher, "b", "Bijlage", checksum.clone());
    }));
    assert_only(&findings, "published-twice");
}

#[test]
fn a_planned_meeting_has_a_possible_date_and_a_clock_time_marked_as_utc_has_not() {
    let with_start = |zone: &str| {
        let data = json!({ "naam": "Raad om 19.30 uur", "vergaderdatum": day(-300), "aanvang": format!("{}T19:30:00{zone}", day(-300)) });
        checked(proefdorp(|publisher| _ = publisher.publish(T, "Vergadering", "raad", data)))
    };
    assert_passes(&with_start("+01:00"), "date-impossible");
    assert_only(&with_start("Z"), "date-impossible");
}

#[test]
fn a_reference_that_is_only_an_id_and_an_items_own_name_do_not_name_what_was_retracted() {
    let findings = checked(proefdorp(|publisher| {
        let reference = json!({ "bronidentificatie": "concept-1", "organisatiecode": P, "url": "https://proefdorp.example/ori/v1/organisaties/gm9101/informatieobjecten/concept-1" });
        document(
            publisher,
            "a",
            "Bijlage",
            json!({ "gerelateerdinformatieobject": { "rol": "bijlage", "informatieobject": reference } }),
        );
        let item =
            json!({ "agendapuntnaam": "Concept van de woonvisie", "vergadering": { "bronidentificatie": "raad-1" } });
        publisher.publish(P, "Agendapunt", "punt-3", item);
    }));
    assert_eq!(
        (result(&findings, "retracted-still-named").count, &result(&findings, "retracted-still-named").skipped),
        (0, &None)
    );
}

#[test]
fn a_file_that_is_gone_behind_a_herkomst_is_no_withdrawal() {
    let world = crate::support::world::World::new();
    world.write(|[source, ..]| [(A, "a"), (A, "b"), (B, "c")].map(|(code, id)| source.upsert(code, id, id)));
    world.catch_up();
    world.tamper(|url, response| response.status = if url.path().contains("/a/") { 404 } else { response.status });
    let findings = world.check(1);
    assert_eq!(
        (result(&findings, "file-unreachable").count, &result(&findings, "withdrawn-but-held").skipped),
        (1, &Some(SkipReason::NoSupplierRoute))
    );
}

#[test]
fn a_feed_that_declares_and_sends_the_attendees_of_draft_3_is_right() {
    let network = proefdorp(|publisher| _ = publisher.publish(P, "Agendapunt", "lid-1", json!({ "naam": "Raadslid" })));
    network.intercept(|url, publisher| {
        let mut response = delivered(url, publisher.respond(url.as_str(), Time::default().now())?);
        crate::support::world::edit_json(&mut response, |body| {
            body.get_mut("resourceTypes")
                .and_then(Value::as_array_mut)
                .into_iter()
                .for_each(|types| types.push(json!("AanwezigeDeelnemer")));
            let records = body.get_mut("records").and_then(Value::as_array_mut).into_iter().flatten();
            for record in records.filter(|record| record["resource"]["bronidentificatie"] == "lid-1") {
                (record["resourceType"], record["data"]["dossiertype"]) =
                    (json!("AanwezigeDeelnemer"), json!("aanwezigedeelnemer"));
            }
        });
        Some(Ok(response))
    });
    let findings = open(network).synced().ask(ori_engine::query::FindingsQuery::default());
    ["service-schema", "record-schema", "type-unknown"].iter().for_each(|rule| assert_passes(&findings, rule));
}
