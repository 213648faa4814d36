//! What a page paints, in order: its glyphs, and the shapes and pictures that could hide one.

use hayro::hayro_interpret::font::{Glyph as FontGlyph, GlyphRun};
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, FillRule, Image, ImageDrawProps, Paint, SoftMask,
};
use hayro::kurbo::{Affine, BezPath, ParamCurveNearest, PathEl, Point, Rect, Shape as _, Vec2};

use super::fonts::{Fonts, Letters, UNITS_PER_EM, program_of, scale_of, size_of_type3};
use crate::limits;
use crate::read::{Colour, is_dark};
use crate::signals::hidden::is_letter;

const USUAL_GLYPHS: usize = 4096;
/// In points. A thinner shape is a rule or a strike-through.
const THINNEST_COVER: f64 = 1.5;
/// Through less, text can be read.
const LEAST_OPACITY: f32 = 0.8;
/// A longer path is taken to fill its bounds, and drawing decides.
const LONGEST_PATH: usize = 2_000;
/// A scan may have a stamp, a header or a page number in real text.
const MOST_LETTERS_ON_SCAN: usize = 200;

/// Positions are in points from the top left corner of the page as it is shown.
#[derive(Default)]
pub struct Painted {
    pub page: Rect,
    pub glyphs: Vec<Glyph>,
    pub shapes: Vec<Shape>,
    pub is_cut_short: bool,
    /// The sum of the pictures' areas.
    pictured: f64,
    /// Of paths with many curves, as letters that were turned into outlines have.
    curves: usize,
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
    Other,
}

pub struct Shape {
    /// Within its clip.
    pub bounds: Rect,
    outline: Outline,
    /// None for a pattern or a picture.
    pub colour: Option<Colour>,
    pub is_picture: bool,
    /// It surely hides all that it contains: no mask, blend or curved clip leaves doubt.
    pub is_solid: bool,
}

enum Outline {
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
    fn letters(&self) -> impl Iterator<Item = &Glyph> {
        self.glyphs.iter().filter(|glyph| is_letter(glyph.letter))
    }

    /// Any text has a few symbols without a letter.
    pub fn has_unknown_letters(&self) -> bool {
        let unknown = self.glyphs.iter().filter(|glyph| glyph.letter == char::REPLACEMENT_CHARACTER).count();
        unknown > 0 && (unknown * 2 > self.letters().count() || (unknown >= 40 && unknown * 5 > self.letters().count()))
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

    /// It is invisible, or lies under the picture.
    fn has_text_layer(&self) -> bool {
        let last_scan =
            self.shapes.iter().rposition(|shape| shape.is_picture && shape.bounds.area() > 0.25 * self.page.area());
        let is_under = |glyph: &Glyph| {
            last_scan.is_some_and(|at| glyph.shapes_before <= at && self.shapes[at].contains(glyph.centre()))
        };
        self.letters().any(|glyph| glyph.ink == Ink::None || is_under(glyph))
    }

    fn has_text_only_in_margins(&self) -> bool {
        let body = self.page.inflate(-0.08 * self.page.width(), -0.1 * self.page.height());
        !self.letters().any(|glyph| body.contains(glyph.origin))
    }
}

#[derive(Clone, Copy)]
struct Clip {
    bounds: Rect,
    is_rectangle: bool,
}

#[derive(Clone, Copy)]
struct Blending {
    opacity: f32,
    is_plain: bool,
    /// As a highlighter does.
    only_darkens: bool,
}

impl Blending {
    const PLAIN: Self = Self { opacity: 1.0, is_plain: true, only_darkens: false };

    fn with(self, opacity: f32, mask: &Option<SoftMask>, mode: BlendMode) -> Self {
        Self {
            opacity: self.opacity * opacity,
            is_plain: self.is_plain && mask.is_none() && mode == BlendMode::Normal,
            only_darkens: self.only_darkens || matches!(mode, BlendMode::Multiply | BlendMode::Darken),
        }
    }
}

pub struct Recorder<'f> {
    painted: Painted,
    fonts: &'f mut Fonts,
    clips: Vec<Clip>,
    groups: Vec<Blending>,
}

