//! A scene as a URL fragment: `scene=` and its JSON, zlib-compressed, in URL-safe Base64.

mod differences;
mod lesson;
mod packing;

use std::borrow::Cow;

use serde_json::{Value, json};

use super::{Scene, SceneDocument};
use crate::model::slices::at_once;
use crate::model::{Error, Points, from_json, to_json};
use differences::Differences;
pub(super) use differences::samples;
pub use lesson::compact_lesson;
use packing::MAX_UNPACKED;
pub use packing::{pack, unpack};

/// The longest fragment that we write or read. Safari stops at about 80,000 characters.
pub const MAX_LINK_LENGTH: usize = 64_000;

const PREFIX: &str = "scene=";

impl SceneDocument {
    /// The fragment of a link to this outline with `points`, without the `#`.
    pub fn to_link(&self, points: &Points) -> Result<String, Error> {
        let too_large = || Error::new("scene", "is too large for a link; save it as a file instead");
        let json = (points.len() <= MAX_LINK_LENGTH).then(|| self.to_json(points, usize::MAX));
        let json = json.filter(|json| json.len() <= MAX_UNPACKED).ok_or_else(too_large)?;
        let json = self.example_by_name(&json).unwrap_or(json);
        let json = with_pinned_differences(&json).unwrap_or(json);
        let link = PREFIX.to_owned() + &pack(&json);
        if link.len() <= MAX_LINK_LENGTH { Ok(link) } else { Err(too_large()) }
    }

    /// JSON that opens as `json` does, without the points of an unedited classic example. It keeps a QR code
    /// coarse enough to scan across a room. Simulated points are always kept: a generator may be improved.
    fn example_by_name(&self, json: &str) -> Option<String> {
        let outline = (self.is_classic_example() && !self.owes_search()).then(|| to_json(self))?;
        (Scene::from_json(&outline).ok()?.to_json() == json).then_some(outline)
    }
}

/// JSON that opens as `json` does, with its pinned fit in a form that compresses far better.
fn with_pinned_differences(json: &str) -> Option<String> {
    let mut document: Value = from_json(json).ok()?;
    let listed = document.pointer_mut("/display/pinned/samples")?;
    *listed = json!(Differences::of(&samples(&*listed).ok()?)?);
    Some(document.to_string())
}

impl Scene {
    pub fn to_link(&self) -> Result<String, Error> {
        self.outline().to_link(self.points())
    }

    /// Opens a scene's JSON, a whole link, or a link's fragment.
    pub fn open(text: &str) -> Result<Self, Error> {
        at_once(Self::open_in_slices(text))
    }

    pub async fn open_in_slices(text: &str) -> Result<Self, Error> {
        SceneDocument::from_json_in_slices(&json_in(text)?).await?.open_in_slices().await
    }
}

impl SceneDocument {
    /// Reads what [`Scene::open`] takes.
    pub(super) fn read(text: &str) -> Result<Self, Error> {
        Self::from_json(&json_in(text)?)
    }
}

/// The JSON of what [`Scene::open`] takes.
fn json_in(text: &str) -> Result<Cow<'_, str>, Error> {
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.starts_with('{') {
        return Ok(text.into());
    }
    let fragment = text.rsplit('#').next().unwrap_or(text);
    if fragment.len() > MAX_LINK_LENGTH {
        return Err(Error::new("link", format!("is longer than the limit of {MAX_LINK_LENGTH} characters")));
    }
    Ok(unpack(fragment.strip_prefix(PREFIX).unwrap_or(fragment))?.into())
}
