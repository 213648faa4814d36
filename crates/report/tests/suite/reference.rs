//! Writes `docs/rules.md` from the rules themselves.

use std::fs;

use ori_engine::check::{About, catalogue};
use ori_text::Lang;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/rules.md");
const UPDATE: &str = "UPDATE_RULES=1 cargo test -p ori-report";

fn section(about: &About) -> String {
    let lang = Lang::En;
    let traits = [
        Some(lang.gravity(about)),
        about.sends_requests.then(|| "sends requests".to_owned()),
        about.any_protocol.then(|| "also for OpenBesluitvorming".to_owned()),
    ];
    let traits = traits.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let parts = lang.explain_rule(about).map(|(label, text)| format!("- {label}: {}.\n", text.trim_end_matches('.')));
    format!("\n### `{}`\n\n**{}.** {traits}.\n\n{}", about.id, about.wrong.en, parts.concat())
}

#[test]
fn the_reference_is_current() {
    let mut text = format!(
        "# Rules\n\n<!-- Generated from crates/engine/src/check/rules by `{UPDATE}`. -->\n\n\
         [Findings](findings.md) explains the levels and outcomes, and how to see any of these rules fail.\n"
    );
    for (heading, rules) in catalogue() {
        text += &format!("\n## {heading}\n");
        text.extend(rules.iter().map(section));
    }
    if std::env::var_os("UPDATE_RULES").is_some() {
        fs::write(PATH, &text).unwrap();
    }
    assert!(fs::read_to_string(PATH).unwrap().lines().eq(text.lines()), "docs/rules.md is stale: run `{UPDATE}`");
}

#[test]
fn every_rule_is_explained_in_both_languages() {
    for about in catalogue().into_iter().flat_map(|(_, rules)| rules) {
        for phrase in [&about.promise, &about.wrong, &about.matters, &about.contract, &about.fix] {
            assert!(!phrase.nl.is_empty() && !phrase.en.is_empty() && phrase.nl != phrase.en, "{}", about.id);
        }
    }
}
