//! From a JSON tree to any type that serde can read.
//!
//! serde_json compiles a whole parser for each type that it reads. Going by way of the tree keeps the page's download
//! small, at the price of errors without a line.

use serde::{
    Deserialize, Deserializer,
    de::{
        self, DeserializeOwned, IntoDeserializer, Visitor,
        value::{Error, MapAccessDeserializer},
    },
    forward_to_deserialize_any,
};

use super::Json;
use crate::api::text::Text;

impl Json {
    /// None if it does not have that type's shape.
    pub fn deserialized<T: DeserializeOwned>(&self) -> Option<T> {
        T::deserialize(self).ok()
    }

    /// For serde's `deserialize_with`.
    pub fn by_way_of_tree<'de, D: Deserializer<'de>, T: DeserializeOwned>(source: D) -> Result<T, D::Error> {
        T::deserialize(&Json::deserialize(source)?).map_err(de::Error::custom)
    }

    fn unexpected(&self, expected: &dyn de::Expected) -> Error {
        de::Error::invalid_type(de::Unexpected::Other(self.type_name()), expected)
    }
}

impl<'de> Deserializer<'de> for &Json {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Json::Null => visitor.visit_unit(),
            Json::Bool(value) => visitor.visit_bool(*value),
            Json::Int(value) => visitor.visit_i64(*value),
            Json::Float(value) => visitor.visit_f64(*value),
            Json::Str(value) => visitor.visit_str(value),
            Json::List(_) => self.deserialize_seq(visitor),
            Json::Map(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Json::List(items) = self else { return Err(self.unexpected(&visitor)) };
        visitor.visit_seq(Items(items))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    #[inline(never)]
    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Json::Map(entries) = self else { return Err(self.unexpected(&visitor)) };
        visitor.visit_map(Entries(entries))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        // A variant that holds nothing is written as its name alone.
        let named = [(self.text(), Json::Null)];
        visitor.visit_enum(MapAccessDeserializer::new(Entries(if self.is_map() {
            self.entries()
        } else {
            &named
        })))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct identifier
    }
}

// These are not inlined, so that all fields of one type share the code that reads them.

/// What is left of a list.
struct Items<'a>(&'a [Json]);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    #[inline(never)]
    fn next_element_seed<S: de::DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.0.split_off_first().map(|item| seed.deserialize(item)).transpose()
    }
}

/// What is left of an object.
struct Entries<'a>(&'a [(Text, Json)]);

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Error;

    #[inline(never)]
    fn next_key_seed<S: de::DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.0.first().map(|(key, _)| seed.deserialize((&**key).into_deserializer())).transpose()
    }

    #[inline(never)]
    fn next_value_seed<S: de::DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.0.split_off_first().map_or(Json::NULL, |(_, value)| value))
    }
}
