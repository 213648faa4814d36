//! What a host must offer to keep copies: named byte strings, written together or not at all.

use serde::{Deserialize, Serialize};
use url::Url;
use xxhash_rust::xxh3::xxh3_128;

/// Names the copy of one feed, for all its organisations or one.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CopyId(pub String);

impl CopyId {
    pub const SHORT_LENGTH: usize = 8;

    pub fn of(feed_url: &Url, organisation: Option<&str>) -> Self {
        let name = format!("{feed_url} {}", organisation.unwrap_or_default().to_ascii_lowercase());
        Self(format!("{:032x}", xxh3_128(name.as_bytes())))
    }
}

/// As much of it as people are shown.
impl std::fmt::Display for CopyId {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:.1$}", self.0, Self::SHORT_LENGTH)
    }
}

/// One stored value of a copy. Segments are numbered from 0 without holes.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Part {
    Summary,
    Service,
    Ledger(u32),
    Catalogue(u32),
    Bodies(u32),
    /// The caller's own data, under a name of its choice. It must hold no content, unless that name starts with
    /// [`Part::ERASABLE`].
    Attachment(String),
}

impl Part {
    pub const ERASABLE: &str = "erasable/";

    /// Content must leave the store's files when it is replaced or removed.
    pub fn is_content(&self) -> bool {
        match self {
            Self::Catalogue(_) | Self::Bodies(_) => true,
            Self::Attachment(name) => name.starts_with(Self::ERASABLE),
            Self::Summary | Self::Service | Self::Ledger(_) => false,
        }
    }

    /// Unique within a copy, and part of the stored format.
    pub fn name(&self) -> String {
        match self {
            Self::Summary => "summary".into(),
            Self::Service => "service".into(),
            Self::Ledger(segment) => format!("ledger/{segment}"),
            Self::Catalogue(segment) => format!("catalogue/{segment}"),
            Self::Bodies(segment) => format!("bodies/{segment}"),
            Self::Attachment(name) => name.clone(),
        }
    }

    /// Whether no other kind of part has this name.
    pub(crate) fn is_attachment_name(name: &str) -> bool {
        let kind = name.split('/').next().unwrap_or_default();
        !["summary", "service", "ledger", "catalogue", "bodies"].contains(&kind)
    }

    pub fn damaged(&self) -> StoreError {
        StoreError::Damaged(self.name())
    }
}

/// The writes of one transaction.
#[derive(Debug, Default)]
pub struct Batch {
    pub writes: Vec<(Part, Vec<u8>)>,
    /// Some writes replace content, whose old bytes must be gone when the commit returns.
    pub replaces_content: bool,
}

impl Batch {
    pub fn bytes(&self) -> u64 {
        self.writes.iter().map(|(_, value)| value.len() as u64).sum()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum StoreError {
    /// The disk or the browser's quota.
    Full,
    ReadOnly,
    /// Another process is writing to this copy.
    Locked,
    /// Written by a later release.
    NewerFormat,
    /// The named part is absent or cannot be decoded.
    Damaged(String),
    /// A backup was being put back, and that did not end.
    HalfRestored,
    /// Anything else, in the host's words.
    Unavailable(String),
}

pub trait Store {
    fn copies(&self) -> impl Future<Output = Result<Vec<CopyId>, StoreError>>;
    /// One value for each part, in the same order.
    fn read(&self, copy: &CopyId, parts: &[Part]) -> impl Future<Output = Result<Vec<Option<Vec<u8>>>, StoreError>>;
    fn read_one(&self, copy: &CopyId, part: &Part) -> impl Future<Output = Result<Option<Vec<u8>>, StoreError>> {
        async { Ok(self.read(copy, std::slice::from_ref(part)).await?.pop().flatten()) }
    }
    fn commit(&self, copy: &CopyId, batch: Batch) -> impl Future<Output = Result<(), StoreError>>;
    fn remove(&self, copy: &CopyId) -> impl Future<Output = Result<(), StoreError>>;
}
