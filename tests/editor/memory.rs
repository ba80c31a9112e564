//! What a switch or a menu puts out of use comes back with it.

use localbayes::editor::TruthChange;
use localbayes::model::Options;
use localbayes::model::slices::at_once;
use localbayes::scene::{Parameter, Scene, Switch};
use serde_json::{Value, json};

use crate::desk::Desk;

fn model(desk: &Desk) -> Value {
    desk.work()["model"].take()
}

fn run(desk: &mut Desk, commands: Value) {
    commands.as_array().unwrap().iter().for_each(|command| desk.run(&command.to_string()));
}

/// Cars, with a line whose width and prior have been typed.
fn typed() -> Desk {
    let mut desk = Desk::example("cars");
    let prior = json!({"n0": 50, "sigma0Sq": 200, "beta0": [10, 40], "sigmaBetaSq": ["flat", 3]});
    run(&mut desk, json!([{"update": {"basis": {"degree": 1}, "kernel": {"width": 5}, "prior": prior}}]));
    desk
}

#[test]
fn known_noise_keeps_n0_and_a_flat_prior_and_takes_what_was_typed_meanwhile() {
    let mut desk = typed();
    let meanwhile = json!([{"set": ["noiseVariance", 100]}, {"set": [{"priorVariance": 1}, 700]}]);
    run(
        &mut desk,
        json!([{"switch": ["known", true]}, meanwhile[0], meanwhile[1], {"switch": ["known", false]}]),
    );
    let expected = json!({
        "kind": "unknown-noise", "n0": 50.0, "sigma0Sq": 100.0, "beta0": [10.0, 40.0], "sigmaBetaSq": ["flat", 7.0]
    });
    assert_eq!(model(&desk)["prior"], expected);
}

#[test]
fn a_correlation_outlasts_unknown_noise_and_a_constant() {
    let mut desk = typed();
    let prior = json!({"kind": "known-noise", "sigmaSq": 1, "covariance": [[4, 3], [3, 9]]});
    run(&mut desk, json!([{"update": {"prior": prior}}, {"switch": ["known", false]}]));
    run(&mut desk, json!([{"set": [{"priorVariance": 0}, 16]}, {"switch": ["known", true]}]));
    assert_eq!(model(&desk)["prior"]["covariance"], json!([[16.0, 6.0], [6.0, 9.0]]));
    run(
        &mut desk,
        json!([{"useBasis": {"degree": 0}}, {"set": [{"priorVariance": 0}, 64]}, {"useBasis": {"degree": 1}}]),
    );
    assert_eq!(model(&desk)["prior"]["covariance"], json!([[64.0, 12.0], [12.0, 9.0]]));
}

#[test]
fn a_slope_comes_back_in_any_curve_that_has_one() {
    for away in [json!({"degree": 0}), json!({"kind": "fourier"})] {
        let mut desk = typed();
        run(
            &mut desk,
            json!([{"useBasis": away}, {"set": [{"priorMean": 0}, 7]}, {"useBasis": {"degree": 2}}]),
        );
        let prior = &model(&desk)["prior"];
        assert_eq!((&prior["beta0"], &prior["sigmaBetaSq"][1]), (&json!([7.0, 40.0, 0.0]), &json!(3.0)));
    }
}

#[test]
fn a_slope_outlasts_a_drag_through_the_degrees() {
    let mut desk = typed();
    run(&mut desk, json!([{"update": {"basis": {"degree": 0}}}, {"update": {"basis": {"degree": 1}}}]));
    assert_eq!(model(&desk), model(&typed()));
}

#[test]
fn a_round_of_a_whole_menu_ends_where_it_began() {
    let mut desk = Desk::example("motorcycle");
    // A drag leaves the automatic settings behind, so choosing them again would give others.
    desk.drag(desk.point(132), [40.0, -100.0]);
    let before = model(&desk);
    for kind in ["tricube", "none", "uniform", "gaussian"] {
        run(&mut desk, json!([{"useKernel": kind}]));
    }
    for basis in
        [json!({"kind": "fourier"}), json!({"kind": "sigmoid"}), json!({"degree": before["basis"]["degree"]})]
    {
        run(&mut desk, json!([{"useBasis": basis}]));
    }
    assert_eq!(model(&desk), before);
}

#[test]
fn an_automatic_setting_that_comes_back_follows_the_points_added_meanwhile() {
    let [stayed, returned] = [json!([]), json!([{"useKernel": "none"}])].map(|away| {
        let mut desk = Desk::example("motorcycle");
        run(&mut desk, away);
        run(&mut desk, json!([{"addPoint": {"x": [30], "y": 90, "weight": 1}}, {"useKernel": "gaussian"}]));
        desk.work()
    });
    assert_eq!(stayed, returned);
}

#[test]
fn auto_gives_a_typed_width_back() {
    let mut desk = typed();
    run(&mut desk, json!([{"autoWidth": true}]));
    assert_ne!(model(&desk), model(&typed()));
    run(&mut desk, json!([{"autoWidth": false}]));
    assert_eq!(model(&desk), model(&typed()));
}

