//! The report for scripts. Its field names are public.

use ori_engine::check::{Example, Findings, RuleResult, SkipReason};
use ori_feed::Key;
use ori_text::{Lang, rfc3339};
use serde_json::{Value, json};

use crate::{PRODUCT, VERSION, gaps_json};

pub fn json(findings: &Findings, lang: Lang) -> Value {
    let subject = &findings.subject;
    let skipped =
        |(result, why): (&RuleResult, &SkipReason)| json!({ "rule": result.about.id, "reason": lang.why(why) });
    let passed = |result: &RuleResult| json!({ "rule": result.about.id, "coverage": result.coverage });
    let fixed = |result: &RuleResult| json!({ "rule": result.about.id, "countBefore": result.count_before });
    json!({
        "product": PRODUCT,
        "version": VERSION,
        "name": subject.name,
        "feedUrl": subject.feed_url,
        "organisatiecode": subject.organisation,
        "checkedAt": rfc3339(findings.at),
        "comparedWith": findings.compared_with.and_then(rfc3339),
        "records": subject.records,
        "complete": subject.complete,
        "requests": findings.probing.map(|probing| probing.requests),
        "verdict": lang.verdict(findings),
        "notCovered": gaps_json(&findings.verdict(), lang),
        "findings": findings.failed().map(|result| finding(result, lang)).collect::<Value>(),
        "fixed": findings.fixed().map(fixed).collect::<Value>(),
        "passed": findings.passed().map(passed).collect::<Value>(),
        "unchecked": findings.unchecked().map(skipped).collect::<Value>(),
        "notApplicable": findings.not_applicable().map(skipped).collect::<Value>(),
    })
}

fn finding(result: &RuleResult, lang: Lang) -> Value {
    let about = &result.about;
    json!({
        "rule": about.id,
        "level": about.level,
        "leak": about.is_leak,
        "count": result.count,
        "unconfirmed": result.unconfirmed,
        "countBefore": result.count_before,
        "coverage": result.coverage,
        "actor": about.actor,
        "message": lang.phrase(&about.wrong),
        "fix": lang.phrase(&about.fix),
        "examples": result.examples.iter().map(|case| example(case, lang)).collect::<Value>(),
    })
}

fn example(example: &Example, lang: Lang) -> Value {
    let members = [
        ("sequenceNumber", json!(example.number)),
        ("key", json!(example.key.as_ref().map(key))),
        ("organisatiecode", json!(example.organisation)),
        ("field", json!(example.field)),
        ("note", json!(example.note.as_ref().map(|note| lang.note(note)))),
        ("curl", json!(example.curl)),
    ];
    members.into_iter().filter(|(_, value)| !value.is_null()).collect()
}

pub(crate) fn key(key: &Key) -> Value {
    json!({
        "organisatiecode": key.organisatiecode,
        "resourceType": key.resource_type,
        "bronidentificatie": key.bronidentificatie,
    })
}
