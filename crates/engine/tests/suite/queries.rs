//! Questions about one small history.

use ori_engine::Start;
use ori_engine::query::RecordRef::Number;
use ori_engine::query::*;
use ori_feed::{Op, Reason};
use serde_json::json;

use crate::support::*;

/// 1 to 3 were stored a day before 4 to 8.
fn history() -> Rig {
    let rig = Rig::new(|publisher| {
        publisher.upsert(A, "Nota-1", "Nota wonen 2025");
        publisher.upsert(A, "brief-17249647", "Brief van een inwoner");
        publisher.upsert(B, "motie-1", "Motie bomen");
    });
    rig.sync().unwrap();
    rig.time.advance(24 * HOUR);
    let mut publisher = rig.publisher();
    publisher.upsert(A, "Nota-1", "Nota wonen 2026");
    publisher.redact(A, "brief-17249647");
    publisher.delete(B, "motie-1");
    publisher.upsert(B, "motie-1", "Motie meer bomen");
    publisher.upsert(B, "motie-2", "Motie water");
    drop(publisher);
    rig.synced()
}

fn by_id(text: &str) -> Filter {
    Filter { id: Some(text.into()), ..Filter::default() }
}

fn absence(rig: &Rig, number: u64) -> Option<Absence> {
    match rig.ask(RecordQuery(Number(number))) {
        RecordAnswer::Absent(absence) => Some(absence),
        RecordAnswer::Found(_) => None,
    }
}

#[test]
fn the_log_is_newest_first_and_shows_only_what_it_may() {
    let title = |text: &str| Shown::Title(text.into());
    let rows = history().log(Filter::default());
    assert_eq!(rows[0].organisation_name.as_deref(), Some("Proefdorp gm0002"));
    assert_eq!(
        Vec::from_iter(rows.into_iter().map(|row| (row.op, row.is_edit, row.shown))),
        [
            (Op::Upsert, false, title("Motie water")),
            (Op::Upsert, false, title("Motie meer bomen")),
            (Op::Delete, false, Shown::Untitled),
            (Op::Redact, false, Shown::Untitled),
            (Op::Upsert, true, title("Nota wonen 2026")),
            (Op::Upsert, false, Shown::Erased),
            (Op::Upsert, false, Shown::Erased),
            (Op::Upsert, false, title("Nota wonen 2025")),
        ]
    );
}

#[test]
fn filters_narrow_the_log() {
    let (rig, any) = (history(), Filter::default);
    let today = rig.record(4).row.stored_at;
    let cases: [(Filter, &[u64]); 14] = [
        (Filter { organisation: Some("GM0002".into()), ..any() }, &[8, 7, 6, 3]),
        (Filter { organisation: Some("gm0003".into()), ..any() }, &[]),
        (Filter { resource_type: Some("Informatieobject".into()), ..any() }, &[8, 7, 6, 5, 4, 3, 2, 1]),
        (Filter { resource_type: Some("Vergadering".into()), ..any() }, &[]),
        (Filter { op: Some(Op::Redact), ..any() }, &[5]),
        (Filter { reason: Some(Reason::Ingetrokken), ..any() }, &[6]),
        (Filter { reason: Some(Reason::Unknown), ..any() }, &[]),
        (Filter { stored_from: today, ..any() }, &[8, 7, 6, 5, 4]),
        (Filter { stored_until: today, ..any() }, &[3, 2, 1]),
        (Filter { with_problems: true, ..any() }, &[]),
        (by_id(" nOTA-"), &[4, 1]),
        (by_id(" "), &[8, 7, 6, 5, 4, 3, 2, 1]),
        (by_id("é"), &[]),
        (Filter { op: Some(Op::Upsert), stored_from: today, ..by_id("motie-1") }, &[7]),
    ];
    for (filter, expected) in cases {
        assert_eq!(rig.numbers(filter.clone()), expected, "{filter:?}");
    }
}

#[test]
fn a_window_is_placed_by_offset_or_number_and_can_stand_still() {
    let rig = history();
    let window = |offset, at_number, as_of_records| {
        let range = Range { offset, count: 2 };
        let window = rig.ask(LogQuery { filter: Filter::default(), range, as_of_records, at_number });
        (window.total, window.offset, Vec::from_iter(window.rows.iter().filter_map(|row| row.number)))
    };
    assert_eq!(window(3, None, None), (8, 3, vec![5, 4]));
    assert_eq!(window(99, None, None), (8, 6, vec![2, 1]));
    assert_eq!(window(0, Some(3), None), (8, 5, vec![3, 2]));
    assert_eq!(window(5, Some(99), None), (8, 0, vec![8, 7]));
    assert_eq!(window(0, None, Some(3)), (3, 0, vec![3, 2]));
}

