//! Colours, as nearly as it takes to name a suspect, and how they mix with what lies under them.

use hayro::hayro_syntax::object::{Name, Number, Object};
use hayro::hayro_syntax::page::Resources;

use crate::read::Colour;

const BLACK: Colour = [0; 3];

#[derive(Clone, Copy)]
pub struct Paint {
    space: Space,
    /// None for a pattern, and in a rare space.
    pub colour: Option<Colour>,
    pub opacity: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Space {
    /// Grey, RGB or CMYK.
    Process,
    /// A printer's own inks, which are taken for black.
    Spot,
    Other,
}

impl Paint {
    pub const INITIAL: Self = Self { space: Space::Process, colour: Some(BLACK), opacity: 1.0 };

    pub fn set_space(&mut self, name: &Name, resources: &Resources) {
        let family = match resources.get_color_space(name) {
            Some(Object::Array(parts)) => parts.iter::<Name>().next(),
            other => other.and_then(Object::into_name),
        };
        self.space = match family.as_ref().unwrap_or(name).as_str() {
            "Separation" | "DeviceN" => Space::Spot,
            "Pattern" | "Indexed" | "Lab" => Space::Other,
            _ => Space::Process,
        };
        self.colour = (self.space != Space::Other).then_some(BLACK);
    }

    pub fn set(&mut self, parts: &[Number]) {
        let parts = Vec::from_iter(parts.iter().map(|part| part.as_f32()));
        self.colour = match self.space {
            Space::Process => process_colour(&parts),
            Space::Spot => process_colour(&[1.0 - parts.iter().sum::<f32>()]),
            Space::Other => None,
        };
    }

    pub fn set_process(&mut self, parts: &[Number]) {
        self.space = Space::Process;
        self.set(parts);
    }
}

/// The number of parts tells grey from RGB and CMYK.
pub fn process_colour(parts: &[f32]) -> Option<Colour> {
    let channels = match *parts {
        [grey] => [grey; 3],
        [red, green, blue] => [red, green, blue],
        [cyan, magenta, yellow, black] => [cyan, magenta, yellow].map(|ink| (1.0 - ink) * (1.0 - black)),
        _ => return None,
    };
    Some(channels.map(|channel| (channel * 255.0 + 0.5) as u8))
}

#[derive(Clone, Copy)]
pub struct Blending {
    pub opacity: f32,
    pub has_mask: bool,
    pub mode: Mode,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    Normal,
    Other,
    /// As a highlighter does.
    Darkens,
}

impl Blending {
    pub const PLAIN: Self = Self { opacity: 1.0, has_mask: false, mode: Mode::Normal };

    pub fn within(self, group: Self) -> Self {
        Self {
            opacity: self.opacity * group.opacity,
            has_mask: self.has_mask || group.has_mask,
            mode: self.mode.max(group.mode),
        }
    }

    pub fn hides_all(self) -> bool {
        self.opacity > 0.99 && !self.has_mask && self.mode == Mode::Normal
    }
}

impl Mode {
    pub fn named(name: &Name) -> Self {
        match name.as_str() {
            "Normal" | "Compatible" => Self::Normal,
            "Multiply" | "Darken" => Self::Darkens,
            _ => Self::Other,
        }
    }
}
