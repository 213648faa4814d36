//! The ladder from every released format to the present one. All reading of stored bytes passes through here.
//!
//! A part is upgraded in memory when it is read, and written in the present form only when it is rewritten anyway. So a
//! copy may hold parts of several formats, a large one opens at once, and there is no upgrade to be killed halfway.
//!
//! A new format adds a module `from_N` with the types that it replaces, and an arm to each function below. The arms
//! above it then pass their result through that module too.

mod from_1;
#[cfg(test)]
mod shapes;

use ori_feed::Service;

use crate::stored::bodies::Bodies;
use crate::stored::catalogue::CatalogueEntry;
use crate::stored::ledger::LedgerPage;
use crate::stored::service::ServiceDocument;
use crate::stored::{self, FORMAT_VERSION, Json};
use crate::{Part, StoreError, Summary};

enum Versioned<'a> {
    One(&'a [u8]),
    Two(&'a [u8]),
}

/// `decode` gives None for what it cannot make sense of.
fn read<T>(part: Part, bytes: Option<&[u8]>, decode: impl FnOnce(Versioned) -> Option<T>) -> Result<T, StoreError> {
    let bytes = bytes.ok_or_else(|| part.damaged())?;
    let versioned = match stored::split_header(bytes) {
        // Format 1 had no header.
        None => Versioned::One(bytes),
        Some((2, rest)) => Versioned::Two(rest),
        Some((version, _)) if version > FORMAT_VERSION => return Err(StoreError::NewerFormat),
        Some(_) => return Err(part.damaged()),
    };
    decode(versioned).ok_or_else(|| part.damaged())
}

pub(crate) fn summary(bytes: &[u8]) -> Result<Summary, StoreError> {
    read(Part::Summary, Some(bytes), |versioned| match versioned {
        Versioned::One(bytes) => from_1::summary(bytes),
        Versioned::Two(bytes) => Summary::decode(bytes),
    })
}

pub(crate) fn service(bytes: &[u8]) -> Result<Service, StoreError> {
    read(Part::Service, Some(bytes), |versioned| {
        let document: ServiceDocument = match versioned {
            Versioned::One(bytes) => from_1::service(bytes)?,
            Versioned::Two(bytes) => stored::decode_json(bytes)?.parse()?,
        };
        document.parse()
    })
}

pub(crate) fn attachment(name: &str, bytes: &[u8]) -> Result<Json, StoreError> {
    read(Part::Attachment(name.to_owned()), Some(bytes), |versioned| match versioned {
        Versioned::One(bytes) => from_1::attachment(name, bytes),
        Versioned::Two(bytes) => stored::decode_json(bytes),
    })
}

pub(crate) fn ledger(segment: u32, bytes: Option<Vec<u8>>) -> Result<Vec<LedgerPage>, StoreError> {
    read(Part::Ledger(segment), bytes.as_deref(), |versioned| match versioned {
        Versioned::One(bytes) => from_1::ledger(bytes),
        Versioned::Two(bytes) => stored::decode_bulk(bytes),
    })
}

pub(crate) fn catalogue(segment: u32, bytes: Option<Vec<u8>>) -> Result<Vec<CatalogueEntry>, StoreError> {
    read(Part::Catalogue(segment), bytes.as_deref(), |versioned| match versioned {
        Versioned::One(bytes) => from_1::catalogue(bytes),
        Versioned::Two(bytes) => stored::decode_bulk(bytes),
    })
}

pub(crate) fn bodies(segment: u32, bytes: Option<Vec<u8>>) -> Result<Bodies, StoreError> {
    read(Part::Bodies(segment), bytes.as_deref(), |versioned| match versioned {
        Versioned::One(bytes) | Versioned::Two(bytes) => Bodies::decode(segment, bytes),
    })
}
