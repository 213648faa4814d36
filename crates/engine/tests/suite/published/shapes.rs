//! Agendas and dates as councils really write them.

use super::*;

#[test]
fn roman_numerals_are_in_their_order_and_letters_in_theirs() {
    for numbers in ["I II III IV V VI IX X XI", "a b c d h i j v x", "1 2 2a 10"] {
        let rig = Rig::new(|publisher| {
            numbers.split(' ').rev().for_each(|number| item(publisher, number, number, None));
            meeting(publisher, "raad", "Gemeenteraad", "2026-01-14", &[]);
        });
        assert_eq!(outline(&rig.synced(), "raad"), numbers);
    }
}

#[test]
fn an_attachment_stands_under_its_document_and_a_heading_above_its_item() {
    let rig = council();
    let related = json!({ "gerelateerdinformatieobject": { "informatieobject": to("0042"), "rol": "bijlage" } });
    document(&mut rig.publisher(), "bijlage", "Kaart", related);
    let headed =
        json!({ "agendapuntnaam": "Slot", "volgnummer": "10", "tussenkop": "Hamerstukken", "vergadering": to("raad") });
    rig.publisher().publish(A, "Agendapunt", "p10", headed);
    let rig = rig.synced();
    assert_eq!(outline(&rig, "raad"), "lijst p2 >0042 >>bijlage >p2a >p2b zoek p10 >17249647");
    assert_eq!(ids(&rig.ask(LooseQuery { narrowing: Narrowing::default(), range: ALL }).rows), "post");
    let parts = rig.ask(MeetingQuery(meeting_key("raad"))).unwrap().parts;
    assert_eq!(Vec::from_iter(parts.into_iter().filter_map(|part| part.listing.heading)), ["Hamerstukken"]);
}

#[test]
fn the_nearest_meetings_are_neither_cancelled_nor_sessions() {
    let rig = council();
    let publish = |id, data| rig.publisher().publish(A, "Vergadering", id, data);
    publish("afgelast", json!({ "naam": "Extra", "vergaderdatum": "2026-01-20", "vergaderstatus": "Geannuleerd" }));
    publish(
        "zaal",
        json!({ "naam": "Zaal 1", "aanvang": "2026-01-14T21:00:00+01:00", "hoofdvergadering": to("raad") }),
    );
    let rig = rig.synced();
    let nearest = |moment| {
        let found = rig.ask(NearestMeetingsQuery { organisation: None, now: When::parse(moment).unwrap().at });
        [found.last, found.next].map(|meeting| ids(meeting.iter().map(|(item, _)| item)))
    };
    assert_eq!(nearest("2026-01-14T12:00:00Z"), ["", "raad"]);
    assert_eq!(nearest("2026-01-16T12:00:00Z"), ["raad", "commissie"]);
    assert_eq!(nearest("2026-01-25T12:00:00Z"), ["raad", "commissie"]);

    let meeting = |id| rig.ask(MeetingQuery(meeting_key(id))).unwrap();
    assert_eq!((meeting("raad").completeness.sessions, meeting("afgelast").item.is_cancelled), (1, true));
    assert_eq!(ids(meeting("zaal").item.meeting.as_deref()), "raad");
}

#[test]
fn an_impossible_date_is_no_start() {
    let rig = council();
    for (id, day) in [("nul", "1970-01-01"), ("tikfout", "1926-01-05")] {
        document(&mut rig.publisher(), id, "Nota", json!({ "datumingediend": day }));
    }
    let calendar = rig.synced().ask(ProfileQuery(Narrowing::default())).calendar;
    assert_eq!(
        (*calendar.reach().unwrap().start(), calendar.undated),
        (month_of(When::parse("2024-03-04").unwrap()), 2)
    );
}
