//! What a comparison has found. It holds keys and times, and never content.

use std::collections::BTreeMap;

use ori_feed::{AddressError, Key, Millis, Op, Reason, SavedError};
pub use ori_import::key_table::SheetRead;
use serde::{Deserialize, Serialize};

use crate::basics::{Fault, Gap, RowNote, Seen, Verdict};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hand {
    Left,
    Right,
}

impl Hand {
    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    pub fn of<T>(self, pair: &[T; 2]) -> &T {
        &pair[self as usize]
    }
}

/// The four lists are disjoint, and sorted by key.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Comparison {
    pub at: Millis,
    pub sides: [Compared; 2],
    /// What both sides cover, to which the comparison is limited.
    pub organisations: Vec<String>,
    pub resource_types: Vec<String>,
    pub retracted_but_held: Vec<Held>,
    pub different: Vec<Different>,
    pub only_left: Vec<Key>,
    pub only_right: Vec<Key>,
    pub equal: u32,
    /// The keys are those of the side that follows the contract.
    pub is_across_protocols: bool,
    /// Resources that the feed changed while its snapshot was being read.
    pub unsettled: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Compared {
    /// A feed's address or a file's name.
    pub name: String,
    pub kind: Kind,
    /// Live resources outside what both sides cover.
    pub left_out: u32,
    /// Records or rows without a usable key.
    pub without_key: u32,
    /// Some retractions may be unknown, so what it retracted may show as only on the other side.
    pub lacks_history: bool,
    /// The feed ends below its `head`, or a snapshot lacked some of what the copy holds.
    pub is_in_doubt: bool,
    pub read: FileRead,
}

/// What was read of a user's file. Empty for any other side.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileRead {
    pub sheets: Vec<SheetRead>,
    /// Those without ids.
    pub unread_sheets: Vec<String>,
    /// The rows that could not be taken as they stand.
    pub notes: BTreeMap<RowNote, Vec<u32>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Feed,
    Snapshot,
    Records,
    /// It has only keys, so no content is compared.
    Table,
    /// A table without ids. Those of its organisations that the other side lacks are only on this side, as keys without
    /// a type or an id.
    Organisations,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held {
    pub key: Key,
    pub held_by: Hand,
    pub op: Op,
    pub reason: Reason,
    pub retracted_at: Option<Millis>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Different {
    pub key: Key,
    /// Where `herkomst` or a history shows it. Times never decide.
    pub newer: Option<Hand>,
    pub stored_at: [Option<Millis>; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    RetractedButHeld,
    Different,
    Only(Hand),
}

impl Group {
    /// The gravest first.
    pub const ALL: [Self; 4] =
        [Self::RetractedButHeld, Self::Different, Self::Only(Hand::Left), Self::Only(Hand::Right)];
}

#[derive(Debug, Clone, Copy)]
pub enum Difference<'a> {
    Held(&'a Held),
    Different(&'a Different),
    Only(&'a Key),
}

impl<'a> Difference<'a> {
    pub fn key(self) -> &'a Key {
        match self {
            Self::Held(Held { key, .. }) | Self::Different(Different { key, .. }) | Self::Only(key) => key,
        }
    }
}

impl Comparison {
    pub fn group(&self, group: Group) -> Box<dyn ExactSizeIterator<Item = Difference<'_>> + '_> {
        match group {
            Group::RetractedButHeld => Box::new(self.retracted_but_held.iter().map(Difference::Held)),
            Group::Different => Box::new(self.different.iter().map(Difference::Different)),
            Group::Only(hand) => Box::new(hand.of(&[&self.only_left, &self.only_right]).iter().map(Difference::Only)),
        }
    }

    pub fn differences(&self) -> usize {
        self.retracted_but_held.len() + self.different.len() + self.only_left.len() + self.only_right.len()
    }

    pub fn is_by_key_only(&self) -> bool {
        self.is_across_protocols || self.sides.iter().any(|side| matches!(side.kind, Kind::Table | Kind::Organisations))
    }

    pub fn is_of_organisations(&self) -> bool {
        self.sides.iter().any(|side| side.kind == Kind::Organisations)
    }

    /// Whether a row may be a difference that could not be listed.
    pub fn has_undecided_rows(&self) -> bool {
        self.sides.iter().flat_map(|side| side.read.notes.keys()).any(|note| note.is_undecided())
    }

    pub fn verdict(&self) -> Verdict {
        let seen = match self.differences() {
            0 => Seen::Nothing,
            _ if self.retracted_but_held.is_empty() => Seen::Concern,
            _ => Seen::Fault,
        };
        let mut gaps = Vec::new();
        for Compared { name, without_key, lacks_history, is_in_doubt, read, .. } in &self.sides {
            gaps.extend(Gap::counting(*without_key as usize, |count| Gap::WithoutKey(name.clone(), count)));
            gaps.extend(lacks_history.then(|| Gap::LacksHistory(name.clone())));
            gaps.extend(is_in_doubt.then(|| Gap::InDoubt(name.clone())));
            gaps.extend(read.unread_sheets.iter().cloned().map(Gap::SheetUnread));
            gaps.extend(read.notes.iter().map(|(note, rows)| Gap::Rows(*note, rows.clone())));
        }
        gaps.extend(Gap::counting(self.unsettled as usize, Gap::Unsettled));
        Verdict::new(seen, gaps)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum CompareError {
    /// With the file's name.
    File(String, FileError),
    /// With the feed's address.
    Feed(String, Fault),
    Address(AddressError),
    SameCopy,
    /// A copy only lists organisations.
    OrganisationNeeded,
    /// With the codes, or else the types, that each side covers.
    NothingShared([Vec<String>; 2]),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileError {
    Saved(SavedError),
    /// Neither text nor an XLSX workbook that opens.
    OtherFormat,
    NoKeys,
    /// It has key columns, and nothing below them.
    NoRows,
    /// The rest give the row, as a spreadsheet numbers it.
    NotUtf8(u32),
    /// These three only if no row at all can be used. A spreadsheet has rounded an id, as in 1,23E+11.
    RoundedId(u32),
    UnknownOrganisation(u32),
    /// The id fits more than one resource.
    Ambiguous(u32),
}
