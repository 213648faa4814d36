//! A check in a pipeline: perhaps of some rules only, and perhaps against a baseline.

use std::collections::BTreeMap;

use ori_engine::check::{About, Example, Findings, RuleResult, SkipReason};
use ori_text::Lang;
use serde_json::{Value, json};

use crate::baseline::{Acceptance, Baseline, BaselineError, Case, Listed};
use crate::html::html_with;
use crate::junit::junit;

/// A finding of these means that the feed cannot be read to its end.
const BLOCKING_RULES: [&str; 3] = ["page-schema", "cursor-stalled", "feed-restarted"];
const MOST_EXAMPLES: usize = 10;

pub struct Run {
    pub findings: Findings,
    /// Empty for all rules.
    only: Vec<String>,
    listed: BTreeMap<String, Listed>,
    baseline: Option<BTreeMap<String, Acceptance>>,
}

impl Run {
    /// `cases` are those of `RuleSet::cases_in`. A finding that has none there has only its examples.
    pub fn new(mut findings: Findings, mut cases: BTreeMap<String, (Vec<Example>, bool)>, only: &[String]) -> Self {
        if !only.is_empty() {
            let causes = causes_of_silence(&findings, only);
            let is_cause = |result: &RuleResult| result.count > 0 && causes.contains(&result.about.id);
            findings.results.retain(|result| only.contains(&result.about.id) || is_cause(result));
        }
        let list = |result: &RuleResult| {
            let listed = cases.remove(&result.about.id).map(|(examples, is_whole)| Listed { examples, is_whole });
            (result.about.id.clone(), listed.unwrap_or_else(|| Listed::examples_of(result)))
        };
        let listed = findings.failed().map(list).collect();
        Self { findings, only: only.to_vec(), listed, baseline: None }
    }

    /// The new cases become each finding's first examples.
    pub fn against(mut self, baseline: &Baseline) -> Result<Self, BaselineError> {
        let judged = baseline.judge(&self.findings, &self.listed)?;
        for result in &mut self.findings.results {
            let Some(acceptance) = judged.get(&result.about.id).filter(|acceptance| acceptance.new > 0) else {
                continue;
            };
            let mut others = std::mem::take(&mut result.examples);
            // An example has a note and a command.
            let told = |case: &Example| {
                let is_it = |example: &Example| {
                    (example.number, &example.key, &example.organisation)
                        == (case.number, &case.key, &case.organisation)
                        && (case.field.is_none() || case.field == example.field)
                };
                others.iter().position(is_it).map_or_else(|| case.clone(), |place| others.remove(place))
            };
            // Where the baseline is not whole, the latest are the likeliest to be new.
            let latest = acceptance.unnamed.iter().rev().take(MOST_EXAMPLES.min(acceptance.new as usize)).rev();
            result.examples = latest.map(told).collect();
            result.examples.extend(others.into_iter().take(MOST_EXAMPLES - result.examples.len()));
        }
        self.baseline = Some(judged);
        Ok(self)
    }

    fn acceptance(&self, rule: &About) -> Option<&Acceptance> {
        self.baseline.as_ref()?.get(&rule.id)
    }

    /// Whether the baseline has all of this rule's cases.
    pub fn is_accepted(&self, rule: &About) -> bool {
        self.acceptance(rule).is_some_and(|acceptance| acceptance.new == 0)
    }

    /// What the baseline makes of a finding.
    pub fn remark(&self, result: &RuleResult, lang: Lang) -> Option<String> {
        let Acceptance { new, accepted, by_count, unnamed } = self.acceptance(&result.about)?;
        let sentences = [
            Some(lang.baseline_cases(*accepted, *new)),
            (*new > 0 && *accepted > 0 && *by_count == 0 && !unnamed.is_empty()).then(|| lang.baseline_new_first()),
            (*by_count > 0).then(|| lang.baseline_by_count(*by_count)),
        ];
        Some(Vec::from_iter(sentences.into_iter().flatten()).join(" "))
    }

    /// What goes with the verdict.
    pub fn notes(&self, lang: Lang) -> Vec<String> {
        let total =
            |of: fn(&Acceptance) -> u64| Some(self.baseline.as_ref()?.values().map(of).fold(0, u64::saturating_add));
        let notes = [
            (!self.only.is_empty()).then(|| lang.only_rules(self.only.join(", "))),
            total(|each| each.accepted)
                .zip(total(|each| each.new))
                .map(|(accepted, new)| lang.baseline_cases(accepted, new)),
            total(|each| each.by_count).filter(|count| *count > 0).map(|count| lang.baseline_by_count(count)),
        ];
        notes.into_iter().flatten().collect()
    }

    pub fn json(&self, lang: Lang) -> Value {
        let mut report = crate::json(&self.findings, lang);
        report["onlyRules"] = json!(Some(&self.only).filter(|only| !only.is_empty()));
        if let Some(gaps) = report["notCovered"].as_array_mut().filter(|_| !self.only.is_empty()) {
            gaps.push(json!({ "kind": "rules_left_out", "text": lang.only_rules(self.only.join(", ")) }));
        }
        for (index, result) in self.findings.failed().enumerate() {
            let (finding, listed) = (&mut report["findings"][index], &self.listed[&result.about.id]);
            finding["cases"] = listed.examples.iter().map(|example| json!(Case::of(example, result))).collect();
            finding["casesComplete"] = listed.is_whole.into();
            finding["baseline"] = json!(self.acceptance(&result.about).map(|acceptance| {
                json!({ "new": acceptance.new, "accepted": acceptance.accepted, "acceptedByCount": acceptance.by_count })
            }));
        }
        report
    }

    pub fn html(&self, lang: Lang) -> String {
        html_with(&self.findings, &self.notes(lang), !self.only.is_empty(), |result| self.remark(result, lang), lang)
    }

    pub fn junit(&self, fails: impl Fn(&About) -> bool, lang: Lang) -> String {
        junit(&self.findings, fails, |result| self.remark(result, lang), lang)
    }
}

/// The rules whose findings keep the chosen ones from being judged. Without those, a feed that is down would pass.
fn causes_of_silence(findings: &Findings, chosen: &[String]) -> Vec<String> {
    let explained = findings.unchecked().filter_map(|(result, why)| match why {
        SkipReason::ExplainedBy(rule) if chosen.contains(&result.about.id) => Some(rule.clone()),
        _ => None,
    });
    let is_cut_short = !findings.subject.complete || findings.subject.failing_since.is_some();
    explained.chain(BLOCKING_RULES.map(str::to_owned).into_iter().filter(|_| is_cut_short)).collect()
}
