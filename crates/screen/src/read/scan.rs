//! A picture of text, read by the host's OCR.

use super::words::{Piece, WIDEST_SPACE, lines_of};
use crate::Reason;
use crate::layout::Line;
use crate::signals::Signals;

/// Takes a picture's file, and gives its words in Tesseract's TSV format. None if it fails.
pub type Ocr<'a> = &'a dyn Fn(&[u8]) -> Option<String>;

/// In percent. Below it on average, the words are guesses: handwriting, a photo, or a page upside down.
const LEAST_CONFIDENCE: f32 = 60.0;
/// With so many digits, one that is misread may hide a BSN.
const LONG_NUMBER: usize = 8;
const LINE_LEVEL: &str = "4";
const WORD_LEVEL: &str = "5";

/// `first_page` is that of the picture; a TIFF file may have more.
pub fn read(picture: &[u8], ocr: Option<Ocr>, first_page: Option<u32>, signals: &mut Signals) -> Result<(), Reason> {
    let table = ocr.ok_or(Reason::Picture)?(picture).ok_or(Reason::OcrFailed)?;
    let rows = table.lines().skip(1).filter_map(|row| <[&str; 12]>::try_from(Vec::from_iter(row.split('\t'))).ok());
    let rows = Vec::from_iter(rows);
    for (place, rows) in (0..).zip(rows.chunk_by(|one, next| one[1] == next[1])) {
        let (page, (lines, is_legible)) = (first_page.map(|first| first + place), lines_in(rows));
        signals.read_page(page, &lines);
        if !is_legible {
            signals.skip(Reason::Picture, page);
        }
    }
    if rows.is_empty() { Err(Reason::OcrFailed) } else { Ok(()) }
}

fn lines_in(rows: &[[&str; 12]]) -> (Vec<Line>, bool) {
    let (mut pieces, mut confidence, mut baseline, mut size) = (Vec::new(), 0.0, 0.0, 1.0);
    let mut has_guessed_number = false;
    for [level, .., left, top, width, height, sure, text] in rows {
        let [left, top, width, height, sure] =
            [left, top, width, height, sure].map(|cell| cell.parse::<f32>().unwrap_or(0.0));
        if *level == LINE_LEVEL {
            (baseline, size) = (top + height, height.max(1.0) * 1.15);
        } else if *level == WORD_LEVEL && !text.trim().is_empty() {
            confidence += sure;
            has_guessed_number |= sure < LEAST_CONFIDENCE && text.matches(char::is_numeric).count() >= LONG_NUMBER;
            pieces.push(Piece { text: format!("{text} "), left, right: left + width, baseline, size });
        }
    }
    let is_legible = !pieces.is_empty() && !has_guessed_number && confidence / pieces.len() as f32 >= LEAST_CONFIDENCE;
    (lines_of(pieces, WIDEST_SPACE), is_legible)
}
