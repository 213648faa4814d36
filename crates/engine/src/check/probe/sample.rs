//! The start of the feed, against which its filters and cursors are held.
//!
//! Records only ever leave it, so a suspicion that survives a second sample is not due to a write in between.

use ori_feed::{Failure, Op, Page, PageKind, RESOURCE_TYPES, Record, is_organisation_code};
use url::Url;

use super::{Host, Prober};
use crate::check::outcome::SkipReason;

const LIMIT: u32 = 100;
const MOST_PAGES: u32 = 3;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Brief {
    pub number: u64,
    code: String,
    resource_type: String,
}

impl Brief {
    /// None for a stub, and for a record that is too broken to say how it should be filtered.
    fn of(Record { envelope, .. }: Record) -> Option<Self> {
        let is_stub = envelope.op == Op::Upsert && envelope.fingerprints.is_none();
        let key =
            envelope.key.filter(|_| !is_stub && envelope.problems.iter().all(|bad| bad.path.starts_with("data")))?;
        Some(Self { number: envelope.number?, code: key.organisatiecode, resource_type: key.resource_type })
    }

    pub fn all_of(page: &Page) -> Vec<Self> {
        page.records().filter_map(Self::of).collect()
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Narrowing {
    Organisation(String),
    Type(String),
}

impl Narrowing {
    pub fn parameter(&self) -> &'static str {
        match self {
            Self::Organisation(_) => "organisatiecode",
            Self::Type(_) => "resourceType",
        }
    }

    pub fn on(&self, mut url: Url) -> Url {
        let (Self::Organisation(value) | Self::Type(value)) = self;
        url.query_pairs_mut().append_pair(self.parameter(), value);
        url
    }

    pub fn admits(&self, record: &Brief) -> bool {
        match self {
            Self::Organisation(code) => record.code == *code,
            Self::Type(name) => record.resource_type == *name,
        }
    }
}

/// The first pages of the feed, with or without a filter.
#[derive(Debug, Clone)]
pub(crate) struct Sample {
    pub records: Vec<Brief>,
    /// It has every record up to this number.
    pub reach: u64,
}

impl Sample {
    /// One filter of each kind. Where it can, it leaves out the first record, or a wrong cursor could look right.
    pub fn narrowings(&self) -> Vec<Narrowing> {
        let pick = |value: fn(&Brief) -> &String, is_valid: fn(&str) -> bool| {
            let mut values = self.records.iter().map(value).filter(|value| is_valid(value));
            let first = values.next()?;
            Some(values.find(|value| *value != first).unwrap_or(first).clone())
        };
        let code = pick(|record| &record.code, is_organisation_code).map(Narrowing::Organisation);
        let name = pick(|record| &record.resource_type, |name| RESOURCE_TYPES.contains(&name)).map(Narrowing::Type);
        code.into_iter().chain(name).collect()
    }

    pub fn first_code(&self) -> Option<String> {
        self.records.iter().map(|record| &record.code).find(|code| is_organisation_code(code)).cloned()
    }

    pub fn first_after(&self, number: u64, narrowing: &Narrowing) -> Option<u64> {
        self.records.iter().filter(|record| record.number > number && narrowing.admits(record)).map(|r| r.number).min()
    }
}

impl<H: Host> Prober<'_, H> {
    pub async fn sample(&self) -> Result<Sample, SkipReason> {
        let known = self.sample.borrow().clone();
        match known {
            Some(sample) => Ok(sample),
            None => self.fresh_sample().await,
        }
    }

    pub async fn fresh_sample(&self) -> Result<Sample, SkipReason> {
        let sample = self.walk(None, |sample| sample.records.len() >= LIMIT as usize).await??;
        if sample.records.len() < 2 {
            return Err(SkipReason::TooFewRecords);
        }
        self.sample.replace(Some(sample.clone()));
        Ok(sample)
    }

    pub fn sample_url(&self, cursor: Option<&str>, narrowing: Option<&Narrowing>) -> Url {
        let url = self.feed_url(cursor, LIMIT);
        narrowing.map_or(url.clone(), |narrowing| narrowing.on(url))
    }

    /// The inner error is a refusal of the first page.
    pub async fn walk(
        &self,
        narrowing: Option<&Narrowing>,
        is_enough: impl Fn(&Sample) -> bool,
    ) -> Result<Result<Sample, Failure>, SkipReason> {
        let (mut sample, mut cursor) = (Sample { records: Vec::new(), reach: 0 }, None::<String>);
        for _ in 0..MOST_PAGES {
            let page = match self.try_page(&self.sample_url(cursor.as_deref(), narrowing), PageKind::Feed).await? {
                Err(failure) if cursor.is_none() => return Ok(Err(failure)),
                outcome => outcome?,
            };
            sample.records.extend(Brief::all_of(&page));
            let end = page.head.filter(|_| !page.has_more);
            sample.reach = sample.records.last().map(|record| record.number).max(end).unwrap_or_default();
            cursor = page.cursor;
            if !page.has_more || is_enough(&sample) {
                break;
            }
        }
        Ok(Ok(sample))
    }
}
