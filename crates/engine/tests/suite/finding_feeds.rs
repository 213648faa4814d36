//! From an address to a copy, as every host does it.

use ori_engine::{FindError, NewCopy, Start, Wanted, answers_to};
use ori_feed::Failure;

use crate::support::*;

/// The organisation of each copy that is meant, and how many requests it took to tell.
fn find(rig: &Rig, address: &str, organisation: Option<&str>) -> Result<(Vec<Option<String>>, usize), FindError> {
    let found = find_copies(rig, &Wanted::parse(address, true, organisation)?)?;
    Ok((found.into_iter().map(|copy| copy.organisation).collect(), rig.network.requests.take().len()))
}

fn find_copies(rig: &Rig, wanted: &Wanted) -> Result<Vec<NewCopy>, FindError> {
    let copy = rig.copy.try_lock().unwrap();
    let known = Vec::from_iter(answers_to(&copy, &wanted.address).then(|| copy.description()));
    rig.time.run(wanted.find(&known, &rig.network, &rig.time, drop))
}

#[test]
fn every_address_of_a_stored_feed_leads_to_its_copy_without_a_request() {
    let rig = Rig::new(|_| {});
    for address in ["proefdorp.example", "proefdorp.example/ori/v1", "proefdorp.example/ori/v1/snapshot?limit=5"] {
        assert_eq!(find(&rig, address, None), Ok((vec![None], 0)), "{address}");
        assert_eq!(find(&rig, address, Some(" GM0002 ")), Ok((vec![Some(B.into())], 0)), "{address}");
    }
    let name = rig.copy.try_lock().unwrap().service().organisation(B).unwrap().name.clone().unwrap();
    rig.network.intercept(|_, _| Some(Err(Failure::Offline)));
    let by_name = find(&rig, "proefdorp.example/ori/v1/", Some(&name.to_uppercase()));
    assert_eq!(by_name, Ok((vec![Some(B.into())], 0)));
}

#[test]
fn a_feed_that_differs_only_in_its_query_is_another() {
    let rig = Rig::new(|_| {});
    let address = Wanted::parse("proefdorp.example/ori/v1/?raad=2", true, None).unwrap().address;
    assert!(!answers_to(&rig.copy.try_lock().unwrap(), &address));
}

#[test]
fn an_organisation_that_the_stored_document_lacks_is_looked_for_afresh() {
    let rig = Rig::new(|_| {});
    assert!(matches!(find(&rig, ORIGIN, Some("gm0003")), Err(FindError::UnknownOrganisation { .. })));
    rig.publisher().upsert("gm0003", "new", "New");
    assert_eq!(find(&rig, ORIGIN, Some("gm0003")).unwrap().0, [Some("gm0003".into())]);
}

#[test]
fn a_new_copy_knows_how_old_its_service_document_is_and_inherits_no_more_trust_than_there_was() {
    let rig = Rig::with(Some(A), Start::History, |_| {});
    let read_at = rig.copy.try_lock().unwrap().summary().service_read_at;
    rig.time.advance(HOUR);
    let by_link = |address| find_copies(&rig, &Wanted::parse(address, false, Some(B)).unwrap()).unwrap().remove(0);
    let known = by_link(ORIGIN);
    assert_eq!((known.service_read_at, known.entered.by_hand), (read_at, true));
    assert!(!by_link("proefdorp.example/elders").entered.by_hand);
}

#[test]
fn a_short_retry_after_is_waited_for_and_a_long_one_is_not() {
    for (seconds, is_found) in [("2", true), ("600", false)] {
        let (rig, mut is_first) = (Rig::new(|_| {}), true);
        rig.network.intercept(move |url, _| {
            (std::mem::take(&mut is_first) || !is_found).then(|| answer(url, 429, &[("retry-after", seconds)], ""))
        });
        let found = find(&rig, "proefdorp.example/elders", None);
        assert_eq!(found.is_ok(), is_found, "{found:?}");
    }
}
