//! Which of a document's pictures may hold text, and reading those.

use std::collections::BTreeSet;

use super::archive::Archive;
use crate::Reason;
use crate::read::{Ocr, is_picture, scan};
use crate::signals::Signals;

/// In square centimetres: a twentieth of an A4 page. An identity card is larger, and a logo smaller.
const SMALLEST_PASTED: f64 = 31.0;
/// In square centimetres: two fifths of an A4 page.
const SMALLEST_SCAN: f64 = 250.0;
/// A smaller file is a logo or an icon, unless it is drawn large.
const SMALLEST_SCAN_BYTES: usize = 4 << 10;

#[derive(Default)]
pub struct Pictures {
    /// The pages on which the body has a large one.
    large: BTreeSet<Option<u32>>,
    /// One fills a page, or there is hardly any text.
    pub may_be_the_document: bool,
}

impl Pictures {
    /// `area` is as it is drawn, in square centimetres. One whose size is not told may be large.
    pub fn add(&mut self, page: Option<u32>, area: Option<f64>) {
        if area.is_none_or(|area| area >= SMALLEST_PASTED) {
            self.large.insert(page);
        }
        self.may_be_the_document |= area.is_some_and(|area| area >= SMALLEST_SCAN);
    }

    pub fn forget_pages(&mut self) {
        self.large = self.large.iter().map(|_| None).collect();
    }

    pub fn read(&self, archive: &mut Archive, ocr: Option<Ocr>, signals: &mut Signals) -> Result<(), Reason> {
        let are_read = match ocr {
            None if !self.large.is_empty() => false,
            None if !self.may_be_the_document => true,
            _ => self.read_files(archive, ocr, signals)?,
        };
        if !are_read {
            signals.skip(Reason::Picture, None);
            self.large.iter().for_each(|page| signals.skip(Reason::Picture, *page));
        }
        Ok(())
    }

    /// Whether OCR got all that matter. Which file is drawn where is not known, so any may be the large one.
    fn read_files(&self, archive: &mut Archive, ocr: Option<Ocr>, signals: &mut Signals) -> Result<bool, Reason> {
        let names = archive.names(|name| name.contains("media/") || name.starts_with("Pictures/"));
        let has_large = !self.large.is_empty();
        let fewest_bytes = if has_large { 1 } else { SMALLEST_SCAN_BYTES };
        let mut are_read = !has_large || !names.is_empty();
        for name in names {
            let Some(picture) = archive.bytes(&name)?.filter(|picture| picture.len() >= fewest_bytes) else {
                continue;
            };
            let is_needed = self.may_be_the_document && picture.len() >= SMALLEST_SCAN_BYTES;
            if ocr.is_some() && is_picture(&picture) {
                signals.read_again(is_needed, |signals| scan::read(&picture, ocr, None, signals))?;
            } else if is_needed || has_large {
                are_read = false;
            }
        }
        Ok(are_read)
    }
}
