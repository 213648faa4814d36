//! Files that users bring, as people really save them: from bytes to text or cells, and from there to a list of feeds or
//! a table of keys. This crate knows no copy.

mod cells;
pub mod feed_list;
mod header;
pub mod key_table;
mod sheet;
mod user_file;

pub use cells::letters;
pub use user_file::{Line, UserFile};