impl<'f> Recorder<'f> {
    pub fn new(page: Rect, fonts: &'f mut Fonts) -> Self {
        Self {
            painted: Painted { page, glyphs: Vec::with_capacity(USUAL_GLYPHS), ..Painted::default() },
            fonts,
            clips: Vec::new(),
            groups: Vec::new(),
        }
    }

    pub fn finish(self) -> Painted {
        self.painted
    }

    fn clip(&self) -> Clip {
        self.clips.last().copied().unwrap_or(Clip { bounds: self.painted.page, is_rectangle: true })
    }

    fn push_clip(&mut self, bounds: Rect, is_rectangle: bool) {
        let outer = self.clip();
        self.clips
            .push(Clip { bounds: outer.bounds.intersect(bounds), is_rectangle: outer.is_rectangle && is_rectangle });
    }

    fn group(&self) -> Blending {
        self.groups.last().copied().unwrap_or(Blending::PLAIN)
    }

    fn colour_of(&self, props: &DrawProps) -> (Option<Colour>, Blending) {
        let (colour, opacity) = match &props.paint {
            Paint::Color(colour) => {
                let [red, green, blue, alpha] = colour.to_rgba().to_rgba8();
                (Some([red, green, blue]), f32::from(alpha) / 255.0)
            }
            Paint::Pattern(_) => (None, 1.0),
        };
        (colour, self.group().with(opacity, &props.soft_mask, props.blend_mode))
    }

    fn ink_of(&self, props: &DrawProps) -> Ink {
        // The first CMYK colour costs as much as many pages of text. On bare paper it only matters whether it is white.
        if let Paint::Color(colour) = &props.paint
            && self.painted.shapes.is_empty()
            && colour.components().len() == 4
            && colour.components().iter().sum::<f32>() > 0.2
        {
            return Ink::Other;
        }
        match self.colour_of(props) {
            (_, Blending { opacity: ..0.02, .. }) => Ink::None,
            (colour, _) => colour.map_or(Ink::Other, Ink::Solid),
        }
    }

    fn add_shape(&mut self, bounds: Rect, props: &DrawProps, is_exact: bool, outline: impl FnOnce() -> Outline) {
        let clip = self.clip();
        let bounds = bounds.intersect(clip.bounds);
        if bounds.width().min(bounds.height()) < THINNEST_COVER {
            return;
        }
        let (colour, blending) = self.colour_of(props);
        if blending.opacity < LEAST_OPACITY || (blending.only_darkens && colour.is_some_and(|colour| !is_dark(colour)))
        {
            return;
        }
        let is_solid =
            is_exact && clip.is_rectangle && colour.is_some() && blending.is_plain && blending.opacity == 1.0;
        self.push_shape(Shape { bounds, outline: outline(), colour, is_picture: false, is_solid });
    }

    fn push_shape(&mut self, shape: Shape) {
        self.painted.is_cut_short |= self.painted.shapes.len() == limits::GLYPHS_OR_SHAPES;
        self.painted.shapes.extend((!self.painted.is_cut_short).then_some(shape));
    }
}

