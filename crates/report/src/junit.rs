//! The report for a build server: a test case for each rule.

use maud::{PreEscaped, html};
use ori_engine::check::{Findings, Level, RuleResult};
use ori_text::Lang;

use crate::PRODUCT;

/// Only an error fails, as with the exit code. A lesser finding is marked as skipped, since it has not passed.
pub fn junit(findings: &Findings, lang: Lang) -> String {
    let (tests, failures) = (findings.results.len(), findings.tally().errors as usize);
    let skipped = tests - failures - findings.passed().count();
    let report = html! {
        (PreEscaped(r#"<?xml version="1.0" encoding="UTF-8"?>"#))
        testsuites name=(PRODUCT) {
            testsuite name=(findings.subject.name) tests=(tests) failures=(failures) errors="0" skipped=(skipped) {
                @for result in &findings.results {
                    @let about = &result.about;
                    @let summary = format!("{}: {}", lang.level(about.level), lang.phrase(&about.wrong));
                    "\n"
                    testcase classname="ori-feed" name=(about.id) {
                        @match (result.count, about.level, &result.skipped) {
                            (1.., Level::Error, _) => failure message=(summary) { (details(result, lang)) },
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
