//! Which letters a glyph stands for, and how wide it is.

use hayro::hayro_interpret::font::{Glyph, GlyphId, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::kurbo::Affine;
use rustc_hash::FxHashMap;

pub const UNITS_PER_EM: f64 = 1000.0;
const LIGATURES: [&str; 5] = ["ff", "fi", "fl", "ffi", "ffl"];
const MOST_LETTERS: usize = 8;

#[derive(Default)]
pub struct Letters {
    /// U+FFFD if the font does not tell.
    pub text: Vec<char>,
    /// In thousandths of an em.
    pub width: f64,
}

/// Remembers them, since looking them up takes a fifth of the time that a page does.
#[derive(Default)]
pub struct Fonts {
    /// By the font's program, the glyph in it, and the code that chose it.
    known: FxHashMap<(u128, GlyphId, u32), Letters>,
    latest: Letters,
}

impl Fonts {
    /// `program` is that of the glyph's run.
    pub fn letters_of(&mut self, glyph: &Glyph, program: u128) -> &Letters {
        let look_up = || Letters { text: text_of(glyph), width: width_of(glyph) };
        match glyph {
            // Fonts that are not embedded share a program, in which all that it lacks is one glyph.
            Glyph::Outline(own) if own.glyph_id() != GlyphId::NOTDEF => {
                self.known.entry((program, own.glyph_id(), own.char_code())).or_insert_with(look_up)
            }
            _ => {
                self.latest = look_up();
                &self.latest
            }
        }
    }
}

pub fn program_of(glyph: &Glyph) -> u128 {
    if let Glyph::Outline(glyph) = glyph { glyph.identifier().font_key() } else { 0 }
}

fn text_of(glyph: &Glyph) -> Vec<char> {
    let is_known =
        |letter: char| letter != char::REPLACEMENT_CHARACTER && (letter.is_whitespace() || !letter.is_control());
    match (glyph.as_unicode(), glyph) {
        (Some(BfString::Char(letter @ 'ﬀ'..='ﬄ')), _) => {
            LIGATURES[letter as usize - 'ﬀ' as usize].chars().collect()
        }
        (Some(BfString::Char(letter)), _) if is_known(letter) => vec![letter],
        (Some(BfString::String(text)), _) if !text.is_empty() => text.chars().take(MOST_LETTERS).collect(),
        (_, Glyph::Outline(glyph)) if glyph.glyph_id() != GlyphId::NOTDEF && glyph.outline().is_empty() => vec![' '],
        _ => vec![char::REPLACEMENT_CHARACTER],
    }
}

fn width_of(glyph: &Glyph) -> f64 {
    let width = match glyph {
        Glyph::Outline(glyph) => glyph.advance_width(),
        Glyph::Type3(glyph) => glyph.advance_width(),
    };
    width.map_or(UNITS_PER_EM / 2.0, |width| f64::from(width).abs())
}

/// What a width is multiplied by. A glyph's two scales differ if the text is condensed, but also if its font is not
/// embedded and a stand-in is stretched to its width. The distances between the glyphs tell which it is.
pub fn scale_of(run: &GlyphRun, to_page: Affine, along: f64, upwards: f64) -> f64 {
    if (along / upwards - 1.0).abs() < 0.01 {
        return along;
    }
    let origin = |at: usize| to_page * run.glyphs()[at].transform().translation().to_point();
    let seen = (1..run.glyphs().len()).map(|at| origin(at).distance(origin(at - 1)) / width_of(&run.glyphs()[at - 1]));
    let vote = |seen: f64| if (seen - along).abs() < (seen - upwards).abs() { 1 } else { -1 };
    let votes: i64 = seen.filter(|seen| seen.is_finite()).map(vote).sum();
    if votes > 0 { along } else { upwards }
}

/// Such a font may have any unit. Where its widths are unlike those of a letter, they say more than its size does.
pub fn size_of_type3(run: &GlyphRun, scale: f64) -> f64 {
    let width = run.glyphs().iter().map(|glyph| width_of(glyph)).sum::<f64>() / run.glyphs().len() as f64;
    scale * if width == 0.0 || (200.0..1200.0).contains(&width) { UNITS_PER_EM } else { 2.0 * width }
}
