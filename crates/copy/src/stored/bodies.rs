//! A segment's records as published, compressed in small packs: reading or erasing one leaves the others packed.

use std::borrow::Cow;

use super::{HEADER, compress, decode_bulk, to_postcard};
use crate::{Part, StoreError, parallel};

/// About as much as LZ4 can look back over.
const PACK: usize = 48;

/// None for one that was erased.
type Body = Option<String>;

/// Stored as a run of frames, each after its length.
#[derive(Clone)]
pub(crate) struct Bodies {
    part: Part,
    full: Vec<Vec<u8>>,
    last: Vec<Body>,
}

impl Bodies {
    pub fn new(segment: u32) -> Self {
        Self { part: Part::Bodies(segment), full: Vec::new(), last: Vec::new() }
    }

    /// `rest` is what follows the header.
    pub fn decode(segment: u32, mut rest: &[u8]) -> Option<Self> {
        let mut full = Vec::new();
        while !rest.is_empty() {
            let (length, after_length) = rest.split_first_chunk()?;
            let (frame, after_frame) = after_length.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            full.push(frame.to_vec());
            rest = after_frame;
        }
        Some(Self { last: decode_bulk(&full.pop()?)?, full, ..Self::new(segment) })
    }

    pub fn encode(&self) -> Vec<u8> {
        let last = pack_up(&self.last);
        let frames = || self.full.iter().chain([&last]);
        let length: usize = frames().map(|frame| size_of::<u32>() + frame.len()).sum();
        let mut bytes = Vec::with_capacity(HEADER.len() + length);
        bytes.extend(HEADER);
        for frame in frames() {
            bytes.extend((frame.len() as u32).to_le_bytes());
            bytes.extend(frame);
        }
        bytes
    }

    pub fn extend(&mut self, bodies: &[Cow<str>]) {
        let earlier = std::mem::take(&mut self.last);
        let all: Vec<_> = earlier.iter().map(Option::as_deref).chain(bodies.iter().map(|body| Some(&**body))).collect();
        let mut packs: Vec<_> = all.chunks(PACK).collect();
        self.last = packs.pop().unwrap_or_default().iter().map(|body| body.map(str::to_owned)).collect();
        self.full.extend(parallel::map(packs, |pack| pack_up(&pack)));
    }

    /// Those at these ascending places.
    pub fn into_some(mut self, indices: &[usize]) -> Result<Vec<Body>, StoreError> {
        let mut found = Vec::new();
        for alike in indices.chunk_by(|left, right| left / PACK == right / PACK) {
            let place = alike[0] / PACK;
            let mut pack = if place < self.full.len() { self.unpack(place)? } else { std::mem::take(&mut self.last) };
            for index in alike {
                found.push(pack.get_mut(index % PACK).map(Option::take).ok_or_else(|| self.part.damaged())?);
            }
        }
        Ok(found)
    }

    pub fn into_all(mut self) -> Result<Vec<Body>, StoreError> {
        let packs = (0..self.full.len()).map(|pack| self.unpack(pack)).collect::<Result<Vec<_>, _>>()?;
        Ok(packs.into_iter().flatten().chain(self.last).collect())
    }

    /// Takes out the bodies at these ascending places.
    pub fn remove(&mut self, indices: &[usize]) -> Result<Vec<Body>, StoreError> {
        let mut removed = Vec::new();
        for alike in indices.chunk_by(|left, right| left / PACK == right / PACK) {
            let mut take_from = |pack: &mut Vec<Body>| {
                removed.extend(alike.iter().map(|index| pack.get_mut(index % PACK).and_then(Option::take)));
            };
            let place = alike[0] / PACK;
            if place < self.full.len() {
                let mut pack = self.unpack(place)?;
                take_from(&mut pack);
                self.full[place] = pack_up(&pack);
            } else {
                take_from(&mut self.last);
            }
        }
        Ok(removed)
    }

    fn unpack(&mut self, place: usize) -> Result<Vec<Body>, StoreError> {
        decode_bulk(&std::mem::take(&mut self.full[place])).ok_or_else(|| self.part.damaged())
    }
}

fn pack_up(bodies: &impl serde::Serialize) -> Vec<u8> {
    compress(&[], &to_postcard(bodies))
}
