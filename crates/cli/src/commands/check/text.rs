//! Findings on a terminal.

use ori_engine::check::{Findings, RuleResult};
use ori_text::Lang;

use crate::output::{facts, wrapped};

const EXAMPLES: usize = 3;

/// The verdict comes last, where it stays on the screen.
pub fn report(findings: &Findings, lang: Lang, width: Option<u16>) -> String {
    let wrap = |text: &str| wrapped(text, width.unwrap_or(u16::MAX));
    let mut paragraphs: Vec<String> = findings.failed().map(|result| finding(result, lang, width)).collect();
    let fixed: Vec<_> = findings.fixed().collect();
    if !fixed.is_empty() {
        paragraphs.push(wrap(&format!("{}: {}", lang.rules_fixed(), ids(&fixed))));
    }
    let is_sample = |result: &&RuleResult| result.coverage.is_some_and(|coverage| coverage.checked < coverage.of);
    let samples = findings.passed().filter(is_sample).map(|result| (result.about.id.clone(), lang.extent(result)));
    let unchecked = lang.by_reason(findings.unchecked());
    let unchecked = unchecked.iter().map(|(reason, results)| wrap(&format!("- {}. {reason}", ids(results))));
    let lists = [
        (lang.cli_passed_on_sample(), facts(samples.collect(), width)),
        (lang.rules_unchecked(), unchecked.collect::<Vec<_>>().join("\n")),
    ];
    paragraphs
        .extend(lists.iter().filter(|(_, list)| !list.is_empty()).map(|(label, list)| format!("{label}:\n{list}")));
    paragraphs.push(format!("{}\n{}", wrap(&lang.verdict(findings)), wrap(&lang.basis(findings))));
    paragraphs.join("\n\n")
}

fn ids(results: &[&RuleResult]) -> String {
    results.iter().map(|result| result.about.id.as_str()).collect::<Vec<_>>().join(", ")
}

fn finding(result: &RuleResult, lang: Lang, width: Option<u16>) -> String {
    let (about, room) = (&result.about, width.unwrap_or(u16::MAX));
    let new = if result.is_new() { format!(", {}", lang.finding_new().to_lowercase()) } else { String::new() };
    let heading = format!("{} {}: {}", lang.gravity(about).to_uppercase(), about.id, lang.phrase(&about.wrong));
    let mut lines = vec![wrapped(&format!("{heading} ({}{new})", lang.extent(result)), room)];
    let explanation = lang.explain_rule(about).map(|(label, text)| (format!("  {label}"), text));
    lines.push(facts(explanation.into(), width));
    for example in result.examples.iter().take(EXAMPLES) {
        lines.push(format!("  - {}", lang.case(example)));
        // Not wrapped, so that it can be copied.
        lines.extend(example.curl.iter().map(|curl| format!("    {curl}")));
    }
    let unlisted = result.count.saturating_sub(result.examples.len().min(EXAMPLES) as u64);
    lines.extend((unlisted > 0).then(|| format!("  {}", lang.finding_more(unlisted))));
    lines.join("\n")
}
