//! The operators that make a path, and those that paint it.

use hayro::hayro_interpret::FillRule::{self, EvenOdd, NonZero};
use hayro::hayro_syntax::content::ops::TypedInstruction as Op;
use hayro::hayro_syntax::object::Number;
use hayro::kurbo::{Affine, BezPath, Point, Rect, Shape};

use super::graphics::Graphics;
use super::painted::Painted;

/// In the page's points.
#[derive(Default)]
pub struct Path {
    parts: BezPath,
    curves: usize,
    is_clip: bool,
}

#[derive(Default)]
pub struct Painting {
    fill: Option<FillRule>,
    strokes: bool,
    closes: bool,
}

impl Painting {
    pub fn of(operator: &Op) -> Option<Self> {
        let (fill, strokes, closes) = match operator {
            Op::EndPath(_) => (None, false, false),
            Op::StrokePath(_) => (None, true, false),
            Op::CloseAndStrokePath(_) => (None, true, true),
            Op::FillPathNonZero(_) | Op::FillPathNonZeroCompatibility(_) => (Some(NonZero), false, false),
            Op::FillPathEvenOdd(_) => (Some(EvenOdd), false, false),
            Op::FillAndStrokeNonZero(_) => (Some(NonZero), true, false),
            Op::FillAndStrokeEvenOdd(_) => (Some(EvenOdd), true, false),
            Op::CloseFillAndStrokeNonZero(_) => (Some(NonZero), true, true),
            Op::CloseFillAndStrokeEvenOdd(_) => (Some(EvenOdd), true, true),
            _ => return None,
        };
        Some(Self { fill, strokes, closes })
    }
}

impl Path {
    pub fn follow(&mut self, operator: &Op, transform: Affine) {
        let at = |x: Number, y: Number| transform * Point::new(x.as_f64(), y.as_f64());
        match operator {
            Op::MoveTo(op) => self.parts.move_to(at(op.0, op.1)),
            Op::RectPath(op) => {
                let [x, y, width, height] = [op.0, op.1, op.2, op.3].map(|number| number.as_f64());
                self.parts
                    .extend(Rect::new(x, y, x + width, y + height).path_elements(0.1).map(|part| transform * part));
            }
            _ if self.parts.elements().is_empty() => {}
            Op::LineTo(op) => self.parts.line_to(at(op.0, op.1)),
            Op::CubicTo(op) => self.curve(at(op.0, op.1), at(op.2, op.3), at(op.4, op.5)),
            Op::CubicStartTo(op) => {
                self.curve(self.parts.current_position().unwrap_or_default(), at(op.0, op.1), at(op.2, op.3))
            }
            Op::CubicEndTo(op) => self.curve(at(op.0, op.1), at(op.2, op.3), at(op.2, op.3)),
            Op::ClosePath(_) => self.parts.close_path(),
            Op::ClipNonZero(_) | Op::ClipEvenOdd(_) => self.is_clip = true,
            _ => {}
        }
    }

    /// That ends it.
    pub fn paint(&mut self, painting: Painting, graphics: &mut Graphics, painted: &mut Painted) {
        if self.parts.elements().is_empty() {
            return;
        }
        if painting.closes {
            self.parts.close_path();
        }
        if let Some(rule) = painting.fill {
            painted.curves += self.curves;
            painted.add_shape(graphics.filled(&self.parts, rule));
        }
        if painting.strokes {
            painted.add_shape(graphics.stroked(&self.parts));
        }
        if self.is_clip {
            graphics.clip_to(&self.parts);
        }
        self.parts.truncate(0);
        (self.curves, self.is_clip) = (0, false);
    }

    fn curve(&mut self, first_control: Point, second_control: Point, end: Point) {
        self.parts.curve_to(first_control, second_control, end);
        self.curves += 1;
    }
}
