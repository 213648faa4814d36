//! A replica that lags, a feed that starts again and one that moves are told apart, and none costs the ledger.

use ori_demo::Scripted;
use ori_engine::query::{ExportQuery, Exported, Filter};
use ori_engine::{Activity, Command, Fault, Lag, status_now};
use serde_json::json;

use crate::support::*;

const ELSEWHERE: &str = "https://leverancier.example";

fn answer_from(rig: &Rig, mut replica: Scripted) {
    rig.network.intercept(move |url, _| {
        let mut response = delivered(url, replica.respond(url.as_str(), 0)?);
        response.headers.retain(|(name, _)| name != "cache-control");
        Some(Ok(response))
    });
}

fn sync_with_retries(rig: &Rig) -> Result<(), Fault> {
    rig.with_syncer(|syncer| rig.time.run(syncer.sync_with_retries(8)))
}

#[test]
fn a_replica_that_lags_is_waited_for_and_proves_nothing() {
    for behind in [1, 5, 25] {
        let rig = Rig::of_documents(33 - behind, 10);
        let replica = rig.publisher().clone();
        publish(&mut rig.publisher(), A, 1..=33);
        let rig = rig.synced();
        answer_from(&rig, replica);
        assert_eq!(sync_with_retries(&rig), Err(Fault::AnswerOutdated), "{behind}");
        rig.assert_mirrors_publisher();
        assert!(rig.network.times_of("/snapshot").is_empty());
        rig.network.restore();
        assert_eq!(rig.synced().activity(), Activity::UpToDate);
    }
}

#[test]
fn a_head_that_stays_behind_for_a_day_is_no_lag() {
    let rig = Rig::of_documents(9, 10);
    let replica = rig.publisher().clone();
    publish(&mut rig.publisher(), A, [10]);
    let rig = rig.synced();
    answer_from(&rig, replica);
    rig.time.advance(25 * HOUR);
    assert_eq!(sync_with_retries(&rig), Err(Fault::Restarted));
}

#[test]
fn a_new_numbering_is_seen_although_its_head_passes_the_old() {
    for keeps_cursors in [true, false] {
        let rig = Rig::of_documents(30, 10);
        rig.publisher().delete(A, "doc-3");
        let rig = rig.synced();
        rig.publisher().upsert(A, "doc-7", "Geanonimiseerd");
        rig.publisher().renumber();
        publish(&mut rig.publisher(), A, 31..=35);
        if !keeps_cursors {
            rig.publisher().expire_cursors();
        }
        assert_eq!(rig.sync(), Err(Fault::Restarted));
        assert!(rig.check().needs_fresh_start());
        assert_eq!(rig.status().counts.unwrap().records, 31, "the two numberings are not mixed");

        rig.command(Command::StartAfresh);
        rig.assert_mirrors_publisher();
        assert!(!rig.store.text().contains("Nota 7."));
        assert_eq!(rig.status().counts.unwrap().records, 31 + 34);
    }
}

#[test]
fn after_a_refused_cursor_the_skipped_records_are_read() {
    for refusals in [1, 2] {
        let rig = Rig::of_documents(9, 4).synced();
        rig.publisher().redact(A, "doc-2");
        rig.publisher().upsert(A, "doc-2", "Geanonimiseerd");
        let mut left = refusals;
        rig.network.intercept(move |url, _| {
            let refuses = left > 0 && url.query()?.contains("cursor");
            left -= u32::from(refuses);
            refuses.then(|| answer(url, 400, &[], ""))
        });
        let rig = rig.synced();
        assert!(!rig.store.text().contains("Nota 2.") && rig.network.times_of("/snapshot").is_empty());
        assert_eq!((rig.status().unseen, rig.status().counts.unwrap().records), (vec![], 11));
    }
}

#[test]
fn a_feed_that_ends_below_its_head_is_not_up_to_date() {
    let rig = Rig::of_documents(31, 100).synced();
    publish(&mut rig.publisher(), A, 32..=33);
    rig.network.rewrite("/feed", |page| page["records"] = json!([]));
    let rig = rig.synced();
    assert_eq!(
        (rig.activity(), rig.status().lag, rig.status().ends_early),
        (Activity::EndedEarly, Lag::Exactly(2), true)
    );
    let now = rig.time.run(status_now(&mut rig.copy.try_lock().unwrap(), &rig.network, &rig.time)).unwrap();
    assert_eq!(now.lag, Lag::Exactly(2));

    rig.network.restore();
    let rig = rig.synced();
    assert_eq!(rig.activity(), Activity::UpToDate);
    rig.assert_mirrors_publisher();
}

/// Serves the record with that number under another.
fn misnumber(rig: &Rig, path_end: &'static str, right: u64, wrong: u64) {
    rig.network.rewrite(path_end, move |page| {
        let records = page.get_mut("records").and_then(|records| records.as_array_mut()).into_iter().flatten();
        records
            .filter(|record| record["sequenceNumber"] == right)
            .for_each(|record| record["sequenceNumber"] = json!(wrong));
    });
}

