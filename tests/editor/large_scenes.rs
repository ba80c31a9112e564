//! Scenes that are read, written and simulated in parts, which must give what one step would.

use localbayes::data::{TruthOptions, simulate};
use localbayes::editor::{Editor, TruthChange};
use localbayes::model::slices::{SLICE, Task};
use localbayes::model::{Error, from_json};
use localbayes::scene::{Command, Parameter, Scene};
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

const LARGE: usize = 150_000;

/// A desk whose frames have time for one slice, and which has just been asked for a large sample.
fn redrawing(formula: &str) -> Desk {
    let truth = TruthOptions::new(formula, 0.0, 1.0, 0.3);
    let scene = json!({ "version": 2, "n": 20, "source": { "truth": truth }, "model": settled_model() });
    let mut desk = Desk::glancing_at(Scene::open(&scene.to_string()).unwrap());
    desk.editor.change_truth(TruthChange::Size(LARGE.to_string())).unwrap();
    assert_eq!((desk.scene().points().len(), desk.editor.status().truth.unwrap().size), (20, LARGE));
    desk
}

fn wait_for_fit(desk: &mut Desk) {
    while !desk.editor.status().finished.fit {
        desk.frame_until(Some(Box::new(|| true)));
    }
}

#[test]
fn a_large_sample_takes_several_frames_and_a_second_change_builds_on_the_first() {
    let mut desk = redrawing("x1 - x2");
    desk.editor.change_truth(TruthChange::Gap(true)).unwrap();
    wait_for_fit(&mut desk);
    let truth = TruthOptions { gap: true, ..TruthOptions::new("x1 - x2", 0.0, 1.0, 0.3) };
    let expected = simulate(truth, LARGE, desk.scene().display().seed).unwrap();
    assert!(desk.scene().points().xs() == expected.x && desk.scene().points().ys() == expected.y);
    desk.editor.undo().unwrap();
    assert_eq!(desk.scene().points().len(), 20);
}

#[test]
fn an_edit_made_while_a_sample_is_drawn_comes_after_it() {
    type Edit = fn(&mut Editor) -> Result<(), Error>;
    let edits: [Edit; 5] = [
        |editor| editor.enter(Parameter::NoiseVariance, "0.2"),
        |editor| editor.run(Command::Clear),
        |editor| editor.run(from_json(r#"{"experiment":{"tries":5}}"#)?),
        Editor::undo,
        Editor::reset,
    ];
    for edit in edits {
        let [hasty, patient] = [false, true].map(|waits| {
            let mut desk = redrawing("x1 - x2");
            if waits {
                wait_for_fit(&mut desk);
            }
            edit(&mut desk.editor).unwrap();
            wait_for_fit(&mut desk);
            (json!(desk.scene().outline()), desk.scene().points().len(), desk.editor.status().can_redo)
        });
        assert_eq!(hasty, patient);
    }
}

#[test]
fn a_truth_that_fails_late_in_a_sample_stays_in_its_form_with_the_cause() {
    let mut desk = redrawing("x1 - x2");
    desk.editor.change_truth(TruthChange::Even(true)).unwrap();
    let holed = "x2 + sqrt(abs(x1 - 0.95031) - 0.00001)";
    desk.editor.change_truth(TruthChange::Formula(holed.into())).unwrap();
    wait_for_fit(&mut desk);
    let form = desk.editor.status().truth.unwrap();
    assert_eq!((form.formula.as_str(), desk.scene().points().len()), (holed, 20));
    assert!(form.refusal.unwrap().contains("0.9503"));
}
