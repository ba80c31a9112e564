use localbayes::editor::Handout;
use localbayes::model::Points;
use localbayes::scene::{Access, Control, Controls, ControlsChange, Panel, Preset, Scene, Source};

use crate::desk::Desk;

#[test]
fn a_handout_closes_the_panel_that_it_hides_and_leaves_the_author_alone() {
    let mut desk = Desk::new();
    desk.run(r#"{"changeView":{"panel":"one-at-a-time"}}"#);
    desk.run(r#"{"changeView":{"step":2}}"#);
    let handout = Handout::new(desk.scene(), Preset::Slider.controls());
    let opened = Scene::open(&handout.fragment.unwrap()).unwrap();
    assert_eq!((opened.view().panel, opened.view().step), (None, None));
    assert!(opened.allows(Control::Width) && !opened.allows(Control::Points));
    assert_eq!((desk.scene().view().panel, desk.scene().view().step), (Some(Panel::OneAtATime), Some(2)));
}

#[test]
fn a_preview_of_large_data_takes_evenly_spaced_points() {
    let x: Vec<f64> = (0..6000).map(f64::from).collect();
    let options = localbayes::model::from_json(r#"{"kernel":{"kind":"none"}}"#).unwrap();
    let scene = Scene::new(Points::new(x.clone(), x).unwrap(), &options, Source::default()).unwrap();
    let handout = Handout::new(&scene, Controls::default());
    let every_third: Vec<f64> = (0..6000).step_by(3).map(f64::from).collect();
    assert!(handout.is_preview_thinned);
    assert_eq!(Scene::open(&handout.preview).unwrap().points().xs(), every_third);
}

#[test]
fn a_hidden_plot_counts_as_locked_and_a_locked_button_as_hidden() {
    let written =
        Controls { hidden: vec![Control::Points], locked: vec![Control::Share], hidden_panels: vec![] };
    let chosen = written.with(ControlsChange::Access(Control::Width, Access::Locked));
    assert_eq!((chosen.hidden, chosen.locked), (vec![Control::Share], vec![Control::Points, Control::Width]));
}
