//! What is looked for in a document's text, whatever its format.

/// A regular expression that is compiled at its first use.
macro_rules! pattern {
    ($($part:expr),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new(&[$($part),+].concat()).expect("the pattern is valid")
        });
        &*PATTERN
    }};
}

mod bsn;
mod contact;
pub mod hidden;
mod marking;
mod mrz;

use crate::layout::{Cell, Line};
use crate::{Kind, Reason, Screening};

/// Takes a document's pages in order.
#[derive(Default)]
pub struct Signals {
    screening: Screening,
    columns: bsn::Columns,
}

impl Signals {
    pub fn read_page(&mut self, page: Option<u32>, lines: &[Line]) {
        if lines.is_empty() {
            return;
        }
        self.screening.note_text();
        self.screening.flag(Kind::Bsn, page, bsn::count(lines, &mut self.columns));
        self.screening.flag(Kind::IdentityDocument, page, mrz::count(lines));
        self.screening.flag(Kind::ContactDetails, page, contact::count(lines));
        self.screening.flag(Kind::MarkedConfidential, page, marking::count(lines));
    }

    /// What stands apart from the page's text, such as a comment or a header.
    pub fn read_aside(&mut self, page: Option<u32>, lines: &[Line]) {
        let columns = std::mem::take(&mut self.columns);
        self.read_page(page, lines);
        self.columns = columns;
    }

    /// For a second reading of a page, whose finds may be the same as those of the first. Unless it
    /// `is_needed`, a photo without legible text leaves no gap.
    pub fn read_again<T>(&mut self, is_needed: bool, read: impl FnOnce(&mut Self) -> T) -> T {
        let mut second = Self::default();
        let outcome = read(&mut second);
        self.screening.merge(second.screening, is_needed);
        outcome
    }

    /// For an earlier revision. What it has more of than the present one was removed from sight only.
    pub fn read_earlier(&mut self, read: impl FnOnce(&mut Self)) {
        let mut earlier = Self::default();
        read(&mut earlier);
        let mut removed = |kind| {
            let count = earlier.screening.total(kind).saturating_sub(self.screening.total(kind));
            self.screening.flag(kind, None, count);
            count
        };
        let details = [Kind::Bsn, Kind::IdentityDocument, Kind::ContactDetails].map(&mut removed).iter().sum();
        if removed(Kind::HiddenText) == 0 {
            self.flag_hidden(None, details);
        }
    }

    /// A title or the like. It does not make a document a read one.
    pub fn read_property(&mut self, text: &str) {
        let lines = Vec::from_iter(Line::rows([Vec::from_iter(Cell::new(text, 0.0..1.0))]));
        self.screening.flag(Kind::Bsn, None, bsn::count(&lines, &mut bsn::Columns::default()));
    }

    pub fn read_file_name(&mut self, name: &str) {
        self.read_property(&name.replace('_', " "));
        self.screening.flag(Kind::MarkedConfidential, None, marking::is_in_file_name(name).into());
    }

    /// So many passages that [tell something](hidden::is_telling).
    pub fn flag_hidden(&mut self, page: Option<u32>, count: usize) {
        self.screening.flag(Kind::HiddenText, page, count);
    }

    pub fn skip(&mut self, reason: Reason, page: Option<u32>) {
        self.screening.skip(reason, page);
    }

    pub fn finish(mut self) -> Screening {
        if !self.screening.has_read_text() && self.screening.reason().is_none() {
            self.skip(Reason::Empty, None);
        }
        self.screening
    }
}

/// In lower case.
fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}
