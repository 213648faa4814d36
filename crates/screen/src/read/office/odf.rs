//! OpenDocument texts and spreadsheets, with their headers, comments and tracked deletions.

use super::archive::Archive;
use super::flow::Flow;
use super::look::{Background, Look, Styles};
use super::pictures::Pictures;
use super::xml::{Node, Path, Tag};
use super::{area, colour, suits_a_cover};
use crate::Reason;
use crate::read::WHITE;
use crate::signals::Signals;

/// The elements whose style gives the text in them its look.
const STYLED: [&str; 9] = ["p", "h", "span", "a", "section", "table", "table-row", "table-cell", "text-box"];
const SHAPES: [&str; 3] = ["custom-shape", "rect", "ellipse"];
const MOST_COLUMNS: usize = 1024;

pub fn read(archive: &mut Archive, signals: &mut Signals) -> Result<Pictures, Reason> {
    let mut stated_pages = None;
    archive.walk("meta.xml", |node, _| {
        if let Node::Open("document-statistic", tag) = node {
            stated_pages = tag.number("page-count");
        }
    })?;
    // The headers and footers are among the styles.
    let mut reader = Reader::default();
    archive.walk("styles.xml", |node, path| reader.visit(node, path))?;
    std::mem::take(&mut reader.flow).finish_aside(None, signals)?;
    reader.has_floating_shape = false;
    let walked = archive.walk("content.xml", |node, path| reader.visit(node, path));
    if reader.has_floating_shape {
        signals.skip(Reason::FloatingShape, None);
    }
    let pictures = reader.flow.finish(stated_pages.filter(|_| reader.sheets == 0), signals);
    // Slides and drawings lay shapes over text as a matter of course.
    walked.and(pictures).and_then(|pictures| if reader.is_drawing { Err(Reason::UnknownFormat) } else { Ok(pictures) })
}

#[derive(Default)]
struct Reader {
    styles: Styles,
    /// The name of the one that is being defined.
    style: String,
    /// The graphic styles that hide nothing: those without a fill, and those behind the text.
    harmless_shapes: Vec<String>,
    flow: Flow,
    looks: Vec<Look>,
    /// Of the open cells.
    spans: Vec<usize>,
    /// The look of each column's cells, and the column that is next.
    columns: Vec<Look>,
    column: usize,
    sheets: usize,
    is_drawing: bool,
    has_backdrop: bool,
    /// The shape that is open may hide text.
    is_cover: bool,
    cover_text: String,
    /// Of the latest frame, in square centimetres.
    area: Option<f64>,
    /// The page that the latest frame is fixed to.
    frame_page: Option<usize>,
    has_floating_shape: bool,
}

impl Reader {
    fn visit(&mut self, node: Node, path: &Path) {
        match node {
            Node::Open(name, tag) if name == "style" || name.ends_with("-properties") => self.define(name, tag, path),
            Node::Open(name, tag) => self.open(name, tag, path),
            Node::Text(text) if path.outwards().any(|name| name == "p" || name == "h") && !path.has("binary-data") => {
                let look = Look::within(&self.looks, self.has_backdrop);
                if self.is_cover {
                    self.cover_text += text;
                }
                self.flow.text(text, look.is_hidden());
            }
            Node::Text(_) => {}
            Node::Close(name) => self.close(name),
        }
    }

    fn define(&mut self, name: &str, tag: Tag, path: &Path) {
        let fill = tag.get("fill-color").filter(|_| tag.is("fill", "solid")).or_else(|| tag.get("background-color"));
        let fill = fill.as_deref().and_then(colour);
        if name == "style" {
            self.style = tag.get("name").unwrap_or_default();
            let style = self.styles.named(&self.style);
            *style = Default::default();
            style.parent = tag.get("parent-style-name");
            style.starts_page = tag.get("master-page-name").is_some_and(|page| !page.is_empty());
        } else if path.last() == Some("style") {
            let style = self.styles.named(&self.style);
            let own = Look {
                ink: tag.get("color").as_deref().and_then(colour).filter(|_| !tag.is("use-window-font-color", "true")),
                background: fill.map(Background::Plain),
                is_switched_off: tag.is("display", "none").then_some(true).filter(|_| name == "text-properties"),
            };
            style.look = own.over(style.look);
            style.starts_page |= tag.is("break-before", "page");
            if name == "graphic-properties" && (tag.is("fill", "none") || tag.is("run-through", "background")) {
                self.harmless_shapes.push(self.style.clone());
                self.has_backdrop |= tag.is("run-through", "background");
            }
        } else if name == "page-layout-properties" {
            self.has_backdrop |= fill.is_some_and(|fill| fill != WHITE);
        }
    }

    fn open(&mut self, name: &str, tag: Tag, path: &Path) {
        let style = || tag.get("style-name");
        let repeats = || tag.number("number-columns-repeated").unwrap_or(1);
        match name {
            "text-box" => self.looks.push(Look::ON_UNKNOWN),
            "table-cell" if style().is_none() => {
                self.looks.push(self.columns.get(self.column).copied().unwrap_or_default())
            }
            _ if STYLED.contains(&name) => self.looks.push(self.styles.look(style())),
            _ if SHAPES.contains(&name) => {
                self.looks.push(Look::ON_UNKNOWN);
                self.is_cover =
                    !tag.is("anchor-type", "as-char") && style().is_none_or(|own| !self.harmless_shapes.contains(&own));
            }
            _ => {}
        }
        match name {
            "table" if path.last() == Some("spreadsheet") => {
                if self.sheets > 0 {
                    self.flow.turn_page();
                }
                self.sheets += 1;
                self.columns.clear();
            }
            "p" | "h" | "table" if self.sheets == 0 && self.styles.starts_page(style()) => self.flow.start_new_page(),
            "soft-page-break" => self.flow.start_new_page(),
            "presentation" | "drawing" => self.is_drawing |= path.last() == Some("body"),
            "table-column" => {
                let count = self.columns.len().saturating_add(repeats()).min(MOST_COLUMNS);
                self.columns.resize(count, self.styles.look(tag.get("default-cell-style-name")));
            }
            "table-row" => {
                self.column = 0;
                self.flow.start_row();
            }
            "table-cell" | "covered-table-cell" => {
                self.column = self.column.saturating_add(repeats());
                self.spans.push(repeats());
            }
            "frame" => {
                self.area = area::of_sides(tag.get("width").as_deref(), tag.get("height").as_deref());
                self.frame_page = tag.number("anchor-page-number").filter(|page| *page > 0);
            }
            "image" => self.flow.picture(self.frame_page, self.area),
            "s" => self.flow.text(" ", false),
            "tab" => self.flow.tab(),
            "line-break" | "annotation" | "note-body" | "text-box" => self.flow.end_line(),
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        if STYLED.contains(&name) || SHAPES.contains(&name) {
            self.looks.pop();
        }
        match name {
            "p" | "h" => self.flow.end_line(),
            "table-cell" | "covered-table-cell" => self.flow.end_cell(self.spans.pop().unwrap_or(1)),
            "table-row" => self.flow.end_row(),
            _ if SHAPES.contains(&name) => {
                let text = std::mem::take(&mut self.cover_text);
                self.has_floating_shape |= std::mem::take(&mut self.is_cover) && suits_a_cover(&text);
            }
            _ => {}
        }
    }
}
