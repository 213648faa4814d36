//! What annotations say and do, beyond what they draw.

use hayro::hayro_interpret::{RectExt, TransformExt};
use hayro::hayro_syntax::object::{self, Array, Dict, Name};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Point, Rect};

use crate::layout::{Cell, Line};
use crate::read::is_dark;
use crate::read::text::lines_of;

const HIDDEN: u32 = 1 << 1;

#[derive(Default)]
pub struct Annotations {
    /// Marked for redaction, which was never applied.
    pub marked: Vec<Rect>,
    /// Filled by the viewer, since the annotation has no drawing of its own.
    pub filled: Vec<Rect>,
    /// Comments, and the values of a form's fields.
    pub texts: Vec<Vec<Line>>,
    pub has_file: bool,
}

impl Annotations {
    pub fn of(page: &Page) -> Self {
        let mut found = Self::default();
        let Some(all) = page.raw().get::<Array>("Annots") else { return found };
        for annotation in all.filter_iter::<Dict>() {
            let kind = annotation.get::<Name>("Subtype");
            let is_drawn = annotation.contains_key("AP");
            match kind.as_ref().map_or("", Name::as_str) {
                "Link" | "Popup" => continue,
                "Redact" => found.marked.extend(areas(&annotation, page)),
                "FileAttachment" => found.has_file = true,
                "Widget" => found.texts.extend(field(&annotation)),
                kind if !is_drawn && is_filled(kind, &annotation) => found.filled.extend(areas(&annotation, page)),
                "FreeText" if is_drawn => continue,
                _ => {}
            }
            found.texts.extend(text(&annotation, "Contents").map(|comment| lines_of(&comment).collect()));
        }
        found
    }
}

fn is_filled(kind: &str, annotation: &Dict) -> bool {
    let colour = |name: &str| annotation.get::<Vec<f32>>(name).filter(|colour| !colour.is_empty());
    let is_black = |colour: Vec<f32>| match colour[..] {
        [grey] => is_dark([(grey * 255.0) as u8; 3]),
        [red, green, blue] => is_dark([red, green, blue].map(|channel| (channel * 255.0) as u8)),
        _ => colour.last().is_some_and(|black| *black > 0.7),
    };
    let is_opaque = annotation.get::<f32>("CA").is_none_or(|opacity| opacity >= 0.8);
    let is_shown = annotation.get::<u32>("F").is_none_or(|flags| flags & HIDDEN == 0);
    let has_fill = match kind {
        "Square" | "Circle" | "Polygon" => colour("IC").is_some(),
        "Highlight" => colour("C").is_some_and(is_black),
        _ => false,
    };
    has_fill && is_opaque && is_shown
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
    let inherited = |name| text(widget, name).or_else(|| text(&widget.get::<Dict>("Parent")?, name));
    let label = inherited("TU").or_else(|| inherited("T")).unwrap_or_default().replace('_', " ");
    let cells = [Cell::new(&format!("{label}:"), 0.0..1.0), Some(Cell::new(&inherited("V")?, 1.0..2.0)?)];
    Some(vec![Line::row(0, cells.into_iter().flatten().collect())])
}

fn text(dict: &Dict, name: &str) -> Option<String> {
    dict.get::<object::String>(name).map(|text| text_string(text.as_bytes()))
}

/// UTF-16 or UTF-8 after a byte order mark. PDF's own encoding has the letters of Windows-1252.
pub fn text_string(bytes: &[u8]) -> String {
    encoding_rs::WINDOWS_1252.decode(bytes).0.into_owned()
}
