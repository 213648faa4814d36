//! `copies` and `remove`.

use std::borrow::Cow;

use ori_engine::check::printable;
use ori_engine::query::{CasesQuery, Query};
use ori_engine::{Activity, Clock, CopyId, Counts, FeedCopy, Status, Store, StoreError};
use ori_text::{Lang, rfc3339};
use serde_json::json;

use super::CaseError;
use crate::arguments::{Format, RemoveOptions};
use crate::clock::SystemClock;
use crate::context::Context;
use crate::error::Error;
use crate::feed::{Copy, stored_id};
use crate::output::{Cell, Column, Destination, Heading, Item, List, tell};

pub async fn list(context: &Context) -> Result<(), Error> {
    let destination = Destination::open(context)?;
    let mut rows = Vec::new();
    for id in context.store.copies().await? {
        let copy = open(context, &id).await;
        rows.push(CopyRow::of(context, id, copy));
    }
    rows.sort_by_key(|row| row.status().map(|status| (status.service_url.clone(), status.organisation.clone())));
    List::write_all(context, destination, &rows)?;
    if context.format == Format::Text && !context.quiet {
        tell(&context.lang.cli_copies_in(rows.len(), context.cache.display().to_string()));
    }
    Ok(())
}

pub async fn remove(context: &Context, options: &RemoveOptions) -> Result<(), Error> {
    let destination = Destination::open(context)?;
    let chosen = match &options.copy {
        Some(typed) => Some(stored_id(context, typed).await?),
        None => None,
    };
    let (mut rows, mut open_cases) = (Vec::new(), Vec::new());
    for id in context.store.copies().await? {
        let mut copy = open(context, &id).await;
        let made_for = copy.as_ref().ok().and_then(|copy| copy.summary().made_for.clone());
        if chosen.as_ref().is_some_and(|chosen| *chosen != id && made_for.as_ref() != Some(chosen)) {
            continue;
        }
        if let (Ok(copy), false) = (&mut copy, options.with_cases) {
            open_cases.extend(keys_of_open_cases(copy).await);
        }
        rows.push(CopyRow::of(context, id, copy));
    }
    if !open_cases.is_empty() {
        return Err(Error::Case(CaseError::StillOpen(open_cases)));
    }
    // The chosen one first: if it is in use, those that were made for it stay too.
    rows.sort_by_key(|row| Some(&row.id) != chosen.as_ref());
    for row in &rows {
        context.store.remove(&row.id).await?;
    }
    match context.format {
        Format::Text => destination.finish_with(&context.lang.cli_removed(rows.len())),
        _ => List::write_all(context, destination, &rows),
    }
}

async fn open(context: &Context, id: &CopyId) -> Result<Copy, StoreError> {
    FeedCopy::open(context.store.clone(), id.clone()).await?.ok_or_else(|| StoreError::Damaged("summary".into()))
}

/// What cannot be read counts as none, since removing is the way out for such a copy.
async fn keys_of_open_cases(copy: &mut Copy) -> Vec<String> {
    let cases = CasesQuery::default().run(copy).await.unwrap_or_default();
    cases.iter().filter(|case| case.stage.is_open()).map(|case| printable(&case.key.to_string())).collect()
}

struct CopyRow {
    id: CopyId,
    status: Result<Status, StoreError>,
    bytes: u64,
}

impl CopyRow {
    fn of(context: &Context, id: CopyId, copy: Result<Copy, StoreError>) -> Self {
        Self { status: copy.map(|copy| copy.status(Activity::Idle)), bytes: context.store.size(&id), id }
    }

    fn status(&self) -> Option<&Status> {
        self.status.as_ref().ok()
    }

    fn counts(&self) -> Option<Counts> {
        self.status().filter(|status| !status.is_directory)?.counts
    }
}

impl Item for CopyRow {
    const COLUMNS: &'static [Column] = &[
        Column { name: "id", width: 34 },
        Column { name: "feedUrl", width: 50 },
        Column { name: "organisatiecode", width: 18 },
        Column { name: "records", width: 12 },
        Column { name: "resources", width: 12 },
        Column { name: "syncedAt", width: 20 },
        Column { name: "bytes", width: 14 },
    ];

    fn headings(lang: Lang) -> Vec<Heading> {
        vec![
            Heading::Word(lang.cli_id()),
            Heading::Prose(lang.cli_feed()),
            Heading::Word(lang.cli_organisation()),
            Heading::Number(lang.cli_records_label()),
            Heading::Word(lang.cli_synced()),
            Heading::Number(lang.cli_size()),
        ]
    }

    fn json(&self) -> Cow<'_, str> {
        let row = json!({
            "id": self.id,
            "feedUrl": self.status().map(|status| &status.feed_url),
            "organisatiecode": self.status().and_then(|status| status.organisation.as_ref()),
            "records": self.counts().map(|counts| counts.records),
            "resources": self.counts().map(|counts| counts.live),
            "syncedAt": self.status().and_then(|status| rfc3339(status.checked_at?)),
            "bytes": self.bytes,
            "readable": self.status.is_ok(),
        });
        row.to_string().into()
    }

    fn cells(&self) -> Vec<Cell> {
        vec![
            Cell::text(Some(&self.id.0)),
            Cell::text(self.status().map(|status| &status.feed_url)),
            Cell::text(self.status().and_then(|status| status.organisation.as_ref())),
            Cell::number(self.counts().map(|counts| counts.records)),
            Cell::number(self.counts().map(|counts| counts.live)),
            Cell::moment(self.status().and_then(|status| status.checked_at)),
            Cell::number(Some(self.bytes)),
        ]
    }

    fn words(&self, lang: Lang) -> Vec<String> {
        let synced_at = self.status().and_then(|status| status.checked_at);
        vec![
            self.id.to_string(),
            self.status
                .as_ref()
                .map_or_else(|error| lang.explain_store(error).cause, |status| status.service_url.clone()),
            self.status().and_then(|status| status.organisation.clone()).unwrap_or_default(),
            self.counts().map_or_else(|| lang.unknown(), |counts| lang.number(counts.records)),
            synced_at.map(|moment| lang.ago(moment, SystemClock.now())).unwrap_or_default(),
            lang.size(self.bytes),
        ]
    }
}
