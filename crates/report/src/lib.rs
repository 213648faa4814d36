//! Results as documents to take away. Reports hold keys, numbers and field names; only lists hold content.

pub mod case;
pub mod comparison;
mod gaps;
mod html;
mod json;
mod junit;
mod letter;
pub mod lists;
pub mod screening;
pub mod trace;
pub mod watch;

pub use gaps::gaps_json;
pub use html::html;
pub use json::json;
pub use junit::junit;
pub use letter::{Letter, Mail};

const PRODUCT: &str = "ORI Inspector";
const VERSION: &str = env!("CARGO_PKG_VERSION");
