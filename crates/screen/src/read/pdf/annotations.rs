//! What annotations say, do and draw.

use hayro::hayro_interpret::{RectExt, TransformExt};
use hayro::hayro_syntax::object::{self, Array, Dict, MaybeRef, Name, Object, Stream};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Point, Rect};

use super::paint::process_colour;
use crate::layout::{Cell, Line};
use crate::read::is_dark;
use crate::read::text::lines_of;

const HIDDEN: u32 = 1 << 1;
const ONLY_PRINTED: u32 = 1 << 5;
/// In points.
const THINNEST_MARKER: f64 = 6.0;

#[derive(Default)]
pub struct Annotations<'a> {
    pub appearances: Vec<Appearance<'a>>,
    /// Marked for redaction, which was never applied.
    pub marked: Vec<Rect>,
    /// Filled by the viewer, since the annotation has no drawing of its own.
    pub filled: Vec<Rect>,
    /// Comments, and the values of a form's fields.
    pub texts: Vec<Vec<Line>>,
    pub has_file: bool,
    pub is_damaged: bool,
}

/// An annotation's own drawing.
pub struct Appearance<'a> {
    pub form: Stream<'a>,
    pub place: Rect,
    /// Its value is read apart. Its font is often left to the viewer.
    pub is_field: bool,
}

impl<'a> Annotations<'a> {
    pub fn of(page: &Page<'a>) -> Self {
        let mut found = Self::default();
        let Some(all) = page.raw().get::<Array>("Annots") else { return found };
        let mut missing = all.raw_iter().filter(|item| !matches!(item, MaybeRef::NotRef(Object::Null(_)))).count();
        for annotation in all.filter_iter::<Dict>() {
            missing -= 1;
            let kind = annotation.get::<Name>("Subtype");
            let appearance = appearance(&annotation);
            let is_drawn = appearance.is_some();
            found.appearances.extend(appearance);
            match kind.as_ref().map_or("", Name::as_str) {
                "Link" | "Popup" => continue,
                "Redact" => found.marked.extend(areas(&annotation, page)),
                "FileAttachment" => found.has_file = true,
                kind if !is_drawn && is_filled(kind, &annotation) => found.filled.extend(areas(&annotation, page)),
                "FreeText" if is_drawn => continue,
                _ => {}
            }
            found.texts.extend(field(&annotation));
            found.texts.extend(text_in(&annotation, "Contents").map(|comment| lines_of(&comment).collect()));
        }
        Self { is_damaged: missing > 0, ..found }
    }
}

fn is_filled(kind: &str, annotation: &Dict) -> bool {
    let colour = |name: &str| process_colour(&annotation.get::<Vec<f32>>(name)?);
    let is_opaque = annotation.get::<f32>("CA").is_none_or(|opacity| opacity >= 0.8);
    let has_fill = match kind {
        "Square" | "Circle" | "Polygon" => colour("IC").is_some(),
        "Highlight" => colour("C").is_some_and(is_dark),
        "Line" | "Ink" => colour("C").is_some() && is_broad_stroke(annotation).unwrap_or(false),
        _ => false,
    };
    has_fill && is_opaque && is_shown(annotation)
}

/// One that fills most of its area, unlike a ring around a word.
fn is_broad_stroke(annotation: &Dict) -> Option<bool> {
    let pen = annotation.get::<Dict>("BS")?.get::<f64>("W")?;
    Some(pen >= THINNEST_MARKER && annotation.get::<object::Rect>("Rect")?.to_kurbo().size().min_side() <= 3.0 * pen)
}

fn is_shown(annotation: &Dict) -> bool {
    annotation.get::<u32>("F").is_none_or(|flags| flags & (HIDDEN | ONLY_PRINTED) == 0)
}

fn appearance<'a>(annotation: &Dict<'a>) -> Option<Appearance<'a>> {
    let form = match annotation.get::<Dict>("AP").filter(|_| is_shown(annotation))?.get("N")? {
        Object::Dict(states) => states.get(annotation.get::<Name>("AS")?)?,
        form => form.into_stream()?,
    };
    let is_field = annotation.get::<Name>("Subtype").is_some_and(|kind| kind.as_str() == "Widget");
    Some(Appearance { form, place: annotation.get::<object::Rect>("Rect")?.to_kurbo(), is_field })
}

fn areas(annotation: &Dict, page: &Page) -> Vec<Rect> {
    let corners = annotation.get::<Vec<f64>>("QuadPoints").unwrap_or_default();
    let around = |quad: &[f64]| {
        let corners = quad.chunks_exact(2).map(|corner| Point::new(corner[0], corner[1]));
        corners.fold(Rect::new(quad[0], quad[1], quad[0], quad[1]), |area, corner| area.union_pt(corner))
    };
    let mut areas = Vec::from_iter(corners.chunks_exact(8).map(around));
    if areas.is_empty() {
        areas.extend(annotation.get::<object::Rect>("Rect").map(|area| area.to_kurbo()));
    }
    areas.into_iter().map(|area| page.initial_transform(true).to_kurbo().transform_rect_bbox(area)).collect()
}

/// Its value after its name, which may be the only label that it has.
fn field(widget: &Dict) -> Option<Vec<Line>> {
    let inherited = |name| text_in(widget, name).or_else(|| text_in(&widget.get::<Dict>("Parent")?, name));
    let label = inherited("TU").or_else(|| inherited("T")).unwrap_or_default().replace('_', " ");
    let cells = [Cell::new(&format!("{label}:"), 0.0..1.0), Some(Cell::new(&inherited("V")?, 1.0..2.0)?)];
    Some(Line::rows([cells.into_iter().flatten().collect()]).collect())
}

pub fn text_in(dict: &Dict, name: &str) -> Option<String> {
    dict.get::<object::String>(name).map(|text| text_string(text.as_bytes()))
}

/// UTF-16 or UTF-8 after a byte order mark. PDF's own encoding has the letters of Windows-1252.
pub fn text_string(bytes: &[u8]) -> String {
    encoding_rs::WINDOWS_1252.decode(bytes).0.into_owned()
}
