//! A copy as hosts hold it: what is stored, what the rules made of it, and the index of its live resources.

pub(crate) mod case;
pub(crate) mod cases;
pub(crate) mod given_files;
pub(crate) mod screenings;
mod status;
pub(crate) mod traces;

use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use ori_copy::{CopyId, LoadedCopy, NewCopy, Store, StoreError, StoredCopy};
use ori_feed::Millis;

pub use self::status::Status;
pub use self::traces::Notes;
use crate::check::judgement::Judgement;
use crate::check::{CheckedCopy, RuleSet};
use crate::identity::{Meant, resolve};
use crate::index::Published;

/// The lock is fair, so queries get their turn between the pages of a sync.
pub type SharedCopy<S> = tokio::sync::Mutex<FeedCopy<S>>;

/// The host must let only one instance write to a copy. Others read, and call [`CheckedCopy::refresh`].
pub struct FeedCopy<S> {
    checked: CheckedCopy<S>,
    resolved: Option<Resolved>,
}

/// The last text that was resolved: an export asks again for each segment.
struct Resolved {
    text: String,
    /// The ledger's lineage and pages.
    stamp: ((u64, u32), u32),
    meant: Meant,
}

impl<S> Deref for FeedCopy<S> {
    type Target = CheckedCopy<S>;

    fn deref(&self) -> &CheckedCopy<S> {
        &self.checked
    }
}

impl<S> DerefMut for FeedCopy<S> {
    fn deref_mut(&mut self) -> &mut CheckedCopy<S> {
        &mut self.checked
    }
}

impl<S> FeedCopy<S> {
    /// Whether the user's other copies have yet to be held against this one.
    pub fn has_unshared_rows(&self) -> bool {
        self.summary().upkeep.rows_shared != self.summary().counts.records
    }
}

impl<S: Store> FeedCopy<S> {
    /// Stores an empty copy, in place of any earlier one. `salt` must be random.
    pub async fn create(store: S, new: NewCopy, salt: u64, now: Millis) -> Result<Self, StoreError> {
        Self::new(StoredCopy::create(store, new, &RuleSet::all().versions(), salt, now).await?)
    }

    /// For the writer, before it opens the copy of a feed that it has just found.
    pub async fn mend_service(store: &S, found: &NewCopy) -> Result<(), StoreError> {
        StoredCopy::mend_service(store, found).await
    }

    /// None if the store has no such copy.
    pub async fn open(store: S, id: CopyId) -> Result<Option<Self>, StoreError> {
        StoredCopy::open(store, id).await?.map(Self::new).transpose()
    }

    pub(crate) fn new(stored: StoredCopy<S>) -> Result<Self, StoreError> {
        Ok(Self { checked: CheckedCopy::new(stored)?, resolved: None })
    }

    /// The resources that a key, an id or a link means.
    pub(crate) async fn resolve(&mut self, text: &str) -> Result<Meant, StoreError> {
        let copy = self.checked.load().await?;
        let stamp = (copy.lineage(), copy.ledger().pages());
        if let Some(known) = self.resolved.as_ref().filter(|known| known.text == text && known.stamp == stamp) {
            return Ok(known.meant.clone());
        }
        let meant = resolve(copy, text).await?;
        self.resolved = Some(Resolved { text: text.to_owned(), stamp, meant: meant.clone() });
        Ok(meant)
    }

    pub(crate) async fn load_indexed(&mut self) -> Result<IndexedCopy<'_, S>, StoreError> {
        let (copy, published) = self.checked.load_published().await?;
        Ok(IndexedCopy { copy, published })
    }

    pub(crate) async fn load_judged(&mut self) -> Result<JudgedCopy<'_, S>, StoreError> {
        let judgement = self.checked.judgement().await?;
        Ok(JudgedCopy { copy: self.checked.load().await?, judgement })
    }
}

/// A loaded copy with its index.
pub(crate) struct IndexedCopy<'a, S> {
    pub copy: LoadedCopy<'a, S>,
    pub published: Published<'a>,
}

impl<'a, S> Deref for IndexedCopy<'a, S> {
    type Target = LoadedCopy<'a, S>;

    fn deref(&self) -> &LoadedCopy<'a, S> {
        &self.copy
    }
}

/// A loaded copy with the rules' judgement on it.
pub(crate) struct JudgedCopy<'a, S> {
    pub copy: LoadedCopy<'a, S>,
    pub judgement: Rc<Judgement>,
}

impl<'a, S> Deref for JudgedCopy<'a, S> {
    type Target = LoadedCopy<'a, S>;

    fn deref(&self) -> &LoadedCopy<'a, S> {
        &self.copy
    }
}
