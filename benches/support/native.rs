//! Times the crate natively. Prints a JSON row for each job: its name, then milliseconds at each size.

use std::hint::black_box;
use std::time::Instant;

use localbayes::analysis::{Analysis, Cache};
use localbayes::data::{ReadOptions, read_table};
use localbayes::export::points_csv;
use localbayes::model::{Model, Options, to_json};
use localbayes::plot::svg;
use localbayes::scene::{Interval, Scene};
use localbayes::text::Text;

/// The median of at least three runs that fill at least a tenth of a second.
fn time<T>(mut job: impl FnMut() -> T) -> f64 {
    let (begun, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || begun.elapsed().as_millis() < 100 {
        let start = Instant::now();
        black_box(job());
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn jobs(size: usize) -> [(&'static str, f64); 7] {
    let scene = Scene::example("fan", 5, Some(size), &Options::default()).expect("an example");
    let (mut model, queries) = (scene.model().clone(), Interval::UNIT.part(0.0, 10.0).grid(512));
    let (json, csv, mut moves) = (scene.to_json(), points_csv(&scene), 0..);
    let mut edit_and_predict = || {
        let index = moves.next().unwrap_or(0) % size;
        let other = scene.points().point(size - 1 - index);
        model.move_point(index, &other.x, other.y).and_then(|()| model.predict(&queries, 0.95))
    };
    [
        ("First fit", time(|| Model::fit(scene.points().clone(), &Options::default()))),
        ("Move a point, then 512 queries", time(&mut edit_and_predict)),
        ("Read a table", time(|| read_table(&csv, ReadOptions::default()))),
        ("Write the points as CSV", time(|| points_csv(&scene))),
        ("Save a scene", time(|| scene.to_json())),
        ("Open a scene", time(|| Scene::open(&json))),
        ("Draw an SVG", time(|| svg(Analysis::new(&scene, &Cache::default()), &Text::english(), [800, 500]))),
    ]
}

fn main() {
    for ((name, small), (_, large)) in jobs(1000).into_iter().zip(jobs(1_000_000)) {
        println!("{}", to_json(&(name, small, large)));
    }
}
