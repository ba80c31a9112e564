//! Scenes that are read, written and simulated in parts, which must give what one step would.

use localbayes::data::{TruthOptions, simulate};
use localbayes::editor::TruthChange;
use localbayes::model::Error;
use localbayes::model::slices::{SLICE, Task};
use localbayes::scene::Scene;
use serde_json::{Value, json};

use crate::desk::Desk;

/// Does `work` in slices, and checks that they were several and short.
fn in_slices(work: impl Future<Output = Result<Scene, Error>> + 'static) -> Scene {
    let mut task = Task::new(work);
    let (slices, scene) = (1..).find_map(|slices| Some((slices, task.advance()?))).unwrap();
    assert!(slices > 3 && task.longest_slice() < 2 * SLICE, "{slices}, {}", task.longest_slice());
    scene.unwrap()
}

fn settled_model() -> Value {
    json!({ "kernel": { "kind": "none" }, "prior": { "n0": 1, "sigma0Sq": 1, "beta0": [0, 0, 0], "sigmaBetaSq": [1, 1, 1] } })
}

#[test]
fn a_long_scene_is_read_and_written_in_parts_to_the_last_digit() {
    let column = |root: f64| Vec::from_iter((0..45_000).map(|i| (f64::from(i) * root.sqrt()).fract()));
    let data = json!({ "x": column(2.0), "x2": column(3.0), "y": column(5.0), "weights": column(7.0) });
    let source = json!({ "credit": r#"null, "data": {"x": [1]}"# });
    let text =
        format!("{:#}", json!({ "version": 2, "data": data, "model": settled_model(), "source": source }));
    let scene = in_slices(async move { Scene::open_in_slices(&text).await });
    assert_eq!(scene.points().ys(), column(5.0));

    let pieces: Vec<String> = scene.outline().json_in_pieces(scene.points(), usize::MAX).collect();
    assert!(pieces.iter().all(|piece| piece.len() < 500_000));
    assert!(pieces.concat() == serde_json::to_string(&scene.document()).unwrap());
    let written: Value = serde_json::from_str(&pieces.concat()).unwrap();
    assert!(written["data"] == data && written["source"]["credit"] == source["credit"]);
}

#[test]
fn reading_in_slices_accepts_and_refuses_just_what_reading_whole_does() {
    let sound = r#"{"version":2,"data":{"x":[1,-2.5e1, 3],"x2":null,"y":[4,5,0.5]},"view":{"step":1}}"#;
    let outcome =
        |scene: Result<Scene, Error>| scene.map(|scene| scene.to_json()).map_err(|error| error.message);
    // The first brace is what tells JSON from a link.
    for at in 1..=sound.len() {
        let (before, after) = sound.split_at(at);
        let without_next = format!("{before}{}", after.get(1..).unwrap_or_default());
        let with_more = [",", "]", "}", "[", "0", "null", "\n"].map(|more| format!("{before}{more}{after}"));
        for text in with_more.iter().chain([&without_next]) {
            assert_eq!(outcome(Scene::open(text)), outcome(Scene::from_json(text.trim())), "{text}");
        }
    }
}

#[test]
fn a_large_sample_is_drawn_in_slices_while_the_scene_stays_whole() {
    let truth = TruthOptions::new("x1 - x2", 0.0, 1.0, 0.3);
    let scene = json!({ "version": 2, "n": 20, "source": { "truth": truth }, "model": settled_model() });
    let mut desk = Desk::with(Scene::open(&scene.to_string()).unwrap());
    let before = desk.work();
    let sample = in_slices(desk.editor.redrawing(TruthChange::Size("60,000".into())).unwrap().fit());
    assert_eq!(desk.work(), before);

    desk.editor.take_sample(Ok(sample)).unwrap();
    let expected = simulate(truth, 60_000, desk.scene().display().seed).unwrap();
    assert!(desk.scene().points().xs() == expected.x && desk.scene().points().ys() == expected.y);
    desk.editor.undo().unwrap();
    assert_eq!(desk.work(), before);
}
