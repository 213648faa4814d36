//! The ORI publicatiefeed as a reader meets it: addresses, discovery, and parsing that never gives up on a page.
//! OpenBesluitvorming's own API is read into the same [`Service`], [`Page`] and [`Record`].
//!
//! This crate knows no browser, disk or clock. Its host supplies [`Http`].

mod address;
mod contract;
mod discovery;
mod events;
mod failure;
mod fingerprint;
mod http;
mod json;
mod listing;
mod openbesluitvorming;
mod page;
mod problem;
mod protocol;
mod record;
mod relay;
mod service;
mod shape;

pub use address::{Address, AddressError, is_loopback, web_link};
pub use discovery::{Outcome, Step, discover};
pub use failure::Failure;
pub use fingerprint::Fingerprints;
pub use http::{Http, MAX_ANSWER_BYTES, Response, STALL_MILLIS};
pub use listing::Listing;
pub use page::{Page, PageKind};
pub use problem::{Expected, Flaw, Problem};
pub use protocol::Protocol;
pub use record::{Envelope, Key, Op, Origin, Reason, Record};
pub use relay::{RelayRequest, decode_relay_answer, encode_relay_answer};
pub use service::{Organisation, Role, Service};
pub use shape::is_organisation_code;

/// A moment in Unix milliseconds, or a duration in the same unit.
pub type Millis = i64;
