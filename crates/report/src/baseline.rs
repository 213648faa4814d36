//! Holding findings against an earlier JSON report, case by case.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ori_engine::check::{Example, Findings, RuleResult};
use ori_feed::Key;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use crate::PRODUCT;

/// Beside all that is not ASCII, which Windows PowerShell garbles on the way to a file.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%');
/// These are about how the server answers. The record that happens to show it is another in each run.
const SHOWN_BY_ANY_RECORD: [&str; 5] =
    ["head-behind", "ended-early", "feed-restarted", "filter-broken", "stream-mismatch"];

/// What stays the same from one run to the next, also when a test feed is built and numbered anew.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Case {
    /// A key, a number or an organisation. None for how the server behaves.
    subject: Option<String>,
    field: Option<String>,
}

impl Case {
    fn new(key: Option<&Key>, number: Option<u64>, organisation: Option<&str>, field: Option<&str>) -> Self {
        let ascii = |text: &str| utf8_percent_encode(text, ESCAPED).to_string();
        let key = key.map(|key| format!("{}/{}/{}", key.organisatiecode, key.resource_type, key.bronidentificatie));
        let subject = key.or(number.map(|number| format!("#{number}"))).or(organisation.map(str::to_owned));
        Self { subject: subject.as_deref().map(ascii), field: field.map(ascii) }
    }

    pub(crate) fn of(example: &Example, result: &RuleResult) -> Self {
        let Example { key, number, organisation, field, .. } = example;
        Self::new(key.as_ref(), *number, organisation.as_deref(), field.as_deref()).under(result)
    }

    fn under(self, result: &RuleResult) -> Self {
        Self { subject: self.subject.filter(|_| !SHOWN_BY_ANY_RECORD.contains(&result.about.id.as_str())), ..self }
    }

    /// How often it shows depends on how many pages were read.
    fn is_about_server(&self) -> bool {
        self.subject.is_none() && self.field.is_some()
    }
}

/// A finding's cases, as far as they are known by name.
pub struct Listed {
    pub examples: Vec<Example>,
    /// No subject is left out. One may stand for several cases.
    pub is_whole: bool,
}

