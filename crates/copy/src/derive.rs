//! Making derived data anew from the bodies, when what made it has a new version.

use std::collections::BTreeSet;

use ori_feed::{Millis, Problem, ProblemKind, Record};

use crate::ledger::RowId;
use crate::stored::catalogue::CatalogueEntry;
use crate::stored::summary::Backlog;
use crate::{
    Batch, Derived, Entry, LedgerPage, ListFields, LoadedCopy, Mark, Part, Store, StoreError, StoredCopy, Summary,
    Unexamined, Versions, parallel, stored,
};

/// The name under which parsing has its version. It makes the catalogue, and each entry's links, file, fingerprints and problems.
pub const PARSING: &str = "parsing";
/// Raise it when the same body would give any of those differently.
const PARSING_VERSION: u32 = 2;
const SEGMENTS_PER_BATCH: usize = 8;

/// Gives the marks for a record that was first seen at that moment.
pub trait Marker: Fn(&Record, Millis) -> Vec<Mark> + Sync {}

impl<F: Fn(&Record, Millis) -> Vec<Mark> + Sync> Marker for F {}

impl Derived {
    pub(crate) fn by(versions: &Versions) -> Self {
        let mut by = versions.clone();
        by.insert(PARSING.to_owned(), PARSING_VERSION);
        Self { by, ..Self::default() }
    }
}

impl<S> StoredCopy<S> {
    /// The names whose version has not examined all the bodies in the copy. [`PARSING`] may be among them.
    pub fn outdated(&self, versions: &Versions) -> BTreeSet<String> {
        let Summary { derived, counts, .. } = &self.summary;
        if counts.records == 0 {
            return BTreeSet::new();
        }
        let wanted = Derived::by(versions).by;
        let changed = wanted.iter().filter(|(name, version)| derived.by.get(*name) != Some(version));
        let waiting = derived.backlog.iter().flat_map(|backlog| &backlog.names);
        changed.map(|(name, _)| name).chain(waiting).cloned().collect()
    }

    pub fn needs_deriving(&self) -> bool {
        self.summary.derived.backlog.is_some()
    }
}

impl<S: Store> StoredCopy<S> {
    /// A writer calls this before it adds rows. What other versions made becomes the backlog of `derive_batch`.
    pub async fn adopt_versions(&mut self, versions: &Versions) -> Result<(), StoreError> {
        let by = Derived::by(versions).by;
        if by == self.summary.derived.by {
            return Ok(());
        }
        let (names, mut summary) = (self.outdated(versions), self.summary.clone());
        if !names.is_empty() {
            log::info!("copy {}: old records are to be examined by {names:?}", self.id);
            let unexamined = Unexamined { earlier: summary.counts.records, erased: 0 };
            summary.derived.backlog = Some(Backlog { names, segments: 0..summary.segments, unexamined });
        }
        summary.derived.by = by;
        self.write(Batch::default(), summary).await
    }

    /// The summary says what is left, so this goes on after a restart.
    pub async fn derive_batch(&mut self, marker: &impl Marker) -> Result<(), StoreError> {
        let mut summary = self.summary.clone();
        let Some(backlog) = &mut summary.derived.backlog else { return Ok(()) };
        if backlog.segments.is_empty() {
            return self.finish_deriving().await;
        }
        let copy = self.load().await?;
        let mut batch = Batch::default();
        for segment in backlog.segments.by_ref().take(SEGMENTS_PER_BATCH) {
            backlog.unexamined.erased += copy.derive_segment(segment, &backlog.names, marker, &mut batch).await?;
        }
        summary.revision += 1;
        self.forget_content();
        self.write(batch, summary).await
    }

    /// Until now the ledger in memory kept its old marks, or every batch would have had to replay it.
    async fn finish_deriving(&mut self) -> Result<(), StoreError> {
        let mut summary = self.summary.clone();
        if let Some(Backlog { names, unexamined, .. }) = summary.derived.backlog.take() {
            summary.derived.unexamined.extend(names.into_iter().map(|name| (name, unexamined)));
        }
        self.ledger = None;
        summary.counts = self.load().await?.ledger().counts;
        summary.derived.generation += 1;
        summary.revision += 1;
        self.write(Batch::default(), summary).await
    }
}

