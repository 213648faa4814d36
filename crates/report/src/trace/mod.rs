//! Traces as evidence, and as requests to whoever still holds a copy.

mod bars;
mod html;
mod json;
mod request;
mod rows;

pub use self::bars::{Bar, delay_bars, public_period_bars};
pub use self::html::{html, period_trace_html};
pub use self::json::{json, period_trace_json};
pub use self::request::requests;
pub use self::rows::{COLUMNS, rows};
