//! The export API of OpenBesluitvorming, the national aggregator, translated into the contract's terms.

pub(crate) mod entity;
pub(crate) mod id;
mod listing;
pub(crate) mod page;
pub(crate) mod record;
pub(crate) mod status;

use crate::contract::{DOCUMENT, MEETING};
use crate::{Capabilities, JqPick, Millis};

pub(crate) const STATUS_PATH: &str = "/api/status";
pub(crate) const EXPORT_PATH: &str = "/api/export/";
/// It allows sixty requests a minute.
pub(crate) const REQUEST_INTERVAL: Millis = 1_100;

/// The types that have a counterpart in the contract. Others keep their names.
const TYPES: [(&str, &str); 2] = [("Meeting", MEETING), ("Document", DOCUMENT)];
pub const MOTION: &str = "Motion";
pub const RECORDING: &str = "Recording";
/// They are no part of any meeting.
pub const PEOPLE_AND_BODIES: [&str; 3] = ["Committee", "Party", "Person"];

pub(crate) const CAPABILITIES: Capabilities = Capabilities {
    has_schema: false,
    erases_history: false,
    filters_by_type: false,
    has_resource_addresses: false,
    has_references: false,
    has_head: false,
    has_ordered_snapshot: true,
    accepts_any_cursor: true,
};

pub(crate) fn jq_program(pick: JqPick) -> String {
    match pick {
        JqPick::Organisation(code) => format!(r#".sources[] | select(.sourceKey == "{code}")"#),
        JqPick::Outline => ".seq".to_owned(),
        JqPick::Record(number) => format!("select(.seq == {number})"),
        // The contract's paths lead nowhere in its records.
        JqPick::RecordWithoutContent(number) | JqPick::Field(number, _) => {
            format!("select(.seq == {number}) | del(.payload)")
        }
    }
}
