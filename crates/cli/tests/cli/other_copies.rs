//! No copy in the cache is left behind.

use crate::support::{ExampleChain, Publisher, User};

#[test]
fn a_redact_leaves_the_copy_of_one_organisation_and_the_one_downstream() {
    let (user, source) = (User::new(), Publisher::with_history());
    let aggregator = Publisher::reading(&source);
    for feed in [&source.origin, &format!("{} --organisation gm0002", source.origin), &aggregator.origin] {
        user.text(&format!("sync {feed}"));
    }
    assert!(user.cache_holds("Title of c"));
    source.script().redact("gm0002", "c");
    user.text(&format!("sync {}", source.origin));
    assert!(!user.cache_holds("Title of c"));
    assert!(user.texts(&format!("export {} --offline", aggregator.origin)).1.contains("1 live resource was left out"));
}

#[test]
fn copies_that_a_trace_made_go_with_their_feed_unless_the_user_has_synced_them() {
    let (user, chain) = (User::new(), ExampleChain::start());
    user.verdict(&format!("trace {} blijven-hangen --retries 0", chain.national));
    assert_eq!(user.list("copies").len(), 3);
    user.text(&format!("sync {} --organisation gm9101", chain.source));
    assert_eq!(user.list(&format!("remove {}", chain.national)).len(), 2);
    assert!(user.list("copies")[0]["feedUrl"].as_str().unwrap().starts_with(&chain.source));
}

#[test]
fn a_restored_copy_obeys_what_the_others_know() {
    let (user, source) = (User::new(), Publisher::with_history());
    let aggregator = Publisher::reading(&source);
    let copies = [aggregator.origin.clone(), format!("{} --organisation gm0002", source.origin)];
    for (index, feed) in copies.iter().enumerate() {
        user.text(&format!("sync {feed}"));
        user.text(&format!("backup {feed} -o {index}.oribackup"));
    }
    user.text("remove --all");
    source.script().redact("gm0002", "c");
    user.text(&format!("sync {}", source.origin));
    for index in 0..copies.len() {
        user.text(&format!("restore {index}.oribackup --offline"));
        assert!(!user.cache_holds("Title of c"), "{index}");
    }
}

#[test]
fn after_a_move_the_new_address_means_the_copy_that_has_seen_most() {
    let (user, old, new) = (User::new(), Publisher::with_history(), Publisher::with_history());
    user.text(&format!("sync {}", old.origin));
    let older = user.list("copies")[0]["id"].clone();
    user.text(&format!("sync {}", new.feed_url()));
    old.edit(&old.feed_url(), &new.feed_url());
    assert_eq!(user.json(&format!("sync {}", old.origin))["feedUrl"], new.feed_url());
    assert_eq!(user.json(&format!("backup {} -o copy.oribackup", new.feed_url()))["id"], older);
}
