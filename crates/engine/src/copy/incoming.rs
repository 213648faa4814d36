//! A record on its way into the copy.

use std::borrow::Cow;

use ori_feed::{Envelope, Millis, Record};

use super::format::{Entry, ListFields};

/// Only what is stored. Letting go of each parsed record at once keeps the next one in the processor's cache.
pub(super) struct Incoming<'a> {
    /// Its rank is settled when it joins the ledger.
    pub entry: Entry,
    pub card: ListFields,
    pub body: Cow<'a, str>,
}

impl<'a> Incoming<'a> {
    pub fn of(record: Record<'a>, salt: u64, now: Millis) -> Self {
        Self { entry: Entry::of(&record, 0, salt, now), card: record.listing.into(), body: record.body }
    }
}

impl AsRef<Envelope> for Incoming<'_> {
    fn as_ref(&self) -> &Envelope {
        &self.entry.envelope
    }
}
