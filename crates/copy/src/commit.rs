//! Changing a copy. All of one change goes into the store together, so a crash neither loses nor doubles a record.

use ori_feed::{Millis, PageKind, Service};

use crate::copy::{encode_service, replay_missing_pages};
use crate::ledger::{Ledger, RowId};
use crate::segment::Content;
use crate::stored::{self, Json};
use crate::{
    Batch, Entered, HeadPoll, Incoming, LagSample, LedgerPage, Part, Progress, SnapshotPresence, Store, StoreError,
    StoredCopy, Summary, Upkeep, migrate,
};

/// Polling brings a few records at a time. They join the last segment until it is this heavy.
pub(crate) const FULL_TAIL_WEIGHT: u32 = 250;
/// A record weighs one, or more if it is larger than this.
const BYTES_PER_WEIGHT: usize = 2048;

/// One transaction. What is None or empty stays as it is.
#[derive(Default)]
pub struct Change<'a> {
    /// Without one the ledger is not needed, so a poll that brings nothing costs the same at any size.
    pub page: Option<NewPage<'a>>,
    pub progress: Option<Progress>,
    /// With when it was read.
    pub service: Option<(Service, Millis)>,
    pub entered: Option<Entered>,
    pub upkeep: Option<Upkeep>,
    /// It no longer goes with the copy that it was made for.
    pub is_kept: bool,
    pub lag_samples: Option<Vec<LagSample>>,
    pub head_poll: Option<HeadPoll>,
    pub extra: Option<Json>,
    pub attachments: Vec<(String, Json)>,
    /// Set it if `extra` or an attachment changes what queries answer. Of the rest the copy knows that itself.
    pub affects_queries: bool,
}

pub struct NewPage<'a> {
    /// Its entries are made from those of `records` that the ledger lacks.
    pub page: LedgerPage,
    pub records: Vec<Incoming<'a>>,
}

impl From<LedgerPage> for NewPage<'_> {
    fn from(page: LedgerPage) -> Self {
        Self { page, records: Vec::new() }
    }
}

/// The last segment, open to change.
pub(crate) struct Tail {
    pages: Vec<stored::ledger::LedgerPage>,
    content: Content,
    weight: u32,
    /// Its size in the store.
    bytes: u64,
}

impl<S: Store> StoredCopy<S> {
    pub async fn commit(&mut self, change: Change<'_>) -> Result<(), StoreError> {
        let (mut summary, mut batch) = (self.summary.clone(), Batch::default());
        let mut affects_queries = change.affects_queries || change.page.is_some() || change.service.is_some();
        if let Some(progress) = change.progress {
            affects_queries |= !progress.answers_like(&summary.progress);
            summary.progress = progress;
        }
        summary.entered = change.entered.unwrap_or(summary.entered);
        summary.made_for.take_if(|_| change.is_kept);
        summary.upkeep = change.upkeep.unwrap_or(summary.upkeep);
        summary.lag_samples = change.lag_samples.unwrap_or(summary.lag_samples);
        summary.head_poll = change.head_poll.or(summary.head_poll);
        summary.extra = change.extra.or(summary.extra);
        summary.revision += u64::from(affects_queries);
        for (name, value) in change.attachments {
            summary.attachments.insert(name.clone());
            let part = Part::Attachment(name);
            batch.replaces_content |= part.is_content();
            batch.writes.push((part, stored::encode_json(&value)));
        }
        let mut new_service = None;
        if let Some((service, read_at)) = change.service {
            summary.service_read_at = read_at;
            let service = service.narrowed_to(self.organisation());
            if service.feed_url != self.service.feed_url {
                for address in [&self.service.feed_url, &self.service.url] {
                    if !summary.former_addresses.contains(address) {
                        summary.former_addresses.push(address.clone());
                    }
                }
            }
            if service != self.service {
                batch.writes.push((Part::Service, encode_service(&service)));
                new_service = Some(service);
            }
        }

        match change.page {
            Some(page) => self.append(page, batch, summary).await?,
            None => self.write(batch, summary).await?,
        }
        if let Some(service) = new_service {
            self.service = service;
            self.service_bytes.clear();
        }
        Ok(())
    }

    /// Withholds these versions. Their resources stay live, since that is what this feed says.
    pub async fn commit_retracted_upstream(&mut self, mut rows: Vec<RowId>, now: Millis) -> Result<(), StoreError> {
        let ledger = self.load().await?.ledger();
        rows.retain(|row| ledger.rows.get(*row as usize).is_some_and(|row| !row.withheld));
        if rows.is_empty() {
            return Ok(());
        }
        let page = LedgerPage { retracted_upstream: rows, ..LedgerPage::at(now) };
        self.commit(Change { page: Some(page.into()), ..Change::default() }).await
    }

    /// Makes room in memory for about this many records.
    pub fn expect_records(&mut self, expected: u64) {
        if let Some(ledger) = &mut self.ledger {
            ledger.expect_rows(expected);
        }
    }

