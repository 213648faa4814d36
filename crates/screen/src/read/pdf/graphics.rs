//! The graphics state, and the shapes that are painted in it.

use hayro::hayro_interpret::FillRule;
use hayro::hayro_syntax::object::{Array, Dict, Name};
use hayro::kurbo::{Affine, BezPath, PathEl, Rect, Shape as _};

use super::paint::{Blending, Mode, Paint};
use super::painted::{Ink, Outline, Shape};
use crate::read::is_dark;

/// In points. A thinner shape is a rule or a strike-through.
const THINNEST_COVER: f64 = 1.5;
/// Through less, text can be read.
const LEAST_OPACITY: f32 = 0.8;
/// A longer path is taken to fill its bounds, and drawing decides.
const LONGEST_PATH: usize = 2_000;

/// Paths and bounds are in the page's own points.
#[derive(Clone, Copy)]
pub struct Graphics {
    pub transform: Affine,
    pub fill: Paint,
    pub stroke: Paint,
    pub pen_width: f64,
    pub clip: Rect,
    /// Otherwise `clip` only bounds it.
    pub is_clip_exact: bool,
    has_mask: bool,
    mode: Mode,
    /// Of the groups that are open, together.
    groups: Blending,
}

impl Graphics {
    pub fn new(transform: Affine, page: Rect) -> Self {
        Self {
            transform,
            fill: Paint::INITIAL,
            stroke: Paint::INITIAL,
            pen_width: 1.0,
            clip: page,
            is_clip_exact: true,
            has_mask: false,
            mode: Mode::Normal,
            groups: Blending::PLAIN,
        }
    }

    pub fn set(&mut self, parameters: &Dict) {
        self.fill.opacity = parameters.get("ca").unwrap_or(self.fill.opacity);
        self.stroke.opacity = parameters.get("CA").unwrap_or(self.stroke.opacity);
        self.pen_width = parameters.get("LW").unwrap_or(self.pen_width);
        let mode = parameters.get::<Name>("BM").or_else(|| parameters.get::<Array>("BM")?.iter().next());
        self.mode = mode.as_ref().map_or(self.mode, Mode::named);
        if parameters.contains_key("SMask") {
            self.has_mask = parameters.get::<Dict>("SMask").is_some();
        }
    }

    pub fn open_group(&mut self) {
        self.groups = self.blending(self.fill);
        (self.fill.opacity, self.stroke.opacity, self.has_mask, self.mode) = (1.0, 1.0, false, Mode::Normal);
    }

    pub fn clip_to(&mut self, path: &BezPath) {
        self.clip = self.clip.intersect(path.control_box());
        self.is_clip_exact &= is_rectangle(path);
    }

    pub fn ink(&self, paint: Paint) -> Ink {
        if self.blending(paint).opacity < 0.02 { Ink::None } else { paint.colour.map_or(Ink::Other, Ink::Solid) }
    }

    pub fn filled(&self, path: &BezPath, rule: FillRule) -> Option<Shape> {
        let is_short = path.elements().len() <= LONGEST_PATH;
        let outline =
            || if is_short && !is_rectangle(path) { Outline::Filled(closed(path), rule) } else { Outline::Bounds };
        self.shape(path.control_box(), self.fill, is_short, outline)
    }

    pub fn stroked(&self, path: &BezPath) -> Option<Shape> {
        let [a, b, c, d, ..] = self.transform.as_coeffs();
        let width = self.pen_width * (a * a + b * b).max(c * c + d * d).sqrt();
        if width < THINNEST_COVER {
            return None;
        }
        let (is_short, reach) = (path.elements().len() <= LONGEST_PATH, width / 2.0);
        let outline = || if is_short { Outline::Stroked(path.clone(), reach) } else { Outline::Bounds };
        self.shape(path.control_box().inflate(reach, reach), self.stroke, false, outline)
    }

    /// A gradient fills the clip.
    pub fn gradient(&self) -> Option<Shape> {
        let mut paint = self.fill;
        paint.colour = None;
        self.shape(self.clip, paint, false, || Outline::Bounds)
    }

    pub fn picture_bounds(&self) -> Rect {
        self.transform.transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0)).intersect(self.clip)
    }

    pub fn picture(&self) -> Option<Shape> {
        let bounds = self.picture_bounds();
        let shape = Shape { bounds, outline: Outline::Bounds, colour: None, is_picture: true, is_solid: false };
        (self.blending(self.fill).opacity >= LEAST_OPACITY && bounds.area() > 0.0).then_some(shape)
    }

    /// None if it cannot hide text.
    fn shape(&self, bounds: Rect, paint: Paint, is_exact: bool, outline: impl FnOnce() -> Outline) -> Option<Shape> {
        let (bounds, colour, blending) = (bounds.intersect(self.clip), paint.colour, self.blending(paint));
        let is_highlight = blending.mode == Mode::Darkens && colour.is_some_and(|colour| !is_dark(colour));
        if bounds.width().min(bounds.height()) < THINNEST_COVER || blending.opacity < LEAST_OPACITY || is_highlight {
            return None;
        }
        let is_solid = is_exact && self.is_clip_exact && colour.is_some() && blending.hides_all();
        Some(Shape { bounds, outline: outline(), colour, is_picture: false, is_solid })
    }

    fn blending(&self, paint: Paint) -> Blending {
        Blending { opacity: paint.opacity, has_mask: self.has_mask, mode: self.mode }.within(self.groups)
    }
}

/// An upright one.
fn is_rectangle(path: &BezPath) -> bool {
    path.elements().len() <= 6 && closed(path).area().abs() > 0.99 * path.control_box().area()
}

/// A fill closes each subpath, and a winding number does not.
fn closed(path: &BezPath) -> BezPath {
    let mut whole = Vec::with_capacity(path.elements().len() + 1);
    for part in path.elements() {
        whole.extend((matches!(part, PathEl::MoveTo(_)) && !whole.is_empty()).then_some(PathEl::ClosePath));
        whole.push(*part);
    }
    whole.push(PathEl::ClosePath);
    BezPath::from_vec(whole)
}
