//! Meetings, search, changes and the profile, on one small council.

mod one_organisation;
mod shapes;

use ori_demo::Scripted;
use ori_engine::query::*;
use ori_engine::{Clock, Start};
use ori_feed::{Key, Reason, When};
use serde_json::{Value, json};

use crate::support::*;

fn to(id: &str) -> Value {
    json!({ "bronidentificatie": id })
}

fn meeting(publisher: &mut Scripted, id: &str, body: &str, day: &str, items: &[&str]) {
    let gremium = json!({ "gremiumidentificatie": "g", "gremiumnaam": body });
    let items: Vec<_> = items.iter().map(|id| to(id)).collect();
    let data =
        json!({ "naam": body, "vergaderdatum": day, "georganiseerddoorgremium": gremium, "agendapunten": items });
    publisher.publish(A, "Vergadering", id, data);
}

fn item(publisher: &mut Scripted, id: &str, number: &str, parent: Option<&str>) {
    let mut data =
        json!({ "agendapuntnaam": format!("Punt {number}"), "volgnummer": number, "vergadering": to("raad") });
    parent.inspect(|parent| data["hoofdagendapunt"] = to(parent));
    publisher.publish(A, "Agendapunt", id, data);
}

fn document(publisher: &mut Scripted, id: &str, title: &str, more: Value) {
    let mut data = json!({ "titel": title, "datumingediend": "2026-01-05" });
    data.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    publisher.publish(A, "Informatieobject", id, data);
}

/// Parts come before their meeting, and out of order.
fn council() -> Rig {
    let rig = Rig::new(|publisher| {
        item(publisher, "p10", "10", None);
        item(publisher, "p2b", "2.10", Some("p2"));
        item(publisher, "p2a", "2.2", Some("p2"));
        item(publisher, "p2", "2", None);
        document(publisher, "0042", "Motie financiën Súdwest", json!({ "agendapunten": [to("p2")] }));
        document(publisher, "17249647", "Brief van Quispelaar", json!({ "agendapunten": [to("p10")] }));
        document(publisher, "lijst", "Besluitenlijst", json!({ "vergaderingen": [to("raad")], "kleur": "rood" }));
        document(publisher, "post", "Ingekomen post", json!({ "datumingediend": "2024-03-04", "auteur": " " }));
        meeting(publisher, "raad", "Gemeenteraad", "2026-01-14", &["p10", "p2", "zoek"]);
        meeting(publisher, "commissie", "Commissie Ruimte", "2026-02-03", &[]);
    });
    rig.synced()
}

fn meeting_key(id: &str) -> Key {
    Key { resource_type: "Vergadering".into(), ..key(A, id) }
}

fn outline(rig: &Rig, id: &str) -> String {
    let parts = rig.ask(MeetingQuery(meeting_key(id))).unwrap().parts;
    let name = |part: &MeetingPart| format!("{}{}", ">".repeat(part.depth.into()), part.key.bronidentificatie);
    parts.iter().map(name).collect::<Vec<_>>().join(" ")
}

fn ids<'a>(items: impl IntoIterator<Item = &'a Item>) -> String {
    items.into_iter().map(|item| item.key.bronidentificatie.as_str()).collect::<Vec<_>>().join(" ")
}

fn search(rig: &Rig, text: &str) -> Vec<Item> {
    let search = Search { text: text.into(), narrowing: Narrowing::default(), today: rig.time.now() };
    rig.ask(SearchQuery { search, range: ALL }).window.rows
}

fn changes(rig: &Rig, since: Since) -> Vec<ChangeRow> {
    let filter = ChangeFilter { since, seen: Vec::new(), narrowing: Narrowing::default(), group: None };
    rig.ask(ChangesQuery { filter, range: ALL }).window.rows
}

fn kinds(rows: &[ChangeRow]) -> Vec<(&str, ChangeKind)> {
    rows.iter().map(|row| (row.item.key.bronidentificatie.as_str(), row.kind)).collect()
}

