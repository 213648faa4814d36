//! Traces as evidence, and as requests to whoever still holds a copy.

mod bars;
mod html;
mod json;
mod request;
mod rows;

pub use self::bars::{Bar, delay_bars, spell_bars};
pub use self::html::{html, sweep_html};
pub use self::json::{json, sweep_json};
pub use self::request::requests;
pub use self::rows::{COLUMNS, rows};
