//! "Looked at, harmless", and which meeting or document the user means.

use ori_copy::{Store, StoreError};
use ori_feed::Key;
use ori_screen::State;
use serde::{Deserialize, Serialize};

use crate::feed_copy::screenings::{self, Stored};
use crate::feed_copy::{FeedCopy, Notes};
use crate::jobs::library::{Library, Shared};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScreenError {
    Store(StoreError),
    /// With the type of which no live resource has that id or link.
    Unknown(String),
    Ambiguous(Vec<Key>),
    /// Its present version has no flag to clear.
    NotFlagged(Key),
}

impl From<StoreError> for ScreenError {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

/// The live resource of this type that a key, an id or a link means. It takes no guess.
pub async fn find_resource(
    copy: &mut FeedCopy<impl Store>,
    resource_type: &str,
    text: &str,
) -> Result<Key, ScreenError> {
    let meant = copy.resolve(text).await?;
    let ledger = copy.load().await?.ledger();
    let live = meant.resources.iter().map(|resource| ledger.resource(*resource)).filter(|(_, state)| state.is_live());
    let mut keys = Vec::from_iter(live.map(|(name, _)| ledger.key(name)));
    keys.retain(|key| key.resource_type == resource_type && !meant.is_guess);
    match keys.len() {
        0 => Err(ScreenError::Unknown(resource_type.to_owned())),
        1 => Ok(keys.remove(0)),
        _ => Err(ScreenError::Ambiguous(keys)),
    }
}

/// For the version that was screened. With `sha256`, only if that is still the file that the user looked at.
pub async fn mark_harmless<L: Library>(
    library: &L,
    shared: &Shared<L::Store>,
    key: &Key,
    sha256: Option<&str>,
    is_harmless: bool,
) -> Result<(), ScreenError> {
    let notes = {
        let mut copy = shared.lock().await;
        let copy = copy.load().await?;
        let stored = screenings::of(copy, copy.ledger().find(key).into_iter()).await?;
        let is_it = |stored: &Stored| {
            stored.key == *key
                && stored.screening.state() == State::Flagged
                && sha256.is_none_or(|seen| stored.sha256.as_deref() == Some(seen))
        };
        let stored = stored.into_values().find(is_it).ok_or_else(|| ScreenError::NotFlagged(key.clone()))?;
        Notes { salt: copy.summary().salt, screenings: vec![Stored { is_harmless, ..stored }], ..Notes::default() }
    };
    Ok(library.note(shared, notes).await?)
}