#[test]
fn an_agenda_is_in_its_order_with_what_is_missing_and_retracted() {
    let rig = council();
    rig.publisher().redact(A, "17249647");
    let rig = rig.synced();
    for _ in 0..2 {
        assert_eq!(outline(&rig, "raad"), "lijst p2 >0042 >p2a >p2b zoek p10 >17249647");
        let meeting = rig.ask(MeetingQuery(meeting_key("raad"))).unwrap();
        assert_eq!(
            meeting.completeness,
            Completeness { items: 4, documents: 2, missing: 1, retracted: 1, elsewhere: 0, sessions: 0 }
        );
        let marks: Vec<_> =
            meeting.parts.iter().map(|part| part.presence).filter(|mark| *mark != Presence::Live).collect();
        assert_eq!(marks, [Presence::Missing, Presence::Retracted(Reason::Persoonsgegevens)]);
        assert!(!format!("{meeting:?}").contains("Quispelaar"));
        rig.restart();
    }
}

#[test]
fn items_that_name_each_other_as_parent_are_each_shown_once() {
    let rig = Rig::new(|publisher| {
        meeting(publisher, "raad", "Raad", "2026-01-14", &[]);
        item(publisher, "a", "1", Some("b"));
        item(publisher, "b", "2", Some("a"));
        item(publisher, "c", "3", Some("c"));
    });
    assert_eq!(outline(&rig.synced(), "raad"), "a >b c");
}

#[test]
fn meetings_are_listed_by_date_and_body_and_the_rest_has_its_place() {
    let rig = council();
    let listed = |narrowing| rig.ask(MeetingsQuery { narrowing, range: ALL, around: None });
    let names = |narrowing| ids(listed(narrowing).window.rows.iter().map(|(item, _)| item));
    assert_eq!(names(Narrowing::default()), "commissie raad");
    assert_eq!(names(Narrowing { gremium: Some(gremium_id("Gemeenteraad")), ..Narrowing::default() }), "raad");
    assert_eq!(
        names(Narrowing { from: When::parse("2026-01-15").map(|day| day.at), ..Narrowing::default() }),
        "commissie"
    );
    assert_eq!(Vec::from_iter(listed(Narrowing::default()).gremia), ["Commissie Ruimte", "Gemeenteraad"]);

    let loose = |rig: &Rig| rig.ask(LooseQuery { narrowing: Narrowing::default(), range: ALL });
    assert_eq!(ids(&loose(&rig).rows), "post");
    rig.publisher().delete(A, "raad");
    assert_eq!(loose(&rig.synced()).total, 8);
}

#[test]
fn search_takes_words_dates_ids_and_links() {
    let rig = council();
    let page = rig.record(6).listing.unwrap().page_url.unwrap();
    let cases = [
        ("FINANCIEN sudwest", "0042"),
        ("financie\u{308}n", "0042"),
        ("motie ruimte", ""),
        ("0042", "0042"),
        ("14-1-2026", "raad"),
        ("woensdag 14 januari", "raad"),
        ("post 4/3/24", "post"),
        ("1-4-2026", ""),
        (&page, "17249647"),
        ("https://raad.example/document/17249647/2", "17249647"),
        ("?documentId=17249647", "17249647"),
        ("https://raad.example/publicdownload.aspx?site=x&id=17249647", "17249647"),
        ("https://raad.example/document/99999999/2", ""),
        ("", ""),
    ];
    for (text, expected) in cases {
        assert_eq!(ids(&search(&rig, text)), expected, "{text}");
    }
    assert_eq!(ids(search(&rig, "motie")[0].meeting.as_deref()), "raad");
}

#[test]
fn what_is_retracted_is_found_by_id_and_link_and_never_by_its_words() {
    let rig = council();
    let page = rig.record(6).listing.unwrap().page_url.unwrap();
    assert_eq!(ids(&search(&rig, "quispelaar")), "17249647");
    rig.publisher().redact(A, "17249647");
    let rig = rig.synced();
    assert_eq!(search(&rig, "quispelaar"), []);
    for text in ["17249647", &page] {
        let [found] = &search(&rig, text)[..] else { panic!("{text}") };
        assert_eq!((found.presence.is_retracted(), &found.title, found.when), (true, &None, None));
    }
}

