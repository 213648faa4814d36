//! Fictional publishers of ORI feeds, as a function from request to response.
//!
//! [`Demo`] is a seeded world of two bronhouders and an aggregator, at any size. [`Scripted`] is one small publisher
//! that holds only what a test writes. Both take a [`Fault`]. A [`Specimen`] breaks exactly one rule, and a
//! [`Chain`] loses retractions on the way. [`National`] has the API of OpenBesluitvorming. None of them has a clock or does I/O. The `server` feature puts them on loopback ports.
//!
//! The crate shares no code with the parser, so that it cannot share the parser's mistakes.
//!
//! ```
//! let now_ms = 1_780_000_000_000;
//! let mut demo = ori_demo::Demo::example(now_ms);
//! let response = demo.respond("https://raadsinformatie.example/ori/v1/feed?limit=10", now_ms).unwrap();
//! assert_eq!(response.status, 200);
//! ```

mod document;
mod fault;
mod journal;
mod json;
mod log;
mod national;
mod organisation;
mod publisher;
mod random;
mod record;
mod response;
mod scripted;
#[cfg(feature = "server")]
pub mod server;
mod specimen;
mod time;
mod world;

pub use fault::{Fault, FaultKind};
pub use national::National;
pub use record::Reason;
pub use response::Response;
pub use scripted::Scripted;
pub use specimen::{Breach, Chain, Specimen};
pub use world::{Config, ConfigError, Demo, Publisher, WriteError};

/// What a user types to open the aggregator of [`Demo::example`].
pub const EXAMPLE_ADDRESS: &str = "raadsinformatie.example";
