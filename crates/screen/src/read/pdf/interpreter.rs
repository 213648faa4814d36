//! Follows a page's operators, and records what they paint.
//!
//! The library's interpreter draws the suspects. For reading it is slow, since it finds each glyph's outline, and it
//! skips what it cannot follow without telling.

use std::iter::once;
use std::rc::Rc;

use hayro::hayro_interpret::{RectExt, TransformExt};
use hayro::hayro_syntax::content::TypedIter;
use hayro::hayro_syntax::content::ops::TypedInstruction as Op;
use hayro::hayro_syntax::object::{self, Dict, Name, Number, Object, ObjectIdentifier, Stream};
use hayro::hayro_syntax::page::{Page, Resources};
use hayro::kurbo::{Affine, Rect, Shape as _};
use rustc_hash::FxHashMap;

use super::annotations::Appearance;
use super::content::{Content, LAST_OPERATOR};
use super::fonts::Fonts;
use super::graphics::Graphics;
use super::layers::HiddenLayers;
use super::painted::Painted;
use super::path::{Painting, Path};
use super::typesetting::Typesetting;
use crate::{Reason, limits};

const DEEPEST_FORM: usize = 50;

/// After an error, `Painted` has what came before it.
pub fn record<'a>(
    page: &Page<'a>,
    appearances: &[Appearance<'a>],
    fonts: &mut Fonts<'a>,
    layers: &HiddenLayers,
) -> (Painted, Result<(), Reason>) {
    let (width, height) = page.render_dimensions();
    let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
    let graphics = Graphics::new(page.initial_transform(true).to_kurbo(), bounds);
    let state = State { graphics, text: Typesetting::INITIAL };
    let painted = Painted::new(bounds);
    let mut interpreter =
        Interpreter { fonts, layers, painted, forms: FxHashMap::default(), depth: 0, room: limits::UNPACKED_BYTES };
    let outcome = Content::of_page(page).and_then(|content| {
        interpreter.run(&content, page.resources(), state)?;
        appearances.iter().try_for_each(|appearance| interpreter.annotation(appearance, page.resources(), state))
    });
    (interpreter.painted, outcome)
}

#[derive(Clone, Copy)]
struct State {
    graphics: Graphics,
    text: Typesetting,
}

/// A part of a page that is kept apart, and may be all of it.
struct Form<'a> {
    content: Content,
    resources: Option<Resources<'a>>,
    matrix: Affine,
    bounds: Option<Rect>,
    is_group: bool,
}

struct Interpreter<'a, 'r> {
    fonts: &'r mut Fonts<'a>,
    layers: &'r HiddenLayers,
    painted: Painted,
    forms: FxHashMap<ObjectIdentifier, Rc<Form<'a>>>,
    depth: usize,
    /// How many more bytes of operators may be followed. A form counts each time that it is drawn.
    room: usize,
}

