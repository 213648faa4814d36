//! From paragraphs and tables to pages of lines. A tab and a table's cell each count as a column.

use super::pictures::Pictures;
use crate::layout::{Cell, Line};
use crate::signals::Signals;
use crate::signals::hidden::is_telling;
use crate::{Reason, limits};

/// With fewer letters than this beside a picture, the picture is the document.
const FEWEST_LETTERS: usize = 200;

type Rows = Vec<Vec<Cell>>;

#[derive(Default)]
pub struct Flow {
    /// Those that have ended.
    pages: Vec<Page>,
    body: Block,
    /// The table rows that are open, the outermost first.
    rows: Vec<Row>,
    /// The passage that cannot be seen, so far.
    hidden: String,
    hidden_passages: usize,
    has_text_on_page: bool,
    cells: usize,
    letters: usize,
    pictures: Pictures,
    exceeded: Option<Reason>,
}

struct Page {
    rows: Rows,
    hidden_passages: usize,
}

/// The body, or the inside of a table's cell.
#[derive(Default)]
struct Block {
    rows: Rows,
    line: Vec<Cell>,
    text: String,
    tabs: usize,
}

#[derive(Default)]
struct Row {
    rows: Rows,
    column: usize,
    cell: Block,
}

impl Block {
    fn end_cell(&mut self) {
        self.line.extend(Cell::new(&self.text, self.tabs as f32..self.tabs as f32 + 1.0));
        self.text.clear();
    }

    fn end_line(&mut self) {
        self.end_cell();
        self.rows.push(std::mem::take(&mut self.line));
        self.tabs = 0;
    }

    fn end_open_line(&mut self) {
        if !self.text.is_empty() || !self.line.is_empty() {
            self.end_line();
        }
    }
}

impl Flow {
    pub fn text(&mut self, text: &str, is_hidden: bool) {
        self.letters += text.len();
        if self.letters > limits::UNPACKED_BYTES {
            self.exceeded = Some(Reason::UnpacksTooLarge);
        }
        if self.exceeded.is_some() {
            return;
        }
        self.block().text.push_str(text);
        let is_blank = text.trim().is_empty();
        self.has_text_on_page |= !is_blank;
        if is_hidden || (is_blank && !self.hidden.is_empty()) {
            self.hidden.push_str(text);
        } else {
            self.end_hidden();
        }
    }

    /// `page` is for one that is fixed to a page, and so does not stand where the text has got to.
    pub fn picture(&mut self, page: Option<usize>, area: Option<f64>) {
        self.pictures.add(u32::try_from(page.unwrap_or(self.pages.len() + 1)).ok(), area);
    }

    pub fn tab(&mut self) {
        if self.has_room() {
            self.block().end_cell();
            self.block().tabs += 1;
        }
    }

    pub fn end_line(&mut self) {
        self.end_hidden();
        if self.has_room() {
            self.block().end_line();
        }
    }

    pub fn start_row(&mut self) {
        self.block().end_open_line();
        self.rows.push(Row::default());
    }

    /// `columns` is how many it spans.
    pub fn end_cell(&mut self, columns: usize) {
        self.end_hidden();
        let has_room = self.block().text.is_empty() || self.has_room();
        let Some(row) = self.rows.last_mut().filter(|_| has_room) else { return };
        row.cell.end_open_line();
        let inner = std::mem::take(&mut row.cell).rows;
        let inner_columns = inner.iter().flatten().map(|cell| cell.across.end).fold(1.0, f32::max);
        let at = |inner: f32| row.column as f32 + inner / inner_columns * columns as f32;
        for (number, cells) in inner.into_iter().enumerate() {
            row.rows.resize_with(row.rows.len().max(number + 1), Vec::new);
            let placed =
                cells.into_iter().map(|cell| Cell { across: at(cell.across.start)..at(cell.across.end), ..cell });
            row.rows[number].extend(placed);
        }
        row.column = row.column.saturating_add(columns);
    }

    /// Passes over the empty cells before this one.
    pub fn go_to_column(&mut self, column: usize) {
        self.rows.last_mut().into_iter().for_each(|row| row.column = row.column.max(column));
    }

    pub fn end_row(&mut self) {
        let rows = self.rows.pop().map(|row| row.rows).unwrap_or_default();
        self.block().rows.extend(rows);
    }

    /// A break within a table's row puts the whole row on the next page.
    pub fn turn_page(&mut self) {
        self.end_hidden();
        self.body.end_open_line();
        if self.pages.len() == limits::PAGES {
            self.exceeded = Some(Reason::TooManyPages);
            return;
        }
        let hidden_passages = std::mem::take(&mut self.hidden_passages);
        self.pages.push(Page { rows: std::mem::take(&mut self.body.rows), hidden_passages });
        self.has_text_on_page = false;
    }

    /// For a break that the one before it may have made already.
    pub fn start_new_page(&mut self) {
        if self.has_text_on_page {
            self.turn_page();
        }
    }

    /// A file that states more pages than it has breaks for does not tell where they end.
    pub fn finish(mut self, stated_pages: Option<usize>, signals: &mut Signals) -> Result<Pictures, Reason> {
        let exceeded = self.exceeded;
        self.turn_page();
        let are_known = stated_pages.is_none_or(|stated| stated <= self.pages.len());
        for (number, page) in (1..).zip(self.pages) {
            let number = are_known.then_some(number);
            signals.read_page(number, &Vec::from_iter(Line::rows(page.rows)));
            signals.flag_hidden(number, page.hidden_passages);
        }
        if !are_known {
            self.pictures.forget_pages();
        }
        self.pictures.may_be_the_document |= self.letters < FEWEST_LETTERS;
        exceeded.or(self.exceeded).map_or(Ok(self.pictures), Err)
    }

    /// For a header, a comment or the like.
    pub fn finish_aside(mut self, page: Option<u32>, signals: &mut Signals) -> Result<(), Reason> {
        self.turn_page();
        for part in self.pages {
            signals.read_aside(page, &Vec::from_iter(Line::rows(part.rows)));
            signals.flag_hidden(page, part.hidden_passages);
        }
        self.exceeded.map_or(Ok(()), Err)
    }

    fn block(&mut self) -> &mut Block {
        self.rows.last_mut().map_or(&mut self.body, |row| &mut row.cell)
    }

    fn end_hidden(&mut self) {
        self.hidden_passages += usize::from(is_telling(&std::mem::take(&mut self.hidden)));
    }

    fn has_room(&mut self) -> bool {
        self.cells += 1;
        if self.cells > limits::CELLS {
            self.exceeded = Some(Reason::TooComplex);
        }
        self.exceeded.is_none()
    }
}
