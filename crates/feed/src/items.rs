//! Splitting a JSON array without the cost of one that is far too long.

use std::fmt;

use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// An array's items as text: all of them, or one more than `MOST`.
#[derive(Default)]
pub(crate) struct Items<'a, const MOST: usize>(pub Vec<&'a RawValue>);

impl<'de, const MOST: usize> Deserialize<'de> for Items<'de, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de, const MOST: usize> Visitor<'de> for Items<'de, MOST> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            if self.0.len() <= MOST {
                self.0.push(item);
            }
        }
        Ok(self)
    }
}
