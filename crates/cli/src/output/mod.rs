//! Results, in every format.

mod destination;
mod list;
mod spreadsheet;
mod terminal;

pub use self::destination::Destination;
pub use self::list::{Item, List};
pub use self::spreadsheet::{Cell, Column};
pub use self::terminal::{Heading, facts, inert_json, print_json, table, tell, terminal_width, text_line, wrapped};
