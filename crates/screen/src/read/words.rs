//! From pieces of text at positions, as a PDF and a scan have them, to lines of cells.

use crate::layout::{Cell, Line};

/// In ems. A wider gap has a space in it.
pub const SPACE: f32 = 0.15;
/// In ems. A wider gap parts two cells.
pub const WIDEST_SPACE: f32 = 0.9;
/// In ems. Baselines that are closer are one line.
pub const SAME_LINE: f32 = 0.4;

pub struct Piece {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
}

/// Pieces that are no more than `widest_gap` ems apart are one cell, in whatever order they were drawn.
pub fn lines_of(mut pieces: Vec<Piece>, widest_gap: f32) -> Vec<Line> {
    pieces.sort_by(|one, other| one.baseline.total_cmp(&other.baseline));
    let (mut lines, mut rest) = (Vec::new(), &mut pieces[..]);
    while let Some(&Piece { baseline, size, .. }) = rest.first() {
        let is_on_it = |piece: &&Piece| piece.baseline - baseline <= SAME_LINE * size.min(piece.size);
        let (line, after) = rest.split_at_mut(1 + rest[1..].iter().take_while(is_on_it).count());
        line.sort_by(|one, other| one.left.total_cmp(&other.left));
        let cells = cells_of(line, widest_gap);
        lines.extend((!cells.is_empty()).then(|| Line::new(baseline, 1.1 * size, cells)));
        rest = after;
    }
    lines
}

fn cells_of(line: &mut [Piece], widest_gap: f32) -> Vec<Cell> {
    let mut joined: Vec<&mut Piece> = Vec::new();
    for piece in line {
        let Some(last) = joined.last_mut() else {
            joined.push(piece);
            continue;
        };
        let gap = (piece.left - last.right) / piece.size;
        let has_space = last.text.ends_with(' ') || piece.text.starts_with(' ');
        // Bold is sometimes made by drawing twice.
        if piece.text == last.text && piece.left - last.left < SPACE * piece.size {
            continue;
        }
        if gap < -0.5 || gap > if has_space { WIDEST_SPACE } else { widest_gap } {
            joined.push(piece);
            continue;
        }
        last.text.extend((gap > SPACE).then_some(' '));
        last.text.push_str(&piece.text);
        last.right = piece.right;
    }
    joined.into_iter().filter_map(|piece| Cell::new(&piece.text, piece.left..piece.right)).collect()
}