#[test]
fn changes_are_new_changed_with_their_fields_or_retracted() {
    let rig = council();
    let before = rig.time.now() + MINUTE;
    rig.time.advance(HOUR);
    {
        let publisher = &mut *rig.publisher();
        document(publisher, "nieuw", "Concept", json!({}));
        document(publisher, "nieuw", "Definitief", json!({}));
        document(publisher, "0042", "Motie cultuur", json!({ "agendapunten": [to("p2")] }));
        item(publisher, "p10", "10", None);
        publisher.delete(A, "post");
    }
    let rig = rig.synced();
    for since in [Since::Published(before), Since::Seen(before)] {
        let rows = changes(&rig, since);
        assert_eq!(
            kinds(&rows),
            [("post", ChangeKind::Retracted), ("0042", ChangeKind::Changed), ("nieuw", ChangeKind::New)]
        );
        assert_eq!(Vec::from_iter(rows[1].fields.iter().flatten().map(|field| &field.path)), ["titel"]);
        assert!(!format!("{rows:?}").contains("Ingekomen"));
    }
    assert_eq!(changes(&rig, Since::Seen(rig.time.now())), []);
}

#[test]
fn a_copy_without_the_history_does_not_call_a_resource_new() {
    let rig = Rig::with(None, Start::Snapshot, |publisher| publish(publisher, A, [1])).synced();
    publish(&mut rig.publisher(), A, [2]);
    let rows = changes(&rig.synced(), Since::Published(0));
    assert_eq!(kinds(&rows), [("doc-2", ChangeKind::New), ("doc-1", ChangeKind::NewOrChanged)]);
}

#[test]
fn the_profile_shows_silences_and_how_fields_are_filled() {
    let rig = council();
    let profile = rig.ask(ProfileQuery(Narrowing::default()));
    let month = |day| month_of(When::parse(day).unwrap());
    let silences = |now| Vec::from_iter(profile.calendar.silences(month(now)));
    let long = month("2024-04-01")..=month("2025-12-01");
    assert_eq!(silences("2026-05-01"), std::slice::from_ref(&long));
    assert_eq!(silences("2026-06-01"), [long, month("2026-03-01")..=month("2026-05-01")]);
    assert_eq!(Vec::from_iter(profile.organisations.iter().map(|each| each.calendar.total())), [10, 0]);
    assert_eq!((profile.calendar.months[&month("2026-01-01")], profile.calendar.undated), (8, 0));
    assert!(profile.onward_command.unwrap().contains(&rig.status().cursor.unwrap()));

    let usage = rig.ask(FieldsQuery { narrowing: Narrowing::default(), so_far: FieldUse::default() });
    let documents = &usage.types["Informatieobject"];
    let field = |name: &str| (documents.fields[name].filled, documents.fields[name].status.unwrap());
    assert_eq!((usage.is_done(), documents.resources), (true, 4));
    assert_eq!(
        ["titel", "agendapunten", "auteur", "kleur"].map(field),
        [(4, FieldStatus::Required), (2, FieldStatus::Optional), (0, FieldStatus::Optional), (1, FieldStatus::Unknown)]
    );
}

#[test]
fn an_export_can_tell_that_a_retraction_has_overtaken_it() {
    let rig = council();
    let (list, mark) = (List::Records(Exported::Live, Filter::default()), rig.ask(WithheldQuery));
    let picks = rig.ask(list.clone()).picks;
    rig.publisher().upsert(A, "later", "Nota");
    let rig = rig.synced();
    assert_eq!(rig.ask(WithheldQuery), mark);
    rig.publisher().redact(A, "17249647");
    let rig = rig.synced();
    assert_ne!(rig.ask(WithheldQuery), mark);
    let rows = format!("{:?}", rig.ask(RowsQuery { list, picks }));
    assert_eq!((rows.contains("Besluitenlijst"), rows.contains("Quispelaar")), (true, false));
}

/// The index is updated page by page, and must end as one that is made at once.
#[test]
fn search_agrees_with_the_publisher_after_any_history() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let rig = Rig::new(|publisher| publisher.set_page_size(random.usize(1..8)));
        for step in 0..60 {
            let id = format!("doc-{}", random.u8(..12));
            match random.u8(..10) {
                0 => drop(rig.publisher().delete(A, &id)),
                1 => drop(rig.publisher().redact(A, &id)),
                2 => rig.restart(),
                3 | 4 => {
                    rig.sync().unwrap();
                    let titled =
                        |item: Item| ((item.key.organisatiecode, item.key.bronidentificatie), item.title.unwrap());
                    let found: Titles = search(&rig, "nota").into_iter().map(titled).collect();
                    assert_eq!(found, rig.publisher().live(), "seed {seed}, step {step}");
                }
                _ => drop(rig.publisher().upsert(A, &id, &format!("Nota {step}"))),
            }
        }
    }
}
