//! Opaque cursors. Each is signed, so that a made-up, foreign or expired one is refused.

use crate::random::derive;

/// The list that a cursor is a position in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum List {
    Feed,
    Snapshot,
    Collection,
}

#[derive(Clone, Copy)]
pub struct Cursor {
    pub position: u64,
    /// In a snapshot, the feed's head when the first page was asked for. Otherwise 0.
    pub anchor: u64,
}

impl Cursor {
    pub fn at(position: u64) -> Self {
        Self { position, anchor: 0 }
    }

    pub fn encode(self, list: List, secret: u64) -> String {
        let signature = derive(derive(derive(secret, list as u64), self.position), self.anchor);
        // Masked, so that a consumer cannot come to rely on reading or comparing cursors.
        let words = [signature, self.position ^ derive(signature, 0), self.anchor ^ derive(signature, 1)];
        hex::encode(words.map(u64::to_be_bytes).as_flattened())
    }

    pub fn decode(text: &str, list: List, secret: u64) -> Option<Self> {
        let mut words = [[0; 8]; 3];
        hex::decode_to_slice(text, words.as_flattened_mut()).ok()?;
        let [signature, position, anchor] = words.map(u64::from_be_bytes);
        let cursor = Self { position: position ^ derive(signature, 0), anchor: anchor ^ derive(signature, 1) };
        (cursor.encode(list, secret) == text).then_some(cursor)
    }
}
