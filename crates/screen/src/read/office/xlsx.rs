//! Excel's workbooks: every sheet, also a hidden one, with the colours of its cells and its comments.

use std::collections::HashMap;

use super::archive::Archive;
use super::flow::Flow;
use super::look::{Background, Look};
use super::pictures::Pictures;
use super::xml::{Node, Path, Tag};
use super::{colour, sheet_pictures};
use crate::read::{Colour, WHITE};
use crate::signals::Signals;
use crate::{Reason, limits};

/// The built-in formats that show a number as a date.
const DATE_FORMATS: std::ops::RangeInclusive<usize> = 14..=17;
/// Excel's dates end with the year 9999. Another number keeps its digits, whatever its format.
const DAYS: std::ops::Range<f64> = 0.0..2_958_466.0;

pub fn read(archive: &mut Archive, signals: &mut Signals) -> Result<Pictures, Reason> {
    let (strings, formats) = (read_strings(archive)?, read_formats(archive)?);
    let (mut flow, mut outcome) = (Flow::default(), Ok(()));
    let parts = sheets(archive)?;
    for (place, part) in parts.iter().enumerate() {
        if place > 0 {
            flow.turn_page();
        }
        let sheet = archive.bytes(part).and_then(|sheet| sheet.ok_or(Reason::Damaged));
        outcome = outcome.and(sheet.and_then(|bytes| {
            let xml = encoding_rs::UTF_8.decode(&bytes).0;
            // A table's style or a condition may colour what lies behind white text.
            let has_backdrop = xml.contains("tablePart ") || xml.contains("conditionalFormatting ");
            let mut sheet = Sheet { strings: &strings, formats: &formats, has_backdrop, flow: &mut flow, cell: None };
            super::xml::walk(&xml, |node, path| sheet.visit(node, path))
        }));
    }
    let pictures = flow.finish(None, signals);
    let is_aside = |name: &str| {
        ["xl/comments", "xl/threadedComments/", "xl/drawings/drawing", "xl/diagrams/data"]
            .iter()
            .any(|start| name.starts_with(start))
    };
    for part in archive.names(is_aside) {
        let mut aside = Flow::default();
        archive.walk(&part, |node, path| match node {
            Node::Text(text) if matches!(path.last(), Some("t" | "text")) => aside.text(text, false),
            Node::Close("text" | "p") => aside.end_line(),
            _ => {}
        })?;
        aside.finish_aside(None, signals)?;
    }
    // These hold rows of other workbooks, or of sheets that are gone.
    if !archive.names(|name| name.contains("pivotCacheRecords") || name.starts_with("xl/externalLinks/")).is_empty() {
        signals.skip(Reason::Attachments, None);
    }
    let mut pictures = outcome.and(pictures)?;
    sheet_pictures::measure(archive, &parts, &mut pictures)?;
    Ok(pictures)
}

/// Their parts, in the order of the tabs.
fn sheets(archive: &mut Archive) -> Result<Vec<String>, Reason> {
    let mut targets = HashMap::new();
    archive.walk("xl/_rels/workbook.xml.rels", |node, _| {
        if let Node::Open("Relationship", tag) = node {
            targets.extend(tag.get("Id").zip(tag.get("Target")));
        }
    })?;
    let mut parts = Vec::new();
    archive.walk("xl/workbook.xml", |node, _| {
        if let Node::Open("sheet", tag) = node {
            let target = tag.get("id").and_then(|id| targets.remove(&id)).unwrap_or_default();
            parts.push(target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned));
        }
    })?;
    if parts.len() > limits::PAGES { Err(Reason::TooManyPages) } else { Ok(parts) }
}

fn read_strings(archive: &mut Archive) -> Result<Vec<String>, Reason> {
    let (mut strings, mut text) = (Vec::new(), String::new());
    archive.walk("xl/sharedStrings.xml", |node, path| match node {
        Node::Text(part) if path.last() == Some("t") => text.push_str(part),
        Node::Close("si") if strings.len() <= limits::CELLS => strings.push(std::mem::take(&mut text)),
        _ => {}
    })?;
    if strings.len() > limits::CELLS { Err(Reason::TooComplex) } else { Ok(strings) }
}

#[derive(Clone, Copy, Default)]
struct Format {
    look: Look,
    is_date: bool,
}