#[test]
fn a_record_comes_with_its_versions_and_what_changed() {
    let rig = history();
    let edit = rig.record(4);
    assert_eq!((edit.history_total, edit.history[1].number, Some(edit.seen_at)), (2, Some(1), edit.row.stored_at));
    let (earlier, changes) = edit.changes.unwrap();
    let title = changes.iter().find(|change| change.path == "titel").unwrap();
    assert_eq!((earlier.number, title.after.as_ref().unwrap().last().unwrap().text.as_str()), (Some(1), "2026"));
    assert!(edit.body.unwrap().contains("\n    \"titel\": \"Nota wonen 2026\""));
    let curl = edit.curl.unwrap();
    assert!(curl.starts_with("curl -sgL 'https://proefdorp.example/ori/v1/feed?cursor=") && curl.contains("== 4)"));
    assert!(curl.ends_with(r#"else "No page; the cursor may have expired" end'"#));
    assert_eq!(rig.record(7).changes, None);
    assert_eq!(
        [4, 1, 2].map(|number| rig.record(number).state),
        [
            ResourceState::Current,
            ResourceState::Superseded { by: Number(4) },
            ResourceState::Retracted { by: Number(5) }
        ]
    );
}

#[test]
fn an_absent_number_has_a_reason() {
    let write = |publisher: &mut ori_demo::Scripted| {
        publish(publisher, A, 1..=2);
        publish(publisher, B, [1]);
        publisher.redact(A, "doc-1");
    };
    let rig = Rig::new(write);
    assert_eq!(absence(&rig, 2), Some(Absence::NotRead));
    rig.network.rewrite("/feed", |page| drop(page["records"].as_array_mut().unwrap().remove(0)));
    rig.sync().unwrap();
    assert_eq!(
        [1, 2, 3, 5].map(|number| absence(&rig, number)),
        [Some(Absence::Redacted { by: Number(4) }), Some(Absence::Skipped), None, Some(Absence::AboveHead)]
    );
    assert_eq!(absence(&Rig::with(Some(A), Start::History, write).synced(), 3), Some(Absence::Narrowed));
    assert_eq!(absence(&Rig::with(None, Start::Snapshot, write).synced(), 4), Some(Absence::NotRead));
}

#[test]
fn a_repeated_number_is_reached_by_its_row() {
    let rig = Rig::of_documents(2, 10);
    rig.network.rewrite("/feed", |page| page["records"][1]["sequenceNumber"] = json!(1));
    let rig = rig.synced();
    assert_eq!(
        Vec::from_iter(rig.log(Filter::default()).iter().map(|row| row.reference)),
        [RecordRef::Row(1), Number(1)]
    );
    assert!(matches!(rig.ask(RecordQuery(RecordRef::Row(1))), RecordAnswer::Found(_)));
    assert_eq!(rig.ask(RecordQuery(RecordRef::Row(2))), RecordAnswer::Absent(Absence::NotRead));
}

#[test]
fn a_retraction_applies_only_to_its_own_type() {
    let rig = Rig::of_documents(1, 10).synced();
    rig.publisher().delete(A, "doc-1");
    rig.network.rewrite("/feed", |page| page["records"][0]["resourceType"] = json!("Vergadering"));
    assert_eq!(rig.synced().record(1).state, ResourceState::Current);
}

#[test]
fn retractions_name_their_numbers_and_whether_it_came_back() {
    let rows = history().ask(RetractionsQuery { filter: Filter::default(), range: ALL }).rows;
    assert_eq!(
        Vec::from_iter(rows.into_iter().map(|row| (row.record.reason, row.redacted_numbers, row.republished))),
        [(Reason::Ingetrokken, vec![], true), (Reason::Persoonsgegevens, vec![2], false)]
    );
}

#[test]
fn a_pasted_link_finds_its_retraction_and_no_other() {
    const PAGES: [&str; 4] = [
        "https://raad.example/document/17249647/2",
        "https://raad.example/Agenda/Document/m-55555?documentId=aaaa-1111&agendaItemId=cccc-3333",
        "https://raad.example/publicdownload.aspx?site=Proefdorp2&id=bbbb-2222",
        "https://raad.example/gm0001/stuk/4",
    ];
    let rig = Rig::of_documents(4, 10);
    rig.network.rewrite("/feed", |page| {
        let records = page["records"].as_array_mut().unwrap();
        records.iter_mut().zip(PAGES).for_each(|(record, link)| record["data"]["webpaginalink"] = json!(link));
    });
    (1..=4).for_each(|document| _ = rig.publisher().delete(A, &format!("doc-{document}")));
    rig.sync().unwrap();
    assert!(!rig.store.text().contains("raad.example"));
    let cases: [(&str, &[u64]); 8] = [
        (PAGES[0], &[5]),
        (" http://RAAD.example/gm0001/stuk/4/#top", &[8]),
        ("api.elders.example/document/17249647/1", &[5]),
        ("https://elders.example/lees?documentId=AAAA-1111", &[6]),
        ("https://raad.example/publicdownload.aspx?id=bbbb-2222&site=Proefdorp2", &[7]),
        ("https://raad.example/Agenda/Document/m-55555?documentId=dddd-4444&agendaItemId=cccc-3333", &[]),
        ("https://raad.example/gm0001/stuk/9", &[]),
        ("https://raad.example/document/17249648/2", &[]),
    ];
    for (link, expected) in cases {
        let rows = rig.ask(RetractionsQuery { filter: by_id(link), range: ALL }).rows;
        assert_eq!(Vec::from_iter(rows.iter().filter_map(|row| row.record.number)), expected, "{link}");
    }
}

#[test]
fn organisations_have_holdings_only_where_the_copy_has_looked() {
    let holdings = |rig: &Rig| {
        let rows = rig.ask(OrganisationsQuery);
        Vec::from_iter(rows.iter().map(|row| row.holdings.map(|held| (held.live, held.retractions))))
    };
    assert_eq!(holdings(&history()), [Some((1, 1)), Some((2, 1))]);
    let narrowed = Rig::with(Some(B), Start::History, |publisher| publish(publisher, A, [1]));
    assert_eq!(holdings(&narrowed), [None, None]);
    assert_eq!(holdings(&narrowed.synced()), [None, Some((0, 0))]);
}

#[test]
fn freshness_is_judged_when_the_service_document_was_read() {
    let rig = Rig::of_documents(1, 10);
    let published = rig.ask(OrganisationsQuery)[0].organisation.updated_as_published.clone();
    rig.network.rewrite("/v1/", move |service| {
        service["organisaties"] = json!([{ "organisatiecode": B, "naam": "B", "laatstBijgewerkt": published }]);
    });
    let judged = || Vec::from_iter(rig.ask(OrganisationsQuery).iter().map(|row| (row.declared, row.freshness)));
    rig.time.advance(STALE_AFTER + MINUTE);
    assert_eq!(judged(), [(true, Freshness::Current); 2]);
    rig.sync().unwrap();
    assert_eq!((judged(), rig.status().stale), (vec![(true, Freshness::Stale), (false, Freshness::Unknown)], 1));
    rig.copy.try_lock().unwrap().set_stale_after(48 * HOUR);
    assert_eq!((judged()[0].1, rig.status().stale), (Freshness::Current, 0));
}

#[test]
fn the_overview_counts_by_type_once_something_is_known() {
    assert_eq!(Rig::of_documents(1, 10).ask(OverviewQuery::default()).live_by_type, []);
    let overview = history().ask(OverviewQuery::default());
    let expected = [("Vergadering", 0), ("Agendapunt", 0), ("Informatieobject", 3)];
    assert_eq!(overview.live_by_type, expected.map(|(name, live)| (name.to_owned(), live)));
    assert!(overview.service.text.contains("\n  \"rol\": \"bronhouder\""));
}

#[test]
fn an_export_reads_one_segment_for_each_batch() {
    let rig = Rig::of_documents(600, 250).synced();
    let batch = |from, filter| {
        rig.store.reads.take();
        let batch = rig.ask(ExportQuery { of: Exported::Live, filter, from });
        (batch.bodies.len(), batch.next, rig.store.reads.take().len())
    };
    assert_eq!([0, 2].map(|from| batch(from, Filter::default())), [(250, Some(1), 1), (100, None, 1)]);
    assert_eq!(batch(0, by_id("doc-300")), (1, Some(2), 1));
}

#[test]
fn an_export_has_each_record_as_published_on_one_line() {
    let rig = Rig::of_documents(1, 10);
    let page = rig.publisher().respond(&format!("{ORIGIN}/ori/v1/feed"), 0).unwrap();
    let page: serde_json::Value = serde_json::from_slice(&page.body).unwrap();
    let published = page["records"][0].clone();
    rig.network.intercept(move |url, _| Some(answer(url, 200, &[], &format!("{page:#}"))));
    assert_eq!(rig.synced().export(Exported::Live), [published]);
}

#[test]
fn a_delete_that_a_redact_names_is_exported_as_its_envelope() {
    let rig = Rig::of_documents(1, 10);
    rig.publisher().delete(A, "doc-1");
    rig.sync().unwrap();
    let mut delete = rig.export(Exported::Retractions).remove(0);
    rig.publisher().redact(A, "doc-1");
    rig.network.rewrite("/feed", |page| page["records"][0]["geredigeerdeSequenceNumbers"] = json!([1, 2]));
    delete.as_object_mut().unwrap().retain(|name, _| name != "resourceUrl" && name != "gewijzigdOp");
    let exported = rig.synced().export(Exported::Retractions);
    assert_eq!((exported.len(), &exported[0]), (2, &delete));
}
