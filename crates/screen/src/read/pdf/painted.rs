//! What a page paints, in order: its glyphs, and the shapes and pictures that could hide one.

use std::collections::BTreeSet;

use hayro::hayro_interpret::FillRule;
use hayro::kurbo::{BezPath, ParamCurveNearest, Point, Rect, Shape as _, Vec2};

use super::graphics::Graphics;
use crate::limits;
use crate::read::Colour;
use crate::signals::hidden::is_letter;

const USUAL_GLYPHS: usize = 4096;
/// A stretch of so many digits and unknown glyphs may be a BSN.
const LONG_NUMBER: usize = 8;
/// A page has fewer kinds of bullets and tick boxes.
const SMALLEST_ALPHABET: usize = 10;
/// A scan may have a stamp, a header or a page number in real text.
const MOST_LETTERS_ON_SCAN: usize = 200;

/// Positions are in points from the top left corner of the page as it is shown.
#[derive(Default)]
pub struct Painted {
    pub page: Rect,
    pub glyphs: Vec<Glyph>,
    pub shapes: Vec<Shape>,
    /// Something that it should paint is missing, or cannot be followed.
    pub is_damaged: bool,
    /// The sum of the pictures' areas.
    pictured: f64,
    /// Around all pictures.
    pictured_within: Option<Rect>,
    /// Of paths with many curves, as letters that were turned into outlines have.
    pub curves: usize,
}

#[derive(Clone, Copy)]
pub struct Glyph {
    /// U+FFFD if the font does not tell. A ligature is a glyph for each of its letters.
    pub letter: char,
    pub origin: Point,
    /// Of length 1, along the baseline.
    pub direction: Vec2,
    pub advance: f64,
    pub size: f64,
    pub ink: Ink,
    /// It lies outside the page or its clip, as in a figure that was cropped.
    pub is_clipped: bool,
    /// How many shapes were painted before it.
    pub shapes_before: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ink {
    /// As a scan's text layer has.
    None,
    Solid(Colour),
    /// A pattern, or a colour that only drawing tells.
    Other,
}

pub struct Shape {
    /// Within its clip.
    pub bounds: Rect,
    pub outline: Outline,
    /// None for a pattern or a picture.
    pub colour: Option<Colour>,
    pub is_picture: bool,
    /// It surely hides all that it contains: no mask, blend or curved clip leaves doubt.
    pub is_solid: bool,
}

pub enum Outline {
    Bounds,
    Filled(BezPath, FillRule),
    /// With half the width of the pen.
    Stroked(BezPath, f64),
}

impl Glyph {
    /// So many advances along it, and so many ems above the baseline.
    pub fn at(&self, along: f64, up: f64) -> Point {
        let upwards = Vec2::new(self.direction.y, -self.direction.x);
        self.origin + self.direction * (along * self.advance) + upwards * (up * self.size)
    }

    fn is_unknown(&self) -> bool {
        self.letter == char::REPLACEMENT_CHARACTER
    }

    pub fn centre(&self) -> Point {
        self.at(0.5, 0.3)
    }
}

impl Shape {
    pub fn contains(&self, point: Point) -> bool {
        self.bounds.contains(point)
            && match &self.outline {
                Outline::Bounds => true,
                Outline::Filled(path, FillRule::NonZero) => path.winding(point) != 0,
                Outline::Filled(path, FillRule::EvenOdd) => path.winding(point) % 2 != 0,
                Outline::Stroked(path, reach) => {
                    path.segments().any(|segment| segment.nearest(point, 0.1).distance_sq <= reach * reach)
                }
            }
    }
}

impl Painted {
    pub fn new(page: Rect) -> Self {
        Self { page, glyphs: Vec::with_capacity(USUAL_GLYPHS), ..Self::default() }
    }

    pub fn is_full(&self) -> bool {
        self.glyphs.len().max(self.shapes.len()) > limits::GLYPHS_OR_SHAPES
    }

    pub fn add_glyph(&mut self, glyph: Glyph) {
        if !self.is_full() {
            self.glyphs.push(glyph);
        }
    }

