//! The report for a build server: a test case for each rule.

use maud::{PreEscaped, html};
use ori_engine::check::{About, Findings, RuleResult};
use ori_text::Lang;

use crate::PRODUCT;

/// A finding that `fails` does not pick is marked as skipped, since it has not passed.
pub fn junit(findings: &Findings, fails: impl Fn(&About) -> bool, lang: Lang) -> String {
    let (tests, failures) = (findings.results.len(), findings.failed().filter(|result| fails(&result.about)).count());
    let skipped = tests - failures - findings.passed().count();
    let report = html! {
        (PreEscaped(r#"<?xml version="1.0" encoding="UTF-8"?>"#))
        testsuites name=(PRODUCT) {
            testsuite name=(findings.subject.name) tests=(tests) failures=(failures) errors="0" skipped=(skipped) {
                @for result in &findings.results {
                    @let about = &result.about;
                    @let summary = format!("{}: {}", lang.gravity(about), lang.phrase(&about.wrong));
                    "\n"
                    testcase classname="ori-feed" name=(about.id) {
                        @match (result.count, fails(about), &result.skipped) {
                            (1.., true, _) => failure message=(summary) { (details(result, lang)) },
                            (1.., ..) => skipped message=(summary) { (details(result, lang)) },
                            (.., Some(why)) => skipped message=(lang.why(why)) {},
                            _ => {},
                        }
                    }
                }
            }
        }
    };
    report.into_string()
}

fn details(result: &RuleResult, lang: Lang) -> String {
    let cases = result.examples.iter().flat_map(|example| [lang.case(example)].into_iter().chain(example.curl.clone()));
    [lang.extent(result), lang.phrase(&result.about.fix)].into_iter().chain(cases).collect::<Vec<_>>().join("\n")
}
