//! `export --format sqlite`.

use std::fs;
use std::process::Command;

use rusqlite::Connection;
use rusqlite::types::Value;
use serde_json::json;

use crate::erasure::TITLE;
use crate::support::{Publisher, User, respond};

const JOIN: &str = "SELECT v.naam, i.titel FROM vergaderingen v \
    JOIN vergadering_informatieobjecten l ON l.vergadering = v.sleutel \
    JOIN informatieobjecten i ON i.sleutel = l.informatieobject ORDER BY 1, 2";

/// Each row as the `sqlite3` program prints it.
fn rows(user: &User, query: &str) -> Vec<String> {
    let database = Connection::open(user.path("raad.sqlite")).unwrap();
    let mut statement = database.prepare(query).unwrap();
    let columns = statement.column_count();
    let text = |value| match value {
        Value::Text(text) => text,
        Value::Integer(number) => number.to_string(),
        _ => String::new(),
    };
    let line = |row: &rusqlite::Row| Ok(Vec::from_iter((0..columns).map(|at| text(row.get_unwrap(at)))).join("|"));
    statement.query_map([], line).unwrap().map(Result::unwrap).collect()
}

fn export(user: &User, what: &str) {
    user.text(&format!("export {what} --output raad.sqlite"));
    assert_eq!(rows(user, "PRAGMA integrity_check"), ["ok"]);
    assert_eq!(rows(user, "PRAGMA foreign_key_check"), [""; 0]);
}

fn file_holds(user: &User, text: &str) -> bool {
    let files = fs::read_dir(user.path("")).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    files.into_iter().any(|path| String::from_utf8_lossy(&fs::read(path).unwrap()).contains(text))
}

/// Its parts hang together in every way that the contract allows, and both organisations have the id `1` for everything.
fn council() -> Publisher {
    let (feed, to) = (Publisher::start(), |id: &str| json!({ "bronidentificatie": id }));
    let elsewhere = json!({ "organisatiecode": "GM0001", "bronidentificatie": "1" });
    let named = json!({ "informatieobject": { "bronidentificatie": "brief", "titel": TITLE }, "rol": "bijlage" });
    for (code, resource_type, id, data) in [
        ("gm0001", "Informatieobject", "1", json!({ "titel": "Voorstel", "agendapunten": [to("1"), to("elders")] })),
        (
            "gm0001",
            "Vergadering",
            "1",
            json!({ "naam": "Raad", "agendapunten": [to("2")], "deelvergaderingen": [to("deel")] }),
        ),
        ("gm0001", "Vergadering", "deel", json!({ "naam": "Sessie" })),
        (
            "gm0001",
            "Agendapunt",
            "1",
            json!({ "agendapuntnaam": "Begroting", "vergadering": to("1"), "volgnummer": "01" }),
        ),
        ("gm0001", "Agendapunt", "2", json!({ "agendapuntnaam": "Post", "subagendapunten": [to("2a"), to("2")] })),
        ("gm0001", "Agendapunt", "2a", json!({ "agendapuntnaam": "Bezwaren", "subagendapunten": [to("2")] })),
        ("gm0001", "Informatieobject", "brief", json!({ "titel": TITLE, "agendapunten": [to("2a")] })),
        (
            "gm0001",
            "Informatieobject",
            "lijst",
            json!({ "titel": "'); DROP TABLE export; --", "vergaderingen": [to("1")] }),
        ),
        ("gm0001", "Informatieobject", "los", json!({ "titel": "Bijlage", "gerelateerdinformatieobject": named })),
        ("gm0002", "Vergadering", "1", json!({ "naam": "Staten" })),
        ("gm0002", "Informatieobject", "1", json!({ "titel": "Reactie", "vergaderingen": [to("1"), elsewhere] })),
    ] {
        feed.script().publish(code, resource_type, id, data);
    }
    feed
}

fn joined() -> Vec<String> {
    let of_council = ["'); DROP TABLE export; --", TITLE, "Reactie", "Voorstel"].map(|title| format!("Raad|{title}"));
    of_council.into_iter().chain(["Staten|Reactie".to_owned()]).collect()
}

#[test_with::executable(sqlite3)]
#[test]
fn the_sqlite3_program_joins_meetings_to_documents() {
    let (user, feed) = (User::new(), council());
    export(&user, &feed.origin);
    let output =
        Command::new("sqlite3").args(["-batch", "-readonly"]).arg(user.path("raad.sqlite")).arg(JOIN).output().unwrap();
    assert_eq!(Vec::from_iter(String::from_utf8(output.stdout).unwrap().lines()), joined());
}