    pub fn add_shape(&mut self, shape: Option<Shape>) {
        self.shapes.extend(shape);
    }

    pub fn add_picture(&mut self, graphics: &Graphics) {
        let bounds = graphics.picture_bounds();
        self.pictured += bounds.area();
        self.pictured_within = Some(self.pictured_within.map_or(bounds, |earlier| earlier.union(bounds)));
        self.add_shape(graphics.picture());
    }

    fn letters(&self) -> impl Iterator<Item = &Glyph> {
        self.glyphs.iter().filter(|glyph| is_letter(glyph.letter))
    }

    /// Any text has a few symbols without a letter.
    pub fn has_unknown_letters(&self) -> bool {
        let (mut unknown, mut private) = (0, BTreeSet::new());
        for glyph in &self.glyphs {
            unknown += usize::from(glyph.is_unknown());
            if ('\u{e000}'..='\u{f8ff}').contains(&glyph.letter) {
                private.insert(glyph.letter);
            }
        }
        let are_many = || unknown * if unknown < 40 { 2 } else { 5 } > self.letters().count();
        private.len() >= SMALLEST_ALPHABET || (unknown > 0 && (are_many() || self.has_unknown_number()))
    }

    fn has_unknown_number(&self) -> bool {
        let may_be_bsn = |stretch: &[Glyph]| {
            let signs = || stretch.iter().filter(|glyph| glyph.letter != ' ');
            let count = signs().count();
            // One at either end is a currency's sign or a footnote's.
            count >= LONG_NUMBER && signs().skip(1).take(count - 2).any(Glyph::is_unknown)
        };
        let may_be_digit = |glyph: &Glyph| {
            glyph.advance > 0.2 * glyph.size
                && (glyph.is_unknown() || matches!(glyph.letter, '0'..='9' | ' ' | '.' | '-'))
        };
        // Lines and large brackets are built of glyphs too, but not along a baseline.
        let goes_on = |one: &Glyph, next: &Glyph| {
            let gap = next.origin - one.at(1.0, 0.0);
            may_be_digit(one)
                && may_be_digit(next)
                && (-0.1..0.7).contains(&(gap.dot(one.direction) / one.size))
                && gap.cross(one.direction).abs() < 0.01 * one.size
        };
        self.glyphs.chunk_by(goes_on).any(may_be_bsn)
    }

    pub fn is_only_picture(&self) -> bool {
        const FEWEST_CURVES: usize = 200;
        let letters = self.letters().take(MOST_LETTERS_ON_SCAN + 1).count();
        let share = self.pictured / self.page.area();
        match letters {
            0 => share > 0.01 || self.curves >= FEWEST_CURVES,
            1..=MOST_LETTERS_ON_SCAN => (share > 0.25 || self.curves >= 10 * FEWEST_CURVES) && !self.has_text_layer(),
            _ => share > 0.5 && !self.has_text_layer() && self.has_text_only_in_margins(),
        }
    }

    /// Large enough for a pasted letter or passport, and not read yet.
    pub fn has_large_picture(&self) -> bool {
        self.pictured > 0.05 * self.page.area() && !self.has_text_layer()
    }

    /// It lies invisible on a picture, or under one.
    fn has_text_layer(&self) -> bool {
        let last_scan =
            self.shapes.iter().rposition(|shape| shape.is_picture && shape.bounds.area() > 0.25 * self.page.area());
        let is_under = |glyph: &Glyph| {
            last_scan.is_some_and(|at| glyph.shapes_before <= at && self.shapes[at].contains(glyph.centre()))
        };
        let is_on_picture = |glyph: &Glyph| self.pictured_within.is_some_and(|bounds| bounds.contains(glyph.centre()));
        self.letters().any(|glyph| (glyph.ink == Ink::None && is_on_picture(glyph)) || is_under(glyph))
    }

    fn has_text_only_in_margins(&self) -> bool {
        let body = self.page.inflate(-0.08 * self.page.width(), -0.1 * self.page.height());
        !self.letters().any(|glyph| body.contains(glyph.origin))
    }
}
