//! The report for people: one file, without script or anything to load.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use ori_engine::check::{Findings, RuleResult};
use ori_engine::{Grade, Verdict};
use ori_feed::Millis;
use ori_text::{Lang, name_spans};

use crate::gaps::gaps_html;
use crate::{PRODUCT, VERSION};

pub fn html(findings: &Findings, lang: Lang) -> String {
    html_with(findings, &[], false, |_| None, lang)
}

/// `notes` follow the verdict, which is not green if it `is_of_some_rules`.
pub(crate) fn html_with(
    findings: &Findings,
    notes: &[String],
    is_of_some_rules: bool,
    remark: impl Fn(&RuleResult) -> Option<String>,
    lang: Lang,
) -> String {
    let subject = &findings.subject;
    let is_partial = is_of_some_rules && findings.verdict().grade() == Grade::Clear;
    let content = html! {
        dl.scope {
            @if let Some(url) = &subject.feed_url { dt { (lang.report_feed()) } dd { (url) } }
            @if let Some(code) = &subject.organisation { dt { (lang.organisation()) } dd { (subject.name) " (" (code) ")" } }
            @if !subject.read.is_empty() { dt { (lang.report_numbers()) } dd { (name_spans(&subject.read)) } }
            (provenance(findings.at, VERSION, lang))
        }
        p.verdict.(if is_partial { "partial" } else { grade_class(&findings.verdict()) }) { (lang.verdict(findings)) }
        @for note in notes { p { strong { (note) } } }
        p { (lang.basis(findings)) }
        (gaps_html(&findings.verdict(), lang))
        (totals(findings, lang))
        @if findings.failed().next().is_some() { h2 { (lang.findings()) } }
        @for result in findings.failed() { (finding(result, remark(result), lang)) }
        (listed(lang.rules_fixed(), findings.fixed().collect(), lang))
        (skipped(lang.rules_unchecked(), lang.by_reason(findings.unchecked()), lang))
        (listed(lang.rules_passed(), findings.passed().collect(), lang))
        (skipped(lang.rules_not_applicable(), lang.by_reason(findings.not_applicable()), lang))
        p.small { (lang.report_disclaimer()) }
    };
    document(&lang.report_title(subject.name.as_str()), content, lang)
}

pub(crate) fn document(title: &str, content: Markup, lang: Lang) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(lang.tag()) {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { main { h1 { (title) } (content) } }
        }
    };
    page.into_string()
}

/// A report's one sentence, in the colour of its grade.
pub(crate) fn verdict(verdict: &Verdict, words: String) -> Markup {
    html! { p.verdict.(grade_class(verdict)) { (words) } }
}

pub(crate) fn grade_class(verdict: &Verdict) -> &'static str {
    class_of(verdict.grade())
}

pub(crate) fn class_of(grade: Grade) -> &'static str {
    match grade {
        Grade::Fault => "error",
        Grade::Concern | Grade::Unknown => "warning",
        Grade::Partial => "partial",
        Grade::Clear => "clear",
    }
}

fn totals(findings: &Findings, lang: Lang) -> Markup {
    html! {
        @if findings.failed().next().is_some() {
            table {
                thead { tr { th { (lang.findings()) } th { (lang.gravity_label()) } th { (lang.finding_actor()) } th.number { (lang.count_label()) } } }
                tbody { @for RuleResult { about, count, .. } in findings.failed() {
                    tr {
                        td { a href={ "#" (about.id) } { (lang.phrase(&about.wrong)) } }
                        td { (lang.gravity(about)) } td { (lang.actor(about.actor)) } td.number { (lang.number(*count)) }
                    }
                } }
            }
        }
    }
}

/// The last terms of a description list.
pub(crate) fn provenance(at: Millis, version: &str, lang: Lang) -> Markup {
    html! {
        dt { (lang.report_moment()) } dd { (lang.date_time(at)) " (Europe/Amsterdam)" }
        dt { (lang.report_made_with()) } dd { (PRODUCT) " " (version) }
    }
}

fn finding(result: &RuleResult, remark: Option<String>, lang: Lang) -> Markup {
    let (about, unlisted) = (&result.about, result.count.saturating_sub(result.examples.len() as u64));
    html! {
        section id=(about.id) class=(if about.is_leak { "error" } else { about.level.name() }) {
            h3 { (lang.phrase(&about.wrong)) }
            p.small {
                strong { (lang.gravity(about)) }
                @if result.is_new() { " · " strong { (lang.finding_new()) } }
                " · " (lang.extent(result)) " · " code { (about.id) }
            }
            @if let Some(remark) = remark { p { (remark) } }
            dl { @for (label, text) in lang.explain_rule(about) { dt { (label) } dd { (text) } } }
            h4 { (lang.finding_examples()) }
            ul {
                @for example in &result.examples {
                    li { (lang.case(example)) @if let Some(curl) = &example.curl { pre.on-screen { (curl) } } }
                }
                @if unlisted > 0 { li { (lang.finding_more(unlisted)) } }
            }
        }
    }
}

fn listed(heading: String, results: Vec<&RuleResult>, lang: Lang) -> Markup {
    html! { @if !results.is_empty() { h2 { (heading) } (promises(&results, lang)) } }
}

fn skipped(heading: String, groups: Vec<(String, Vec<&RuleResult>)>, lang: Lang) -> Markup {
    html! {
        @if !groups.is_empty() { h2 { (heading) } }
        @for (reason, results) in groups { h3.reason { (reason) } (promises(&results, lang)) }
    }
}

fn promises(results: &[&RuleResult], lang: Lang) -> Markup {
    html! {
        ul.brief { @for result in results {
            li { (lang.phrase(&result.about.promise)) " " span.small { code.on-screen { (result.about.id) } " " (lang.extent(result)) } }
        } }
    }
}
