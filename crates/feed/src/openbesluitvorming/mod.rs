//! The export API of OpenBesluitvorming, the national aggregator, translated into the contract's terms.

mod listing;
pub(crate) mod page;
pub(crate) mod record;
pub(crate) mod status;

use crate::Millis;
use crate::contract::{DOCUMENT, MEETING};

pub(crate) const STATUS_PATH: &str = "/api/status";
pub(crate) const EXPORT_PATH: &str = "/api/export/";
/// It allows sixty requests a minute.
pub(crate) const REQUEST_INTERVAL: Millis = 1_100;

/// The types that have a counterpart in the contract. Others keep their names.
const TYPES: [(&str, &str); 2] = [("Meeting", MEETING), ("Document", DOCUMENT)];
const OTHER_TYPES: [&str; 5] = ["Motion", "Recording", "Committee", "Party", "Person"];