impl Listed {
    pub fn examples_of(result: &RuleResult) -> Self {
        Self { examples: result.examples.clone(), is_whole: result.examples.len() as u64 == result.count }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BaselineError {
    /// With the line and the column.
    NotJson(usize, usize),
    NoReport,
    /// With what the baseline is of, and what is checked now. None stands for a saved file.
    OtherFeed([Option<String>; 2]),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Baseline {
    product: String,
    feed_url: Option<String>,
    organisatiecode: Option<String>,
    findings: Vec<Earlier>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Earlier {
    rule: String,
    count: u64,
    examples: Vec<EarlierExample>,
    /// The site's reports have only examples.
    cases: Option<Vec<Case>>,
    #[serde(default)]
    cases_complete: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EarlierExample {
    key: Option<EarlierKey>,
    sequence_number: Option<u64>,
    organisatiecode: Option<String>,
    field: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EarlierKey {
    organisatiecode: String,
    resource_type: String,
    bronidentificatie: String,
}

/// What a baseline makes of one finding.
#[derive(Debug, Clone, Default)]
pub struct Acceptance {
    pub new: u64,
    pub accepted: u64,
    /// So many of those only because the baseline had at least as many that it does not name.
    pub by_count: u64,
    /// The cases that the baseline does not name.
    pub unnamed: Vec<Example>,
}

impl Baseline {
    pub fn parse(json: &str) -> Result<Self, BaselineError> {
        match serde_json::from_str::<Self>(json) {
            Ok(baseline) if baseline.product == PRODUCT => Ok(baseline),
            Err(error) if !error.is_data() => Err(BaselineError::NotJson(error.line(), error.column())),
            _ => Err(BaselineError::NoReport),
        }
    }

    /// By rule. `listed` has an entry for each finding.
    pub(crate) fn judge(
        &self,
        findings: &Findings,
        listed: &BTreeMap<String, Listed>,
    ) -> Result<BTreeMap<String, Acceptance>, BaselineError> {
        let scope = |feed_url: &Option<String>, code: &Option<String>| {
            let feed_url = feed_url.clone()?;
            Some(code.as_ref().map_or(feed_url.clone(), |code| format!("{feed_url} ({code})")))
        };
        let then = scope(&self.feed_url, &self.organisatiecode);
        let now = scope(&findings.subject.feed_url, &findings.subject.organisation);
        if then != now {
            return Err(BaselineError::OtherFeed([then, now]));
        }
        let judged = |result: &RuleResult| {
            let (rule, listed) = (&result.about.id, &listed[&result.about.id]);
            let acceptance = match self.findings.iter().find(|earlier| earlier.rule == *rule) {
                Some(earlier) => earlier.judge(result, listed),
                None => Acceptance { new: result.count, unnamed: listed.examples.clone(), ..Acceptance::default() },
            };
            (rule.clone(), acceptance)
        };
        Ok(findings.failed().map(judged).collect())
    }
}

impl Earlier {
    /// Also whether no subject is left out.
    fn cases(&self, result: &RuleResult) -> (Vec<Case>, bool) {
        let of_example = |example: &EarlierExample| {
            let key = example.key.as_ref().map(|key| Key {
                organisatiecode: key.organisatiecode.clone(),
                resource_type: key.resource_type.clone(),
                bronidentificatie: key.bronidentificatie.clone(),
            });
            let (organisation, field) = (example.organisatiecode.as_deref(), example.field.as_deref());
            Case::new(key.as_ref(), example.sequence_number, organisation, field).under(result)
        };
        match &self.cases {
            Some(cases) => (cases.clone(), self.cases_complete),
            None => (self.examples.iter().map(of_example).collect(), self.examples.len() as u64 == self.count),
        }
    }

    fn judge(&self, result: &RuleResult, now: &Listed) -> Acceptance {
        let (then, was_whole) = self.cases(result);
        // A record that breaks the schema counts once and has one example, but is listed with each of its fields.
        let once_for_each_record = |examples: &mut Vec<Example>| {
            if now.examples.len() as u64 > result.count {
                examples.dedup_by(|next, first| (next.number, &next.key) == (first.number, &first.key));
            }
        };
        let mut examples = now.examples.clone();
        if self.cases.is_none() {
            once_for_each_record(&mut examples);
            // A mass delete is one case of many records, and its example has only the first.
            if examples.len() as u64 > result.count {
                examples.clone_from(&result.examples);
            }
        }
        let cases = Vec::from_iter(examples.iter().map(|example| Case::of(example, result)));
        let matches = examples.into_iter().zip(match_up(&cases, &then));
        let mut unnamed = Vec::from_iter(matches.filter(|(_, is_known)| !is_known).map(|(example, _)| example));
        let named_over = then.len().saturating_sub(cases.len() - unnamed.len()) as u64;
        once_for_each_record(&mut unnamed);

        // The examples have one of each field, so they tell all that is wrong with a server.
        let is_about_server = cases.iter().all(Case::is_about_server) && !cases.is_empty();
        let strangers = unnamed.len() as u64;
        let unlisted = if is_about_server { 0 } else { result.count.saturating_sub(cases.len() as u64) };
        let unlisted_then = self.count.saturating_sub(then.len() as u64);
        let (new, by_count) = if is_about_server || (was_whole && now.is_whole) {
            (strangers + unlisted.saturating_sub(unlisted_then), 0)
        } else {
            // Cases that one of the two lists leaves out may be any of those that the other has over.
            let among_unlisted = if was_whole { 0 } else { strangers.min(unlisted_then) };
            let room = unlisted_then - among_unlisted + if now.is_whole { 0 } else { named_over };
            // That a leak is no larger does not show that it is the same.
            let by_count = if result.about.is_leak { 0 } else { among_unlisted + unlisted.min(room) };
            (strangers + unlisted - by_count, by_count)
        };
        let new = new.min(result.count);
        Acceptance { new, accepted: result.count - new, by_count, unnamed }
    }
}

/// For each case, whether `then` has it. Each of those serves once, unless it is about the server.
fn match_up(cases: &[Case], then: &[Case]) -> Vec<bool> {
    let of_server = BTreeSet::from_iter(then.iter().filter(|case| case.is_about_server()));
    let mut fields = HashMap::<_, Vec<_>>::new();
    then.iter().for_each(|case| fields.entry(&case.subject).or_default().push(&case.field));
    let mut take = |case: &Case, fits: &dyn Fn(&Option<String>) -> bool| {
        let Some(fields) = fields.get_mut(&case.subject) else { return false };
        fields.iter().position(|field| fits(field)).map(|place| fields.swap_remove(place)).is_some()
    };
    let exact =
        Vec::from_iter(cases.iter().map(|case| of_server.contains(case) || take(case, &|field| *field == case.field)));
    // Beyond its examples, a rule does not always tell the field.
    let loosely = |(case, is_known): (&Case, bool)| {
        is_known || (case.subject.is_some() && take(case, &|field| field.is_none() || case.field.is_none()))
    };
    cases.iter().zip(exact).map(loosely).collect()
}
