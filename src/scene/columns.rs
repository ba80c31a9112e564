//! A scene's points as JSON. A million take half a second to read or write, so both are done in parts.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Deserializer, Map, Value};

use crate::model::slices::spend;
use crate::model::{Error, Points, to_json};

/// How many numbers are written in one piece.
const NUMBERS_IN_PIECE: usize = 20_000;
/// The work of reading one, in the units of a slice.
const READING: usize = 50;

/// Points by column.
#[serde_with::skip_serializing_none]
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(super) struct SceneData {
    x: Vec<f64>,
    /// The second input.
    x2: Option<Vec<f64>>,
    y: Vec<f64>,
    weights: Option<Vec<f64>>,
}

impl SceneData {
    /// Past `most` points, an evenly spaced selection stands for them all.
    pub fn of(points: &Points, most: usize) -> Self {
        let count = points.len().min(most);
        let indices = || (0..count).map(|i| (i as f64 * (points.len() as f64 / count as f64)) as usize);
        let input = |input: usize| indices().map(|index| points.x(index)[input]).collect();
        // Weights of 1 are the same as none, however they came about.
        let weights = points.weights().filter(|weights| weights.iter().any(|&weight| weight != 1.0));
        Self {
            x: input(0),
            x2: (points.inputs() == 2).then(|| input(1)),
            y: indices().map(|index| points.y(index)).collect(),
            weights: weights.map(|weights| indices().map(|index| weights[index]).collect()),
        }
    }

    pub fn into_points(self) -> Result<Points, Error> {
        let Self { x, x2, y, weights } = self;
        match x2 {
            None => Points::from_columns(1, x, y, weights),
            Some(x2) if x2.len() != x.len() => {
                Err(Error::new("data.x2", format!("has {} values, but x has {}", x2.len(), x.len())))
            }
            Some(x2) => {
                Points::from_columns(2, x.iter().zip(x2).flat_map(|(&a, b)| [a, b]).collect(), y, weights)
            }
        }
    }

    /// What [`to_json`] would write.
    pub fn into_json_pieces(self) -> impl Iterator<Item = String> {
        let Self { x, x2, y, weights } = self;
        let columns = [("{\"x\"", Some(x)), (",\"x2\"", x2), (",\"y\"", Some(y)), (",\"weights\"", weights)];
        let written = columns.into_iter().filter_map(|(lead, values)| Some(column_in_pieces(lead, values?)));
        written.flatten().chain(["}".to_owned()])
    }
}

fn column_in_pieces(lead: &str, values: Vec<f64>) -> impl Iterator<Item = String> + use<> {
    let starts = (0..values.len()).step_by(NUMBERS_IN_PIECE);
    let numbers = starts.map(move |start| {
        let list = to_json(&values[start..values.len().min(start + NUMBERS_IN_PIECE)]);
        format!("{}{}", if start > 0 { "," } else { "" }, list.trim_matches(['[', ']']))
    });
    [format!("{lead}:[")].into_iter().chain(numbers).chain(["]".to_owned()])
}

/// The points in a scene's JSON, and the JSON of all the rest. It is `None` unless the points are well formed.
pub(super) async fn split_off_data(json: &str) -> Option<(SceneData, String)> {
    let (mut rest, mut data, mut outline) = (Rest(json), None, Map::new());
    while let Some(name) = rest.member(data.is_none() && outline.is_empty())? {
        if name == "data" {
            data = Some(rest.data().await?);
        } else {
            outline.insert(name, rest.value::<Value>()?);
        }
    }
    data.filter(|_| rest.0.trim_ascii().is_empty()).map(|data| (data, to_json(&outline)))
}

/// JSON that has yet to be read. serde_json reads each value, but it could not pause within an array.
struct Rest<'a>(&'a str);

impl Rest<'_> {
    async fn data(&mut self) -> Option<SceneData> {
        let [mut x, mut x2, mut y, mut weights] = [const { None }; 4];
        let mut is_first = true;
        while let Some(name) = self.member(std::mem::take(&mut is_first))? {
            let column = match name.as_str() {
                "x" => &mut x,
                "x2" => &mut x2,
                "y" => &mut y,
                "weights" => &mut weights,
                _ => return None,
            };
            *column = if self.skip("null") { None } else { Some(self.numbers().await?) };
        }
        Some(SceneData { x: x?, x2, y: y?, weights })
    }

    async fn numbers(&mut self) -> Option<Vec<f64>> {
        let mut numbers = Vec::new();
        while self.skip(if numbers.is_empty() { "[" } else { "," }) {
            numbers.push(self.value()?);
            spend(READING).await;
        }
        // WebAssembly never gives memory back.
        numbers.shrink_to_fit();
        (!numbers.is_empty() && self.skip("]")).then_some(numbers)
    }

    /// The name of an object's next member, or `Some(None)` after its last.
    fn member(&mut self, is_first: bool) -> Option<Option<String>> {
        if !is_first && self.skip("}") {
            return Some(None);
        }
        let name = self.skip(if is_first { "{" } else { "," }).then(|| self.value())??;
        self.skip(":").then_some(Some(name))
    }

    fn value<T: DeserializeOwned>(&mut self) -> Option<T> {
        let mut values = Deserializer::from_str(self.0).into_iter();
        let value = values.next()?.ok()?;
        self.0 = &self.0[values.byte_offset()..];
        Some(value)
    }

    /// Passes `mark` if it comes next, and says whether it did.
    fn skip(&mut self, mark: &str) -> bool {
        self.0.trim_ascii_start().strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }
}