#[test]
fn a_link_counts_whichever_side_gives_it() {
    let (user, feed) = (User::new(), council());
    export(&user, &feed.origin);
    assert_eq!(rows(&user, JOIN), joined());
    let items = rows(&user, "SELECT bronidentificatie, vergadering, volgnummer FROM agendapunten ORDER BY 1");
    assert_eq!(items, ["1|gm0001/1|01", "2|gm0001/1|", "2a|gm0001/1|"]);
    for (query, expected) in [
        ("SELECT * FROM agendapunt_informatieobjecten", &["gm0001/1|gm0001/1", "gm0001/2a|gm0001/brief"][..]),
        ("SELECT * FROM gerelateerde_informatieobjecten", &["gm0001/los|gm0001/brief"]),
        ("SELECT hoofdagendapunt FROM agendapunten WHERE bronidentificatie = '2a'", &["gm0001/2"]),
        ("SELECT hoofdvergadering FROM vergaderingen WHERE naam = 'Sessie'", &["gm0001/1"]),
        ("SELECT data ->> 'titel' FROM informatieobjecten WHERE sleutel = 'gm0002/1'", &["Reactie"]),
        ("SELECT waarde FROM export WHERE naam = 'feedUrl'", &[&feed.feed_url()]),
    ] {
        assert_eq!(rows(&user, query), expected);
    }
    export(&user, &format!("{} --organisation gm0002", feed.origin));
    assert_eq!(
        [rows(&user, JOIN), rows(&user, "SELECT organisatiecode FROM organisaties")],
        [["Staten|Reactie"], ["gm0002"]]
    );
}

#[test]
fn run_again_it_leaves_nothing_retracted_in_or_beside_the_file() {
    let (user, feed) = (User::new(), council());
    export(&user, &feed.origin);
    // As a program leaves it that was killed while it had the file open.
    let other = Connection::open(user.path("raad.sqlite")).unwrap();
    other
        .execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE eigen AS SELECT titel FROM informatieobjecten")
        .unwrap();
    let log = fs::read(user.path("raad.sqlite-wal")).unwrap();
    drop(other);
    fs::write(user.path("raad.sqlite-wal"), log).unwrap();
    assert!(file_holds(&user, TITLE));

    feed.script().redact("gm0001", "brief");
    user.text(&format!("export {} --output raad.sqlite", feed.origin));
    assert!(!file_holds(&user, TITLE) && !file_holds(&user, "brief.pdf"));
    assert_eq!(
        rows(&user, "SELECT sleutel, op, geredigeerdeSequenceNumbers FROM intrekkingen"),
        ["gm0001/brief|redact|[7]"]
    );
    assert_eq!((rows(&user, JOIN).len(), rows(&user, "SELECT * FROM gerelateerde_informatieobjecten").len()), (4, 0));
}

#[test]
fn a_bsn_is_masked_and_keys_stay_apart() {
    let (user, feed) = (User::new(), council());
    for bsn in ["999990019", "111222333"] {
        let data = json!({ "titel": format!("BSN {bsn}"), "vergaderingen": [{ "bronidentificatie": "1" }] });
        feed.script().publish("gm0002", "Informatieobject", &format!("bsn-{bsn}"), data);
    }
    export(&user, &feed.origin);
    assert!(!file_holds(&user, "999990019") && !file_holds(&user, "111222333"));
    assert_eq!(rows(&user, JOIN).iter().filter(|row| *row == "Staten|BSN *********").count(), 2);
}

#[test]
fn a_failed_export_leaves_the_file_and_a_partial_one_says_so() {
    let (user, feed) = (User::new(), council());
    feed.script().redact("gm0001", "brief");
    export(&user, &format!("{} --from-snapshot", feed.origin));
    assert_eq!(rows(&user, "SELECT naam FROM export WHERE waarde LIKE '%--from-start%'"), ["notCovered"]);
    let before = fs::read(user.path("raad.sqlite")).unwrap();
    feed.take_over(0, |stream| respond(stream, "500 Oops", b""));
    for words in
        ["--retries 0 --output raad.sqlite", "--offline --ledger --output raad.sqlite", "--offline --format sqlite"]
    {
        let output = user.run(&format!("export {} {words}", feed.origin));
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{words}");
    }
    assert!(fs::read(user.path("raad.sqlite")).unwrap() == before);
    assert_eq!(fs::read_dir(user.path("")).unwrap().count(), 2, "only the cache and the export");
}

#[test]
fn the_agenda_inside_a_meeting_of_the_national_aggregator_becomes_rows() {
    let user = User::new();
    let mut demo = user.start("demo --national");
    export(&user, &format!("{} --organisation lekkerveen", demo.line()));
    let count = |table: &str| rows(&user, &format!("SELECT count(*) FROM {table}"))[0].parse::<u32>().unwrap();
    assert!(count("agendapunten") == 5 && count("agendapunt_informatieobjecten") == 4);
    assert_eq!(count("agendapunten WHERE vergadering IS NULL"), 0);
    let linked =
        count("informatieobjecten WHERE sleutel IN (SELECT informatieobject FROM vergadering_informatieobjecten)");
    assert_eq!(linked, count("informatieobjecten"));
    assert_eq!(
        count("intrekkingen WHERE op = 'redact' AND sleutel NOT IN (SELECT sleutel FROM informatieobjecten)"),
        1
    );
}

#[test]
fn a_bsn_that_only_its_member_names_is_masked() {
    let (user, feed) = (User::new(), council());
    let data = json!({ "titel": "Bezwaar", "bsn": "999990019", "indiener": { "burgerservicenummer": 111222333 } });
    feed.script().publish("gm0002", "Informatieobject", "bezwaar", data);
    export(&user, &feed.origin);
    let query = "SELECT data ->> 'bsn', data ->> '$.indiener.burgerservicenummer' FROM informatieobjecten";
    assert_eq!(rows(&user, &format!("{query} WHERE titel = 'Bezwaar'")), ["*********|*********"]);
}
