//! The report for a build server: a test case for each rule.

use maud::{PreEscaped, html};
use ori_engine::check::{About, Findings, RuleResult, Subject};
use ori_text::Lang;

use crate::PRODUCT;

/// A finding that `fails` does not pick is marked as skipped, since it has not passed.
pub(crate) fn junit(
    findings: &Findings,
    fails: impl Fn(&About) -> bool,
    remark: impl Fn(&RuleResult) -> Option<String>,
    lang: Lang,
) -> String {
    let (tests, failures) = (findings.results.len(), findings.failed().filter(|result| fails(&result.about)).count());
    let skipped = tests - failures - findings.passed().count();
    let (subject, scope) = (&findings.subject, scope(&findings.subject));
    let suite = if subject.feed_url.is_some() { format!("{} ({scope})", subject.name) } else { scope.clone() };
    // Build servers know a test by its class and name, and take every dot in a class for a level.
    let class = format!("ori-feed.{}", scope.replace('.', "_"));
    let report = html! {
        (PreEscaped(r#"<?xml version="1.0" encoding="UTF-8"?>"#))
        testsuites name=(PRODUCT) {
            testsuite name=(suite) tests=(tests) failures=(failures) errors="0" skipped=(skipped) {
                @for result in &findings.results {
                    @let about = &result.about;
                    @let summary = format!("{}: {}", lang.gravity(about), lang.phrase(&about.wrong));
                    @let summary = remark(result).map_or(summary.clone(), |remark| format!("{summary}. {remark}"));
                    "\n"
                    testcase classname=(class) name=(about.id) {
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

/// The feed's address and the organisation, or the file's name.
fn scope(Subject { name, feed_url, organisation, .. }: &Subject) -> String {
    let place = feed_url.as_deref().map_or(name.as_str(), |url| url.strip_prefix("https://").unwrap_or(url));
    organisation.as_ref().map_or(place.to_owned(), |code| format!("{place} {code}"))
}

fn details(result: &RuleResult, lang: Lang) -> String {
    let cases = result.examples.iter().flat_map(|example| [lang.case(example)].into_iter().chain(example.curl.clone()));
    [lang.extent(result), lang.phrase(&result.about.fix)].into_iter().chain(cases).collect::<Vec<_>>().join("\n")
}
