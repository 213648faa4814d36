//! One organisation among the others of a copy.

use ori_engine::Grade;

use super::*;

fn attention(rig: &Rig, code: Option<&str>) -> Attention {
    rig.ask(AttentionQuery { organisation: code.map(str::to_owned) })
}

#[test]
fn a_leak_of_one_organisation_is_not_anothers() {
    let rig = Rig::new(|publisher| {
        publisher.upsert(A, "a", "Bezwaar, BSN 111222333");
        publisher.upsert(B, "b", "Nota");
    });
    let rig = rig.synced();
    let grade = |code| attention(&rig, code).verdict(&rig.status()).grade();
    assert_eq!([None, Some(A), Some(B)].map(grade), [Grade::Fault, Grade::Fault, Grade::Partial]);
    let failing = |code: &str| rig.ask(FindingsQuery { organisation: Some(code.into()) }).failed().count();
    assert_eq!([A, B].map(failing), [1, 0]);
    let live = rig.ask(OverviewQuery { organisation: Some(B.into()) }).live_by_type;
    assert_eq!(live.iter().map(|(_, count)| count).sum::<u32>(), 1);
}

#[test]
fn a_copy_that_is_not_read_gets_no_good_verdict() {
    let rig = Rig::new(|publisher| _ = publisher.upsert(B, "b", "Nota"));
    assert_eq!(attention(&rig, Some(B)).verdict(&rig.status()).grade(), Grade::Unknown);
}

#[test]
fn a_copy_of_one_organisation_is_about_that_one() {
    let rig = Rig::with(Some(A), Start::History, |publisher| _ = publisher.upsert(A, "a", "Nota")).synced();
    let said = attention(&rig, None);
    assert_eq!((said.sole.unwrap().0.code.as_str(), said.states.len()), (A, 1));
}

#[test]
fn what_was_seen_under_a_filter_leaves_the_rest_unseen() {
    let (rig, start) = (council(), Since::Published(0));
    rig.publisher().upsert(B, "b", "Nota");
    rig.publisher().delete(A, "post");
    rig.time.advance(HOUR);
    let rig = rig.synced();
    let unseen = |seen: Vec<SeenPart>| {
        rig.ask(ChangesQuery {
            filter: ChangeFilter { since: start, seen, narrowing: Narrowing::default(), group: None },
            range: ALL,
        })
    };
    let whole = SeenPart { until: unseen(Vec::new()).read_until, ..SeenPart::default() };
    assert_eq!(unseen(Vec::new()).totals, [10, 0, 1]);
    assert_eq!(unseen(vec![SeenPart { organisation: Some(A.into()), ..whole.clone() }]).totals, [1, 0, 0]);
    assert_eq!(unseen(vec![SeenPart { group: Some(ChangeGroup::New), ..whole.clone() }]).totals, [0, 0, 1]);
    assert_eq!(unseen(vec![whole]).totals, [0; 3]);
}

#[test]
fn a_body_that_the_chosen_organisation_lacks_keeps_its_name() {
    let narrowing = Narrowing {
        organisation: Some(B.into()),
        gremium: Some(gremium_id("Commissie Ruimte")),
        ..Narrowing::default()
    };
    let found = council().ask(MeetingsQuery { narrowing, range: ALL, around: None });
    assert_eq!((found.window.total, Vec::from_iter(found.gremia)), (0, vec!["Commissie Ruimte".to_owned()]));
}