impl<'a> Interpreter<'a, '_> {
    fn run(&mut self, content: &Content, resources: &Resources<'a>, mut state: State) -> Result<(), Reason> {
        self.room = self.room.checked_sub(content.operators.len()).ok_or(Reason::UnpacksTooLarge)?;
        let (mut operators, mut path) = (TypedIter::new(&content.operators), Path::default());
        let (mut saved, mut fonts) = (Vec::new(), FxHashMap::default());
        // For each marked stretch that is open, whether it is in a hidden layer.
        let mut marked = Vec::new();
        let (mut is_in_text, mut has_ended) = (false, false);
        while let Some(operator) = operators.next() {
            let (State { graphics, text }, is_hidden) = (&mut state, marked.last() == Some(&true));
            match operator {
                Op::SaveState(_) => saved.push(state),
                Op::RestoreState(_) => state = saved.pop().unwrap_or(state),
                Op::TextFont(op) => {
                    let load = || self.fonts.load(&resources.get_font(op.0).unwrap_or_default());
                    (text.font, text.size) = (Some(*fonts.entry(op.0.clone()).or_insert_with(load)), op.1.as_f64());
                }
                Op::ShowTexts(op) if !is_hidden => self.show(op.0.iter(), &mut state),
                Op::ShowText(op) if !is_hidden => self.show(once(Object::String(op.0.clone())), &mut state),
                Op::NextLineAndShowText(op) if !is_hidden => {
                    text.next_line();
                    self.show(once(Object::String(op.0.clone())), &mut state);
                }
                Op::ShowTextWithParameters(op) if !is_hidden => {
                    (text.word_spacing, text.letter_spacing) = (op.0.as_f64(), op.1.as_f64());
                    text.next_line();
                    self.show(once(Object::String(op.2.clone())), &mut state);
                }
                Op::XObject(op) if !is_hidden => self.object(op.0, resources, state)?,
                Op::InlineImage(_) if !is_hidden => self.painted.add_picture(graphics),
                Op::Shading(_) if !is_hidden => self.painted.add_shape(graphics.gradient()),
                Op::BeginMarkedContent(_) => marked.push(is_hidden),
                Op::BeginMarkedContentWithProperties(op) => {
                    let is_hidden_layer =
                        matches!(op.1, Object::Name(name) if self.layers.hide(&resources.properties, name));
                    marked.push(is_hidden || is_hidden_layer);
                }
                Op::EndMarkedContent(_) => drop(marked.pop()),
                Op::BeginText(_) => {
                    text.start_line_at(Affine::IDENTITY);
                    is_in_text = true;
                }
                Op::EndText(_) => is_in_text = false,
                Op::Fallback(name) if **name == *LAST_OPERATOR => has_ended = true,
                // Sound drawings have stray words too.
                Op::Fallback(name) => self.painted.is_damaged |= is_in_text || !name.is_ascii(),
                operator => match Painting::of(&operator) {
                    Some(painting) => {
                        path.paint(if is_hidden { Painting::default() } else { painting }, graphics, &mut self.painted)
                    }
                    None => {
                        path.follow(&operator, graphics.transform);
                        state.follow(&operator, resources);
                    }
                },
            }
            if self.painted.is_full() || saved.len() > limits::GLYPHS_OR_SHAPES {
                return Err(Reason::TooComplex);
            }
        }
        self.painted.is_damaged |= content.is_damaged || !has_ended;
        Ok(())
    }

    fn show<'s>(&mut self, parts: impl Iterator<Item = Object<'s>>, State { graphics, text }: &mut State) {
        let font = *text.font.get_or_insert_with(|| self.fonts.load(&Dict::default()));
        let font = self.fonts.get(font);
        self.painted.is_damaged |= font.is_damaged;
        text.set(parts, font, graphics, &mut self.painted);
        graphics.is_clip_exact &= !text.clips();
    }

    fn object(&mut self, name: &Name, resources: &Resources<'a>, state: State) -> Result<(), Reason> {
        let object = resources.get_x_object(name);
        let kind = object.as_ref().and_then(|object| object.dict().get::<Name>("Subtype"));
        match (object, kind.as_ref().map(Name::as_str)) {
            (Some(object), _) if self.layers.hide(object.dict(), b"OC") => {}
            (Some(form), Some("Form")) => return self.form(&form).and_then(|form| self.draw(&form, resources, state)),
            (_, Some("Image")) => self.painted.add_picture(&state.graphics),
            // PostScript for a printer.
            (_, Some("PS")) => {}
            _ => self.painted.is_damaged = true,
        }
        Ok(())
    }

    /// Its form is stretched to its place.
    fn annotation(
        &mut self,
        appearance: &Appearance<'a>,
        resources: &Resources<'a>,
        mut state: State,
    ) -> Result<(), Reason> {
        let (form, place) = (self.form(&appearance.form)?, appearance.place);
        let own = form.bounds.map_or(place, |bounds| form.matrix.transform_rect_bbox(bounds));
        let stretch = Affine::scale_non_uniform(place.width() / own.width(), place.height() / own.height());
        state.graphics.transform *=
            stretch.pre_translate(-own.origin().to_vec2()).then_translate(place.origin().to_vec2());
        let was_damaged = self.painted.is_damaged;
        if own.area() > 0.0 {
            self.draw(&form, resources, state)?;
        }
        self.painted.is_damaged &= was_damaged || !appearance.is_field;
        Ok(())
    }

    fn form(&mut self, stream: &Stream<'a>) -> Result<Rc<Form<'a>>, Reason> {
        if let Some(form) = self.forms.get(&stream.obj_id()) {
            return Ok(Rc::clone(form));
        }
        let about = stream.dict();
        let form = Rc::new(Form {
            content: Content::of([Some(stream.clone())])?,
            resources: about.get("Resources").map(Resources::new),
            matrix: about.get("Matrix").map_or(Affine::IDENTITY, Affine::new),
            bounds: about.get::<object::Rect>("BBox").map(|bounds| bounds.to_kurbo()),
            is_group: about.contains_key("Group"),
        });
        self.forms.insert(stream.obj_id(), Rc::clone(&form));
        Ok(form)
    }

    fn draw(&mut self, form: &Form<'a>, resources: &Resources<'a>, mut state: State) -> Result<(), Reason> {
        if self.depth == DEEPEST_FORM {
            return Err(Reason::TooDeep);
        }
        let graphics = &mut state.graphics;
        graphics.transform *= form.matrix;
        if let Some(bounds) = form.bounds {
            graphics.clip_to(&(graphics.transform * bounds.to_path(0.1)));
        }
        if form.is_group {
            graphics.open_group();
        }
        self.depth += 1;
        let outcome = self.run(&form.content, form.resources.as_ref().unwrap_or(resources), state);
        self.depth -= 1;
        outcome
    }
}

