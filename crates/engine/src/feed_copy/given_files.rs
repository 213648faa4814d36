//! The addresses of files that the user gave for a trace, or that a trace found still served. They may hold a name, so
//! they are stored as content is, and only until the file is gone.

use ori_copy::{Change, Json, Part, Store, StoreError, StoredCopy};
use ori_feed::{Key, Millis};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::basics::DAY;
use crate::check::CheckedCopy;
use crate::propagation::TraceTally;

/// For an address whose server has not said that it still gives the file.
pub(crate) const LONGEST_KEPT: Millis = 90 * DAY;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GivenFile {
    pub key: Key,
    pub url: Url,
    /// None if it was served at the last trace.
    pub expires_at: Option<Millis>,
    /// A copy had it, rather than the user.
    pub was_found: bool,
}

fn attachment() -> String {
    format!("{}given-files", Part::ERASABLE)
}

pub(crate) async fn all(copy: &StoredCopy<impl Store>) -> Result<Vec<GivenFile>, StoreError> {
    if !copy.summary().attachments.contains(&attachment()) {
        return Ok(Vec::new());
    }
    Ok(copy.attachment(&attachment()).await?.unwrap_or_default())
}

/// Stores `files` in place of those of these resources.
pub(crate) async fn replace(
    copy: &mut CheckedCopy<impl Store>,
    keys: &[Key],
    files: Vec<GivenFile>,
) -> Result<(), StoreError> {
    let stored = all(copy).await?;
    let kept = Vec::from_iter(stored.iter().filter(|file| !keys.contains(&file.key)).cloned().chain(files));
    if kept == stored { Ok(()) } else { commit(copy, &kept).await }
}

pub(super) async fn expire(copy: &mut CheckedCopy<impl Store>, now: Millis) -> Result<(), StoreError> {
    let has_expired = |at: Option<Millis>| at.is_some_and(|at| at <= now);
    if !has_expired(copy.trace_tally().given_file_expires_at) {
        return Ok(());
    }
    let mut files = all(copy).await?;
    files.retain(|file| !has_expired(file.expires_at));
    commit(copy, &files).await
}

async fn commit(copy: &mut CheckedCopy<impl Store>, files: &[GivenFile]) -> Result<(), StoreError> {
    let given_file_expires_at = files.iter().filter_map(|file| file.expires_at).min();
    let tally = TraceTally { given_file_expires_at, ..copy.trace_tally().clone() };
    copy.commit_traces(Change { attachments: vec![(attachment(), Json::of(&files))], ..Change::default() }, tally).await
}
