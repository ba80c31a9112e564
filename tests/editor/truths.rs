//! Editing a typed truth, and fitting fresh samples of it.

use localbayes::editor::TruthChange;
use localbayes::model::from_json;
use localbayes::scene::Scene;
use serde_json::{Value, json};

use crate::desk::Desk;

fn typed(truth: Value, n: usize, model: Value) -> Desk {
    let scene = json!({ "version": 2, "n": n, "source": { "truth": truth }, "model": model });
    Desk::with(Scene::from_json(&scene.to_string()).unwrap())
}

fn sine(model: Value) -> Desk {
    typed(json!({ "formula": "sin(2*pi*x)", "from": 0, "to": 1, "noise": 0.3 }), 25, model)
}

fn change(desk: &mut Desk, change: Value) -> Result<(), String> {
    let outcome = desk.editor.change_truth(from_json::<TruthChange>(&change.to_string()).unwrap());
    desk.frame();
    outcome.map_err(|refusal| refusal.message)
}

#[test]
fn drawing_again_or_changing_the_truth_keeps_a_model_that_was_set() {
    let mut desk = sine(json!({
        "basis": { "kind": "gaussian", "size": 9 }, "kernel": { "kind": "none" }, "prior": { "n0": 3 },
    }));
    let start = desk.work();
    change(&mut desk, json!({ "seed": 7 })).unwrap();
    assert_ne!(desk.work()["data"], start["data"]);
    change(&mut desk, json!({ "size": "1,000" })).unwrap();
    change(&mut desk, json!({ "formula": "x^2" })).unwrap();
    change(&mut desk, json!({ "noise": "0" })).unwrap();
    assert_eq!(desk.work()["model"], start["model"]);
    assert_eq!(desk.scene().points().len(), 1000);
    assert!((0..1000).map(|index| desk.point(index)).all(|[x, y]| (y - x * x).abs() < 1e-15));

    let reopened = Scene::open(&desk.scene().to_link().unwrap()).unwrap();
    assert_eq!(reopened.to_json(), desk.scene().to_json());
    (0..4).for_each(|_| desk.editor.undo().unwrap());
    assert_eq!(desk.work(), start);
}

#[test]
fn a_new_range_takes_the_axes_and_the_scale_with_it() {
    let mut desk = sine(json!({}));
    change(&mut desk, json!({ "to": [0, "20*pi"] })).unwrap();
    assert!(desk.scene().view().ranges.inputs[0].high() > 55.0);
    assert!(desk.scene().settings().x_scale[0].half_range > 25.0);
}

#[test]
fn a_refusal_names_the_part_and_changes_nothing() {
    let mut desk = sine(json!({}));
    change(&mut desk, json!({ "formula": "log(x)" })).unwrap();
    let start = desk.work();
    for (given, cause) in [
        (json!({ "formula": "2x" }), "Formula: a * is missing before \"x\" at character 2."),
        (json!({ "from": [0, "-1"] }), "Formula: has no finite value at x = -0.9961."),
        (json!({ "even": true }), "Formula: has no finite value at x = 0.0."),
        (json!({ "to": [0, "x"] }), "Range: must be a number, and cannot depend on x."),
        (json!({ "noise": "-1" }), "Noise sd: is negative."),
        (json!({ "size": "2.5" }), "Points: must be a whole number, zero or more, not 2.5."),
    ] {
        assert_eq!(change(&mut desk, given).unwrap_err(), cause);
        assert_eq!(desk.work(), start);
    }
}

#[test]
fn the_formula_decides_how_many_inputs_there_are() {
    let mut desk = Desk::example("gap");
    change(&mut desk, json!({ "formula": "x1*x2" })).unwrap();
    change(&mut desk, json!({ "to": [1, "3"] })).unwrap();
    assert_eq!(desk.scene().true_curve().unwrap().ranges(), [[0.0, 10.0], [0.0, 3.0]]);
    assert_eq!((desk.scene().points().inputs(), &desk.scene().source().example), (2, &None));
    change(&mut desk, json!({ "formula": "sin(x)" })).unwrap();
    assert_eq!(desk.work()["data"], Desk::example("gap").work()["data"]);
}

#[test]
fn bias_and_variance_are_those_of_least_squares() {
    let flat = json!({ "kernel": { "kind": "none" }, "prior": { "n0": 0, "sigmaBetaSq": ["flat", "flat"] } });
    let desk = typed(json!({ "formula": "x^2", "from": -1, "to": 1, "noise": 0.5, "even": true }), 21, flat);
    let fits = desk.editor.analysis().fresh_fits().unwrap();

    // On a symmetric design, the line has the mean of y as its level and Σxy/Σx² as its slope.
    let lines = Vec::from_iter((2..=101).map(|seed| {
        let sample = desk.scene().true_curve().unwrap().sample(seed, 21).unwrap();
        let products: f64 = sample.x.iter().zip(&sample.y).map(|(x, y)| x * y).sum();
        [sample.y.iter().sum::<f64>() / 21.0, products / 7.7]
    }));
    let average = |value: &dyn Fn(&[f64; 2]) -> f64| lines.iter().map(value).sum::<f64>() / 100.0;
    let [level, slope] = [0, 1].map(|j| average(&|line| line[j]));
    let variance = average(&|[a, b]| (a - level).powi(2) + (b - slope).powi(2) / 3.0);
    let bias_sq = level * level - 2.0 * level / 3.0 + 0.2 + slope * slope / 3.0;
    assert!((fits.variance / variance - 1.0).abs() < 1e-3 && (fits.bias_sq / bias_sq - 1.0).abs() < 1e-3);
    assert!((fits.curves[3][9] - lines[3][0] - lines[3][1] * fits.x[9]).abs() < 1e-12);
    assert!((fits.average[9] - level - slope * fits.x[9]).abs() < 1e-12);
    // Theory gives σ²(1/N + 1/(3Σx²)), and 100 samples estimate that to a tenth.
    assert!((variance / (0.25 * (1.0 / 21.0 + 1.0 / 23.1)) - 1.0).abs() < 0.3);
}

#[test]
fn fresh_fits_come_in_slices_and_outlast_a_drag() {
    let mut desk = sine(json!({}));
    desk.editor.run(from_json(r#"{ "showLayer": ["fresh-fits", true] }"#).unwrap()).unwrap();
    desk.frame_until(Some(Box::new(|| true)));
    assert!(desk.editor.analysis().fresh_fits().unwrap().progress < 0.05);
    desk.frame();
    assert!(desk.editor.status().summary.unwrap().contains("Bias² 0.0"));
    desk.editor.enter_cell(0, 1, "0.5").unwrap();
    desk.frame_until(Some(Box::new(|| true)));
    assert_eq!(desk.editor.analysis().fresh_fits().unwrap().progress, 1.0);
}

#[test]
fn a_truth_with_no_points_yet_can_be_drawn_from() {
    let mut desk = typed(json!({ "formula": "x^2", "from": 20, "to": 30, "noise": 0 }), 0, json!({}));
    change(&mut desk, json!({ "size": "5" })).unwrap();
    assert!((0..5).map(|index| desk.point(index)).all(|[x, y]| x >= 20.0 && (y - x * x).abs() < 1e-12));
}

#[test]
fn a_book_is_not_credited_with_another_formula() {
    let mut desk = Desk::example("bishop-line");
    change(&mut desk, json!({ "noise": "0.5" })).unwrap();
    assert!(desk.scene().source().credit.contains("Bishop"));
    change(&mut desk, json!({ "formula": "x^3" })).unwrap();
    assert!(!desk.scene().source().credit.contains("Bishop"));
}
