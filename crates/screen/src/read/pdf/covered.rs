//! Text that can be copied but not seen.
//!
//! Geometry names the suspects: glyphs under a later shape, or in the colour of an earlier one. It cannot follow every
//! clip, mask and blend, so the page is then drawn there. A glyph is hidden if its place shows one plain colour.

use hayro::kurbo::{Point, Rect};

use super::annotations::Annotations;
use super::drawing::Drawing;
use super::painted::{Glyph, Ink, Painted, Shape};
use super::text::text_of;
use crate::read::{Colour, WHITE, is_dark, look_alike};
use crate::signals::hidden::{FEWEST_LETTERS, is_letter, is_more_than_noise, is_stamp, is_telling};

/// In points. Smaller text cannot be read anyway, and drawing it shows nothing.
const SMALLEST_TEXT: f64 = 2.0;
const PIXELS_PER_EM: f64 = 14.0;
const BANDS: usize = 128;
/// A picture that fills more of the page is a scan or a background.
const LARGEST_PATCH: f64 = 0.25;

#[derive(Clone, Copy)]
enum Suspicion<'a> {
    Under(&'a Shape),
    /// It has its background's colour, or may have.
    Blends,
    /// It is a scan's own text, whose place is only roughly that of its letters.
    InScan,
}

/// How many there are that tell something. `draw` takes a region and a scale.
pub fn passages(painted: &Painted, annotations: &Annotations, draw: impl FnOnce(Rect, f64) -> Drawing) -> usize {
    let is_inked = |glyph: &Glyph| matches!(glyph.ink, Ink::Solid(ink) if !look_alike(WHITE, ink));
    // As most pages are.
    if painted.shapes.is_empty()
        && annotations.marked.is_empty()
        && annotations.filled.is_empty()
        && painted.glyphs.iter().all(is_inked)
    {
        return 0;
    }
    let (glyphs, shapes) = (&painted.glyphs[..], Shapes::of(painted));
    let is_within = |areas: &[Rect], glyph: &Glyph| areas.iter().any(|area| area.contains(glyph.centre()));
    let is_annotated = |glyph: &Glyph| is_within(&annotations.marked, glyph) || is_within(&annotations.filled, glyph);
    let mut hidden = Vec::from_iter(glyphs.iter().map(is_annotated));

    let suspicions = Vec::from_iter(glyphs.iter().map(|glyph| shapes.suspicion(glyph)));
    let suspects = telling_runs(glyphs, |at| suspicions[at].is_some());
    if let Some((region, scale)) = region_of(suspects.iter().flat_map(|run| &glyphs[run.clone()])) {
        let drawing = draw(region.intersect(painted.page), scale);
        let evidence = Evidence { glyphs, suspicions: &suspicions, drawing };
        let is_scan_blank = evidence.is_scan_blank();
        suspects.into_iter().flat_map(|run| evidence.hidden_in(run, is_scan_blank)).for_each(|at| hidden[at] = true);
    }
    // A mark on a scan has no text under it, and the picture still shows all.
    let is_on_picture = |area: &&Rect| {
        !glyphs.iter().any(|glyph| area.contains(glyph.centre()))
            && shapes.at(area.center()).next_back().is_some_and(|(_, shape)| shape.is_picture)
    };
    // A scan's text layer may have been made after the redaction. A cover that came later cannot have been read.
    let may_be_noise = |at: usize| match suspicions[at] {
        _ if is_annotated(&glyphs[at]) => false,
        Some(Suspicion::Under(_)) => false,
        suspicion => glyphs[at].ink == Ink::None || matches!(suspicion, Some(Suspicion::InScan)),
    };
    let is_real = |run: &Run| !may_be_noise(run.start) || is_more_than_noise(&text_of(&glyphs[run.clone()]));
    telling_runs(glyphs, |at| hidden[at]).into_iter().filter(is_real).count()
        + annotations.marked.iter().filter(is_on_picture).count()
}

type Run = std::ops::Range<usize>;

/// Stretches of one line, in the order of drawing. Spaces and punctuation take the side of the letters around them.
fn runs(glyphs: &[Glyph], is_member: impl Fn(usize) -> bool) -> Vec<Run> {
    let (mut runs, mut is_open) = (Vec::<Run>::new(), false);
    for (at, glyph) in glyphs.iter().enumerate() {
        let is_near = |last: &Glyph| last.at(1.0, 0.0).distance(glyph.origin) < 3.0 * glyph.size;
        match runs.last_mut() {
            _ if !is_member(at) => is_open &= !is_letter(glyph.letter),
            Some(run) if is_open && is_near(&glyphs[run.end - 1]) => run.end = at + 1,
            _ => {
                runs.push(at..at + 1);
                is_open = true;
            }
        }
    }
    runs
}

