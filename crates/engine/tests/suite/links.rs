//! One way from an id or a link to a resource, for search, filters and traces; and dates however they are spelled.

use ori_engine::Clock;
use ori_engine::chain::{Scope, TraceError};
use ori_engine::query::{ExportQuery, Exported, Filter, IsGuessQuery, Narrowing, Search, SearchQuery};
use serde_json::{Value, json};

use crate::support::world::*;
use crate::support::*;

const GUID: &str = "3f2504e0-4f89-41d3-9a0c-0305e82c3301";

fn portal(path: &str) -> String {
    format!("https://raad.example{path}")
}

/// `oud` and `weg` were seen, and then redacted.
fn council() -> World {
    let world = World::new();
    let guid = format!("/Document/View/{GUID}");
    let documents = [
        ("oud", "Brief", "/document/5550001/1"),
        ("nieuw", "Brief, geschoond", "/document/5550001/2"),
        ("motie", "Motie fietsbrug", "/documenten/motie-fietsbrug"),
        ("weg", "Bezwaar", "/stuk?id=812"),
        ("lijst", "Besluitenlijst 14 november 2026", "/uploads/2026-12/lijst.pdf"),
        ("nota", "Nota risico’s", "/uploads/2026-12/nota.pdf"),
        ("memo", "Memo van 03-02-2026", &guid),
    ];
    world.write(|[source, ..]| {
        let meeting =
            json!({ "naam": "Raad", "vergaderdatum": "2026-12-17", "webpaginalink": portal("/vergadering/5550001") });
        source.publish(A, "Vergadering", "raad", meeting);
        for (id, title, _) in documents {
            let mut data = json!({ "titel": title, "datumingediend": "2026-01-05" });
            if id == "motie" {
                data["vergaderingen"] = json!([{ "bronidentificatie": "raad" }]);
            }
            source.publish(A, "Informatieobject", id, data);
        }
    });
    let links = Vec::from_iter(
        documents.map(|(id, _, path)| (id, portal(path))).into_iter().chain([("raad", portal("/vergadering/5550001"))]),
    );
    world.tamper(move |_, response| {
        edit_json(response, |page| {
            for record in page
                .get_mut("records")
                .and_then(Value::as_array_mut)
                .into_iter()
                .flatten()
                .filter(|record| record["op"] == "upsert")
            {
                let (_, link) = links.iter().find(|(id, _)| record["resource"]["bronidentificatie"] == *id).unwrap();
                record["data"]["webpaginalink"] = json!(link);
            }
        });
    });
    world.sync(0).unwrap();
    world.write(|[source, ..]| ["oud", "weg"].map(|id| source.redact(A, id)));
    world.sync(0).unwrap();
    world
}

/// The ids that are found, with a question mark after a guess.
fn search(world: &World, text: &str) -> String {
    let search = Search { text: text.into(), narrowing: Narrowing::default(), today: world.web.time.now() };
    let found = ask(&mut world.copy(0).try_lock().unwrap(), SearchQuery { search, range: ALL });
    let ids = Vec::from_iter(found.window.rows.iter().map(|item| item.key.bronidentificatie.as_str()));
    ids.join(" ") + if found.is_guess { "?" } else { "" }
}

fn filtered(world: &World, text: &str) -> String {
    let (copy, filter) = (world.copy(0), Filter { id: Some(text.into()), ..Filter::default() });
    let mut copy = copy.try_lock().unwrap();
    let id = |body: &String| {
        serde_json::from_str::<Value>(body).unwrap()["resource"]["bronidentificatie"].as_str().unwrap().to_owned()
    };
    let lists = [Exported::Live, Exported::Retractions]
        .map(|of| ask(&mut copy, ExportQuery { of, filter: filter.clone(), from: 0 }).bodies);
    Vec::from_iter(lists.iter().flatten().map(id)).join(" ")
        + if ask(&mut copy, IsGuessQuery(text.into())) { "?" } else { "" }
}

fn traced(world: &World, text: &str) -> String {
    match world.trace(0, text, &Scope::default()) {
        Ok(trace) => trace.key.bronidentificatie + if trace.basis.is_guess { "?" } else { "" },
        Err(TraceError::NotRetracted(key, _)) => key.bronidentificatie,
        Err(TraceError::Unknown(_)) => String::new(),
        Err(error) => panic!("{text}: {error:?}"),
    }
}

#[test]
fn search_filters_and_traces_agree_and_an_exact_address_wins() {
    let world = council();
    let cases = [
        (portal("/document/5550001/1"), "oud"),
        (portal("/document/5550001/2"), "nieuw"),
        (portal("/vergadering/5550001"), "raad"),
        (portal("/documenten/motie-fietsbrug"), "motie"),
        ("raad.example/documenten/motie-fietsbrug/".into(), "motie"),
        ("/documenten/motie-fietsbrug".into(), "motie"),
        (portal("/stuk?id=812"), "weg"),
        ("/stuk?id=812".into(), "weg"),
        (portal("/uploads/2026-12/never-published.pdf"), ""),
        (portal("/document/5550001/3"), ""),
        (format!("{A}/informatieobject/weg"), "weg"),
        (format!("{A}/Informatieobject/NOTA"), "nota"),
    ];
    for (text, id) in cases {
        assert_eq!([search(&world, &text), filtered(&world, &text), traced(&world, &text)], [id; 3], "{text}");
    }
}

#[test]
fn a_match_on_an_id_says_that_it_is_a_guess() {
    let world = council();
    world.write(|[source, ..]| source.redact(A, "memo"));
    world.sync(0).unwrap();
    for text in [GUID.to_uppercase(), format!("https://ander.example/download?documentId={GUID}")] {
        assert_eq!([search(&world, &text), filtered(&world, &text), traced(&world, &text)], ["memo?"; 3], "{text}");
    }
}

#[test]
fn a_date_is_found_however_the_title_or_the_user_spells_it() {
    let world = council();
    let cases = [
        ("besluitenlijst 14-11-2026", "lijst"),
        ("2026-11-14", "lijst"),
        ("besluitenlijst 15-11-2026", ""),
        ("memo 3 februari 2026", "memo"),
        ("motie 17-12-2026", "motie"),
        ("17-12-2026", "raad"),
        ("risicos", "nota"),
        ("risico's", "nota"),
    ];
    for (text, ids) in cases {
        assert_eq!(search(&world, text), ids, "{text}");
    }
}