impl State {
    fn follow(&mut self, operator: &Op, resources: &Resources) {
        let Self { graphics, text } = self;
        let matrix = |numbers: [Number; 6]| Affine::new(numbers.map(|number| number.as_f64()));
        match operator {
            Op::Transform(op) => graphics.transform *= matrix([op.0, op.1, op.2, op.3, op.4, op.5]),
            Op::SetGraphicsState(op) => graphics.set(&resources.get_ext_g_state(op.0).unwrap_or_default()),
            Op::LineWidth(op) => graphics.pen_width = op.0.as_f64(),
            Op::ColorSpaceNonStroke(op) => graphics.fill.set_space(op.0, resources),
            Op::NonStrokeColor(op) => graphics.fill.set(&op.0),
            Op::NonStrokeColorNamed(op) => graphics.fill.set(&op.0),
            Op::NonStrokeColorDeviceGray(op) => graphics.fill.set_process(&[op.0]),
            Op::NonStrokeColorDeviceRgb(op) => graphics.fill.set_process(&[op.0, op.1, op.2]),
            Op::NonStrokeColorCmyk(op) => graphics.fill.set_process(&[op.0, op.1, op.2, op.3]),
            Op::ColorSpaceStroke(op) => graphics.stroke.set_space(op.0, resources),
            Op::StrokeColor(op) => graphics.stroke.set(&op.0),
            Op::StrokeColorNamed(op) => graphics.stroke.set(&op.0),
            Op::StrokeColorDeviceGray(op) => graphics.stroke.set_process(&[op.0]),
            Op::StrokeColorDeviceRgb(op) => graphics.stroke.set_process(&[op.0, op.1, op.2]),
            Op::StrokeColorCmyk(op) => graphics.stroke.set_process(&[op.0, op.1, op.2, op.3]),
            Op::SetTextMatrix(op) => text.start_line_at(matrix([op.0, op.1, op.2, op.3, op.4, op.5])),
            Op::NextLine(op) => text.move_line(op.0.as_f64(), op.1.as_f64()),
            Op::NextLineAndSetLeading(op) => {
                text.leading = -op.1.as_f64();
                text.move_line(op.0.as_f64(), op.1.as_f64());
            }
            Op::NextLineUsingLeading(_) => text.next_line(),
            Op::TextLeading(op) => text.leading = op.0.as_f64(),
            Op::CharacterSpacing(op) => text.letter_spacing = op.0.as_f64(),
            Op::WordSpacing(op) => text.word_spacing = op.0.as_f64(),
            Op::HorizontalScaling(op) => text.stretch = op.0.as_f64() / 100.0,
            Op::TextRise(op) => text.rise = op.0.as_f64(),
            Op::TextRenderingMode(op) => text.rendering_mode = op.0.as_i64(),
            _ => {}
        }
    }
}
