//! Looking at a feed without reading it.

use ori_engine::Lag;

use crate::support::*;

#[test]
fn a_head_poll_measures_the_lag_and_keeps_no_record() {
    let rig = Rig::of_documents(30, 10);
    let poll_head = || rig.with_syncer(|syncer| rig.time.run(syncer.poll_head())).unwrap();
    poll_head();
    rig.network.requests.take();
    poll_head();
    let status = rig.status();
    assert_eq!(
        (status.lag, status.counts, status.current, rig.network.requests.take().len()),
        (Lag::AtMost(30), None, 2, 2)
    );
    assert!(!rig.store.text().contains("Nota"));

    rig.time.advance(HOUR);
    rig.sync().unwrap();
    publish(&mut rig.publisher(), A, 31..=35);
    rig.time.advance(HOUR);
    poll_head();
    rig.restart();
    let status = rig.status();
    assert_eq!((status.lag, status.position), (Lag::AtMost(5), Some(30)));
    assert_eq!([status.lag_samples[0].lag, status.lag_samples.last().unwrap().lag], [Some(30), Some(5)]);
    rig.synced().assert_mirrors_publisher();
}
