//! Writes `docs/rules.md` from the rules themselves.

use std::fs;

use ori_engine::check::{About, catalogue};
use ori_report::guide::{CONTRACT, Guide};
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
    let Guide { places, bad, good } = Guide::of(&about.id, lang);
    let places = Vec::from_iter(places.iter().map(|place| format!("`{place}`"))).join("; ");
    let places = if places.is_empty() { String::new() } else { format!("- {}: {places}.\n", lang.guide_place()) };
    let shared = bad.iter().zip(&good).take_while(|(bad, good)| bad == good).count();
    let marked = |mark: char, lines: &[String]| String::from_iter(lines.iter().map(|line| format!("{mark} {line}\n")));
    let example = [marked(' ', &bad[..shared]), marked('-', &bad[shared..]), marked('+', &good[shared..])].concat();
    let (id, wrong, parts) = (&about.id, &about.wrong.en, parts.concat());
    format!("\n### `{id}`\n\n**{wrong}.** {traits}.\n\n{parts}{places}\n```diff\n{example}```\n")
}

#[test]
fn the_reference_is_current() {
    let mut text = format!(
        "# Rules\n\n<!-- Generated from crates/engine/src/check/rules and crates/report/src/guide by `{UPDATE}`. -->\n\n\
         [Findings](findings.md) explains the levels and outcomes, and how to see any of these rules fail.\n\
         `ori-inspector rules ID` prints one. The places are in [the contract's `openapi.yaml`]({CONTRACT}).\n\n\
         In an example, `-` is wrong and `+` is right. {}\n",
        Lang::En.guide_notation()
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

#[test]
fn every_rule_has_a_bad_and_a_good_example_in_both_languages() {
    let ids = Vec::from_iter(catalogue().into_iter().flat_map(|(_, rules)| rules).map(|about| about.id));
    for (id, lang) in ids.iter().flat_map(|id| [(id, Lang::Nl), (id, Lang::En)]) {
        let Guide { bad, good, .. } = Guide::of(id, lang);
        assert!(!bad.is_empty() && !good.is_empty() && bad != good, "{id}");
    }
    let source = include_str!("../../src/guide/examples.txt");
    assert_eq!(Vec::from_iter(source.lines().filter_map(|line| line.strip_prefix("== "))), ids);
    for line in source.lines().filter(|line| !line.is_empty()) {
        let (mark, text) = line.split_once(' ').unwrap();
        assert!(["==", "@", "=", "-", "+"].contains(&mark) && text.starts_with("//") == text.contains(" | "), "{line}");
    }
}
