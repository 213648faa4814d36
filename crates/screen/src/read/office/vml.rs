//! The shapes and pictures of a DOCX in compatibility mode, which are in VML.

use super::flow::Flow;
use super::xml::{Node, Path, Tag};
use super::{area, suits_a_cover};

const SHAPES: [&str; 6] = ["group", "rect", "roundrect", "oval", "shape", "image"];
const WHITES: [&str; 4] = ["white", "window", "#fff", "#ffffff"];

#[derive(Default)]
pub struct Shapes {
    /// The outermost first.
    open: Vec<Shape>,
    /// A filled one floats in front of the text.
    pub has_cover: bool,
}

struct Shape {
    is_in_front: bool,
    /// For a group: one of its members is.
    is_filled: bool,
    is_white: bool,
    text: String,
    area: Option<f64>,
}

impl Shapes {
    /// Pictures go to `flow`.
    pub fn visit(&mut self, node: Node, path: &Path, flow: &mut Flow) {
        let is_grouped = path.last() == Some("group");
        match node {
            Node::Open(name, tag) if SHAPES.contains(&name) => {
                let shape = Shape::new(name, tag, self.open.last().filter(|_| is_grouped));
                self.open.push(shape);
            }
            Node::Close(name) if SHAPES.contains(&name) => {
                let is_cover = self.open.pop().is_some_and(|shape| shape.is_cover());
                // Whether text wraps around a group is said after its members.
                match self.open.last_mut().filter(|_| is_grouped) {
                    Some(group) => group.is_filled |= is_cover,
                    None => self.has_cover |= is_cover,
                }
            }
            _ => {
                if let Some(shape) = self.open.last_mut() {
                    shape.visit(node, path, flow);
                }
            }
        }
    }
}

impl Shape {
    fn new(name: &str, tag: Tag, group: Option<&Self>) -> Self {
        let style = tag.get("style").unwrap_or_default();
        let floats = group.is_some() || property(&style, "position") == Some("absolute");
        let is_behind = property(&style, "z-index").is_some_and(|level| level.starts_with('-'));
        let is_box = match name {
            "group" | "image" => false,
            // Drawn by hand, or a text box. The other types are arrows, connectors and the like.
            "shape" => tag.get("type").is_none_or(|kind| kind.ends_with("202")),
            _ => !tag.is("hr", "t"),
        };
        // A theme's colour follows, as in "white [3212]".
        let is_white = |fill: String| WHITES.contains(&fill.to_lowercase().split(' ').next().unwrap_or_default());
        let own_area = area::of_sides(property(&style, "width"), property(&style, "height"));
        Self {
            is_in_front: floats && !is_behind && property(&style, "visibility") != Some("hidden"),
            is_filled: is_box && !is_off(tag, "filled"),
            text: String::new(),
            is_white: tag.get("fillcolor").is_none_or(is_white),
            // A member's size is in its group's own units.
            area: own_area.or(group.and_then(|group| group.area)),
        }
    }

    fn visit(&mut self, node: Node, path: &Path, flow: &mut Flow) {
        match node {
            Node::Open("imagedata", tag) if tag.get("id").is_some() => {
                self.is_filled = false;
                flow.picture(None, self.area);
            }
            Node::Open("fill", tag) => self.is_filled &= !is_off(tag, "on"),
            // WordArt, whose fill is that of its letters.
            Node::Open("textpath", tag) => self.is_filled &= tag.get("string").is_none(),
            Node::Open("wrap", tag) => self.is_in_front &= tag.get("type").is_none_or(|kind| kind == "none"),
            Node::Text(text) if path.last() == Some("t") => self.text += text,
            _ => {}
        }
    }

    /// A text box is white by default, and letters have their address in one.
    fn is_cover(&self) -> bool {
        self.is_in_front && self.is_filled && (!self.is_white || suits_a_cover(&self.text))
    }
}

fn property<'a>(style: &'a str, name: &str) -> Option<&'a str> {
    let mut properties = style.split(';').filter_map(|property| property.split_once(':'));
    properties.find(|(own, _)| own.trim() == name).map(|(_, value)| value.trim())
}

fn is_off(tag: Tag, name: &str) -> bool {
    matches!(tag.get(name).as_deref(), Some("f" | "false"))
}