#[test]
fn a_retraction_read_later_erases_whatever_the_numbers() {
    for (right, wrong, more) in [(31, 31_000, 0), (31, 41, 20), (32, 3, 0), (32, 32_000, 0)] {
        let rig = Rig::of_documents(31, 100);
        misnumber(&rig, "/feed", right, wrong);
        let rig = rig.synced();
        assert_eq!(rig.status().position, Some(31));
        rig.publisher().delete(A, "doc-31");
        publish(&mut rig.publisher(), B, 1..=more);
        let rig = rig.synced();
        assert!(!rig.store.text().contains("Nota 31."), "{right} as {wrong}");

        rig.publisher().upsert(A, "doc-31", "Terug");
        rig.publisher().expire_cursors();
        let rig = rig.synced();
        rig.restart();
        rig.assert_mirrors_publisher();
        assert!(!rig.store.text().contains("Nota 31."), "{right} as {wrong}, read again");
    }
}

#[test]
fn an_export_says_that_a_redact_took_another_resources_content() {
    let rig = Rig::of_documents(29, 100).synced();
    rig.publisher().redact_naming(A, "doc-1", &[1, 2]);
    let rig = rig.synced();
    let batch = rig.ask(ExportQuery { of: Exported::Live, filter: Filter::default(), from: 0 });
    assert_eq!((rig.status().counts.unwrap().live, batch.bodies.len(), batch.left_out), (28, 27, 1));
}

#[test]
fn a_clock_that_is_set_back_delays_no_poll() {
    let rig = Rig::of_documents(1, 10).synced();
    let mut refusal = Some(429);
    rig.network.intercept(move |url, _| Some(answer(url, refusal.take()?, &[("Retry-After", "5")], "")));
    rig.follow(async |_| {
        ori_engine::Clock::sleep(&rig.time, SECOND).await;
        rig.time.set_clock_by(-HOUR);
        publish(&mut rig.publisher(), A, [2]);
        ori_engine::Clock::sleep(&rig.time, 10 * SECOND).await;
    });
    rig.assert_mirrors_publisher();
}

#[test]
fn a_feed_that_moves_keeps_its_copy_and_is_still_obeyed() {
    let rig = Rig::of_documents(5, 2).synced();
    let (before, seen_at) = (rig.status(), rig.record(1).seen_at);
    rig.time.advance(HOUR);
    rig.publisher().redact(A, "doc-2");
    rig.network.rewrite("/v1/", |service| service["feedUrl"] = json!(format!("{ORIGIN}/ori/v1/feed?nieuw")));
    let rig = rig.synced();
    rig.restart();
    assert_eq!((rig.status().id, rig.record(1).seen_at), (before.id.clone(), seen_at));
    assert_eq!(rig.copy.try_lock().unwrap().description().id(), before.id);
    assert!(rig.status().feed_url.ends_with("?nieuw") && !rig.store.text().contains("Nota 2."));
}

#[test]
fn a_new_supplier_is_found_and_offered() {
    let rig = Rig::of_documents(5, 10).synced();
    let mut supplier = Scripted::new(ELSEWHERE, &[A]);
    publish(&mut supplier, A, (2..=7).rev());
    let live = supplier.live();
    rig.network.intercept(move |url, _| match supplier.respond(url.as_str(), 0) {
        Some(response) => Some(Ok(delivered(url, response))),
        None if url.path().contains(".well-known") => Some(answer(url, 200, &[], &format!("{ELSEWHERE}/ori/v1/"))),
        None => Some(answer(url, 404, &[], "")),
    });
    assert_eq!(rig.sync(), Err(Fault::Moved(format!("{ELSEWHERE}/ori/v1/feed").parse().ok())));
    assert!(rig.store.text().contains("Nota 1."), "nothing is erased until the user agrees");
    rig.command(Command::StartAfresh);
    assert_eq!((rig.titles(), rig.status().counts.unwrap().records), (live, 5 + 6));
}

#[test]
fn empty_pages_without_end_are_given_up_and_delay_no_erasure() {
    for path_end in ["/feed", "/snapshot"] {
        let rig = Rig::of_documents(600, 300).synced();
        rig.publisher().redact(A, "doc-1");
        if path_end == "/snapshot" {
            rig.publisher().drop_history_through(1);
        }
        let (mut asked, store) = (0, rig.store.clone());
        rig.network.intercept(move |url, publisher| {
            let is_endless = url.query()?.contains("cursor=leeg");
            if !url.path().ends_with(path_end) {
                return None;
            }
            asked += 1;
            assert!(asked != 20 || !store.text().contains("Nota 1."));
            let mut page = json!({ "records": [] });
            if !is_endless {
                page = serde_json::from_slice(&publisher.respond(url.as_str(), 0)?.body).unwrap();
            }
            if page["hasMore"] != true {
                (page["hasMore"], page["cursor"]) = (json!(true), json!(format!("leeg{asked}")));
            }
            Some(answer(url, 200, &[], &page.to_string()))
        });
        assert_eq!(rig.sync(), Err(Fault::EndlessEmptyPages), "{path_end}");
        assert!(rig.network.times_of(path_end).len() < 1_010);
    }
}
