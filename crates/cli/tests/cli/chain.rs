//! `chain`, and the chain's rules on a feed with more than one source.

use serde_json::{Value, json};

use crate::support::{ExampleChain, User, members};

#[test]
fn sources_are_followed_to_the_end_and_readers_are_the_users_own() {
    let (user, chain) = (User::new(), ExampleChain::start());
    let shape = |links: &Value| {
        Value::from_iter(links.as_array().unwrap().iter().map(|link| members(link, "route organisaties")))
    };
    let sources = user.json(&format!("chain {}", chain.national))["sources"].take();
    assert_eq!(shape(&sources), json!([["feed", ["gm9103", "gm9101", "gm9102"]]]));
    assert_eq!(shape(&sources[0]["sources"]), json!([["unread", ["gm9103"]], ["feed", ["gm9101", "gm9102"]]]));
    assert!(chain.requests.lock().unwrap().iter().all(|request| !request.contains("/feed?")), "no record is read");

    assert_eq!(user.json(&format!("chain {}", chain.regional))["readers"], json!([]));
    user.text(&format!("sync {}", chain.national));
    assert_eq!(
        user.json(&format!("chain {}", chain.regional))["readers"][0]["feedUrl"],
        format!("{}/ori/v1/feed", chain.national)
    );
}

#[test]
fn a_check_blames_the_hop_where_it_went_wrong() {
    let chain = ExampleChain::start();
    let blamed = |origin: &str| {
        let findings = User::new().verdict(&format!("check {origin}")).1["findings"].take();
        let rules = findings.as_array().unwrap().iter().map(|finding| finding["rule"].as_str().unwrap().to_owned());
        let mut rules = Vec::from_iter(rules.filter(|rule| rule.starts_with("chain-")));
        rules.sort();
        rules
    };
    assert_eq!(
        blamed(&chain.regional),
        ["chain-blind-delete", "chain-identity-changed", "chain-redact-not-propagated"]
    );
    assert_eq!(blamed(&chain.national), [""; 0]);
}
