//! Fits a few points, and draws the fit without a browser.
//!
//!     cargo run --example svg > fit.svg

use localbayes::analysis::{Analysis, Cache};
use localbayes::model::{Error, Points, from_json};
use localbayes::plot::svg;
use localbayes::scene::{Scene, Source};
use localbayes::text::Text;

fn main() -> Result<(), Error> {
    let x = vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0];
    let y = vec![1.2, 2.9, 3.8, 4.1, 3.6, 2.4, 1.9, 2.3];
    let options = from_json(r#"{ "kernel": { "kind": "gaussian", "width": 1.5 } }"#)?;
    let scene = Scene::new(Points::from_columns(1, x, y, None)?, &options, Source::default())?;
    println!("{}", svg(Analysis::new(&scene, &Cache::default()), &Text::english(), [720, 450]));
    Ok(())
}
