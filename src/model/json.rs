//! Reading JSON into any type, with errors that give the path of the value at fault.
//!
//! serde_json parses the text into a small tree, and types are read from that. Read straight from the text, each
//! type would carry its own copy of the parser's loops and of the path's bookkeeping: tens of kB of WebAssembly.

use super::error::Error;
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::{fmt, slice};

/// Reads JSON. An error names the path of the value at fault.
pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, Error> {
    parse(json).and_then(|tree| T::deserialize(&tree)).map_err(|fault| *fault.0)
}

/// Writes JSON. None of this crate's types can fail to serialise.
pub fn to_json<T: Serialize + ?Sized>(value: &T) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn parse(json: &str) -> Result<Json, Fault> {
    serde_json::from_str(json).map_err(de::Error::custom)
}

enum Json {
    Null,
    Bool(bool),
    Whole(u64),
    Number(f64),
    Text(Box<str>),
    Array(Box<[Json]>),
    Object(Box<[(String, Json)]>),
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TreeBuilder)
    }
}

struct TreeBuilder;

impl<'de> Visitor<'de> for TreeBuilder {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Bool(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json, E> {
        Ok(Json::Whole(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json, E> {
        Ok(Json::Number(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json, E> {
        Ok(Json::Text(text.into()))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Json::Array)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(Json::Object)
    }
}

/// An [`Error`] in one word, because a derived type's reader has a path that returns one for every field.
#[derive(Debug)]
struct Fault(Box<Error>);

impl Fault {
    #[inline(never)]
    fn new(message: &dyn fmt::Display) -> Self {
        Self(Box::new(Error::new("", message.to_string())))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(&message)
    }
}

impl Json {
    #[inline(never)]
    fn mismatch(&self, expected: &dyn Expected) -> Fault {
        let found = match self {
            Self::Null => Unexpected::Other("null"),
            Self::Bool(value) => Unexpected::Bool(*value),
            Self::Whole(value) => Unexpected::Unsigned(*value),
            Self::Number(value) => Unexpected::Other(&format!("number `{value}`")),
            Self::Text(text) => Unexpected::Str(text),
            Self::Array(_) => Unexpected::Other("array"),
            Self::Object(_) => Unexpected::Other("object"),
        };
        de::Error::invalid_type(found, expected)
    }
}

/// Puts a key, or an index in brackets, in front of an error's path.
#[inline(never)]
fn within(step: &dyn fmt::Display, mut fault: Fault) -> Fault {
    let path = &mut fault.0.option;
    let dot = if path.is_empty() || path.starts_with('[') { "" } else { "." };
    *path = format!("{step}{dot}{path}");
    fault
}

/// Defines methods that read as another does.
macro_rules! same_as {
    ($target:ident: $($method:ident($($ignored:ty),*))*) => {
        $(fn $method<V: Visitor<'de>>(self, $(_: $ignored,)* visitor: V) -> Result<V::Value, Fault> {
            self.$target(visitor)
        })*
    };
}

// Each method calls only the one visit that suits it, so the others are never compiled.
impl<'de> Deserializer<'de> for &Json {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self {
            Json::Null => visitor.visit_unit(),
            Json::Bool(value) => visitor.visit_bool(*value),
            Json::Whole(value) => visitor.visit_u64(*value),
            Json::Number(value) => visitor.visit_f64(*value),
            Json::Text(text) => visitor.visit_str(text),
            Json::Array(_) => self.deserialize_seq(visitor),
            Json::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let Json::Bool(value) = self else { return Err(self.mismatch(&visitor)) };
        visitor.visit_bool(*value)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let Json::Whole(value) = self else { return Err(self.mismatch(&"a whole number, zero or more")) };
        visitor.visit_u64(*value)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match *self {
            Json::Whole(value) => visitor.visit_u64(value),
            Json::Number(value) if value as i64 as f64 == value => visitor.visit_i64(value as i64),
            _ => Err(self.mismatch(&"a whole number")),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_f64(match *self {
            Json::Whole(value) => value as f64,
            Json::Number(value) => value,
            _ => return Err(self.mismatch(&"a number")),
        })
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let Json::Text(text) = self else { return Err(self.mismatch(&visitor)) };
        visitor.visit_str(text)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if let Json::Null = self { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let Json::Array(items) = self else { return Err(self.mismatch(&"an array")) };
        visitor.visit_seq(Items { items, next: 0 })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        match self {
            Json::Array(items) if items.len() != length => {
                Err(de::Error::invalid_length(items.len(), &visitor))
            }
            _ => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let Json::Object(entries) = self else { return Err(self.mismatch(&"an object")) };
        visitor.visit_map(Entries { rest: entries.iter(), current: Entry { key: "", value: self } })
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_enum(match self {
            Json::Text(key) => Entry { key, value: &Json::Null },
            Json::Object(entries) if entries.len() == 1 => Entry { key: &entries[0].0, value: &entries[0].1 },
            _ => return Err(self.mismatch(&"a name, or an object with one key")),
        })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    same_as!(deserialize_u64: deserialize_u8() deserialize_u16() deserialize_u32());
    same_as!(deserialize_i64: deserialize_i8() deserialize_i16() deserialize_i32());
    same_as!(deserialize_f64: deserialize_f32());
    same_as!(deserialize_str: deserialize_char() deserialize_string() deserialize_identifier());
    same_as!(deserialize_seq: deserialize_bytes() deserialize_byte_buf() deserialize_tuple_struct(&str, usize));
    same_as!(deserialize_map: deserialize_struct(&str, &[&str]));
    same_as!(deserialize_any: deserialize_unit() deserialize_unit_struct(&str));
}

struct Items<'a> {
    items: &'a [Json],
    next: usize,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        let Some(item) = self.items.get(self.next) else { return Ok(None) };
        self.next += 1;
        seed.deserialize(item).map(Some).map_err(|error| within(&format_args!("[{}]", self.next - 1), error))
    }
}

/// A field of an object, or a variant of an enum.
#[derive(Clone, Copy)]
struct Entry<'a> {
    key: &'a str,
    value: &'a Json,
}

impl Entry<'_> {
    fn locate<T>(self, result: Result<T, Fault>) -> Result<T, Fault> {
        result.map_err(|error| within(&self.key, error))
    }
}

struct Entries<'a> {
    rest: slice::Iter<'a, (String, Json)>,
    current: Entry<'a>,
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        self.current = Entry { key, value };
        self.current.locate(seed.deserialize(StrDeserializer::new(key))).map(Some)
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        self.current.locate(seed.deserialize(self.current.value))
    }
}

impl<'de> de::EnumAccess<'de> for Entry<'_> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Fault> {
        Ok((seed.deserialize(StrDeserializer::<Fault>::new(self.key))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Entry<'_> {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        self.locate(if let Json::Null = self.value { Ok(()) } else { Err(self.value.mismatch(&"null")) })
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        self.locate(seed.deserialize(self.value))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        self.locate(self.value.deserialize_tuple(length, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value, Fault> {
        self.locate(self.value.deserialize_map(visitor))
    }
}
