//! Which letters a code stands for, and how wide it is.

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_syntax::object::{Dict, Name, Object};
use hayro_font::{CharCode, FontCache, FontGlyph, GlyphId, StandardFont};
use rustc_hash::FxHashMap;

use super::content::is_whole;

pub const UNITS_PER_EM: f64 = 1000.0;
const LIGATURES: [&str; 5] = ["ff", "fi", "fl", "ffi", "ffl"];
/// Adobe's old-style figures and small capitals lie this far above their plain forms.
const ADOBE_VARIANTS: u32 = 0xf700;
const MOST_LETTERS: usize = 8;
/// In ems. A digit is wider.
const WIDEST_BLANK: f64 = 0.4;

/// A document's fonts, each loaded once.
#[derive(Default)]
pub struct Fonts<'a> {
    loaded: Vec<Font<'a>>,
    /// By the bytes of their dictionaries.
    ids: FxHashMap<&'a [u8], FontId>,
    programs: FontCache<'a>,
    settings: InterpreterSettings,
}

#[derive(Clone, Copy)]
pub struct FontId(usize);

pub struct Font<'a> {
    font: hayro_font::Font<'a>,
    /// Looking them up for each glyph would take a third of the time that a page does.
    letters: FxHashMap<CharCode, Letters>,
    /// Its letters may be other ones than we read.
    pub is_damaged: bool,
    /// How large the letters of a Type 3 font are, in its own ems.
    pub type3_size: Option<f64>,
}

pub struct Letters {
    /// U+FFFD if the font does not tell.
    pub text: Vec<char>,
    /// In ems, to the next glyph.
    pub step: f64,
    /// In ems, of each letter.
    pub width: f64,
}

impl<'a> Fonts<'a> {
    /// A standard font stands in for one that is missing or cannot be loaded.
    pub fn load(&mut self, dict: &Dict<'a>) -> FontId {
        let InterpreterSettings { font_resolver, cmap_resolver, .. } = &self.settings;
        *self.ids.entry(dict.data()).or_insert_with(|| {
            let own = self.programs.font(dict, font_resolver, cmap_resolver);
            let is_damaged = own.is_none() || has_damaged_letters(dict);
            let stand_in = || self.programs.standard_font(StandardFont::Helvetica, font_resolver);
            let font = own.or_else(stand_in).expect("the standard fonts are built in");
            let is_type3 = dict.get::<Name>("Subtype").is_some_and(|kind| kind.as_str() == "Type3");
            let type3_size = is_type3.then(|| size_by_widths(&font));
            self.loaded.push(Font { font, letters: FxHashMap::default(), is_damaged, type3_size });
            FontId(self.loaded.len() - 1)
        })
    }

    pub fn get(&mut self, id: FontId) -> &mut Font<'a> {
        &mut self.loaded[id.0]
    }
}

impl Font<'_> {
    pub fn is_horizontal(&self) -> bool {
        self.font.is_horizontal()
    }

    pub fn code_at(&self, string: &[u8], at: usize) -> CharCode {
        self.font.read_code(string, at)
    }

    pub fn letters_of(&mut self, code: CharCode) -> &Letters {
        self.letters.entry(code).or_insert_with(|| {
            let advance = self.font.code_advance(code) / UNITS_PER_EM;
            let could_be_space = code.value == u32::from(b' ') || advance.x < WIDEST_BLANK;
            let text = text_of(&self.font.glyph(self.font.map_code(code), code), could_be_space);
            Letters { step: advance.x + advance.y, width: advance.x.abs() / text.len() as f64, text }
        })
    }
}

fn has_damaged_letters(font: &Dict) -> bool {
    match font.get::<Object>("ToUnicode") {
        Some(Object::Stream(table)) => !is_whole(&table),
        Some(_) => false,
        None => font.get_ref("ToUnicode").is_some(),
    }
}

fn text_of(glyph: &FontGlyph, could_be_space: bool) -> Vec<char> {
    let is_known =
        |letter: char| letter != char::REPLACEMENT_CHARACTER && (letter.is_whitespace() || !letter.is_control());
    let (text, outlined) = match glyph {
        FontGlyph::Outline(glyph) => (glyph.as_unicode(), Some(glyph)),
        FontGlyph::Type3(glyph) => (glyph.as_unicode(), None),
    };
    let is_blank = || outlined.is_some_and(|glyph| glyph.glyph_id() != GlyphId::NOTDEF && glyph.outline().is_empty());
    match text {
        Some(BfString::Char(letter @ 'ﬀ'..='ﬄ')) => LIGATURES[letter as usize - 'ﬀ' as usize].chars().collect(),
        Some(BfString::Char(letter @ '\u{f730}'..='\u{f77a}')) => {
            vec![char::from((letter as u32 - ADOBE_VARIANTS) as u8)]
        }
        Some(BfString::Char(letter)) if is_known(letter) => vec![letter],
        Some(BfString::String(text)) if !text.is_empty() => text.chars().take(MOST_LETTERS).collect(),
        _ if could_be_space && is_blank() => vec![' '],
        _ => vec![char::REPLACEMENT_CHARACTER],
    }
}

/// A Type 3 font may have any unit. Where its widths are unlike those of a letter, they say more than its size does.
fn size_by_widths(font: &hayro_font::Font) -> f64 {
    let width = |value| font.code_advance(CharCode { value, len: 1 }).x.abs() / UNITS_PER_EM;
    let widths = Vec::from_iter((0..256).map(width).filter(|width| *width > 0.0));
    let mean = widths.iter().sum::<f64>() / widths.len() as f64;
    if widths.is_empty() || (0.2..1.2).contains(&mean) { 1.0 } else { 2.0 * mean }
}
