//! PDF, a page at a time.

mod annotations;
mod content;
mod covered;
mod drawing;
mod fonts;
mod painted;
mod text;

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, InterpreterWarning, RenderContent, TransformExt, interpret,
    interpret_page,
};
use hayro::hayro_syntax::content::TypedIter;
use hayro::hayro_syntax::object::{Array, Dict, Name, ObjRef};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::kurbo::Rect;

use self::annotations::{Annotations, text_string};
use self::drawing::Drawer;
use self::fonts::Fonts;
use self::painted::{Painted, Recorder};
use super::{Ocr, contains, scan};
use crate::signals::Signals;
use crate::{Reason, limits};

pub fn read(bytes: Vec<u8>, ocr: Option<Ocr>, signals: &mut Signals) -> Result<(), Reason> {
    // The library mends what it can, and does not say so.
    let end = bytes.iter().rposition(|byte| *byte != 0 && !byte.is_ascii_whitespace()).map_or(0, |last| last + 1);
    let is_cut_off = !contains(&bytes[end.saturating_sub(1024)..end], b"%%EOF");
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Reason::Password,
        LoadPdfError::Invalid => Reason::Damaged,
    })?;
    if is_cut_off {
        signals.skip(Reason::Damaged, None);
    }
    beyond_the_pages(&pdf).for_each(|reason| signals.skip(reason, None));
    let about = pdf.metadata();
    for property in [&about.title, &about.subject, &about.keywords].into_iter().flatten() {
        signals.read_property(&text_string(property));
    }
    let mut reader = PageReader::new(ocr);
    for (number, page) in (1..).zip(pdf.pages().iter().take(limits::PAGES)) {
        if let Err(reason) = reader.read(page, Some(number), signals) {
            signals.skip(reason, Some(number));
        }
    }
    if pdf.pages().len() > limits::PAGES { Err(Reason::TooManyPages) } else { Ok(()) }
}

/// What the file holds, or should hold, that its pages do not show.
fn beyond_the_pages(pdf: &Pdf) -> impl Iterator<Item = Reason> {
    let root = pdf.xref().get::<Dict>(pdf.xref().root_id()).unwrap_or_default();
    let within = |names: &[&str]| names.iter().try_fold(root.clone(), |dict, name| dict.get::<Dict>(name));
    let has_items =
        |dict: &Dict, name: &str| dict.get::<Array>(name).is_some_and(|items| items.raw_iter().next().is_some());
    let stated_pages = within(&["Pages"]).and_then(|pages| pages.get::<usize>("Count"));
    let has_files = within(&["Names", "EmbeddedFiles"])
        .is_some_and(|files| has_items(&files, "Names") || has_items(&files, "Kids"));
    let has_hidden_layers = within(&["OCProperties", "D"]).is_some_and(|layers| {
        has_items(&layers, "OFF") || layers.get::<Name>("BaseState").is_some_and(|state| state.as_str() == "OFF")
    });
    let reasons = [
        (stated_pages.is_none_or(|stated| stated > pdf.pages().len()), Reason::Damaged),
        // An XFA form, whose one page only asks for another viewer.
        (root.get::<bool>("NeedsRendering") == Some(true), Reason::UnknownFormat),
        (has_files, Reason::Attachments),
        (has_hidden_layers, Reason::HiddenLayers),
    ];
    reasons.into_iter().filter_map(|(holds, reason)| holds.then_some(reason))
}

struct PageReader<'a, 'o> {
    cache: InterpreterCache<'a>,
    settings: InterpreterSettings,
    lacks_font: Arc<AtomicBool>,
    checked_resources: HashSet<ObjRef>,
    fonts: Fonts,
    drawer: Drawer<'a>,
    ocr: Option<Ocr<'o>>,
}

impl<'a, 'o> PageReader<'a, 'o> {
    fn new(ocr: Option<Ocr<'o>>) -> Self {
        let lacks_font = Arc::new(AtomicBool::new(false));
        let lacks = Arc::clone(&lacks_font);
        let settings = InterpreterSettings {
            warning_sink: Arc::new(move |warning| {
                lacks.fetch_or(matches!(warning, InterpreterWarning::UnsupportedFont), Ordering::Relaxed);
            }),
            // The page's own content is unpacked here, within the limit.
            render_content: RenderContent::ANNOTATIONS,
            ..InterpreterSettings::default()
        };
        Self {
            cache: InterpreterCache::new(),
            settings,
            lacks_font,
            checked_resources: HashSet::new(),
            fonts: Fonts::default(),
            drawer: Drawer::default(),
            ocr,
        }
    }

    fn read(&mut self, page: &'a Page<'a>, number: Option<u32>, signals: &mut Signals) -> Result<(), Reason> {
        let content = content::of(page, &mut self.checked_resources)?;
        let painted = self.record(page, &content.operators);
        let annotations = Annotations::of(page);
        let hidden = covered::passages(&painted, &annotations, |region, scale| self.drawer.draw(page, region, scale));
        signals.flag_hidden(number, hidden);

        let has_unknown_letters = self.lacks_font.swap(false, Ordering::Relaxed) || painted.has_unknown_letters();
        let is_picture = painted.is_only_picture();
        let unread = [
            (content.is_damaged, Reason::Damaged),
            (painted.is_cut_short, Reason::TooComplex),
            (annotations.has_file, Reason::Attachments),
            (has_unknown_letters && self.ocr.is_none(), Reason::UnknownLetters),
            (is_picture && self.ocr.is_none(), Reason::Picture),
        ];
        unread.into_iter().filter(|(holds, _)| *holds).for_each(|(_, reason)| signals.skip(reason, number));

        text::directions(&painted.glyphs).enumerate().for_each(|(place, lines)| match place {
            0 => signals.read_page(number, &lines),
            _ => signals.read_aside(number, &lines),
        });
        annotations.texts.iter().for_each(|lines| signals.read_aside(number, lines));
        let needs_ocr = is_picture || has_unknown_letters;
        if self.ocr.is_some() && (needs_ocr || painted.has_large_picture()) {
            let picture = self.drawer.for_ocr(page, painted.page);
            signals.read_again(needs_ocr, |signals| scan::read(&picture, self.ocr, number, signals))?;
        }
        Ok(())
    }

    fn record(&mut self, page: &Page<'a>, operators: &[u8]) -> Painted {
        let (width, height) = page.render_dimensions();
        let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
        let transform = page.initial_transform(true).to_kurbo();
        let mut context = Context::new(transform, bounds, &self.cache, page.xref(), self.settings.clone());
        let mut recorder = Recorder::new(bounds, &mut self.fonts);
        interpret(TypedIter::new(operators), page.resources(), &mut context, &mut recorder);
        interpret_page(page, &mut context, &mut recorder);
        recorder.finish()
    }
}
