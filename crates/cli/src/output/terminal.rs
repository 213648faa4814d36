//! Text for a terminal. A feed's words must not be able to move the cursor, or to reorder what stands around them.

use std::borrow::Cow;
use std::io::{self, Write};

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, LineStyle, Table, TableStyle, Width};
use console::{Term, measure_text_width};

use ori_feed::mask_bsn;
use ori_sheet::acts_on_terminal;

const GAP: u16 = 2;
/// A column of running text needs room for its longest word, within these bounds.
const LEAST_PROSE_WIDTH: usize = 16;
const LONGEST_WHOLE_WORD: usize = 24;
/// Every row is padded to the widest cell, so one endless word would cost as much for each.
const LONGEST_CELL: usize = 500;

/// A column's title, and how its cells may be laid out.
pub enum Heading {
    /// Never broken: an id must stay in one piece to be copied.
    Word(String),
    Number(String),
    Prose(String),
}

/// On one line, and without effects.
pub fn text_line(text: &str) -> String {
    let harmless = |character: char| match character {
        _ if !acts_on_terminal(character) => character,
        _ if character.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(harmless).collect()
}

/// The same JSON value. JSON itself escapes only the lowest control characters.
pub fn inert_json(json: &str) -> Cow<'_, str> {
    let needs_escape = |character: char| character >= '\u{7f}' && acts_on_terminal(character);
    if !json.contains(needs_escape) {
        return json.into();
    }
    let escaped =
        |character| if needs_escape(character) { format!("\\u{:04x}", character as u32) } else { character.into() };
    json.chars().map(escaped).collect::<String>().into()
}

pub fn pretty_json(value: &serde_json::Value) -> String {
    inert_json(&format!("{value:#}")).into_owned()
}

/// A line on standard error. If that is closed, there is nobody left to tell.
pub fn tell(line: &str) {
    let line = text_line(line);
    let _ = match terminal_width(&Term::stderr()) {
        Some(width) if !line.starts_with(' ') => writeln!(io::stderr(), "{}", wrapped(&line, width)),
        _ => writeln!(io::stderr(), "{line}"),
    };
}

pub fn print_json(value: &serde_json::Value) {
    let _ = writeln!(io::stdout(), "{}", inert_json(&value.to_string()));
}

pub fn terminal_width(stream: &Term) -> Option<u16> {
    stream.size_checked().map(|(_, columns)| columns)
}

pub fn wrapped(line: &str, width: u16) -> String {
    textwrap::fill(
        line,
        textwrap::Options::new(width.into()).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
}

fn cell(text: &str) -> String {
    let mut line = mask_bsn(text_line(text));
    if let Some((end, _)) = line.char_indices().nth(LONGEST_CELL) {
        line.replace_range(end.., "…");
    }
    line
}

/// Leaves out empty columns. Where the columns do not fit, each row becomes a paragraph.
pub fn table(headings: &[Heading], rows: &[Vec<String>], width: Option<u16>) -> String {
    let filled = |index: &usize| rows.iter().any(|row| !row[*index].is_empty());
    let kept: Vec<usize> = (0..headings.len()).filter(filled).collect();
    let headings: Vec<&Heading> = kept.iter().map(|index| &headings[*index]).collect();
    let rows: Vec<Vec<String>> = rows.iter().map(|row| kept.iter().map(|index| cell(&row[*index])).collect()).collect();

    let least_width = |(index, heading): (usize, &&Heading)| {
        let cells = rows.iter().map(|row| row[index].as_str()).chain([heading.title()]);
        let widest = cells.clone().map(measure_text_width).max().unwrap_or_default();
        let Heading::Prose(_) = heading else { return widest };
        let longest_word = cells.flat_map(|cell| cell.split(' ')).map(measure_text_width).max().unwrap_or_default();
        widest.min(longest_word.clamp(LEAST_PROSE_WIDTH, LONGEST_WHOLE_WORD))
    };
    let least_widths: Vec<usize> = headings.iter().enumerate().map(least_width).collect();
    let needed = least_widths.iter().map(|width| width + usize::from(GAP)).sum::<usize>();
    if width.is_some_and(|width| needed > width.into()) {
        let titles = || headings.iter().map(|heading| heading.title().to_owned());
        let paragraph =
            |row: Vec<String>| facts(titles().zip(row).filter(|(_, cell)| !cell.is_empty()).collect(), width);
        return rows.into_iter().map(paragraph).collect::<Vec<_>>().join("\n\n");
    }

    let mut table = Table::new();
    table.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')));
    table.set_header(headings.iter().map(|heading| heading.title())).add_rows(rows);
    if let Some(width) = width {
        table.set_content_arrangement(ContentArrangement::Dynamic).set_width(width);
    }
    for ((column, heading), least) in table.column_iter_mut().zip(headings).zip(least_widths) {
        column.set_padding((0, GAP)).set_constraint(match heading {
            Heading::Prose(_) => ColumnConstraint::LowerBoundary(Width::Fixed(least as u16 + GAP)),
            Heading::Word(_) | Heading::Number(_) => ColumnConstraint::ContentWidth,
        });
        if let Heading::Number(_) = heading {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// Labels with their values beside them.
pub fn facts(facts: Vec<(String, String)>, width: Option<u16>) -> String {
    let facts = Vec::from_iter(facts.into_iter().map(|(label, value)| (cell(&label), value)));
    let indent = facts.iter().map(|(label, _)| measure_text_width(label)).max().unwrap_or_default() + usize::from(GAP);
    let room = width.map_or(u16::MAX, |width| width.saturating_sub(indent as u16));
    let line = |(label, value): (String, String)| {
        format!("{label:indent$}{}", wrapped(&text_line(&value), room).replace('\n', &format!("\n{:indent$}", "")))
    };
    facts.into_iter().map(line).collect::<Vec<_>>().join("\n")
}

impl Heading {
    fn title(&self) -> &str {
        let (Self::Word(title) | Self::Number(title) | Self::Prose(title)) = self;
        title
    }
}
