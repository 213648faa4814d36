//! One document: from its record to its file, and from that to a result.

use ori_copy::ledger::RowId;
use ori_copy::{Store, StoreError};
use ori_feed::{Failure, Http, Key, RequestKind, Service, has_binary_extension};
use ori_screen::{Declared, Reason, Screening, sha256};
use percent_encoding::percent_decode_str;
use url::Url;

use super::Reader;
use crate::basics::Clock;
use crate::feed_copy::FeedCopy;
use crate::feed_copy::screenings::{Stored, file_print, shown_row};
use crate::net::{Series, file_address};

pub(super) struct Document {
    key: Key,
    row: RowId,
    file_print: Option<u64>,
    name: String,
    /// The feed's own copy comes first, since that is what the feed makes public.
    addresses: Vec<Url>,
    declared: Declared,
}

/// None if the record has no address.
type Fetched = Option<Result<Vec<u8>, Failure>>;

impl Document {
    /// None unless that row is still a live document's present version.
    pub async fn at(copy: &mut FeedCopy<impl Store>, row: RowId) -> Result<Option<Self>, StoreError> {
        let copy = copy.load().await?;
        let key = copy.ledger().key_of(row).filter(|key| shown_row(copy.ledger(), key) == Some(row));
        let Some((key, body)) = key.zip(copy.body(row).await?) else { return Ok(None) };
        let record = copy.service().protocol.parse_kept(&body);
        let text = |name: &'static str| record.data.get(name).as_str().map(str::to_owned);
        let published = record.listing.file_url.as_deref().and_then(file_address);
        let last_segment =
            |url: &Url| Some(percent_decode_str(url.path_segments()?.next_back()?).decode_utf8_lossy().into_owned());
        let mut name = text("bestandsnaam")
            .or(text("file_name"))
            .or(published.as_ref().and_then(last_segment))
            .unwrap_or_default();
        // By the name a reader knows that a few lines of text are a notice, and not the document.
        if record.listing.file_is_binary() && !has_binary_extension(&name) {
            name += ".pdf";
        }
        Ok(Some(Self {
            row,
            file_print: file_print(&record, copy.summary().salt),
            name,
            addresses: copy.service().copy_urls(&key).into_iter().take(1).chain(published).collect(),
            declared: Declared { checksum: text("checksum"), size: record.data.get("omvang").as_u64() },
            key,
        }))
    }

    pub async fn screen(self, file: Fetched, reader: &impl Reader, clock: &impl Clock) -> Stored {
        let (screening, hash, failure) = match file {
            Some(Ok(bytes)) => {
                let (hash, size) = (sha256(&bytes), bytes.len());
                let mut screening = reader.read(&self.name, bytes).await;
                screening.compare(&self.declared, &hash, size);
                let is_the_file = screening.reason() != Some(Reason::NotTheFile);
                (screening, is_the_file.then_some(hash), None)
            }
            Some(Err(Failure::TooLarge)) => (Screening::not_read(Reason::TooLarge), None, None),
            Some(Err(failure)) => (Screening::not_read(Reason::NotFetched), None, Some(failure.without_detail())),
            None => (Screening::not_read(Reason::NoFile), None, None),
        };
        Stored {
            key: self.key,
            row: self.row,
            file_print: self.file_print,
            sha256: hash,
            screening,
            failure,
            reader_version: ori_screen::VERSION,
            had_ocr: reader.has_ocr(),
            screened_at: clock.now(),
            is_harmless: false,
        }
    }
}

/// From the first address that has it.
pub(super) async fn fetch(
    series: &Series<'_, impl Clock>,
    http: &impl Http,
    feed: &Service,
    document: &Document,
) -> Fetched {
    let mut fetched = None;
    for url in &document.addresses {
        let answer = series.request_freely(http, Some(feed), url, RequestKind::File).await;
        fetched = Some(answer.and_then(|answer| match answer.status {
            200 => Ok(answer.file.unwrap_or_default()),
            status => Err(Failure::Status { status, detail: None }),
        }));
        if !matches!(fetched, Some(Err(Failure::Status { status: 404 | 410, .. }))) {
            break;
        }
    }
    fetched
}
