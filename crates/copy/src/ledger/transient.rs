//! A ledger that is never stored: of a file, a fresh snapshot or another feed.

use ori_feed::{Envelope, Millis, PageKind};

use super::{Ledger, RowId};
use crate::{Entry, LedgerPage, PageRequest};

impl Ledger {
    /// `kind` is None for records outside any page.
    pub fn begin_transient_page(&mut self, kind: Option<PageKind>, seen_at: Millis) {
        let request = kind.map(|kind| PageRequest { kind, cursor: None, limit: 0, after: None });
        self.begin_page(0, &LedgerPage { seen_at, request, ..LedgerPage::default() });
    }

    /// None if it is here already.
    pub fn take_in(&mut self, envelope: Envelope) -> Option<RowId> {
        let rank = envelope.number.unwrap_or(self.highest_rank());
        let entry = Entry { rank, envelope, marks: Vec::new(), links: Vec::new(), file: None };
        (!self.holds(&entry, true)).then(|| {
            self.add(&entry);
            self.rows.len() as RowId - 1
        })
    }
}