fn telling_runs(glyphs: &[Glyph], is_member: impl Fn(usize) -> bool) -> Vec<Run> {
    let mut runs = runs(glyphs, is_member);
    runs.retain(|run| is_telling(&text_of(&glyphs[run.clone()])));
    runs
}

fn bounds_of(glyph: &Glyph) -> Rect {
    Rect::from_points(glyph.at(0.0, 0.0), glyph.at(1.0, 0.7)).union_pt(glyph.at(0.0, 0.7)).union_pt(glyph.at(1.0, 0.0))
}

/// With the scale at which the smallest of them shows.
fn region_of<'a>(glyphs: impl Iterator<Item = &'a Glyph>) -> Option<(Rect, f64)> {
    let each = glyphs.map(|glyph| (bounds_of(glyph), glyph.size));
    let (region, smallest) =
        each.reduce(|(region, smallest), (bounds, size)| (region.union(bounds), smallest.min(size)))?;
    Some((region.inflate(2.0, 2.0), (PIXELS_PER_EM / smallest).clamp(1.0, 4.0)))
}

struct Evidence<'a> {
    glyphs: &'a [Glyph],
    suspicions: &'a [Option<Suspicion<'a>>],
    drawing: Drawing,
}

impl Evidence<'_> {
    /// Whether what seemed a scan shows none of its text, and so is a large patch.
    fn is_scan_blank(&self) -> bool {
        let suspects = self.glyphs.iter().zip(self.suspicions);
        let mut in_scan = suspects.filter(|(_, suspicion)| matches!(suspicion, Some(Suspicion::InScan)));
        in_scan.all(|(glyph, _)| !is_letter(glyph.letter) || plain_colour(glyph, &self.drawing).is_some())
    }

    /// Those of the run's glyphs that cannot be seen.
    fn hidden_in(&self, run: Run, is_scan_blank: bool) -> impl Iterator<Item = usize> {
        let written_over = written_over(self.glyphs, &run, self.suspicions);
        let letters_over = written_over.chars().filter(|letter| is_letter(*letter)).count();
        let has_stamp = is_stamp(&written_over);
        let is_repeated = written_over.contains(text_of(&self.glyphs[run.clone()]).trim());
        run.filter(move |at| {
            let (glyph, suspicion) = (&self.glyphs[*at], self.suspicions[*at]);
            let plain = plain_colour(glyph, &self.drawing);
            // A box may have a letter or two for its legal ground.
            let has_code = |cover: &Shape| (1..FEWEST_LETTERS).contains(&letters_over) && cover.colour != Some(WHITE);
            match suspicion {
                None => false,
                Some(Suspicion::InScan) => plain.is_some_and(|colour| is_dark(colour) || is_scan_blank),
                // A stamp or hatching on the box does not make the text under it visible.
                Some(Suspicion::Under(cover)) if has_stamp || has_code(cover) => {
                    plain.is_some() || is_wholly_under(glyph, cover)
                }
                Some(Suspicion::Under(cover)) if cover.colour.is_some_and(is_dark) => {
                    // Dark letters stood on the paper, so they are no earlier state of a coloured heading.
                    let is_labelled_bar = is_bar(cover, glyph) && matches!(glyph.ink, Ink::Solid(ink) if is_dark(ink));
                    plain.is_some()
                        || ((letters_over == 0 || (is_labelled_bar && !is_repeated)) && is_wholly_under(glyph, cover))
                }
                Some(Suspicion::Under(cover)) if letters_over == 0 && is_bar(cover, glyph) => {
                    plain.is_some() || is_wholly_under(glyph, cover)
                }
                Some(Suspicion::Blends) if has_stamp => true,
                // With text over it, it is a form's field that was filled in again, or a shadow.
                Some(_) => plain.is_some() && letters_over == 0,
            }
        })
    }
}

/// It fits one line of that text.
fn is_bar(cover: &Shape, glyph: &Glyph) -> bool {
    cover.bounds.size().min_side() < 2.0 * glyph.size
}

fn is_wholly_under(glyph: &Glyph, cover: &Shape) -> bool {
    let corners = [(0.1, 0.0), (0.9, 0.0), (0.1, 0.6), (0.9, 0.6)];
    cover.is_solid && corners.iter().all(|(along, up)| cover.contains(glyph.at(*along, *up)))
}