fn read_formats(archive: &mut Archive) -> Result<Vec<Format>, Reason> {
    let (mut inks, mut fills, mut dates, mut formats) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut is_solid = false;
    archive.walk("xl/styles.xml", |node, path| {
        let Node::Open(name, tag) = node else { return };
        match (name, path.last()) {
            ("font", Some("fonts")) => inks.push(Some([0; 3])),
            ("color", Some("font")) if path.has("fonts") => {
                inks.last_mut().into_iter().for_each(|ink| *ink = colour_of(tag))
            }
            ("fill", Some("fills")) => fills.push(None),
            ("patternFill", _) => is_solid = tag.is("patternType", "solid"),
            ("fgColor" | "gradientFill", _) if path.has("fills") => {
                let fill = colour_of(tag).filter(|_| is_solid).map_or(Background::Unknown, Background::Plain);
                fills.last_mut().into_iter().for_each(|last| *last = Some(fill));
            }
            ("numFmt", _) if tag.get("formatCode").is_some_and(|code| code.to_lowercase().contains("yy")) => {
                dates.extend(tag.number("numFmtId"));
            }
            ("xf", Some("cellXfs")) => {
                let ink = tag.number("fontId").and_then(|font| *inks.get(font)?);
                let background = tag.number("fillId").and_then(|fill| *fills.get(fill)?);
                let is_date =
                    tag.number("numFmtId").is_some_and(|id| DATE_FORMATS.contains(&id) || dates.contains(&id));
                formats.push(Format { look: Look { ink, background, is_switched_off: None }, is_date });
            }
            _ => {}
        }
    })?;
    Ok(formats)
}

/// Of a theme's colours and the old palette's, only black and white are known.
fn colour_of(tag: Tag) -> Option<Colour> {
    match (tag.number("theme"), tag.number("indexed")) {
        _ if tag.get("tint").is_some_and(|tint| tint.parse() != Ok(0.0)) => None,
        (Some(0), _) | (_, Some(1 | 9)) => Some(WHITE),
        (Some(1), _) | (_, Some(0 | 8)) => Some([0; 3]),
        _ => colour(&tag.get("rgb")?),
    }
}

struct Sheet<'a> {
    strings: &'a [String],
    formats: &'a [Format],
    has_backdrop: bool,
    flow: &'a mut Flow,
    /// The type and the format of the one that is open.
    cell: Option<(Option<String>, Format)>,
}

impl Sheet<'_> {
    fn visit(&mut self, node: Node, path: &Path) {
        match node {
            Node::Open("row", _) => self.flow.start_row(),
            Node::Open("c", tag) => {
                self.flow.go_to_column(tag.get("r").map_or(0, |name| column_of(&name)));
                let format = self.formats.get(tag.number("s").unwrap_or(0)).copied().unwrap_or_default();
                self.cell = Some((tag.get("t"), format));
            }
            Node::Text(value) if matches!(path.last(), Some("v" | "t")) => self.add(value),
            Node::Text(text) if path.has("headerFooter") => {
                // Without the codes for its place, font and size.
                for part in text.split('"').step_by(2) {
                    self.flow.text(
                        part.trim_start_matches(['&', 'L', 'C', 'R']).trim_start_matches(char::is_numeric),
                        false,
                    );
                    self.flow.end_line();
                }
            }
            Node::Close("c") => self.flow.end_cell(1),
            Node::Close("row") => self.flow.end_row(),
            _ => {}
        }
    }

    fn add(&mut self, value: &str) {
        let Some((kind, format)) = &self.cell else { return };
        let text = match (kind.as_deref(), value.parse::<f64>()) {
            (Some("s"), Ok(index)) => self.strings.get(index as usize).cloned().unwrap_or_default(),
            (None | Some("n"), Ok(days)) if format.is_date && DAYS.contains(&days) => date_of(days),
            (None | Some("n"), Ok(number)) if number.abs() < 1e15 && value.contains(['E', 'e']) => {
                number.round().to_string()
            }
            _ => value.to_owned(),
        };
        for (place, line) in text.lines().enumerate() {
            if place > 0 {
                self.flow.end_line();
            }
            self.flow.text(line, Look::within(&[format.look], self.has_backdrop).is_hidden());
        }
    }
}

/// From 0, for a name such as `AB12`.
fn column_of(name: &str) -> usize {
    let letters = name.bytes().take_while(u8::is_ascii_uppercase).take(3);
    letters.fold(0, |column, letter| column * 26 + usize::from(letter - b'A' + 1)).saturating_sub(1)
}

fn date_of(days: f64) -> String {
    const FIRST_DAY: i32 = 693_594;
    let date = chrono::NaiveDate::from_num_days_from_ce_opt(FIRST_DAY.saturating_add(days as i32));
    date.map(|date| date.to_string()).unwrap_or_default()
}
