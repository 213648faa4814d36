//! The stored format: the only types that this crate writes, and how they become bytes.
//!
//! Every part starts with its [`Header`]. The segments' parts are postcard, which stores no names: any change to a type
//! in `ledger` or `catalogue` needs a new [`FORMAT_VERSION`] and a step in `migrate`. The other parts are JSON, where a
//! new field with a default needs neither.

pub(crate) mod bodies;
pub(crate) mod catalogue;
mod convert;
pub(crate) mod ledger;
pub(crate) mod progress;
pub(crate) mod service;
pub(crate) mod summary;

use std::io::{Read, Write};

use lz4_flex::frame::{BlockMode, BlockSize, FrameDecoder, FrameEncoder, FrameInfo};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

pub(crate) const FORMAT_VERSION: u8 = 2;

/// The version, a mark, and the version's complement, so that damage does not pass for a later release.
pub(crate) type Header = [u8; 5];

pub(crate) const HEADER: Header = header(FORMAT_VERSION);

pub(crate) const fn header(version: u8) -> Header {
    [version, b'O', b'R', b'I', !version]
}

/// The version and what follows it. None without a header.
pub(crate) fn split_header(bytes: &[u8]) -> Option<(u8, &[u8])> {
    let (start, rest): (&Header, _) = bytes.split_first_chunk()?;
    (*start == header(start[0])).then_some((start[0], rest))
}

/// A value of the caller's, which the copy stores and never looks into.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Json(Box<RawValue>);

impl Json {
    pub fn of(value: &impl Serialize) -> Self {
        Self(serde_json::value::to_raw_value(value).expect("stored maps have text for keys"))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(self.0.get()).ok()
    }
}

impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        self.0.get() == other.0.get()
    }
}

/// A whole part, in postcard.
pub(crate) fn encode_bulk(value: &impl Serialize) -> Vec<u8> {
    compress(&HEADER, &to_postcard(value))
}

/// A whole part, in JSON.
pub(crate) fn encode_json(value: &Json) -> Vec<u8> {
    compress(&HEADER, value.0.get().as_bytes())
}

pub(crate) fn decode_bulk<T: DeserializeOwned>(frame: &[u8]) -> Option<T> {
    postcard::from_bytes(&decompress(frame)?).ok()
}

pub(crate) fn decode_json(frame: &[u8]) -> Option<Json> {
    RawValue::from_string(String::from_utf8(decompress(frame)?).ok()?).ok().map(Json)
}

fn to_postcard(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("stored types have no unsized sequences")
}

/// `prefix`, and then one LZ4 frame with a checksum.
fn compress(prefix: &[u8], plain: &[u8]) -> Vec<u8> {
    // Writer and reader both clear a whole block, which would be most of the cost of a small part.
    let block = if plain.len() <= 64 << 10 { BlockSize::Max64KB } else { BlockSize::Max256KB };
    let frame = FrameInfo::new().block_size(block).block_mode(BlockMode::Independent).content_checksum(true);
    let mut bytes = Vec::with_capacity(plain.len() / 3);
    bytes.extend(prefix);
    let mut encoder = FrameEncoder::with_frame_info(frame, bytes);
    encoder.write_all(plain).expect("writing to memory cannot fail");
    encoder.finish().expect("writing to memory cannot fail")
}

fn decompress(frame: &[u8]) -> Option<Vec<u8>> {
    let mut plain = Vec::with_capacity(frame.len() * 6);
    FrameDecoder::new(frame).read_to_end(&mut plain).ok()?;
    Some(plain)
}
