//! What came of looking at one document: kinds, pages and counts, and never a word of the document itself.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Screening {
    /// The gravest first, and then by page.
    signals: Vec<Signal>,
    unread: Vec<Unread>,
    has_read_text: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Signal {
    pub kind: Kind,
    /// From 1; a workbook's sheet. None for the file's name or properties, and where a file does not tell its pages.
    pub page: Option<u32>,
    pub count: u32,
}

/// The gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Bsn,
    IdentityDocument,
    HiddenText,
    ContactDetails,
    MarkedConfidential,
    FileDiffers,
}

/// The gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// It may be partly read as well.
    Flagged,
    Unread,
    PartlyRead,
    /// All was read, and none of the signals was found.
    Clean,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unread {
    pub reason: Reason,
    /// Empty if it is not about certain pages.
    pub pages: Vec<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Password,
    Damaged,
    Empty,
    UnknownFormat,
    /// A web page or a notice stands in the file's place.
    NotTheFile,
    TooLarge,
    TooManyPages,
    UnpacksTooLarge,
    TooDeep,
    TooComplex,
    /// A scan, or a picture that may hold text.
    Picture,
    /// Its fonts do not say which letters they draw.
    UnknownLetters,
    /// Other files are embedded in it.
    Attachments,
    /// A PDF with layers that are switched off.
    HiddenLayers,
    /// A filled shape floats over a text document. What it covers depends on the layout, which the file lacks.
    FloatingShape,
    OcrFailed,
    /// This and the rest are the host's to say.
    TimedOut,
    OutOfMemory,
    Crashed,
    CannotOpen,
    /// The record has no address of a file.
    NoFile,
    NotFetched,
    NotScreenedYet,
}

impl Reason {
    /// Whether another try at the same file may well go better.
    pub fn is_passing(self) -> bool {
        matches!(
            self,
            Self::NotTheFile
                | Self::OcrFailed
                | Self::TimedOut
                | Self::CannotOpen
                | Self::NotFetched
                | Self::NotScreenedYet
        )
    }
}

impl Screening {
    pub fn not_read(reason: Reason) -> Self {
        Self { unread: vec![Unread { reason, pages: Vec::new() }], ..Self::default() }
    }

    pub fn state(&self) -> State {
        match (self.has_read_text, self.unread.is_empty()) {
            _ if !self.signals.is_empty() => State::Flagged,
            (false, _) => State::Unread,
            (true, false) => State::PartlyRead,
            (true, true) => State::Clean,
        }
    }

    /// Sorts the gravest first.
    pub fn gravity(&self) -> (State, Option<Kind>) {
        (self.state(), self.signals.first().map(|signal| signal.kind))
    }

    pub fn signals(&self) -> &[Signal] {
        &self.signals
    }

    /// All that was not read, the weightiest reason first.
    pub fn unread(&self) -> &[Unread] {
        &self.unread
    }

    pub fn reason(&self) -> Option<Reason> {
        self.unread.first().map(|unread| unread.reason)
    }

    pub(crate) fn flag(&mut self, kind: Kind, page: Option<u32>, count: usize) {
        let count = u32::try_from(count).unwrap_or(u32::MAX);
        match self.signals.binary_search_by_key(&(kind, page), |signal| (signal.kind, signal.page)) {
            _ if count == 0 => {}
            Ok(at) => self.signals[at].count = self.signals[at].count.saturating_add(count),
            Err(at) => self.signals.insert(at, Signal { kind, page, count }),
        }
    }
}

#[cfg(feature = "readers")]
impl Screening {
    pub(crate) fn note_text(&mut self) {
        self.has_read_text = true;
    }

    pub(crate) fn has_read_text(&self) -> bool {
        self.has_read_text
    }

    pub(crate) fn total(&self, kind: Kind) -> usize {
        self.signals.iter().filter(|signal| signal.kind == kind).map(|signal| signal.count as usize).sum()
    }

    /// Of two counts for one page, the higher stands.
    pub(crate) fn merge(&mut self, other: Self, with_unread: bool) {
        self.has_read_text |= other.has_read_text;
        for Signal { kind, page, count } in other.signals {
            let known = self.signals.iter().find(|own| (own.kind, own.page) == (kind, page)).map_or(0, |own| own.count);
            self.flag(kind, page, count.saturating_sub(known) as usize);
        }
        for Unread { reason, pages } in other.unread.into_iter().filter(|_| with_unread) {
            self.skip(reason, None);
            pages.into_iter().for_each(|page| self.skip(reason, Some(page)));
        }
    }

    pub(crate) fn skip(&mut self, reason: Reason, page: Option<u32>) {
        let at = self.unread.binary_search_by_key(&reason, |unread| unread.reason).unwrap_or_else(|at| {
            self.unread.insert(at, Unread { reason, pages: Vec::new() });
            at
        });
        let pages = &mut self.unread[at].pages;
        pages.extend(page.filter(|page| pages.last() != Some(page)));
    }
}
