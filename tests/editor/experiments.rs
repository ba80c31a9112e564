//! Measuring a hidden truth.

use localbayes::analysis::Score;
use localbayes::editor::TruthChange;
use localbayes::editor::{Key, Phase};
use localbayes::model::from_json;
use localbayes::plot::{Focus, Frame, figure_svg, visible_figures};
use localbayes::scene::{Command, Panel, Scene};
use serde_json::{Value, json};
use strum::VariantArray;

use crate::desk::{Desk, mouse};

const HILL: &str = "2 - (x - 3.3)^2/20";

fn hidden(formula: &str, noise: f64, experiment: Value) -> Desk {
    let truth = json!({ "formula": formula, "from": 0, "to": 10, "noise": noise });
    let scene = json!({ "version": 2, "source": { "truth": truth, "experiment": experiment } });
    Desk::with(Scene::from_json(&scene.to_string()).unwrap())
}

fn follow_the_marker(desk: &mut Desk) {
    while desk.scene().hides_truth() {
        desk.key(Key::Add);
    }
}

#[test]
fn a_click_or_a_tap_measures_the_truth_at_its_x() {
    let mut desk = hidden(HILL, 0.0, json!({}));
    desk.click([5.3, 0.0]);
    desk.tap([1.3, 3.0], 0.0);
    // A point is no obstacle, and the margin counts as the end of the range.
    desk.click(desk.point(0));
    desk.click([10.1, 1.0]);
    let points = [0, 1, 2, 3].map(|index| desk.point(index));
    assert_eq!(points.map(|[x, _]| x), [5.3, 1.3, 5.3, 10.0]);
    assert!(points.iter().all(|[x, y]| (2.0 - (x - 3.3).powi(2) / 20.0 - y).abs() < 1e-15));
}

#[test]
fn measurements_have_the_stated_noise_and_undo_does_not_draw_it_again() {
    let mut desk = hidden("0", 0.5, json!({ "tries": 1000 }));
    (0..1000).for_each(|_| desk.editor.run(Command::Measure(vec![5.0])).unwrap());
    let before = desk.work();
    let variance = desk.scene().points().ys().iter().map(|y| y * y).sum::<f64>() / 1000.0;
    // Four standard errors.
    assert!((variance / 0.25 - 1.0).abs() < 4.0 * 0.002_f64.sqrt(), "{variance}");
    assert!(desk.editor.run(Command::Measure(vec![5.0])).is_err());
    desk.editor.undo().unwrap();
    desk.editor.run(Command::Measure(vec![5.0])).unwrap();
    assert_eq!(desk.work(), before);
}

#[test]
fn measurements_cannot_be_edited() {
    let mut desk = hidden(HILL, 0.1, json!({}));
    desk.click([5.0, 1.0]);
    let before = desk.work();
    desk.drag(desk.point(0), [7.0, 2.0]);
    assert!(desk.editor.enter_cell(0, 1, "9").is_err());
    assert!(desk.editor.add_middle_point().is_err());
    assert!(desk.editor.run(Command::RemovePoint(0)).is_err());
    assert!(desk.editor.change_truth(TruthChange::Seed(3)).is_err());
    assert_eq!(desk.work(), before);
}

