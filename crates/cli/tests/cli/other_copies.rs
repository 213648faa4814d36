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