#[test]
fn moores_note_holds_through_other_curves_and_round_a_circle() {
    let mut desk = typed();
    run(
        &mut desk,
        json!([{"switch": ["moore", true]}, {"useBasis": {"kind": "fourier"}}, {"useBasis": {"degree": 2}}]),
    );
    assert_eq!(
        (Switch::Moore.is_on(desk.scene()), &model(&desk)["basis"]["frame"]),
        (Some(true), &json!("global"))
    );
    run(&mut desk, json!([{"useDistance": "circular"}]));
    assert_eq!((Switch::Moore.is_on(desk.scene()), &model(&desk)["count"]), (Some(true), &json!("all")));
    assert_eq!(model(&desk)["basis"]["degree"], 2);
}

#[test]
fn the_far_end_of_the_width_is_a_global_fit_on_a_circle_too() {
    let mut desk = Desk::example("nottingham");
    let before = model(&desk);
    desk.editor.slide(Parameter::Width(0), 1.0).unwrap();
    assert_eq!([&model(&desk)["kernel"]["kind"], &model(&desk)["basis"]["kind"]], ["none", "fourier"]);
    // R's nottem averages 39.7 °F in January and 61.9 °F in July.
    let means = desk.scene().model().predict(&[0.5, 6.5], 0.95).unwrap().mean;
    assert!((means[0] - 39.7).abs() < 1.0 && (means[1] - 61.9).abs() < 1.0, "{means:?}");
    run(&mut desk, json!([{"set": [{"width": 0}, before["kernel"]["width"]]}]));
    assert_eq!(model(&desk), before);
}

#[test]
fn a_new_period_is_framed_once_its_edit_ends() {
    for basis in ["polynomial", "fourier"] {
        let mut desk = Desk::example("nottingham");
        run(&mut desk, json!([{"useBasis": {"kind": basis}}]));
        let width = |desk: &Desk| desk.scene().view().ranges.inputs[0].width();
        desk.editor.enter(Parameter::Period, "100").unwrap();
        assert!((100.0..150.0).contains(&width(&desk)));
        desk.editor.undo().unwrap();
        assert!((12.0..18.0).contains(&width(&desk)));
    }
}

#[test]
fn undo_takes_back_what_is_remembered_too() {
    let mut desk = typed();
    run(&mut desk, json!([{"useKernel": "none"}, {"set": [{"width": 0}, 2]}, {"useKernel": "none"}]));
    (0..2).for_each(|_| desk.editor.undo().unwrap());
    run(&mut desk, json!(["clear", {"useKernel": "gaussian"}]));
    assert_eq!(model(&desk)["kernel"]["width"], 5.0);
}

#[test]
fn saved_work_remembers_and_a_file_does_not() {
    let mut desk = typed();
    run(&mut desk, json!([{"switch": ["known", true]}, {"useKernel": "none"}, {"useBasis": {"degree": 0}}]));
    assert!(!desk.scene().to_json().contains("remembered"));
    let [_, saved] = desk.editor.piece(desk.editor.piece_number()).unwrap();
    let (outline, xs, ys) = (json!(saved.outline).to_string(), saved.points.xs(), saved.points.ys());
    let mut desk =
        Desk::with(at_once(Scene::from_outline(&outline, xs.to_vec(), ys.to_vec(), None)).unwrap());
    run(
        &mut desk,
        json!([{"useKernel": "gaussian"}, {"useBasis": {"degree": 1}}, {"switch": ["known", false]}]),
    );
    assert_eq!(model(&desk), model(&typed()));
}

#[test]
fn another_number_of_points_keeps_the_model() {
    let mut desk = Desk::example("sine");
    run(&mut desk, json!([{"useKernel": "none"}, {"useBasis": {"degree": 3}}, {"switch": ["known", true]}]));
    run(&mut desk, json!([{"set": ["noiseVariance", 0.09]}]));
    let before = model(&desk);
    desk.change_truth(TruthChange::Size("1000".into()));
    assert_eq!((desk.scene().points().len(), model(&desk)), (1000, before));
}

#[test]
fn another_number_of_points_is_followed_by_the_automatic_settings() {
    let sine = |size| Scene::example("sine", 1, Some(size), &Options::default()).unwrap();
    let mut desk = Desk::with(sine(3));
    desk.change_truth(TruthChange::Size("300".into()));
    assert_eq!(desk.scene().settings(), sine(300).settings());
}

#[test]
fn clear_leaves_no_true_curve() {
    let mut desk = Desk::example("sine");
    run(&mut desk, json!(["clear"]));
    assert_eq!(desk.scene().true_curve(), None);
}

#[test]
fn a_few_loaded_points_are_still_fitted_by_themselves() {
    let scene = json!({"version": 2, "data": {"x": [1, 2, 3, 4], "y": [2, 4, 6, 8]}});
    let mut desk = Desk::with(Scene::open(&scene.to_string()).unwrap());
    let before = model(&desk);
    run(&mut desk, json!(["suggestPrior"]));
    assert_eq!(model(&desk), before);
}
