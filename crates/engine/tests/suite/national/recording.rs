//! What its real server answered after a takedown and a purge.

use ori_engine::chain::{Conclusion, PlaceReason};
use ori_engine::check::Note;
use ori_engine::compare::{Input, compare};
use ori_engine::query::{ChangeFilter, ChangeGroup, ChangesQuery, MeetingQuery, Narrowing, Since};
use ori_engine::{Activity, Fault, Lag, status_now};
use ori_feed::{ImportState, Key, Response};
use ori_import::UserFile;
use serde_json::Value;
use url::Url;

use super::*;

const SUPPLIERS: [&str; 3] = ["api.notubiz.localhost", "api1.ibabs.localhost", "raad.alblasserdam.localhost"];

fn on_our_hosts(body: String) -> String {
    let body = body.replace("http://127.0.0.1:8712", &format!("https://{}", HOSTS[2]));
    SUPPLIERS.iter().fold(body, |body, host| body.replace(&format!("http://{host}:8712"), &origins()[1]))
}

fn recorded(request: &str) -> String {
    let exchanges = third_party_data("openbesluitvorming-takedowns.json");
    let exchange = exchanges.as_array().unwrap().iter().find(|exchange| exchange["request"] == request).unwrap();
    exchange["body"].as_str().unwrap().to_owned()
}

/// The suppliers and the object storage were not recorded, and have nothing.
fn replay() -> World {
    let (world, exchanges) = (World::new(), third_party_data("openbesluitvorming-takedowns.json"));
    // An hour after the recording.
    world.web.time.advance(1_798_584_246_000 - world.web.time.now());
    let essence = |url: &Url| {
        let parameter = |name| url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned());
        (url.path().to_owned(), parameter("source"), parameter("cursor").filter(|cursor| cursor != "0"))
    };
    world.tamper(move |url, response| {
        let is_asked =
            |exchange: &&Value| essence(&url.join(exchange["request"].as_str().unwrap()).unwrap()) == essence(url);
        let Some(exchange) = exchanges.as_array().unwrap().iter().find(is_asked).filter(|_| is_on(AGGREGATOR, url))
        else {
            return replace_answer(response, 404, "text/plain");
        };
        let body = exchange["body"].as_str().unwrap().to_owned();
        let body = on_our_hosts(body);
        let headers = exchange["headers"]
            .as_object()
            .unwrap()
            .iter()
            .map(|(name, value)| (name.clone(), value.as_str().unwrap().into()));
        *response =
            Response::new(url.clone(), exchange["status"].as_u64().unwrap() as u16, headers.collect(), body.as_bytes());
    });
    world
}

#[test_with::path(../shared/data)]
#[test]
fn a_takedown_is_gone_from_the_entity_and_the_copies_and_still_named_by_its_meeting() {
    let world = replay();
    let haarlem = synced(&world, "haarlem");
    let page = format!("{}/?view=document:notubiz:gemeente:haarlem:15000001", origins()[0]);
    for id in ["15000001", "document:notubiz:gemeente:haarlem:15000001", &page] {
        let trace = traced(&world, &haarlem, id);
        assert_eq!(places_that_have_it(&trace, 0), [Place::History, Place::References], "{id}");
        assert_eq!(trace.hops[0].copies.as_ref().unwrap().reason, PlaceReason::CopiesGone(3));
        assert_eq!(
            (trace.hops[0].results[2].state, trace.conclusion(), trace.basis.is_guess),
            (State::Gone, Conclusion::StillThere, false)
        );
    }
    assert!(!world.store.text().to_lowercase().contains("kanarie"));

    let findings = checked(&world, &haarlem, false);
    assert_eq!(
        [cases(&findings, "retracted-still-named"), cases(&findings, "withdrawn-but-held")],
        [["1502813"], ["15000002"]]
    );
}

#[test_with::path(../shared/data)]
#[test]
fn a_purged_document_is_still_served() {
    let world = replay();
    let trace = traced(&world, &synced(&world, "waterschap_limburg"), "doc-42");
    assert_eq!(
        (places_that_have_it(&trace, 0), trace.conclusion()),
        (vec![Place::History, Place::Resource], Conclusion::StillThere)
    );
}

#[test_with::path(../shared/data)]
#[test]
fn a_motion_still_refers_to_its_deleted_document() {
    let world = replay();
    let trace = traced(&world, &synced(&world, "alkmaar"), "16400001");
    assert!(
        matches!(&trace.hops[0].results[4].reason, PlaceReason::Referred { by, .. } if by.resource_type == "Motion")
    );
}

