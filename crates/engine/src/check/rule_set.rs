//! The rules that a copy is held to.

use std::collections::BTreeMap;

use ori_copy::ledger::{Ledger, RowId};
use ori_copy::{Mark, Store, StoreError, Versions};
use ori_feed::{Key, Millis, Record};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::hit::{Hit, MAX_EXAMPLES, MOST_KEPT};
use super::judgement::{Judgement, RuleJudgement};
use super::rule::{Cost, Rule};
use super::{CheckedCopy, Example, printable, rules};

/// Of one finding. A report of that many is some ten megabytes.
const MOST_LISTED: usize = 100_000;

pub type CasesByRule = BTreeMap<String, (Vec<Example>, bool)>;

#[derive(Clone)]
pub struct RuleSet(Vec<&'static Rule>);

impl RuleSet {
    pub fn all() -> Self {
        Self(rules::all().collect())
    }

    /// As in a release from before that rule.
    pub fn without(mut self, id: &str) -> Self {
        self.0.retain(|rule| rule.id != id);
        self
    }

    /// By rule, where all of a finding's cases are, without notes; and whether none is left out. A record or an
    /// organisation with several may stand there once, and a record that breaks the schema once for each field.
    pub async fn cases_in(copy: &mut CheckedCopy<impl Store>) -> Result<CasesByRule, StoreError> {
        let judgement = copy.judgement().await?;
        let ledger = copy.load().await?.ledger();
        Ok(cases_by_rule(&judgement, ledger))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &'static Rule> {
        self.0.iter().copied()
    }

    pub(crate) fn marks_on(&self, record: &Record, now: Millis) -> Vec<Mark> {
        self.iter().filter_map(|rule| rule.on_record?(record, now)).collect()
    }

    /// Of the rules that look at records and pages as they arrive. The others see all of the copy each time.
    pub(crate) fn versions(&self) -> Versions {
        let looks_on_arrival = |rule: &&Rule| rule.on_record.is_some() || rule.on_page.is_some();
        self.iter().filter(looks_on_arrival).map(|rule| (rule.id.to_owned(), rule.version)).collect()
    }

    /// Differs for any other set of rules, and for any other release.
    pub(crate) fn fingerprint(&self) -> u64 {
        let release = xxh3_64_with_seed(env!("CARGO_PKG_VERSION").as_bytes(), 0);
        self.iter().fold(release, |hash, rule| xxh3_64_with_seed(rule.id.as_bytes(), hash ^ u64::from(rule.version)))
    }
}

pub(super) fn cases_by_rule(judgement: &Judgement, ledger: &Ledger) -> CasesByRule {
    judgement.failed().map(|judged| (judged.rule.id.to_owned(), cases(judged, ledger))).collect()
}

fn cases(RuleJudgement { rule, hits, .. }: &RuleJudgement, ledger: &Ledger) -> (Vec<Example>, bool) {
    if rule.cost == Cost::Requests {
        return (hits.cases().iter().map(|hit| case(hit, ledger)).collect(), hits.cases().len() < MOST_KEPT);
    }
    // The other rules keep ten examples, and of the rest only the row or the organisation.
    let is_elsewhere = |hit: &&Hit| hit.row.is_none() && hit.organisation.is_none();
    let elsewhere = Vec::from_iter(hits.examples.iter().filter(is_elsewhere).cloned());
    let is_whole = hits.rows.len() <= MOST_LISTED && (elsewhere.is_empty() || hits.examples.len() < MAX_EXAMPLES);
    let rows = hits
        .rows
        .iter()
        .take(MOST_LISTED)
        .flat_map(|row| fields_of(rule, *row, ledger).into_iter().map(|field| Hit::row(*row).field(field)));
    let all = rows.chain(hits.organisations.iter().map(|code| Hit::organisation(code))).chain(elsewhere);
    (all.map(|hit| case(&hit, ledger)).collect(), is_whole)
}

/// One that is empty, if the ledger does not tell.
fn fields_of<'a>(rule: &Rule, row: RowId, ledger: &'a Ledger) -> Vec<&'a str> {
    let remarks = ledger.remarks(row);
    // Its finding names only the first, behind which a new one would hide.
    if rule.id == rules::record_schema::RULE.id {
        return remarks.problems.iter().map(|problem| problem.path.as_str()).collect();
    }
    vec![remarks.marks.iter().find(|mark| mark.name == rule.id).map_or("", |mark| &mark.field)]
}

fn case(hit: &Hit, ledger: &Ledger) -> Example {
    let row = hit.row.or_else(|| ledger.rows_numbered(hit.number.filter(|_| hit.key.is_none())?).last());
    let key = hit.key.clone().or_else(|| ledger.key_of(row?)).map(|key| Key {
        organisatiecode: printable(&key.organisatiecode),
        resource_type: printable(&key.resource_type),
        bronidentificatie: printable(&key.bronidentificatie),
    });
    Example {
        record: None,
        number: hit.number.or_else(|| ledger.row(row?).number()),
        organisation: hit
            .organisation
            .as_deref()
            .map(printable)
            .or_else(|| Some(key.as_ref()?.organisatiecode.clone())),
        organisation_name: None,
        key,
        field: hit.field.clone(),
        note: None,
        curl: None,
    }
}
