//! Word's documents, with their headers, notes, comments, diagrams and tracked deletions.

use std::mem::take;

use super::archive::Archive;
use super::flow::Flow;
use super::look::{Background, Look, Styles};
use super::pictures::Pictures;
use super::xml::{Node, Path, Tag};
use super::{area, colour, suits_a_cover, vml};
use crate::Reason;
use crate::read::{Colour, WHITE};
use crate::signals::Signals;

const ASIDES: [&str; 7] = [
    "word/header",
    "word/footer",
    "word/footnotes",
    "word/endnotes",
    "word/comments.",
    "word/diagrams/data",
    "word/drawings/drawing",
];

pub fn read(archive: &mut Archive, signals: &mut Signals) -> Result<Pictures, Reason> {
    let styles = read_styles(archive)?;
    let mut stated_pages = None;
    archive.walk("docProps/app.xml", |node, path| {
        if let (Node::Text(text), Some("Pages")) = (node, path.last()) {
            stated_pages = text.parse().ok();
        }
    })?;
    let mut has_backdrop = false;
    for part in archive.names(|name| ASIDES.iter().any(|aside| name.starts_with(aside))) {
        let mut aside = Reader::new(&styles, has_backdrop);
        archive.walk(&part, |node, path| aside.visit(node, path))?;
        has_backdrop = aside.has_backdrop;
        aside.flow.finish_aside(None, signals)?;
    }
    let mut body = Reader::new(&styles, has_backdrop);
    let walked = archive.walk("word/document.xml", |node, path| body.visit(node, path));
    if body.has_floating_shape || body.vml.has_cover {
        signals.skip(Reason::FloatingShape, None);
    }
    let pictures = body.flow.finish(stated_pages, signals);
    walked.and(pictures)
}

fn read_styles(archive: &mut Archive) -> Result<Styles, Reason> {
    let (mut styles, mut name) = (Styles::default(), String::new());
    archive.walk("word/styles.xml", |node, path| match node {
        Node::Open("style", tag) => name = tag.get("styleId").unwrap_or_default(),
        Node::Open("basedOn", tag) => styles.named(&name).parent = tag.get("val"),
        Node::Open("pageBreakBefore", tag) => styles.named(&name).starts_page = is_on(tag),
        Node::Open(property, tag) if path.has("style") => set(&mut styles.named(&name).look, property, tag),
        _ => {}
    })?;
    Ok(styles)
}

fn set(look: &mut Look, property: &str, tag: Tag) {
    match property {
        "color" => look.ink = tag.get("val").as_deref().and_then(colour),
        "vanish" => look.is_switched_off = Some(is_on(tag)),
        "highlight" => look.background = tag.get("val").and_then(|name| highlight(&name)).or(look.background),
        "shd" if !matches!(look.background, Some(Background::Highlight(_))) => {
            let fill = if tag.is("val", "solid") {
                tag.get("color").map(|pen| colour(&pen).unwrap_or_default())
            } else {
                tag.get("fill").as_deref().and_then(colour)
            };
            look.background = fill.map(Background::Plain);
        }
        _ => {}
    }
}

fn is_on(tag: Tag) -> bool {
    !matches!(tag.get("val").as_deref(), Some("0" | "false" | "off"))
}

fn highlight(name: &str) -> Option<Background> {
    let colour: Colour = match name {
        "none" => return None,
        "black" => [0, 0, 0],
        "white" => WHITE,
        "red" => [255, 0, 0],
        "green" => [0, 255, 0],
        "blue" => [0, 0, 255],
        "yellow" => [255, 255, 0],
        "darkGray" => [128; 3],
        "lightGray" => [192; 3],
        _ => return Some(Background::Unknown),
    };
    Some(Background::Highlight(colour))
}

struct Reader<'a> {
    styles: &'a Styles,
    flow: Flow,
    /// Of the open tables, cells, text boxes, paragraphs and runs.
    looks: Vec<Look>,
    /// Of the open cells.
    spans: Vec<usize>,
    /// The paragraph that is open is the last of its section.
    ends_section: bool,
    /// A picture, a shape or a colour lies behind the text.
    has_backdrop: bool,
    /// The drawing that is open is filled, and lies in front of the text.
    is_cover: bool,
    cover_text: String,
    is_in_front: bool,
    /// Of the latest drawing, in square centimetres.
    area: Option<f64>,
    has_floating_shape: bool,
    vml: vml::Shapes,
}

