//! A segment's records as published, compressed in small packs: reading or erasing one leaves the others packed.

use std::borrow::Cow;

use super::{cores, format};
use crate::{Part, StoreError};

/// About as much as LZ4 can look back over.
const PACK: usize = 48;

/// None for one that was erased.
type Body = Option<String>;

/// Stored as a run of frames, each after its length.
#[derive(Clone)]
pub(super) struct Bodies {
    part: Part,
    full: Vec<Vec<u8>>,
    last: Vec<Body>,
}

impl Bodies {
    pub fn new(segment: u32) -> Self {
        Self { part: Part::Bodies(segment), full: Vec::new(), last: Vec::new() }
    }

    pub fn decode(segment: u32, stored: Option<Vec<u8>>) -> Result<Self, StoreError> {
        let Self { part, mut full, .. } = Self::new(segment);
        let mut rest = stored.as_deref().unwrap_or_default();
        while !rest.is_empty() {
            let split = rest
                .split_first_chunk()
                .and_then(|(length, rest)| rest.split_at_checked(u32::from_le_bytes(*length) as usize));
            let (frame, after) = split.ok_or_else(|| format::damaged(part))?;
            full.push(frame.to_vec());
            rest = after;
        }
        Ok(Self { part, last: format::decode(part, full.pop())?, full })
    }

    pub fn encode(&self) -> Vec<u8> {
        let last = format::encode(&self.last);
        let frames = || self.full.iter().chain([&last]);
        let mut bytes = Vec::with_capacity(frames().map(|frame| size_of::<u32>() + frame.len()).sum());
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
        self.full.extend(cores::map(packs.len(), |pack| format::encode(&packs[pack])));
    }

    /// Those at these ascending places.
    pub fn into_some(mut self, indices: &[usize]) -> Result<Vec<Body>, StoreError> {
        let mut found = Vec::new();
        for alike in indices.chunk_by(|left, right| left / PACK == right / PACK) {
            let place = alike[0] / PACK;
            let mut pack = if place < self.full.len() { self.unpack(place)? } else { std::mem::take(&mut self.last) };
            for index in alike {
                found.push(pack.get_mut(index % PACK).map(Option::take).ok_or_else(|| format::damaged(self.part))?);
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
                self.full[place] = format::encode(&pack);
            } else {
                take_from(&mut self.last);
            }
        }
        Ok(removed)
    }

    fn unpack(&mut self, place: usize) -> Result<Vec<Body>, StoreError> {
        format::decode(self.part, Some(std::mem::take(&mut self.full[place])))
    }
}
