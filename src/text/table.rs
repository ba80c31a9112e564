use serde::Deserialize;
use serde_json::{Map, Value};

/// The interface's words by key: `text/en.json`, or a course's translation of it.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Text(Map<String, Value>);

impl Text {
    pub fn english() -> Self {
        let parts = [
            include_str!("../../text/page.json"),
            include_str!("../../text/local.json"),
            include_str!("../../text/inference.json"),
            include_str!("../../text/maps.json"),
        ];
        Self(
            parts
                .iter()
                .flat_map(|part| serde_json::from_str::<Map<_, _>>(part).expect("valid JSON"))
                .collect(),
        )
    }

    /// The entry for `key`, or the key itself if the table lacks it.
    pub fn get<'a>(&'a self, key: &'a str) -> &'a str {
        self.0.get(key).and_then(Value::as_str).unwrap_or(key)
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