/// The visible text that was drawn in the same place later, as far as it goes on.
fn written_over(glyphs: &[Glyph], run: &Run, suspicions: &[Option<Suspicion>]) -> String {
    let Some((place, _)) = region_of(glyphs[run.clone()].iter()) else { return String::new() };
    let size = glyphs[run.start].size;
    let is_visible =
        |at: &usize| matches!(suspicions[*at], None | Some(Suspicion::Blends)) && glyphs[*at].ink != Ink::None;
    // A watermark crosses everything.
    let is_alike =
        |at: &usize| glyphs[*at].size < 2.5 * size && glyphs[*at].direction.dot(glyphs[run.start].direction) > 0.9;
    let later = || (run.end..glyphs.len()).filter(is_visible).filter(is_alike);
    let place = place.inflate(-2.0, -1.0);
    let Some(first) = later().find(|at| is_letter(glyphs[*at].letter) && place.contains(glyphs[*at].centre())) else {
        return String::new();
    };
    let goes_on = |at: &usize| glyphs[*at - 1].at(1.0, 0.0).distance(glyphs[*at].origin) < glyphs[*at].size;
    let start = (run.end + 1..=first).rev().take_while(goes_on).last().map_or(first, |at| at - 1);
    let end = (first + 1..glyphs.len()).take_while(goes_on).last().unwrap_or(first);
    text_of(&glyphs[start..=end])
}

/// The colour of the glyph's place, if it has only one. Any letter or digit has ink in this part of it.
fn plain_colour(glyph: &Glyph, drawing: &Drawing) -> Option<Colour> {
    const STEPS: u8 = 10;
    let colour = drawing.colour_at(glyph.centre())?;
    let steps =
        |from: f64, to: f64| (0..=STEPS).map(move |step| from + (to - from) * f64::from(step) / f64::from(STEPS));
    let mut points = steps(0.2, 0.8).flat_map(|along| steps(0.1, 0.5).map(move |up| glyph.at(along, up)));
    points.all(|point| drawing.colour_at(point).is_some_and(|other| look_alike(colour, other))).then_some(colour)
}

/// A page's shapes, by the horizontal bands that they touch.
struct Shapes<'a> {
    painted: &'a Painted,
    bands: Vec<Vec<u32>>,
    bands_per_point: f64,
}

impl<'a> Shapes<'a> {
    fn of(painted: &'a Painted) -> Self {
        let mut shapes =
            Self { painted, bands: vec![Vec::new(); BANDS], bands_per_point: BANDS as f64 / painted.page.height() };
        for (at, shape) in (0..).zip(&painted.shapes) {
            (shapes.band(shape.bounds.y0)..=shapes.band(shape.bounds.y1)).for_each(|band| shapes.bands[band].push(at));
        }
        shapes
    }

    fn band(&self, y: f64) -> usize {
        usize::from((y * self.bands_per_point) as u8).min(BANDS - 1)
    }

    /// In the order of painting, each with its place in that order.
    fn at(&self, point: Point) -> impl DoubleEndedIterator<Item = (usize, &'a Shape)> {
        let near = self.bands[self.band(point.y)].iter().map(|at| (*at as usize, &self.painted.shapes[*at as usize]));
        near.filter(move |(_, shape)| shape.contains(point))
    }

    /// A band along the page's bottom edge, which may be in two or three parts. Text that overflows runs under it.
    fn is_footer(&self, shape: &Shape) -> bool {
        let (page, bounds) = (self.painted.page, shape.bounds);
        bounds.y1 > page.y1 - 1.0 && bounds.width() > 0.3 * page.width() && bounds.height() < 0.1 * page.height()
    }

    fn suspicion(&self, glyph: &Glyph) -> Option<Suspicion<'a>> {
        if glyph.is_clipped || glyph.size < SMALLEST_TEXT || glyph.advance == 0.0 {
            return None;
        }
        let is_scan =
            |shape: &Shape| shape.is_picture && shape.bounds.area() > LARGEST_PATCH * self.painted.page.area();
        let blends_with = |colour| match glyph.ink {
            Ink::Solid(ink) => look_alike(colour, ink),
            ink => ink == Ink::Other,
        };
        // From the top down.
        for (at, shape) in self.at(glyph.centre()).rev() {
            let is_over = at >= glyph.shapes_before;
            match shape.colour {
                _ if is_scan(shape) => return (is_over || glyph.ink == Ink::None).then_some(Suspicion::InScan),
                None if shape.is_picture && glyph.ink == Ink::None => return Some(Suspicion::InScan),
                Some(colour) if is_over && !is_dark(colour) && self.is_footer(shape) => return None,
                _ if is_over => return Some(Suspicion::Under(shape)),
                _ if glyph.ink == Ink::None && shape.is_solid => return Some(Suspicion::Blends),
                None => return Some(Suspicion::Blends),
                Some(colour) if blends_with(colour) => return Some(Suspicion::Blends),
                Some(_) if shape.is_solid => return None,
                Some(_) => {}
            }
        }
        match glyph.ink {
            // A scan may be cut into pictures that leave its blank parts out.
            Ink::None if self.painted.shapes.iter().any(|shape| shape.is_picture) => None,
            Ink::None => Some(Suspicion::Blends),
            _ => blends_with(WHITE).then_some(Suspicion::Blends),
        }
    }
}