#[test_with::path(../shared/data)]
#[test]
fn its_status_says_why_nothing_arrives() {
    let world = replay();
    let houten = checked(&world, &source(&world, "houten"), false);
    assert_eq!(failed(&houten), ["source-failing"]);
    let Some(Note::Import(import)) = &result(&houten, "source-failing").examples[0].note else { panic!("{houten:?}") };
    assert!(import.state == ImportState::Failing && import.error.as_ref().unwrap().starts_with("iBabs blocks"));

    let dongen = source(&world, "dongen");
    assert_eq!(world.web.time.run(world.update(&dongen)), Err(Fault::NotImported));
    assert_eq!(failed(&checked(&world, &dongen, false)), ["source-failing"]);

    let weesp = world.feed(AGGREGATOR).service.organisation("weesp").unwrap().clone();
    assert_eq!(weesp.successor, Some((Some("amsterdam".into()), "Amsterdam".into())));
    assert!(!failed(&checked(&world, &source(&world, "weesp"), false)).contains(&"source-failing"));
}

#[test_with::path(../shared/data)]
#[test]
fn its_head_is_known_without_reading_it() {
    let world = replay();
    let status =
        world.web.time.run(status_now(&mut source(&world, "haarlem").try_lock().unwrap(), &world.web, &world.web.time));
    assert_eq!(status.unwrap().head, Some(15));
    let status = synced(&world, "haarlem").try_lock().unwrap().status(Activity::Idle);
    assert_eq!((status.head, status.lag), (Some(15), Lag::Exactly(0)));
}

#[test_with::path(../shared/data)]
#[test]
fn its_content_is_as_a_clerk_expects() {
    let world = replay();
    let haarlem = synced(&world, "haarlem");
    let mut haarlem = haarlem.try_lock().unwrap();
    // Between the first import and the second.
    let since = Since::Published(1_798_580_640_000);
    let narrowing = Narrowing { resource_type: Some("Informatieobject".into()), ..Narrowing::default() };
    let changes = ask(
        &mut haarlem,
        ChangesQuery {
            filter: ChangeFilter { since, seen: Vec::new(), narrowing, group: Some(ChangeGroup::Changed) },
            range: ALL,
        },
    );
    let [change] = &changes.window.rows[..] else { panic!("{changes:?}") };
    assert_eq!(change.item.key.native_id(), Some("42"));
    assert_eq!(Vec::from_iter(change.fields.iter().flatten().map(|field| &field.path)), ["name"]);

    let meeting = |source: &str, id| {
        let bronidentificatie = format!("meeting:{source}:{id}");
        MeetingQuery(Key {
            organisatiecode: source.rsplit(':').next().unwrap().into(),
            resource_type: "Vergadering".into(),
            bronidentificatie,
        })
    };
    let held = ask(&mut haarlem, meeting("notubiz:gemeente:haarlem", 1502813)).unwrap();
    assert_eq!((held.item.is_cancelled, held.completeness.documents), (false, 2), "a recording is no document");
    assert!(held.listing.page_url.unwrap().ends_with("/?view=meeting%3Anotubiz%3Agemeente%3Ahaarlem%3A1502813"));
    assert!(ask(&mut haarlem, meeting("notubiz:gemeente:haarlem", 1502814)).unwrap().item.is_cancelled);

    let alblasserdam = synced(&world, "alblasserdam");
    let undated =
        ask(&mut alblasserdam.try_lock().unwrap(), meeting("gemeenteoplossingen:gemeente:alblasserdam", 124)).unwrap();
    assert_eq!(undated.item.when.map(|when| (when.day, when.has_time)), Some((17, false)));
}

#[test_with::path(../shared/data)]
#[test]
fn sound_sources_raise_no_alarm_of_the_rules_on_content() {
    let world = replay();
    for key in ["alblasserdam", "altena", "weesp"] {
        let findings = ask(&mut synced(&world, key).try_lock().unwrap(), FindingsQuery::default());
        assert_eq!(failed(&findings), [""; 0], "{key}");
    }
}

#[test_with::path(../shared/data)]
#[test]
fn its_ndjson_and_a_clerks_list_are_compared() {
    let world = replay();
    let compared = |text: String| {
        let haarlem = NewCopy { organisation: Some("haarlem".into()), ..world.feed(AGGREGATOR) };
        let file = Input::File { name: "lijst".into(), file: UserFile::Text(text) };
        world.web.time.run(compare(&world, [Input::Feed(haarlem.into()), file])).unwrap().0
    };
    let served = recorded("/api/export/snapshot?source=haarlem&limit=1000");
    let same = compared(on_our_hosts(served));
    assert_eq!((same.equal, same.differences()), (8, 0));

    let list = compared("Kenmerk;Gemeentecode\n42;GM0392\n15000001;GM0392\n7;GM0363".into());
    assert_eq!((list.equal, list.retracted_but_held.len(), list.sides[1].left_out), (1, 1, 1));
}
