//! A page's text as every reader hands it to the signals: lines of cells, with where they stand.

use std::ops::Range;

/// Further apart than this many of their heights, two lines have a blank one between them.
const LINE_DISTANCE: f32 = 1.9;

#[derive(Debug, Clone)]
pub struct Line {
    /// Downwards.
    pub y: f32,
    pub height: f32,
    /// From left to right, and none empty.
    pub cells: Vec<Cell>,
}

/// A stretch of text without a wide gap in it: a table's cell, a field's label, or a line of a paragraph.
#[derive(Debug, Clone)]
pub struct Cell {
    /// Trimmed, with single spaces.
    pub text: String,
    /// In any unit that the whole page shares: points, characters or columns.
    pub across: Range<f32>,
}

impl Cell {
    /// None if it is blank.
    pub fn new(text: &str, across: Range<f32>) -> Option<Self> {
        let mut tidy = String::with_capacity(text.len());
        for letter in text.chars() {
            match letter {
                '!'..='~' => tidy.push(letter),
                '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => {}
                '\u{2010}'..='\u{2015}' | '\u{2212}' => tidy.push('-'),
                _ if !letter.is_whitespace() && !letter.is_control() => tidy.push(letter),
                _ if tidy.is_empty() || tidy.ends_with(' ') => {}
                _ => tidy.push(' '),
            }
        }
        tidy.truncate(tidy.trim_end().len());
        (!tidy.is_empty()).then_some(Self { text: tidy, across })
    }

    pub fn overlap(&self, across: &Range<f32>) -> f32 {
        overlap(&self.across, across)
    }

    /// About where a part of its text stands.
    pub fn place_of(&self, part: &Range<usize>) -> Range<f32> {
        let at =
            |byte| self.across.start + (self.across.end - self.across.start) * byte as f32 / self.text.len() as f32;
        at(part.start)..at(part.end)
    }
}

/// Negative for a gap.
pub fn overlap(one: &Range<f32>, other: &Range<f32>) -> f32 {
    one.end.min(other.end) - one.start.max(other.start)
}

impl Line {
    /// For a format that has rows rather than positions.
    pub fn rows(rows: impl IntoIterator<Item = Vec<Cell>>) -> impl Iterator<Item = Self> {
        let filled = rows.into_iter().enumerate().filter(|(_, cells)| !cells.is_empty());
        filled.map(|(number, cells)| Self::new(number as f32, 1.0, cells))
    }

    pub fn new(y: f32, height: f32, cells: Vec<Cell>) -> Self {
        Self { y, height, cells: join_boxes(cells) }
    }

    pub fn text(&self) -> String {
        Vec::from_iter(self.cells.iter().map(|cell| cell.text.as_str())).join(" ")
    }
}

/// A form may have a box for each digit, and a stamp a gap after each letter.
fn join_boxes(cells: Vec<Cell>) -> Vec<Cell> {
    const FEWEST_BOXES: usize = 6;
    let is_box = |cell: &Cell| cell.text.len() == 1;
    if cells.iter().filter(|cell| is_box(cell)).count() < FEWEST_BOXES {
        return cells;
    }
    let join = |run: &[Cell]| match run {
        [first, .., last] if run.len() >= FEWEST_BOXES => {
            let text = run.iter().map(|cell| cell.text.as_str()).collect();
            vec![Cell { text, across: first.across.start..last.across.end }]
        }
        _ => run.to_vec(),
    };
    cells.chunk_by(|one, next| is_box(one) && is_box(next)).flat_map(join).collect()
}

/// A cell among its neighbours.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    lines: &'a [Line],
    line: usize,
    index: usize,
}

/// In reading order.
pub fn places(lines: &[Line]) -> impl Iterator<Item = Place<'_>> {
    (0..lines.len()).flat_map(move |line| places_in(lines, line))
}

pub fn places_in(lines: &[Line], line: usize) -> impl Iterator<Item = Place<'_>> {
    (0..lines[line].cells.len()).map(move |index| Place { lines, line, index })
}

impl<'a> Place<'a> {
    pub fn line(self) -> &'a Line {
        &self.lines[self.line]
    }

    pub fn cell(self) -> &'a Cell {
        &self.line().cells[self.index]
    }

    pub fn text(self) -> &'a str {
        &self.cell().text
    }

    pub fn left(self) -> Option<Self> {
        Some(Self { index: self.index.checked_sub(1)?, ..self })
    }

    pub fn right(self) -> Option<Self> {
        Some(Self { index: self.index + 1, ..self }).filter(|next| next.index < self.line().cells.len())
    }

    /// None across a blank line.
    pub fn above(self) -> Option<Self> {
        self.nearest_in((0..self.line).rev())
    }

    pub fn below(self) -> Option<Self> {
        self.nearest_in(self.line + 1..self.lines.len())
    }

    /// The lines of another column may lie in between.
    fn nearest_in(self, lines: impl Iterator<Item = usize>) -> Option<Self> {
        const MOST_BETWEEN: usize = 4;
        let (own, across) = (self.line(), &self.cell().across);
        let is_near = |line: &Line| (line.y - own.y).abs() <= LINE_DISTANCE * line.height.max(own.height);
        lines.take(MOST_BETWEEN).take_while(|line| is_near(&self.lines[*line])).find_map(|line| {
            let cells = &self.lines[line].cells;
            let index = cells.partition_point(|cell| cell.across.end <= across.start);
            (cells.get(index)?.overlap(across) > 0.0).then_some(Self { line, index, ..self })
        })
    }
}
