use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use std::fmt;

/// The interface's words by key: `text/en.json`, or a course's translation of it.
#[derive(Clone, Debug, Default)]
pub struct Text {
    /// In order of key. A map from the standard library would add several kB of WebAssembly.
    entries: Vec<(String, String)>,
}

impl Text {
    pub fn english() -> Self {
        serde_json::from_str(include_str!("../../text/en.json")).expect("valid JSON")
    }

    /// The entry for `key`, or the key itself if the table lacks it.
    pub fn get<'a>(&'a self, key: &'a str) -> &'a str {
        self.place(key).map_or(key, |i| &self.entries[i].1)
    }

    /// The entry for `key` with each `{name}` replaced. Braces inside the values stay as they are.
    pub fn fill(&self, key: &str, values: &[(&str, &str)]) -> String {
        let mut pieces = self.get(key).split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_once('}').unwrap_or((piece, ""));
            filled += values.iter().find(|(known, _)| *known == name).map_or(name, |(_, value)| value);
            filled += rest;
        }
        filled
    }

    fn set(&mut self, key: String, entry: String) {
        match self.place(&key) {
            Ok(i) => self.entries[i].1 = entry,
            Err(i) => self.entries.insert(i, (key, entry)),
        }
    }

    fn place(&self, key: &str) -> Result<usize, usize> {
        self.entries.binary_search_by(|(known, _)| known.as_str().cmp(key))
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Text {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object of strings")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((key, entry)) = entries.next_entry()? {
            self.set(key, entry);
        }
        Ok(self)
    }
}
