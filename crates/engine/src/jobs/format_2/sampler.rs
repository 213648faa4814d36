//! Makes a value of any type, by answering its `Deserialize` at random.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde::de::value::{Error, StrDeserializer};
use serde::de::{DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

/// Every stored type takes this for a text, also an address.
const TEXT: &str = "https://a.example/";

pub struct Sampler {
    random: Rng,
    /// The fields and variants that the value has.
    pub names: BTreeSet<String>,
}

impl Sampler {
    pub fn new(seed: u64) -> Self {
        Self { random: Rng::with_seed(seed), names: BTreeSet::new() }
    }

    /// Sometimes it is not, so that a type which holds itself comes to an end.
    fn is_filled(&mut self) -> bool {
        self.random.u8(..4) > 0
    }

    fn items(&mut self, left: usize) -> Items<'_> {
        Items { sampler: self, left }
    }

    fn fields(&mut self, owner: &str, fields: &[&str]) -> Items<'_> {
        self.names.extend(fields.iter().map(|field| format!("{owner}.{field}")));
        self.items(fields.len())
    }
}

type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for &mut Sampler {
    type Error = Error;

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char bytes byte_buf unit_struct identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_u8(1)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(true)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_str(TEXT)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_str(TEXT)
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.is_filled() { visitor.visit_some(self) } else { visitor.visit_none() }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let count = self.is_filled().into();
        visitor.visit_seq(self.items(count))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let count = self.is_filled().into();
        visitor.visit_map(self.items(count))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.items(count))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, count: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.items(count))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, name: &str, fields: Names, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.fields(name, fields))
    }

    fn deserialize_enum<V: Visitor<'de>>(self, name: &str, variants: Names, visitor: V) -> Result<V::Value, Error> {
        let variant = variants[self.random.usize(..variants.len())];
        let path = format!("{name}::{variant}");
        self.names.insert(path.clone());
        visitor.visit_enum(Variant { sampler: self, variant, path })
    }
}

struct Items<'a> {
    sampler: &'a mut Sampler,
    left: usize,
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, item: T) -> Result<Option<T::Value>, Error> {
        if self.left == 0 {
            return Ok(None);
        }
        self.left -= 1;
        item.deserialize(&mut *self.sampler).map(Some)
    }
}

impl<'de> MapAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, key: K) -> Result<Option<K::Value>, Error> {
        self.next_element_seed(key)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, value: V) -> Result<V::Value, Error> {
        value.deserialize(&mut *self.sampler)
    }
}

struct Variant<'a> {
    sampler: &'a mut Sampler,
    variant: &'static str,
    path: String,
}

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, name: V) -> Result<(V::Value, Self), Error> {
        Ok((name.deserialize(StrDeserializer::<Error>::new(self.variant))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, inner: T) -> Result<T::Value, Error> {
        inner.deserialize(self.sampler)
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.sampler.items(count))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(self.sampler.fields(&self.path, fields))
    }
}