impl<'a> Device<'a> for Recorder<'_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        if self.painted.glyphs.len() > limits::GLYPHS_OR_SHAPES {
            self.painted.is_cut_short = true;
            return;
        }
        let ink = if matches!(mode, DrawMode::Invisible) { Ink::None } else { self.ink_of(&props) };
        let Some(first) = run.glyphs().iter().find(|glyph| glyph.transform().determinant() != 0.0) else { return };
        // Within a run, the direction and the size stay the same.
        let [a, b, c, d, ..] = (props.transform * first.transform()).as_coeffs();
        let (along, up) = (Vec2::new(a, b), Vec2::new(c, d));
        let direction = along.normalize();
        let (scale, size) = match &**first {
            FontGlyph::Outline(_) => {
                let upwards = direction.cross(up).abs();
                (scale_of(run, props.transform, along.length(), upwards), upwards * UNITS_PER_EM)
            }
            FontGlyph::Type3(_) => (along.length(), size_of_type3(run, along.length())),
        };
        if !(size.is_finite() && size > 0.0) {
            return;
        }
        let (clip, shapes_before) = (self.clip().bounds, self.painted.shapes.len());
        let program = program_of(first);
        for drawn in run.glyphs() {
            let Letters { text, width } = self.fonts.letters_of(drawn, program);
            let origin = props.transform * drawn.transform().translation().to_point();
            let advance = width * scale / text.len() as f64;
            let mut glyph =
                Glyph { letter: ' ', origin, direction, advance, size, ink, is_clipped: false, shapes_before };
            glyph.is_clipped = !clip.contains(glyph.centre());
            for letter in text {
                self.painted.glyphs.push(Glyph { letter: *letter, ..glyph });
                glyph.origin += direction * advance;
            }
        }
    }

    fn draw_rect(&mut self, rect: &Rect, props: DrawProps<'a>, mode: &DrawMode) {
        if matches!(mode, DrawMode::Fill(_)) && is_upright(props.transform) {
            self.add_shape(props.transform.transform_rect_bbox(*rect), &props, true, || Outline::Bounds);
        } else {
            self.draw_path(&rect.to_path(0.1), props, mode);
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let is_short = path.elements().len() <= LONGEST_PATH;
        let bounds = || props.transform.transform_rect_bbox(path.control_box());
        if let DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) = mode {
            self.painted.curves += path.elements().iter().filter(|part| matches!(part, PathEl::CurveTo(..))).count();
            let outline =
                || if is_short { Outline::Filled(closed(path, props.transform), *rule) } else { Outline::Bounds };
            self.add_shape(bounds(), &props, is_short, outline);
        }
        if let DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen) = mode {
            let [a, b, c, d, ..] = props.transform.as_coeffs();
            let reach = f64::from(pen.line_width) * a.hypot(b).max(c.hypot(d)) / 2.0;
            if 2.0 * reach >= THINNEST_COVER {
                let outline =
                    || if is_short { Outline::Stroked(props.transform * path, reach) } else { Outline::Bounds };
                self.add_shape(bounds().inflate(reach, reach), &props, false, outline);
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let bounds = props.transform.transform_rect_bbox(pixels).intersect(self.clip().bounds);
        self.painted.pictured += bounds.area();
        if self.group().opacity >= LEAST_OPACITY && bounds.area() > 0.0 {
            self.push_shape(Shape {
                bounds,
                outline: Outline::Bounds,
                colour: None,
                is_picture: true,
                is_solid: false,
            });
        }
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        let bounds = clip.path.control_box();
        self.push_clip(bounds, clip.path.elements().len() <= 6 && clip.path.area().abs() > 0.99 * bounds.area());
    }

    fn push_clip_rect(&mut self, rect: &Rect) {
        self.push_clip(rect.abs(), true);
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(&mut self, opacity: f32, mask: Option<SoftMask<'a>>, mode: BlendMode, _: bool, _: bool) {
        self.groups.push(self.group().with(opacity, &mask, mode));
    }

    fn pop_transparency_group(&mut self) {
        self.groups.pop();
    }
}

fn is_upright(transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs().map(|factor| factor.abs() < 1e-6);
    (b && c) || (a && d)
}

/// A fill closes each subpath, and a winding number does not.
fn closed(path: &BezPath, transform: Affine) -> BezPath {
    use PathEl::{ClosePath, MoveTo};
    let mut whole = Vec::new();
    for part in path.elements() {
        whole.extend((matches!(part, MoveTo(_)) && !whole.is_empty()).then_some(ClosePath));
        whole.push(transform * *part);
    }
    whole.extend((!whole.is_empty()).then_some(ClosePath));
    whole.into_iter().collect()
}