impl<S: Store> LoadedCopy<'_, S> {
    /// Gives the number of records that the feed may still serve, and that could not be examined.
    async fn derive_segment(
        &self,
        segment: u32,
        names: &BTreeSet<String>,
        marker: &impl Marker,
        batch: &mut Batch,
    ) -> Result<u32, StoreError> {
        let rows = self.ledger.rows_of(segment);
        let bodies = or_if_damaged(self.bodies(segment).await, vec![None; rows.len()])?;
        let seen_at: Vec<Millis> = rows.clone().map(|row| self.ledger.page_of(row).seen_at).collect();
        let (protocol, salt) = (&self.service.protocol, self.summary.salt);
        let examine = |body: &str, seen_at: Millis| {
            let record = protocol.parse_kept(body);
            (Entry::of(&record, marker(&record, seen_at), 0, salt), ListFields::from(record.listing))
        };
        let fresh = parallel::map(0..bodies.len(), |index| Some(examine(bodies[index].as_deref()?, seen_at[index])));

        let mut pages: Vec<LedgerPage> = self.stored_pages(segment).await?.into_iter().map(Into::into).collect();
        for (entry, fresh) in pages.iter_mut().flat_map(|page| &mut page.entries).zip(&fresh) {
            if let Some((fresh, _)) = fresh {
                renew(entry, fresh, names);
            }
        }
        // At a replay these overrule the marks of their rows.
        let amended: Vec<RowId> = pages.iter().flat_map(|page| &page.amendments).map(|(row, _)| *row).collect();
        let amended_bodies = or_if_damaged(self.bodies_of(amended.into_iter()).await, Default::default())?;
        for (row, entry) in pages.iter_mut().flat_map(|page| &mut page.amendments) {
            if let Some(body) = amended_bodies.get(row) {
                renew_marks(entry, &examine(body, self.ledger.page_of(*row).seen_at).0, names);
            }
        }
        let pages: Vec<stored::ledger::LedgerPage> = pages.into_iter().map(Into::into).collect();
        batch.writes.push((Part::Ledger(segment), stored::encode_bulk(&pages)));

        if names.contains(PARSING)
            && let Some(mut catalogue) = or_if_damaged(self.stored_catalogue(segment).await.map(Some), None)?
        {
            for (entry, fresh) in catalogue.iter_mut().zip(fresh) {
                if let Some((_, fields)) = fresh {
                    *entry = CatalogueEntry::Held(fields.into());
                }
            }
            batch.writes.push((Part::Catalogue(segment), stored::encode_bulk(&catalogue)));
            batch.replaces_content = true;
        }
        Ok(rows.zip(bodies).filter(|(row, body)| body.is_none() && self.may_be_served(*row)).count() as u32)
    }

    fn may_be_served(&self, id: RowId) -> bool {
        let row = self.ledger.row(id);
        self.ledger.era().contains(&id) && row.number().is_none_or(|number| self.ledger.redact_naming(number).is_none())
    }
}

/// One damaged part must not keep the others from being examined.
pub(crate) fn or_if_damaged<T>(read: Result<T, StoreError>, instead: T) -> Result<T, StoreError> {
    match read {
        Err(StoreError::Damaged(_)) => Ok(instead),
        other => other,
    }
}

fn renew(entry: &mut Entry, fresh: &Entry, names: &BTreeSet<String>) {
    renew_marks(entry, fresh, names);
    if names.contains(PARSING) {
        entry.links.clone_from(&fresh.links);
        entry.file = fresh.file;
        // With these the stored body is not what was published, so it cannot tell what was wrong.
        let was_cut =
            |problem: &Problem| matches!(problem.kind, ProblemKind::DataOnRetraction | ProblemKind::Unreadable);
        if !entry.envelope.problems.iter().any(was_cut) {
            entry.envelope.problems.clone_from(&fresh.envelope.problems);
            entry.envelope.fingerprints = fresh.envelope.fingerprints;
        }
    }
}

fn renew_marks(entry: &mut Entry, fresh: &Entry, names: &BTreeSet<String>) {
    // A mark may rest on what parsing gave.
    let is_outdated = |mark: &Mark| names.contains(&mark.name) || names.contains(PARSING);
    entry.marks.retain(|mark| !is_outdated(mark));
    entry.marks.extend(fresh.marks.iter().filter(|mark| is_outdated(mark)).cloned());
}