impl<'a> Reader<'a> {
    fn new(styles: &'a Styles, has_backdrop: bool) -> Self {
        Self {
            styles,
            flow: Flow::default(),
            looks: Vec::new(),
            spans: Vec::new(),
            ends_section: false,
            has_backdrop,
            is_cover: false,
            cover_text: String::new(),
            is_in_front: false,
            area: None,
            has_floating_shape: false,
            vml: vml::Shapes::default(),
        }
    }

    fn visit(&mut self, node: Node, path: &Path) {
        // The same once more for older versions of Word, and formatting that a tracked change replaced.
        if path.outwards().any(|name| matches!(name, "Fallback" | "rPrChange" | "pPrChange")) {
            return;
        }
        self.vml.visit(node, path, &mut self.flow);
        match node {
            Node::Open(name, tag) => self.open(name, tag, path),
            Node::Text(text) if matches!(path.last(), Some("t" | "delText")) => {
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

    fn open(&mut self, name: &str, tag: Tag, path: &Path) {
        let is_paragraph_mark = path.outwards().take(2).eq(["rPr", "pPr"]);
        match (name, self.looks.last_mut()) {
            ("tbl" | "p" | "r", _) => self.looks.push(Look::default()),
            ("txbxContent", _) => {
                self.flow.end_line();
                self.looks.push(Look::ON_UNKNOWN);
            }
            ("tr", _) => self.flow.start_row(),
            ("tc", _) => {
                self.looks.push(Look::default());
                self.spans.push(1);
            }
            ("gridSpan", _) => {
                self.spans.last_mut().into_iter().for_each(|span| *span = tag.number("val").unwrap_or(1))
            }
            ("tblStyle", Some(look)) if !tag.is("val", "TableGrid") && !tag.is("val", "Tabelraster") => {
                *look = Look::ON_UNKNOWN
            }
            ("pStyle" | "rStyle", Some(look)) if !is_paragraph_mark => {
                *look = self.styles.look(tag.get("val"));
                if self.styles.starts_page(tag.get("val")) {
                    self.flow.start_new_page();
                }
            }
            ("color" | "vanish" | "highlight" | "shd", Some(look)) if !is_paragraph_mark => set(look, name, tag),
            ("tab", _) if path.last() == Some("r") => self.flow.tab(),
            ("noBreakHyphen", _) => self.flow.text("-", false),
            ("br", _) if tag.is("type", "page") => self.flow.turn_page(),
            ("br" | "cr", _) => self.flow.end_line(),
            ("lastRenderedPageBreak", _) => self.flow.start_new_page(),
            ("pageBreakBefore", _) if is_on(tag) => self.flow.start_new_page(),
            ("sectPr", _) => self.ends_section = path.last() == Some("pPr"),
            ("type", _) if path.last() == Some("sectPr") => self.ends_section &= !tag.is("val", "continuous"),
            // A watermark.
            ("textpath", _) => {
                self.flow.text(&tag.get("string").unwrap_or_default(), false);
                self.flow.end_line();
            }
            ("background", _) => self.has_backdrop |= tag.get("color").as_deref().and_then(colour) != Some(WHITE),
            ("anchor", _) => {
                self.is_in_front = !tag.is("behindDoc", "1");
                self.has_backdrop |= !self.is_in_front;
            }
            ("wrapSquare" | "wrapTight" | "wrapThrough" | "wrapTopAndBottom", _) => self.is_in_front = false,
            ("extent", _) => self.area = area::of_extent(tag),
            ("blip", _) => self.flow.picture(None, self.area),
            ("wsp", _) => self.is_cover = self.is_in_front,
            ("noFill", _) if path.last() == Some("spPr") => self.is_cover = false,
            ("prstGeom", _) => {
                self.is_cover &=
                    tag.get("prst").is_some_and(|shape| shape == "ellipse" || shape.to_lowercase().contains("rect"))
            }
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        if matches!(name, "tbl" | "tc" | "txbxContent" | "p" | "r") {
            self.looks.pop();
        }
        match name {
            "p" => {
                self.flow.end_line();
                if take(&mut self.ends_section) {
                    self.flow.start_new_page();
                }
            }
            "tc" => self.flow.end_cell(self.spans.pop().unwrap_or(1)),
            "tr" => self.flow.end_row(),
            "wsp" => {
                let text = take(&mut self.cover_text);
                self.has_floating_shape |= take(&mut self.is_cover) && suits_a_cover(&text);
            }
            "anchor" => self.is_in_front = false,
            _ => {}
        }
    }
}
