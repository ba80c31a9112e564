use localbayes::editor::TruthChange;
use localbayes::editor::{Key, Phase};
use localbayes::model::Options;
use localbayes::scene::{Panel, Parameter, Scene};

use crate::desk::Desk;

#[test]
fn each_edit_is_one_step_back_and_forth() {
    let mut desk = Desk::new();
    let edits: [fn(&mut Desk); 7] = [
        |desk| desk.drag([4.0, 2.0], [5.0, 4.5]),
        |desk| desk.click([1.0, 4.0]),
        |desk| {
            [0.2, 0.5, 0.7].into_iter().for_each(|at| desk.editor.slide(Parameter::Width(0), at).unwrap());
            desk.editor.finish();
        },
        |desk| desk.run(r#"{"removePoint":0}"#),
        |desk| desk.editor.pin().unwrap(),
        |desk| desk.run(r#""clear""#),
        |desk| desk.run(r#"{"loadExample":["topo",1,null]}"#),
    ];
    let mut states = vec![desk.work()];
    for edit in edits {
        edit(&mut desk);
        assert!(!states.contains(&desk.work()));
        states.push(desk.work());
    }
    for state in states.iter().rev().skip(1) {
        desk.editor.undo().unwrap();
        assert_eq!(desk.work(), *state);
    }
    assert!(!desk.editor.status().can_undo);
    for state in &states[1..] {
        desk.editor.redo().unwrap();
        assert_eq!(desk.work(), *state);
    }
}

#[test]
fn undo_leaves_the_open_panel_open() {
    let mut desk = Desk::new();
    desk.drag([4.0, 2.0], [5.0, 4.5]);
    desk.run(r#"{"look":{"panel":"data"}}"#);
    desk.editor.undo().unwrap();
    assert_eq!((desk.point(2), desk.scene().view().panel), ([4.0, 2.0], Some(Panel::Data)));
}

#[test]
fn reset_returns_to_what_was_loaded_and_can_be_undone() {
    let mut desk = Desk::new();
    desk.run(r#"{"loadExample":["cars",1,null]}"#);
    let loaded = desk.work();
    desk.run(r#"{"removePoint":0}"#);
    let edited = desk.work();
    desk.editor.reset().unwrap();
    assert_eq!(desk.work(), loaded);
    desk.editor.undo().unwrap();
    assert_eq!(desk.work(), edited);
}

#[test]
fn large_data_is_reset_whatever_was_done_to_it() {
    let point = |index: usize| format!(r#"{{"setPoint":[{index},{{"x":[1],"y":2,"weight":1}}]}}"#);
    let remove = |index: usize| format!(r#"{{"removePoint":{index}}}"#);
    let add = || r#"{"addPoint":{"x":[3],"y":4,"weight":1}}"#.to_owned();
    let edits = [
        vec![point(0), point(20_999), remove(7), remove(7), point(7), add(), add(), remove(0)],
        vec![remove(20_999), remove(20_998), r#"{"update":{"prior":{"n0":9}}}"#.to_owned()],
        (0..40).map(|_| remove(100)).collect(),
        vec![
            point(5).replace(r#""weight":1"#, r#""weight":3"#),
            r#"{"showLayer":["prior",true]}"#.to_owned(),
        ],
        vec![r#""clear""#.to_owned(), add()],
    ];
    let mut desk = Desk::with(Scene::example("sine", 1, Some(21_000), &Options::default()).unwrap());
    let loaded = desk.work();
    for commands in edits {
        commands.iter().for_each(|command| desk.run(command));
        let edited = desk.work();
        desk.editor.reset().unwrap();
        assert!(desk.work() == loaded, "reset after {commands:?}");
        desk.editor.undo().unwrap();
        assert!(desk.work() == edited, "undo after {commands:?}");
        desk.editor.redo().unwrap();
        assert!(desk.work() == loaded, "redo after {commands:?}");
    }
}

#[test]
fn a_history_too_long_to_keep_still_leads_to_the_start() {
    let mut desk = Desk::new();
    let start = desk.work();
    (1..=1500).for_each(|n0| desk.editor.enter(Parameter::NoiseConfidence, &n0.to_string()).unwrap());
    let mut steps = 0;
    while desk.editor.status().can_undo {
        desk.editor.undo().unwrap();
        steps += 1;
    }
    assert_eq!((steps, desk.work()), (1001, start));
}

#[test]
fn reset_follows_undo_and_redo_from_one_data_set_to_another() {
    let mut desk = Desk::new();
    let own = desk.work();
    desk.run(r#"{"removePoint":0}"#);
    desk.run(r#"{"loadExample":["cars",1,null]}"#);
    let cars = desk.work();
    desk.editor.undo().unwrap();
    desk.editor.redo().unwrap();
    desk.editor.reset().unwrap();
    assert_eq!(desk.work(), cars);
    desk.editor.undo().unwrap();
    desk.editor.reset().unwrap();
    assert_eq!(desk.work(), own);
}

#[test]
fn what_changes_nothing_is_not_an_edit_and_spares_redo() {
    let mut desk = Desk::with(Scene::example("cars", 1, None, &Options::default()).unwrap());
    let view = desk.scene().view().clone();
    desk.run(r#"{"removePoint":0}"#);
    desk.editor.undo().unwrap();
    desk.key(Key::ZoomIn);
    desk.run(r#""suggestPrior""#);
    desk.editor.reset().unwrap();
    assert_eq!((desk.editor.edit_count(), desk.editor.status().can_redo), (2, true));
    assert_eq!(*desk.scene().view(), view);
}

#[test]
fn a_drag_is_one_edit_while_the_points_play() {
    let mut desk = Desk::new();
    desk.mouse(Phase::Down, desk.pixel([4.0, 2.0]));
    for step in 1..4 {
        desk.mouse(Phase::Move, desk.pixel([4.0, 2.0 + f64::from(step)]));
        desk.look(|view| (view.panel, view.step) = (Some(Panel::OneAtATime), Some(step as usize)));
    }
    desk.mouse(Phase::Up, desk.pixel([4.0, 5.0]));
    assert_eq!(desk.editor.edit_count(), 1);
}

#[test]
fn a_new_sample_keeps_the_model_and_the_pinned_fit() {
    let mut desk = Desk::with(Scene::example("sine", 1, Some(30), &Options::default()).unwrap());
    desk.editor.enter(Parameter::Width(0), "0.7").unwrap();
    desk.editor.pin().unwrap();
    let before = desk.work();
    desk.change_truth(TruthChange::Seed(2));
    let after = desk.work();
    assert_eq!(
        (&after["model"], &after["display"]["pinned"]),
        (&before["model"], &before["display"]["pinned"])
    );
    let drawn = Scene::example("sine", 2, Some(30), &Options::default()).unwrap();
    assert_eq!(desk.scene().points().ys(), drawn.points().ys());
}