    async fn append(&mut self, new: NewPage<'_>, mut batch: Batch, mut summary: Summary) -> Result<(), StoreError> {
        replay_missing_pages(&self.store, &self.id, &self.summary, self.ledger.get_or_insert_default()).await?;
        let bulk = (new.records.iter().map(|record| record.body.len()).sum::<usize>() / BYTES_PER_WEIGHT) as u32;
        let mut tail = self.take_tail_for(bulk.max(new.records.len() as u32)).await?;
        let mut ledger = self.ledger.take().unwrap_or_default();
        let segment = tail.content.segment();
        batch.replaces_content |= segment < summary.segments;

        let withheld_before = ledger.withholdings().len();
        let page = admit(new, &mut ledger, &mut tail.content, summary.progress.reconciliation.is_some());
        log::debug!("copy {}: {} new records in segment {segment}", self.id, page.entries.len());
        tail.weight += page.weight().max(bulk);
        tail.pages.push(page.into());

        // The segment being written is erased now; the others wait for `erase_batch`.
        let newly_withheld = &ledger.withholdings()[withheld_before..];
        summary.unerased.extend(newly_withheld.iter().map(|withheld| ledger.locate(withheld.row).0));
        summary.unerased.remove(&segment);
        tail.content.erase_withheld(&ledger, &self.service, &summary)?;

        let other_bytes = batch.bytes();
        batch.writes.push((Part::Ledger(segment), stored::encode_bulk(&tail.pages)));
        tail.content.write_to(&mut batch);
        let replaced_bytes = std::mem::replace(&mut tail.bytes, batch.bytes() - other_bytes);
        summary.bytes = summary.bytes.saturating_sub(replaced_bytes) + tail.bytes;
        summary.tail_bytes = tail.bytes;
        summary.tail_weight = tail.weight;
        summary.segments = segment + 1;
        summary.ledger_pages = ledger.pages();
        summary.counts = ledger.counts;

        self.catalogues.get_mut().forget(segment);
        self.write(batch, summary).await?;
        self.ledger = Some(ledger);
        self.tail = (tail.weight < FULL_TAIL_WEIGHT).then_some(tail);
        Ok(())
    }

    /// The last segment if it has room for that much, and otherwise a new one.
    async fn take_tail_for(&mut self, added: u32) -> Result<Tail, StoreError> {
        let Summary { segments, tail_weight: weight, tail_bytes: bytes, .. } = self.summary;
        let in_memory = self.tail.take();
        let fresh = Tail { pages: Vec::new(), content: Content::new(segments), weight: 0, bytes: 0 };
        if segments == 0 || weight + added >= FULL_TAIL_WEIGHT {
            return Ok(fresh);
        }
        if let Some(tail) = in_memory {
            return Ok(tail);
        }
        let last = segments - 1;
        let mut stored = self.store.read(&self.id, &Content::parts(last)).await?.into_iter();
        let content = match Content::decode(last, &mut stored).and_then(Content::verified) {
            // That must not keep the copy from hearing of retractions.
            Err(StoreError::Damaged(_)) => return Ok(fresh),
            decoded => decoded?,
        };
        let pages = migrate::ledger(last, self.store.read_one(&self.id, &Part::Ledger(last)).await?)?;
        Ok(Tail { pages, content, weight, bytes })
    }

    /// Every write ends here.
    pub(crate) async fn write(&mut self, mut batch: Batch, mut summary: Summary) -> Result<(), StoreError> {
        summary.parts_revision += u64::from(batch.writes.iter().any(|(part, _)| *part != Part::Service));
        batch.writes.push((Part::Summary, summary.encode()));
        self.store.commit(&self.id, batch).await?;
        self.summary = summary;
        Ok(())
    }
}

/// Adds the records that are new to the ledger and the content, and gives the page that says so.
fn admit(new: NewPage, ledger: &mut Ledger, content: &mut Content, is_reconciling: bool) -> LedgerPage {
    let NewPage { mut page, records } = new;
    ledger.begin_page(content.segment(), &page);
    let is_in_order = page.request.as_ref().is_some_and(|request| request.kind == PageKind::Feed);
    let (mut list_fields, mut bodies) = (Vec::new(), Vec::new());
    let mut previous_rank = None;
    let head = page.head.filter(|_| is_in_order);
    let is_below_head = |number: &u64| Some(*number) <= head;
    let mut last_number = page.request.as_ref().and_then(|request| request.after).filter(is_below_head);
    page.entries.reserve(records.len());
    for Incoming { mut entry, list_fields: fields, body } in records {
        entry.rank = entry.envelope.number.or(previous_rank).unwrap_or_else(|| ledger.highest_rank());
        if is_in_order {
            previous_rank = Some(entry.rank);
        }
        let number = entry.envelope.number.filter(is_below_head);
        let comes_back = number.is_some() && ledger.proves_its_number(&entry, last_number);
        last_number = number.or(last_number);
        if comes_back || !ledger.holds(&entry, !is_in_order) {
            ledger.add(&entry);
            list_fields.push(fields);
            bodies.push(body);
            page.entries.push(entry);
        } else if is_reconciling && let Some(key) = entry.envelope.key {
            page.presences.push((key, SnapshotPresence::Present));
        }
    }
    content.extend(list_fields, &bodies);
    for (key, presence) in &page.presences {
        ledger.set_presence(key, *presence);
    }
    page
}
