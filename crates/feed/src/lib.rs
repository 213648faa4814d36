//! The ORI publicatiefeed as a reader meets it: addresses, discovery, and parsing that never gives up on a page.
//! OpenBesluitvorming's own API is read into the same [`Service`], [`Page`] and [`Record`].
//!
//! This crate knows no browser, disk or clock. Its host supplies [`Http`].

mod address;
mod bsn;
mod contract;
mod discovery;
mod events;
mod failure;
mod fingerprint;
mod http;
mod import;
mod items;
mod jq;
mod json;
mod listing;
mod openbesluitvorming;
mod order;
mod page;
mod personal;
mod problem;
mod protocol;
mod record;
mod reference;
mod relay;
mod saved;
mod service;
mod shape;
mod transport;
mod when;

pub use address::{Address, AddressError, is_loopback, web_link};
pub use bsn::{bsns_in, eleven_proof_numbers, has_bsn, is_bsn_member, last_bsn_label, mask_bsn, mask_bsn_in_member};
pub use discovery::{Outcome, Step, discover, discover_upstream, discover_well_known};
pub use failure::Failure;
pub use fingerprint::{DERIVED_MEMBERS, Fingerprints};
pub use http::{GLIMPSE_BYTES, Http, MAX_ANSWER_BYTES, RequestKind, Response, STALL_MILLIS};
pub use import::{Import, ImportCoverage, ImportState};
pub use jq::JqPick;
pub use json::Value;
pub use listing::{AgendaLinks, Listing, NestedItem, has_binary_extension};
pub use openbesluitvorming::id::{entity_id_in, parts_of_entity_id, source_in};
pub use openbesluitvorming::{MOTION, PEOPLE_AND_BODIES, RECORDING};
pub use order::Order;
pub use page::{Page, PageKind};
pub use personal::{is_personal, mask_personal};
pub use problem::{Expected, Problem, ProblemKind};
pub use protocol::{Capabilities, Protocol};
pub use record::{Envelope, Key, Op, Origin, Reason, Record};
pub use reference::{Reference, Relation, is_named_in};
pub use relay::{RelayRequest, decode_relay_answer, encode_relay_answer};
pub use saved::{Saved, SavedError};
pub use service::{Organisation, Role, Service};
pub use shape::is_organisation_code;
pub use transport::{LONGEST_CACHING, Transport, WEB_PAGE_ORIGIN};
pub use when::When;

pub use contract::{AGENDA_ITEM, ATTENDEE, DOCUMENT, MEETING, ORGANISATION_KINDS, RESOURCE_TYPES, contract_fields};

/// A moment in Unix milliseconds, or a duration in the same unit.
pub type Millis = i64;
