//! XML as a stream of nodes, by their names without a prefix.

use quick_xml::Reader;
use quick_xml::escape::{resolve_predefined_entity, unescape};
use quick_xml::events::{BytesStart, Event};

use crate::{Reason, limits};

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Open(&'a str, Tag<'a>),
    Text(&'a str),
    Close(&'a str),
}

#[derive(Clone, Copy)]
pub struct Tag<'a>(&'a BytesStart<'a>);

/// The elements around a node.
#[derive(Default)]
pub struct Path {
    names: String,
    starts: Vec<usize>,
}

impl Tag<'_> {
    pub fn get(self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        let found = attributes.with_checks(false).flatten().find(|each| each.key.local_name().into_inner() == name)?;
        Some(unescape(&found.value).ok()?.into_owned())
    }

    pub fn number(self, name: &str) -> Option<usize> {
        self.get(name)?.parse().ok()
    }

    pub fn is(self, name: &str, value: &str) -> bool {
        self.get(name).is_some_and(|own| own == value)
    }
}

impl Path {
    pub fn last(&self) -> Option<&str> {
        self.starts.last().map(|start| &self.names[*start..self.names.len() - 1])
    }

    /// The innermost first.
    pub fn outwards(&self) -> impl Iterator<Item = &str> {
        self.names.rsplit('/').skip(1)
    }

    pub fn has(&self, name: &str) -> bool {
        self.outwards().any(|own| own == name)
    }

    fn push(&mut self, name: &str) {
        self.starts.push(self.names.len());
        self.names.extend([name, "/"]);
    }

    fn pop(&mut self) {
        self.names.truncate(self.starts.pop().unwrap_or_default());
    }
}

pub fn walk(xml: &str, mut visit: impl FnMut(Node, &Path)) -> Result<(), Reason> {
    let (mut reader, mut path) = (Reader::from_str(xml), Path::default());
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event().map_err(|_| Reason::Damaged)? {
            Event::Start(_) if path.starts.len() == limits::NESTING => return Err(Reason::TooDeep),
            Event::Start(tag) => {
                let name = tag.local_name().into_inner();
                visit(Node::Open(name, Tag(&tag)), &path);
                path.push(name);
            }
            Event::End(tag) => {
                path.pop();
                visit(Node::Close(tag.local_name().into_inner()), &path);
            }
            Event::Text(text) => visit(Node::Text(&text), &path),
            Event::CData(text) => visit(Node::Text(&text), &path),
            Event::GeneralRef(name) => match name.resolve_char_ref().map_err(|_| Reason::Damaged)? {
                Some(letter) => visit(Node::Text(letter.encode_utf8(&mut [0; 4])), &path),
                // An entity of the document's own is never expanded.
                None => visit(Node::Text(resolve_predefined_entity(&name).ok_or(Reason::Damaged)?), &path),
            },
            Event::Eof if path.starts.is_empty() => return Ok(()),
            Event::Eof => return Err(Reason::Damaged),
            _ => {}
        }
    }
}
