//! The address of a retracted document's file is kept no longer than it is needed.

use ori_feed::RequestKind;

use crate::support::*;

const ADDRESS: &str = "/bestanden/gm0001/doc-2/";
const DAY: i64 = 24 * HOUR;

fn redacted_with_file_answering(status: Option<u16>) -> Rig {
    let rig = Rig::of_documents(3, 10).synced();
    rig.publisher().redact(A, "doc-2");
    rig.network.intercept(move |url, _| {
        status.filter(|_| url.path().contains(ADDRESS)).map(|status| answer(url, status, &[], ""))
    });
    rig.synced()
}

#[test]
fn it_goes_with_the_sync_that_finds_the_file_gone() {
    let rig = redacted_with_file_answering(None);
    assert!(!rig.store.text().contains(ADDRESS) && rig.store.text().contains("/bestanden/gm0001/doc-3/"));
    rig.network.request_kinds.take();
    assert!(rig.synced().network.request_kinds.take().iter().all(|(_, kind)| *kind == RequestKind::Whole));
}

#[test]
fn after_ninety_days_it_stays_only_if_the_file_does() {
    for (status, stays) in [(500, false), (200, true)] {
        let rig = redacted_with_file_answering(Some(status));
        rig.time.advance(89 * DAY);
        let rig = rig.synced();
        assert!(rig.store.text().contains(ADDRESS));
        rig.time.advance(2 * DAY);
        assert_eq!(rig.synced().store.text().contains(ADDRESS), stays);
    }
}
