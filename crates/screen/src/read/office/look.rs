//! The colours of a run of text, as styles pass them on.

use std::collections::HashMap;

use crate::read::{Colour, WHITE, look_alike};

/// Styles may be based on each other in a circle.
const LONGEST_DESCENT: usize = 16;

/// What is None comes from the style or the element around it.
#[derive(Clone, Copy, Default)]
pub struct Look {
    /// Without one, text is black or white, whichever shows on its background.
    pub ink: Option<Colour>,
    pub background: Option<Background>,
    pub is_switched_off: Option<bool>,
}

#[derive(Clone, Copy)]
pub enum Background {
    Plain(Colour),
    /// Word's marker pen, on which automatic text stays black.
    Highlight(Colour),
    /// A picture, a shape or a table's style may lie behind it.
    Unknown,
}

impl Look {
    pub const ON_UNKNOWN: Self = Self { ink: None, background: Some(Background::Unknown), is_switched_off: None };

    /// Of text in these elements, the outermost first. A backdrop lies behind them all.
    pub fn within(looks: &[Self], has_backdrop: bool) -> Self {
        let paper = if has_backdrop { Self::ON_UNKNOWN } else { Self::default() };
        looks.iter().fold(paper, |outer, look| look.over(outer))
    }

    pub fn over(self, outer: Self) -> Self {
        Self {
            ink: self.ink.or(outer.ink),
            background: self.background.or(outer.background),
            is_switched_off: self.is_switched_off.or(outer.is_switched_off),
        }
    }

    pub fn is_hidden(self) -> bool {
        let blends = match self.background.unwrap_or(Background::Plain(WHITE)) {
            Background::Plain(background) => self.ink.is_some_and(|ink| look_alike(background, ink)),
            Background::Highlight(background) => look_alike(background, self.ink.unwrap_or_default()),
            Background::Unknown => false,
        };
        blends || self.is_switched_off == Some(true)
    }
}

#[derive(Default)]
pub struct Styles(HashMap<String, Style>);

#[derive(Default)]
pub struct Style {
    pub look: Look,
    pub parent: Option<String>,
    pub starts_page: bool,
}

impl Styles {
    pub fn named(&mut self, name: &str) -> &mut Style {
        self.0.entry(name.to_owned()).or_default()
    }

    pub fn look(&self, name: Option<String>) -> Look {
        self.descent(name).fold(Look::default(), |look, style| look.over(style.look))
    }

    pub fn starts_page(&self, name: Option<String>) -> bool {
        self.descent(name).any(|style| style.starts_page)
    }

    fn descent(&self, name: Option<String>) -> impl Iterator<Item = &Style> {
        let first = name.and_then(|name| self.0.get(&name));
        std::iter::successors(first, |style| self.0.get(style.parent.as_ref()?)).take(LONGEST_DESCENT)
    }
}
