//! Backing a copy up and restoring it, with care for the copy that a restore would replace.

use std::io::Write;

use ori_copy::backup::{Backup, Manifest};
pub use ori_copy::backup::{BackupError, EXTENSION, Source};
use ori_copy::ledger::{Ledger, RowId};
use ori_copy::{CopyId, Entered, Store, StoreError};
use ori_feed::Millis;
use serde::{Deserialize, Serialize};

use crate::check::{CHECKS, Checks, RuleState};
use crate::feed_copy::case::Case;
use crate::feed_copy::{FeedCopy, cases, traces};
use crate::propagation::{Trace, is_retracted_in, same_records};

/// How often a host begins again after [`BackupError::CopyChanged`].
pub const ATTEMPTS: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Written {
    pub records: u32,
    /// Their content is left out. Their ledger is in the backup.
    pub damaged_segments: u32,
}

/// It writes nothing to the store. `example_epoch` is for a copy of the built-in example.
pub async fn write(
    copy: &mut FeedCopy<impl Store>,
    out: impl Write,
    example_epoch: Option<Millis>,
    now: Millis,
) -> Result<Written, BackupError> {
    copy.refresh().await?;
    let copy = copy.load().await?;
    let manifest = Manifest { made_at: now, release: env!("CARGO_PKG_VERSION").to_owned(), example_epoch };
    let damaged_segments = copy.write_backup(&manifest, out).await?;
    Ok(Written { records: copy.summary().counts.records, damaged_segments })
}

/// What the copy in the store knows, and the backup does not.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loss {
    /// Records that the backup lacks, or first saw later.
    pub records: u32,
    pub traces: u32,
    /// Those that the backup lacks, or has without what the user has added since.
    pub cases: u32,
    pub has_later_check: bool,
    /// The copy cannot be read, so what it knows is unknown.
    pub is_unreadable: bool,
}

/// A backup that has been verified, and held against the store.
pub struct Restore {
    backup: Backup,
    /// None if nothing would be lost. Otherwise the user must agree.
    pub loss: Option<Loss>,
    /// Versions in the backup that the present copy knows to be retracted.
    retracted: Vec<RowId>,
    entered: Entered,
}

impl Restore {
    /// Reads the whole file, and changes nothing.
    pub async fn verify(file: &impl Source) -> Result<Self, BackupError> {
        let backup = Backup::verify(file).await?;
        let has_sound_traces = |name: &String| !traces::is_bucket(name) || traces_in(&backup, name).is_some();
        let is_sound = RuleState::in_summary(&backup.summary).is_ok_and(|state| state.fits(&backup.ledger))
            && checks_in(&backup).is_some_and(|checks| checks.fits(&backup.ledger))
            && cases_in(&backup).is_some()
            && backup.attachments.keys().all(has_sound_traces);
        if !is_sound {
            return Err(BackupError::Damaged);
        }
        // A file may come from anyone, so it vouches for no private address.
        let entered = Entered { by_hand: false, ..backup.summary.entered.clone() };
        Ok(Self { backup, loss: None, retracted: Vec::new(), entered })
    }

    pub fn id(&self) -> CopyId {
        self.backup.id()
    }

    pub fn manifest(&self) -> &Manifest {
        &self.backup.manifest
    }

    /// Works out the [`loss`](Self::loss). For that to hold, the host must be the copy's writer until the restore ends.
    pub async fn compare_with_store(&mut self, store: impl Store) -> Result<(), StoreError> {
        let loss = match self.loss_in(store).await {
            Ok(loss) => loss,
            Err(StoreError::HalfRestored) => Loss::default(),
            Err(StoreError::Damaged(_) | StoreError::NewerFormat) => Loss { is_unreadable: true, ..Loss::default() },
            Err(error) => return Err(error),
        };
        self.loss = (loss != Loss::default()).then_some(loss);
        Ok(())
    }

    async fn loss_in(&mut self, store: impl Store) -> Result<Loss, StoreError> {
        let Some(mut present) = FeedCopy::open(store, self.id()).await? else { return Ok(Loss::default()) };
        if present.entered().by_hand {
            self.entered = present.entered().clone();
        }
        let (own, backed_up) = (present.load().await?.ledger(), &self.backup.ledger);
        let records = own.rows.len() - rows(own).filter(|row| knows(backed_up, own, *row)).count();
        self.retracted = rows(backed_up).filter(|row| is_retracted_in(own, backed_up, *row)).collect();

        let mut lost_traces = 0;
        for bucket in present.summary().attachments.iter().filter(|name| traces::is_bucket(name)) {
            let kept = traces_in(&self.backup, bucket).unwrap_or_default();
            lost_traces +=
                traces::in_bucket(&present, bucket).await?.iter().filter(|trace| !kept.contains(trace)).count();
        }
        let kept = cases_in(&self.backup).unwrap_or_default();
        let is_lost = |case: &&Case| kept.iter().all(|kept| kept.key != case.key || kept.facts != case.facts);
        let lost_cases = cases::all(&present).await?.iter().filter(is_lost).count();
        let backup_probed_at = checks_in(&self.backup).and_then(|checks| checks.probed_at());
        Ok(Loss {
            records: records as u32,
            traces: lost_traces as u32,
            cases: lost_cases as u32,
            has_later_check: present.checks().await?.probed_at() > backup_probed_at,
            is_unreadable: false,
        })
    }

    /// Replaces any copy of the same feed. What that knew to be retracted stays erased.
    pub async fn run<S: Store + Clone>(
        self,
        file: &impl Source,
        store: S,
        now: Millis,
    ) -> Result<FeedCopy<S>, BackupError> {
        Ok(FeedCopy::new(self.backup.restore(file, store, self.entered, self.retracted, now).await?)?)
    }
}

/// None if they cannot be read, like the next two.
fn checks_in(backup: &Backup) -> Option<Checks> {
    backup.attachments.get(CHECKS).map_or(Some(Checks::default()), |json| json.parse())
}

fn cases_in(backup: &Backup) -> Option<Vec<Case>> {
    backup.attachments.get(cases::CASES).map_or(Some(Vec::new()), |json| json.parse())
}

fn traces_in(backup: &Backup, bucket: &str) -> Option<Vec<Trace>> {
    let traces: Vec<Trace> = backup.attachments.get(bucket).map_or(Some(Vec::new()), |json| json.parse())?;
    traces.iter().all(Trace::is_consistent).then_some(traces)
}

fn rows(ledger: &Ledger) -> std::ops::Range<RowId> {
    0..ledger.rows.len() as RowId
}

/// Whether `ledger` has this row of `other`, and had it no later. When a record was first seen is evidence too.
fn knows(ledger: &Ledger, other: &Ledger, id: RowId) -> bool {
    same_records(ledger, other, id).any(|same| ledger.page_of(same).seen_at <= other.page_of(id).seen_at)
}
