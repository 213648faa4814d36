//! Results, in every format.

mod destination;
mod list;
mod terminal;

pub use self::destination::Destination;
pub use self::list::{Item, List, hush_workbook_panics, write_sheet};
pub use self::terminal::{
    Heading, facts, inert_json, pretty_json, print_json, table, tell, terminal_width, text_line, wrapped,
};
pub use ori_sheet::{Cell, Column};
