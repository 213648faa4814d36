//! Results as documents to take away. Reports hold keys, numbers and field names; only lists hold content.

mod baseline;
pub mod case;
pub mod comparison;
mod gaps;
pub mod guide;
mod html;
mod json;
mod junit;
mod letter;
pub mod lists;
mod run;
pub mod screening;
pub mod trace;
pub mod watch;

pub use baseline::{Baseline, BaselineError};
pub use gaps::gaps_json;
pub use html::html;
pub use json::json;
pub use letter::{Letter, Mail};
pub use run::Run;

const PRODUCT: &str = "ORI Inspector";
const VERSION: &str = env!("CARGO_PKG_VERSION");