#[test]
fn nothing_on_show_depends_on_the_hidden_truth() {
    // These agree at x = 5, and have the same lowest and highest values.
    let shown = ["x/10", "1 - x/10"].map(|formula| {
        let mut desk = hidden(formula, 0.1, json!({}));
        let model = json!({ "update": hidden("x/10", 0.1, json!({})).work()["model"] });
        desk.run(&model.to_string());
        desk.run(r#"{ "showLayer": ["fresh-fits", true] }"#);
        desk.look(|view| view.ranges.output = [-1.0, 2.0].try_into().unwrap());
        (0..3).for_each(|_| desk.run(r#"{ "measure": [5] }"#));
        Vec::from_iter(Panel::VARIANTS.iter().map(|&panel| {
            desk.look(|view| view.panel = Some(panel));
            let editor = &desk.editor;
            let frame = Frame { analysis: editor.analysis(), text: editor.text(), focus: Focus::default() };
            let picture = |figure| figure_svg(figure, &frame, [500, 300]);
            let pictures = Vec::from_iter(visible_figures(desk.scene()).map(picture));
            json!([editor.status(), editor.readout(), pictures])
        }))
    });
    assert!(shown[0] == shown[1]);
}

#[test]
fn enter_measures_at_the_marker_unless_the_arrows_have_aimed_elsewhere() {
    let mut desk = hidden(HILL, 0.1, json!({}));
    let first = desk.editor.analysis().next_measurement().unwrap()[0];
    let inwards = 100_f64.copysign(5.0 - first);
    desk.key(Key::Nudge(inwards, 0.0));
    assert!(desk.editor.status().summary.unwrap().starts_with("Aiming at x"));
    desk.key(Key::Add);
    assert!((desk.pixel(desk.point(0))[0] - desk.pixel([first, 0.0])[0] - inwards).abs() < 0.1);
    assert!(desk.editor.status().summary.unwrap().starts_with("Measurement 1 of 10"));

    let marker = desk.editor.analysis().next_measurement().unwrap()[0];
    desk.key(Key::Nudge(-100.0, 0.0));
    desk.key(Key::Escape);
    desk.key(Key::Add);
    assert!((desk.point(1)[0] - marker).abs() < 1e-3);
}

#[test]
fn the_last_try_reveals_the_truth_and_the_score() {
    for (goal, sign) in [("maximum", 1.0), ("minimum", -1.0)] {
        let mut desk = hidden(&format!("{sign}*({HILL})"), 0.1, json!({ "goal": goal }));
        follow_the_marker(&mut desk);
        assert_eq!(desk.scene().points().len(), 10);
        let Some(Score::Extreme { guess, best }) = desk.editor.analysis().score() else { panic!("no score") };
        assert!((best.x[0] - 3.3).abs() < 1e-3 && (best.truth - 2.0 * sign).abs() < 1e-7);
        assert!((sign * guess.truth - 2.0 + (guess.x[0] - 3.3).powi(2) / 20.0).abs() < 1e-15);
        let mean = |x: f64| sign * desk.scene().model().estimate(&[x]).unwrap().mean;
        assert!((0..=1000).all(|i| mean(f64::from(i) / 100.0) <= mean(guess.x[0]) + 1e-7));
        assert!(desk.editor.status().legend.iter().any(|entry| entry.label == "True curve"));

        desk.editor.undo().unwrap();
        assert!(desk.scene().true_curve().is_none() && desk.editor.analysis().score().is_none());
    }
}

#[test]
fn the_score_for_learning_is_the_distance_from_the_truth() {
    // Before any measurement the mean is ½ everywhere, and x is 1/√12 from that.
    let mut desk = hidden("x/10", 0.1, json!({ "goal": "learn", "revealed": true }));
    let Some(Score::Distance(distance)) = desk.editor.analysis().score() else { panic!("no score") };
    assert!((distance - 12_f64.sqrt().recip()).abs() < 1e-5);
    desk.run(r#""clear""#);
    follow_the_marker(&mut desk);
    assert!(matches!(desk.editor.analysis().score(), Some(Score::Distance(distance)) if distance < 0.12));
}

#[test]
fn it_works_on_the_map_and_survives_a_link() {
    let mut desk = hidden("exp(-((x1 - 7)^2 + (x2 - 2)^2)/6)", 0.05, json!({ "tries": 20 }));
    // The query's knob is here, and takes only drags.
    let at = desk.editor.to_pixel("map-uncertainty", [5.0, 5.0]).unwrap();
    for phase in [Phase::Down, Phase::Up] {
        desk.editor.pointer("map-uncertainty", mouse(phase, at)).unwrap();
    }
    assert_eq!(desk.scene().points().xs(), [5.0, 5.0]);

    let mut desk = Desk::with(Scene::open(&desk.scene().to_link().unwrap()).unwrap());
    follow_the_marker(&mut desk);
    let Some(Score::Extreme { guess, best }) = desk.editor.analysis().score() else { panic!("no score") };
    assert!((best.x[0] - 7.0).hypot(best.x[1] - 2.0) < 3e-3);
    assert!(guess.truth > 0.9, "{guess:?}");
}

#[test]
fn an_experiment_begins_and_ends_in_steps_that_undo_takes_back() {
    let mut desk = Desk::example("sine");
    let start = desk.work();
    desk.run(r#"{ "experiment": {} }"#);
    assert_eq!((desk.scene().points().len(), &desk.scene().source().example), (0, &None));
    desk.key(Key::Add);
    desk.run(r#"{ "experiment": null }"#);
    assert!(desk.scene().true_curve().is_some() && desk.scene().points().len() == 1);
    (0..3).for_each(|_| desk.editor.undo().unwrap());
    assert_eq!(desk.work(), start);
    assert!(Desk::example("cars").editor.run(from_json(r#"{ "experiment": {} }"#).unwrap()).is_err());
}

#[test]
fn new_hills_keep_the_model_and_reset_hides_them_again() {
    let mut desk = Desk::example("cars");
    desk.run(r#"{ "hideHills": [1, 5] }"#);
    desk.run(r#"{ "update": { "kernel": { "width": 0.4 } } }"#);
    desk.run(r#"{ "reseed": 9 }"#);
    let first = desk.work();
    desk.run(r#"{ "hideHills": [1, 6] }"#);
    let second = desk.work();
    assert!(first["model"] == second["model"] && first["source"] != second["source"]);
    desk.run(r#"{ "experiment": { "revealed": true } }"#);
    desk.editor.reset().unwrap();
    assert_eq!(desk.work(), second);
}

#[test]
fn the_calibration_draws_from_the_truth_just_while_that_is_shown() {
    let coverage = |desk: &Desk| desk.editor.analysis().simulation().coverage.clone();
    let mut desk = hidden("sin(x)", 0.1, json!({}));
    [2, 5, 8].iter().for_each(|x| desk.run(&json!({ "measure": [x] }).to_string()));
    desk.look(|view| view.panel = Some(Panel::Calibration));
    let from_the_fit = coverage(&desk);

    desk.run(r#"{ "experiment": { "revealed": true } }"#);
    let from_the_truth = coverage(&Desk::with(desk.scene().clone()));
    assert!(from_the_truth != from_the_fit);
    assert!(coverage(&desk) == from_the_truth);
    desk.editor.undo().unwrap();
    assert!(coverage(&desk) == from_the_fit);
}

#[test]
fn a_pinned_fit_does_not_give_a_truth_away_or_outlive_it() {
    let mut desk = Desk::example("sine");
    desk.run(r#"{ "update": { "kernel": { "width": 0.4 } } }"#);
    let outlasts = |desk: &mut Desk, command| {
        desk.editor.pin().unwrap();
        desk.run(command);
        desk.editor.status().is_pinned
    };
    assert!(!outlasts(&mut desk, r#"{ "experiment": {} }"#));
    assert!(!outlasts(&mut desk, r#"{ "hideHills": [1, 5] }"#));
    assert!(!outlasts(&mut desk, r#"{ "hideHills": [1, 6] }"#));
    assert!(outlasts(&mut desk, r#""clear""#), "another go at the same hills may be compared with the last");
}

#[test]
fn a_measurement_is_seen_even_by_a_reader_who_had_stepped_back() {
    let mut desk = hidden(HILL, 0.1, json!({}));
    (0..3).for_each(|_| desk.key(Key::Add));
    desk.look(|view| view.step = Some(1));
    desk.click([5.0, 1.0]);
    assert_eq!(desk.editor.analysis().model().points().len(), 4);
}

#[test]
fn a_process_that_takes_over_from_three_low_points_still_admits_the_peak() {
    let mut desk = hidden("exp(-(x - 7)^2)", 0.05, json!({}));
    [0, 3, 10].iter().for_each(|x| desk.run(&json!({ "measure": [x] }).to_string()));
    desk.run(r#"{ "useBasis": { "kind": "gaussian-process" } }"#);
    follow_the_marker(&mut desk);
    let Some(Score::Extreme { guess, .. }) = desk.editor.analysis().score() else { panic!("no score") };
    assert!(guess.truth > 0.9, "{guess:?}");
}

#[test]
fn a_process_keeps_what_it_learned_before_the_truth_was_hidden() {
    let truth = json!({ "formula": "exp(-(x - 7)^2)", "from": 0, "to": 10, "noise": 0.05 });
    let scene = json!({ "version": 2, "n": 40, "source": { "truth": truth } });
    let mut desk = Desk::with(Scene::from_json(&scene.to_string()).unwrap());
    desk.run(r#"{ "useBasis": { "kind": "gaussian-process" } }"#);
    desk.editor.settle();
    let learned = desk.scene().settings().clone();
    desk.run(r#"{ "experiment": {} }"#);
    [0, 3, 10].iter().for_each(|x| desk.run(&json!({ "measure": [x] }).to_string()));
    desk.editor.settle();
    assert_eq!(desk.scene().settings(), &learned);
}
