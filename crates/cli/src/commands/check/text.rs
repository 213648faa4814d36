//! Findings on a terminal.

use ori_engine::check::RuleResult;
use ori_report::Run;
use ori_text::Lang;

use crate::output::{facts, wrapped};

const EXAMPLES: usize = 3;

/// The verdict comes last, where it stays on the screen.
pub fn report(run: &Run, lang: Lang, width: Option<u16>) -> String {
    let wrap = |text: &str| wrapped(text, width.unwrap_or(u16::MAX));
    let findings = &run.findings;
    let (accepted, others): (Vec<_>, Vec<_>) = findings.failed().partition(|result| run.is_accepted(&result.about));
    let mut paragraphs =
        Vec::from_iter(others.iter().map(|result| finding(result, run.remark(result, lang), lang, width)));
    let accepted = accepted
        .iter()
        .map(|result| (result.about.id.clone(), format!("{}, {}", lang.gravity(&result.about), lang.extent(result))));
    let fixed: Vec<_> = findings.fixed().collect();
    if !fixed.is_empty() {
        paragraphs.push(wrap(&format!("{}: {}", lang.rules_fixed(), ids(&fixed))));
    }
    let is_sample = |result: &&RuleResult| result.coverage.is_some_and(|coverage| coverage.checked < coverage.of);
    let samples = findings.passed().filter(is_sample).map(|result| (result.about.id.clone(), lang.extent(result)));
    let unchecked = lang.by_reason(findings.unchecked());
    let unchecked = unchecked.iter().map(|(reason, results)| wrap(&format!("- {}. {reason}", ids(results))));
    let lists = [
        (lang.baseline_accepted(), facts(accepted.collect(), width)),
        (lang.cli_passed_on_sample(), facts(samples.collect(), width)),
        (lang.rules_unchecked(), unchecked.collect::<Vec<_>>().join("\n")),
    ];
    paragraphs
        .extend(lists.iter().filter(|(_, list)| !list.is_empty()).map(|(label, list)| format!("{label}:\n{list}")));
    let closing = [lang.verdict(findings), lang.basis(findings)].into_iter().chain(run.notes(lang));
    paragraphs.push(wrap(&Vec::from_iter(closing).join("\n")));
    paragraphs.join("\n\n")
}

fn ids(results: &[&RuleResult]) -> String {
    results.iter().map(|result| result.about.id.as_str()).collect::<Vec<_>>().join(", ")
}

fn finding(result: &RuleResult, remark: Option<String>, lang: Lang, width: Option<u16>) -> String {
    let (about, room) = (&result.about, width.unwrap_or(u16::MAX));
    let new = if result.is_new() { format!(", {}", lang.finding_new().to_lowercase()) } else { String::new() };
    let heading = format!("{} {}: {}", lang.gravity(about).to_uppercase(), about.id, lang.phrase(&about.wrong));
    let mut lines = vec![wrapped(&format!("{heading} ({}{new})", lang.extent(result)), room)];
    let explanation = lang.explain_rule(about).map(|(label, text)| (format!("  {label}"), text));
    lines.push(facts(explanation.into(), width));
    lines.extend(remark.map(|remark| format!("  {}", wrapped(&remark, room.saturating_sub(2)).replace('\n', "\n  "))));
    for example in result.examples.iter().take(EXAMPLES) {
        lines.push(format!("  - {}", lang.case(example)));
        // Not wrapped, so that it can be copied.
        lines.extend(example.curl.iter().map(|curl| format!("    {curl}")));
    }
    let unlisted = result.count.saturating_sub(result.examples.len().min(EXAMPLES) as u64);
    lines.extend((unlisted > 0).then(|| format!("  {}", lang.finding_more(unlisted))));
    lines.join("\n")
}
