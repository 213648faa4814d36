//! The text state, and the glyphs that are set in it.

use hayro::hayro_syntax::object::Object;
use hayro::kurbo::{Affine, Point, Vec2};
use hayro_font::CharCode;

use super::fonts::{Font, FontId, UNITS_PER_EM};
use super::graphics::Graphics;
use super::painted::{Glyph, Ink, Painted};

const SPACE: CharCode = CharCode { value: b' ' as u32, len: 1 };

#[derive(Clone, Copy)]
pub struct Typesetting {
    pub font: Option<FontId>,
    pub size: f64,
    pub letter_spacing: f64,
    pub word_spacing: f64,
    pub stretch: f64,
    pub leading: f64,
    pub rise: f64,
    /// PDF's number for it.
    pub rendering_mode: i64,
    line_start: Affine,
    position: Affine,
}

impl Typesetting {
    pub const INITIAL: Self = Self {
        font: None,
        size: 1.0,
        letter_spacing: 0.0,
        word_spacing: 0.0,
        stretch: 1.0,
        leading: 0.0,
        rise: 0.0,
        rendering_mode: 0,
        line_start: Affine::IDENTITY,
        position: Affine::IDENTITY,
    };

    pub fn start_line_at(&mut self, start: Affine) {
        (self.line_start, self.position) = (start, start);
    }

    pub fn move_line(&mut self, x: f64, y: f64) {
        self.start_line_at(self.line_start.pre_translate(Vec2::new(x, y)));
    }

    pub fn next_line(&mut self) {
        self.move_line(0.0, -self.leading);
    }

    /// Whether what is painted next shows only inside the letters.
    pub fn clips(&self) -> bool {
        (4..=7).contains(&self.rendering_mode)
    }

    /// `parts` are strings, and distances to move back by.
    pub fn set<'s>(
        &mut self,
        parts: impl Iterator<Item = Object<'s>>,
        font: &mut Font,
        graphics: &Graphics,
        painted: &mut Painted,
    ) {
        let to_page = graphics.transform * self.position;
        let [a, b, c, d, ..] = to_page.as_coeffs();
        let (along, up) = (Vec2::new(a, b) * self.stretch * self.size, Vec2::new(c, d) * self.size);
        let (em, direction) = (along.length(), along.normalize());
        let size = font.type3_size.map_or(direction.cross(up).abs(), |size| size * em);
        let ink = match self.rendering_mode {
            3 | 7 => Ink::None,
            1 | 5 => graphics.ink(graphics.stroke),
            _ => graphics.ink(graphics.fill),
        };
        let (origin, shapes_before) = (to_page * Point::new(0.0, self.rise), painted.shapes.len());
        let first = Glyph { letter: ' ', origin, direction, advance: 0.0, size, ink, is_clipped: false, shapes_before };
        let (unit, step) = if font.is_horizontal() {
            (Vec2::new(self.stretch, 0.0), Vec2::new(a, b) * self.stretch)
        } else {
            (Vec2::new(0.0, 1.0), Vec2::new(c, d))
        };
        let (is_recorded, mut moved) = (size.is_finite() && size > 0.0, 0.0);
        for part in parts {
            let string = match part {
                Object::String(string) => string,
                Object::Number(back) => {
                    moved -= back.as_f64() / UNITS_PER_EM * self.size;
                    continue;
                }
                _ => continue,
            };
            let (string, mut at) = (string.as_bytes(), 0);
            while at < string.len() {
                let code = font.code_at(string, at);
                let letters = font.letters_of(code);
                let mut glyph = Glyph { origin: origin + step * moved, advance: letters.width * em, ..first };
                glyph.is_clipped = !graphics.clip.contains(glyph.centre());
                for letter in letters.text.iter().filter(|_| is_recorded) {
                    painted.add_glyph(Glyph { letter: *letter, ..glyph });
                    glyph.origin += direction * glyph.advance;
                }
                moved += letters.step * self.size
                    + self.letter_spacing
                    + if code == SPACE { self.word_spacing } else { 0.0 };
                at += usize::from(code.len);
            }
        }
        self.position = self.position.pre_translate(unit * moved);
    }
}
