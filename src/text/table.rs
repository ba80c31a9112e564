use std::collections::HashMap;

use serde::Deserialize;

/// The interface's words by key: `text/en.json`, or a course's translation of it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Text(HashMap<String, String>);

impl Text {
    pub fn english() -> Self {
        serde_json::from_str(include_str!("../../text/en.json")).expect("valid JSON")
    }

    /// The entry for `key`, or the key itself if the table lacks it.
    pub fn get<'a>(&'a self, key: &'a str) -> &'a str {
        self.0.get(key).map_or(key, String::as_str)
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
}
