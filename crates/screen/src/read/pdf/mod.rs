//! PDF, a page at a time.

mod annotations;
mod content;
mod covered;
mod drawing;
mod fonts;
mod graphics;
mod interpreter;
mod layers;
mod paint;
mod painted;
mod path;
mod text;
mod typesetting;

use std::collections::HashSet;

use hayro::hayro_syntax::object::{Array, Dict};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use memchr::memmem;

use self::annotations::{Annotations, text_in, text_string};
use self::drawing::Drawer;
use self::fonts::Fonts;
use self::layers::HiddenLayers;
use super::{Ocr, contains, scan};
use crate::signals::Signals;
use crate::{Reason, limits};

const END_OF_FILE: &[u8] = b"%%EOF";

#[derive(Clone, Copy)]
enum Revision<'o> {
    Present(Option<Ocr<'o>>),
    Earlier,
}

pub fn read(bytes: Vec<u8>, ocr: Option<Ocr>, signals: &mut Signals) -> Result<(), Reason> {
    // The library mends what it can, and does not say so.
    let end = bytes.iter().rposition(|byte| *byte != 0 && !byte.is_ascii_whitespace()).map_or(0, |last| last + 1);
    let is_cut_off = !contains(&bytes[end.saturating_sub(1024)..end], END_OF_FILE);
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Reason::Password,
        LoadPdfError::Invalid => Reason::Damaged,
    })?;
    if is_cut_off {
        signals.skip(Reason::Damaged, None);
    }
    read_revision(&pdf, Revision::Present(ocr), signals);
    let mut earlier = revisions(pdf.data().as_ref()).skip(1);
    for pdf in earlier.by_ref().take(limits::REVISIONS).filter_map(|bytes| Pdf::new(bytes.to_vec()).ok()) {
        signals.read_earlier(|signals| read_revision(&pdf, Revision::Earlier, signals));
    }
    if earlier.next().is_some() { Err(Reason::TooComplex) } else { Ok(()) }
}

/// The latest first. An editor may save by appending, so that what it removed is still in the file.
fn revisions(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_whole = |start: &&[u8]| {
        let mut words = start.rsplit(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).skip(1);
        // A file that is laid out for the web has a false ending after its first page's table.
        words.next().is_some_and(|table| table.iter().any(|digit| *digit != b'0')) && words.next() == Some(b"startxref")
    };
    let ends = Vec::from_iter(memmem::find_iter(bytes, END_OF_FILE));
    ends.into_iter().rev().map(|end| &bytes[..end + END_OF_FILE.len()]).filter(is_whole)
}

fn read_revision(pdf: &Pdf, revision: Revision, signals: &mut Signals) {
    let catalogue = pdf.xref().get::<Dict>(pdf.xref().root_id()).unwrap_or_default();
    let layers = HiddenLayers::of(&catalogue);
    beyond_the_pages(&catalogue, pdf.pages().len(), &layers).for_each(|reason| signals.skip(reason, None));
    let about = pdf.metadata();
    let properties =
        [&about.title, &about.subject, &about.keywords].into_iter().flatten().map(|text| text_string(text));
    properties.chain(bookmarks(&catalogue)).for_each(|text| signals.read_property(&text));
    let mut reader = PageReader { fonts: Fonts::default(), layers, drawer: Drawer::default(), revision };
    for (number, page) in (1..).zip(pdf.pages().iter().take(limits::PAGES)) {
        if let Err(reason) = reader.read(page, Some(number), signals) {
            signals.skip(reason, Some(number));
        }
    }
}

/// What the file holds, or should hold, that the pages we read do not show.
fn beyond_the_pages(catalogue: &Dict, pages: usize, layers: &HiddenLayers) -> impl Iterator<Item = Reason> {
    let within = |names: &[&str]| names.iter().try_fold(catalogue.clone(), |dict, name| dict.get::<Dict>(name));
    let has_items =
        |dict: &Dict, name: &str| dict.get::<Array>(name).is_some_and(|items| items.raw_iter().next().is_some());
    let stated_pages = within(&["Pages"]).and_then(|pages| pages.get::<usize>("Count"));
    let has_files = within(&["Names", "EmbeddedFiles"])
        .is_some_and(|files| has_items(&files, "Names") || has_items(&files, "Kids"));
    let reasons = [
        (stated_pages.is_none_or(|stated| stated > pages), Reason::Damaged),
        (pages > limits::PAGES, Reason::TooManyPages),
        // An XFA form, whose one page only asks for another viewer.
        (catalogue.get::<bool>("NeedsRendering") == Some(true), Reason::UnknownFormat),
        (has_files, Reason::Attachments),
        (layers.exist(), Reason::HiddenLayers),
    ];
    reasons.into_iter().filter_map(|(holds, reason)| holds.then_some(reason))
}

/// Their titles, which keep a heading that was redacted on its page.
fn bookmarks(catalogue: &Dict) -> Vec<String> {
    let (mut items, mut seen, mut titles) =
        (Vec::from_iter(catalogue.get::<Dict>("Outlines")), HashSet::new(), Vec::new());
    while let Some(item) = items.pop() {
        titles.extend(text_in(&item, "Title"));
        let links =
            ["First", "Next"].into_iter().filter(|link| item.get_ref(link).is_some_and(|next| seen.insert(next)));
        items.extend(links.filter_map(|link| item.get::<Dict>(link)));
    }
    titles
}

struct PageReader<'a, 'o> {
    fonts: Fonts<'a>,
    layers: HiddenLayers,
    drawer: Drawer<'a>,
    revision: Revision<'o>,
}

impl<'a> PageReader<'a, '_> {
    fn read(&mut self, page: &'a Page<'a>, number: Option<u32>, signals: &mut Signals) -> Result<(), Reason> {
        let annotations = Annotations::of(page);
        let (painted, outcome) = interpreter::record(page, &annotations.appearances, &mut self.fonts, &self.layers);
        text::directions(&painted.glyphs).enumerate().for_each(|(place, lines)| match place {
            0 => signals.read_page(number, &lines),
            _ => signals.read_aside(number, &lines),
        });
        annotations.texts.iter().for_each(|lines| signals.read_aside(number, lines));
        // Drawing keeps to no limits.
        outcome?;
        let ocr = match self.revision {
            Revision::Present(ocr) => ocr,
            // Each signature adds a revision, so drawing them all would take too long.
            Revision::Earlier if annotations.marked.is_empty() => return Ok(()),
            Revision::Earlier => None,
        };
        let hidden = covered::passages(&painted, &annotations, |region, scale| self.drawer.draw(page, region, scale));
        signals.flag_hidden(number, hidden);

        let (has_unknown_letters, is_picture) = (painted.has_unknown_letters(), painted.is_only_picture());
        let has_picture = is_picture || painted.has_large_picture();
        let unread = [
            (painted.is_damaged || annotations.is_damaged, Reason::Damaged),
            (annotations.has_file, Reason::Attachments),
            (has_unknown_letters && ocr.is_none(), Reason::UnknownLetters),
            (has_picture && ocr.is_none(), Reason::Picture),
        ];
        unread.into_iter().filter(|(holds, _)| *holds).for_each(|(_, reason)| signals.skip(reason, number));

        let needs_ocr = is_picture || has_unknown_letters;
        if ocr.is_some() && (needs_ocr || has_picture) {
            let picture = self.drawer.for_ocr(page, painted.page);
            signals.read_again(needs_ocr, |signals| scan::read(&picture, ocr, number, signals))?;
        }
        Ok(())
    }
}
