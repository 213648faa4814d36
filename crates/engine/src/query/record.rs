//! One record, among the other records of its resource.

use std::collections::BTreeSet;

use ori_copy::ledger::{ResourceStatus, RowId};
use ori_copy::{Store, StoreError};
use ori_feed::{Envelope, Listing, Millis, PageKind};
use serde::{Deserialize, Serialize};
use url::Url;

use super::difference::{self, Change};
use super::json::pretty;
use super::{LogRow, Query, RecordRef};
use crate::basics::reference_to;
use crate::check::{About, record_curl};
use crate::feed_copy::{FeedCopy, JudgedCopy};

/// How many records of the resource are listed on either side of this one.
const NEIGHBOURS: usize = 25;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordQuery(pub RecordRef);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum RecordAnswer {
    Found(Box<RecordDetail>),
    Absent(Absence),
}

/// Why the copy has no record with a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Absence {
    Redacted {
        by: RecordRef,
    },
    AboveHead,
    NotRead,
    /// The copy is of one organisation, so the number is probably another's.
    Narrowed,
    /// The feed skipped it, and no redact has named it so far.
    Skipped,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ResourceState {
    Current,
    Superseded {
        by: RecordRef,
    },
    Retracted {
        by: RecordRef,
    },
    Disappeared,
    /// The record has no usable key or operation.
    Unclear,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordDetail {
    pub row: LogRow,
    pub envelope: Envelope,
    pub state: ResourceState,
    pub seen_at: Millis,
    pub from_snapshot: bool,
    /// None once erased, like `body` and `curl`.
    pub listing: Option<Listing>,
    /// Indented.
    pub body: Option<String>,
    pub curl: Option<String>,
    /// The resource's records around this one, newest first, and how many it has in all.
    pub history: Vec<LogRow>,
    pub history_total: u32,
    /// Against the record before it, if the copy has the content of both.
    pub changes: Option<(LogRow, Vec<Change>)>,
    /// The hosts of the file addresses that were kept from erased versions.
    pub kept_file_hosts: BTreeSet<String>,
    pub flags: Vec<Flag>,
}

/// A finding on one record.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flag {
    pub about: About,
    pub field: Option<String>,
}

impl Query for RecordQuery {
    type Answer = RecordAnswer;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<RecordAnswer, StoreError> {
        let copy = copy.load_judged().await?;
        let found = match self.0 {
            RecordRef::Number(number) => copy.ledger().rows_numbered(number).next().ok_or_else(|| copy.absence(number)),
            RecordRef::Row(row) if (row as usize) < copy.ledger().rows.len() => Ok(row),
            RecordRef::Row(_) => Err(Absence::NotRead),
        };
        Ok(match found {
            Ok(row) => RecordAnswer::Found(Box::new(copy.detail(row).await?)),
            Err(absence) => RecordAnswer::Absent(absence),
        })
    }
}

impl<S: Store> JudgedCopy<'_, S> {
    fn absence(&self, number: u64) -> Absence {
        let progress = self.progress();
        match self.ledger().redact_naming(number) {
            Some(redact) => Absence::Redacted { by: reference_to(self.ledger(), redact) },
            None if progress.head.is_some_and(|head| number > head) => Absence::AboveHead,
            None if !progress.has_read(number) => Absence::NotRead,
            None if self.organisation().is_some() => Absence::Narrowed,
            None => Absence::Skipped,
        }
    }

    async fn detail(&self, id: RowId) -> Result<RecordDetail, StoreError> {
        let (envelope, page) = (self.envelope(id).await?, self.ledger().page_of(id));
        let body = self.body(id).await?;
        let history = self.ledger().row(id).resource.map(|resource| self.ledger().history(resource));
        let history = history.filter(|rows| rows.contains(&id)).unwrap_or(vec![id]);
        let place = history.iter().position(|row| *row == id).unwrap_or_default();
        let mut nearby: Vec<RowId> =
            history.iter().copied().take(place + NEIGHBOURS + 1).skip(place.saturating_sub(NEIGHBOURS)).collect();
        nearby.reverse();
        Ok(RecordDetail {
            row: self.log_row(id).await?,
            state: self.state_of(id),
            seen_at: page.seen_at,
            from_snapshot: page.request.as_ref().is_some_and(|request| request.kind == PageKind::Snapshot),
            listing: body
                .as_deref()
                .map(|body| self.service().with_web_page(self.listing_in(body), envelope.key.as_ref()).for_display()),
            curl: (page.request.as_ref().filter(|_| body.is_some()))
                .map(|request| record_curl(self.service(), self.organisation(), request, envelope.number)),
            flags: self.flags(id),
            history: self.log_rows(&nearby).await?,
            history_total: history.len() as u32,
            changes: self.changes(id, body.as_deref()).await?,
            kept_file_hosts: self.kept_file_hosts(&history).await?,
            body: body.as_deref().map(pretty),
            envelope,
        })
    }

    fn state_of(&self, id: RowId) -> ResourceState {
        let ledger = self.ledger();
        let Some((_, resource)) = ledger.row(id).resource.map(|resource| ledger.resource(resource)) else {
            return ResourceState::Unclear;
        };
        match (resource.status, resource.current) {
            _ if !ledger.era().contains(&id) => ResourceState::Unclear,
            (ResourceStatus::Disappeared, _) => ResourceState::Disappeared,
            (ResourceStatus::Retracted, Some(current)) => {
                ResourceState::Retracted { by: reference_to(ledger, current) }
            }
            (_, Some(current)) if current == id => ResourceState::Current,
            (_, Some(current)) if ledger.row(current).rank >= ledger.row(id).rank => {
                ResourceState::Superseded { by: reference_to(ledger, current) }
            }
            _ => ResourceState::Unclear,
        }
    }

    async fn changes(&self, id: RowId, body: Option<&str>) -> Result<Option<(LogRow, Vec<Change>)>, StoreError> {
        let Some((before, body)) = self.ledger().row_before(id).zip(body) else { return Ok(None) };
        match self.body(before).await?.and_then(|earlier| difference::between(&earlier, body)) {
            Some(changes) => Ok(Some((self.log_row(before).await?, changes))),
            None => Ok(None),
        }
    }

    async fn kept_file_hosts(&self, history: &[RowId]) -> Result<BTreeSet<String>, StoreError> {
        let mut hosts = BTreeSet::new();
        for row in history {
            if self.ledger().row(*row).withheld
                && let Some(address) = self.tombstone(*row).await?.file_url
            {
                hosts.insert(
                    Url::parse(&address).ok().and_then(|url| url.host_str().map(str::to_owned)).unwrap_or_default(),
                );
            }
        }
        Ok(hosts)
    }

    fn flags(&self, id: RowId) -> Vec<Flag> {
        let marks = &self.ledger().remarks(id).marks;
        let flags = self.judgement.failed().filter(|failed| failed.flags(id)).map(|failed| {
            let shown = failed.hits.examples.iter().find(|hit| hit.row == Some(id)).and_then(|hit| hit.field.clone());
            let marked = || marks.iter().find(|mark| mark.name == failed.rule.id).map(|mark| mark.field.clone());
            Flag { about: failed.rule.about(self.service().role), field: shown.or_else(marked) }
        });
        flags.collect()
    }
}
