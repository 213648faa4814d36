//! Findings as documents to take away. They hold keys, numbers and field names, never a record's content.

mod html;
mod json;
mod junit;
mod letter;

pub use html::html;
pub use json::json;
pub use junit::junit;
pub use letter::{Letter, Mail};

const PRODUCT: &str = "ORI Inspector";
const VERSION: &str = env!("CARGO_PKG_VERSION");
