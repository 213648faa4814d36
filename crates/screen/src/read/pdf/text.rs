//! From glyphs to lines.

use hayro::kurbo::Vec2;

use super::painted::Glyph;
use crate::layout::Line;
use crate::read::words::{Piece, SAME_LINE, SPACE, WIDEST_SPACE, lines_of};

/// In ems. Where spaces are glyphs, so narrow a gap without one already parts two cells.
const WIDEST_KERN: f32 = 0.24;
/// Text on a curve has a direction for each letter.
const MOST_DIRECTIONS: usize = 64;
const SAME_DIRECTION: f64 = 0.995;

/// The lines for each direction in which text runs, those with the most text first.
pub fn directions(glyphs: &[Glyph]) -> impl Iterator<Item = Vec<Line>> {
    let has_spaces = glyphs.iter().filter(|glyph| glyph.letter == ' ').count() * 25 > glyphs.len();
    let widest_gap = if has_spaces { WIDEST_KERN } else { WIDEST_SPACE };
    let mut groups: Vec<(Vec2, Vec<Piece>)> = Vec::new();
    for run in glyphs.chunk_by(|one, next| one.direction == next.direction) {
        let known = groups.iter().position(|(direction, _)| direction.dot(run[0].direction) > SAME_DIRECTION);
        let at = known.unwrap_or(groups.len().min(MOST_DIRECTIONS));
        if at == groups.len() {
            groups.push((run[0].direction, Vec::new()));
        }
        let (direction, pieces) = &mut groups[at];
        add_pieces(run, *direction, pieces);
    }
    groups.sort_by_key(|(_, pieces)| std::cmp::Reverse(pieces.len()));
    groups.into_iter().map(move |(_, pieces)| lines_of(pieces, widest_gap))
}

/// A piece is a word, or the part of one that was drawn in one go.
fn add_pieces(glyphs: &[Glyph], direction: Vec2, pieces: &mut Vec<Piece>) {
    let mut follows_space = false;
    for glyph in glyphs {
        let origin = glyph.origin.to_vec2();
        let (left, baseline) = (direction.dot(origin) as f32, direction.cross(origin) as f32);
        let (right, size) = (left + glyph.advance as f32, glyph.size as f32);
        if glyph.letter.is_whitespace() {
            follows_space = true;
            continue;
        }
        let gap = |last: &Piece| (left - last.right) / size;
        let widest = if follows_space { WIDEST_SPACE } else { SPACE };
        let goes_on = |last: &&mut Piece| {
            (last.baseline - baseline).abs() < SAME_LINE * size && (-0.3..widest).contains(&gap(last))
        };
        if let Some(last) = pieces.last_mut().filter(goes_on) {
            last.text.extend(follows_space.then_some(' '));
            last.text.push(glyph.letter);
            last.right = right;
        } else {
            let mut text = String::with_capacity(24);
            text.extend(follows_space.then_some(' '));
            text.push(glyph.letter);
            pieces.push(Piece { text, left, right, baseline, size });
        }
        follows_space = false;
    }
}

/// In the order of drawing, with a space for each gap.
pub fn text_of<'a>(glyphs: impl IntoIterator<Item = &'a Glyph>) -> String {
    let (mut text, mut end) = (String::new(), None);
    for glyph in glyphs {
        let has_gap = end.is_some_and(|end| glyph.origin.distance(end) > f64::from(SPACE) * glyph.size);
        text.extend((has_gap && !text.ends_with(' ') && glyph.letter != ' ').then_some(' '));
        text.push(glyph.letter);
        end = Some(glyph.at(1.0, 0.0));
    }
    text
}
