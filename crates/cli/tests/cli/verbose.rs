//! `--verbose`.

use crate::support::{ExampleChain, User};

#[test]
fn the_log_has_requests_statuses_and_numbers_and_no_content() {
    let (user, chain) = (User::new(), ExampleChain::start());
    let log_of = |words: &str| {
        let output = user.run(&format!("{words} --retries 0 --verbose --format json"));
        assert!(serde_json::from_slice::<serde_json::Value>(&output.stdout).is_ok(), "the log is not in the result");
        String::from_utf8(output.stderr).unwrap()
    };
    let log = log_of(&format!("check {}", chain.source)) + &log_of(&format!("trace {} --all", chain.national));
    let first_page = format!("GET {}/ori/v1/feed?limit=1000: 200", chain.source);
    for expected in [first_page.as_str(), "Feed page of", "HEAD a file at", ": 404"] {
        assert!(log.contains(expected), "{expected} is not in {log}");
    }
    let records = user.list(&format!("export {} --offline", chain.source));
    let content = records.iter().flat_map(|record| [&record["data"]["titel"], &record["data"]["bestandsurl"]]);
    let content = Vec::from_iter(content.filter_map(|value| value.as_str()));
    assert!(content.len() > 4 && content.iter().all(|text| !log.contains(text)) && !log.contains(".pdf"), "{log}");
    assert!(!user.texts(&format!("sync {}", chain.source)).1.contains("GET"));
}
