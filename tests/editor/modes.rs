//! Two inputs, a circular input and outlier-tolerant noise.

use localbayes::editor::{Cursor, Phase};
use localbayes::model::{Points, from_json};
use localbayes::scene::{Scene, Source};

use crate::desk::{Desk, mouse};

fn example(id: &str, options: &str) -> Desk {
    Desk::with(Scene::example(id, 1, None, &from_json(options).unwrap()).unwrap())
}

fn means(desk: &Desk) -> Vec<f64> {
    desk.scene().model().predict(&[5.0, 15.0, 25.0, 35.0], 0.95).unwrap().mean
}

#[test]
fn a_finished_fit_does_not_depend_on_how_it_was_reached() {
    for options in ["{}", r#"{"noise":"outlier-tolerant"}"#] {
        let mut desk = example("motorcycle", options);
        let before = means(&desk);
        desk.drag(desk.point(30), [25.0, 60.0]);
        assert_ne!(means(&desk), before);
        assert_eq!(means(&desk), means(&Desk::with(Scene::open(&desk.scene().to_json()).unwrap())));
        desk.editor.undo().unwrap();
        desk.frame();
        assert_eq!(means(&desk), before);
    }
}

#[test]
fn the_fit_holds_still_until_its_discounts_have_settled_afresh() {
    let mut desk = example("nottingham", r#"{"noise":"outlier-tolerant"}"#);
    desk.editor.run(from_json(r#"{"setPoint":[0,{"x":[6],"y":20,"weight":1}]}"#).unwrap()).unwrap();
    let (meanwhile, mut frames) = (means(&desk), 0);
    while !desk.scene().is_settled() {
        assert_eq!(means(&desk), meanwhile);
        desk.frame_until(Some(Box::new(|| true)));
        frames += 1;
    }
    assert!(frames > 1 && desk.scene().model().discounts().unwrap()[0] < 0.1);
}

#[test]
fn a_point_on_the_seam_stays_in_its_turn() {
    let points = Points::new(vec![3.0, 6.0, 9.0, 12.0], vec![1.0, 2.0, 4.0, 3.0]).unwrap();
    let options = from_json(r#"{"distance":"circular","period":12}"#).unwrap();
    for (to, lands) in [(11.0, 11.0), (13.0, 1.0)] {
        let mut desk = Desk::with(Scene::new(points.clone(), &options, Source::default()).unwrap());
        desk.drag([12.0, 3.0], [to, 3.0]);
        assert_eq!(desk.point(3), [lands, 3.0]);
    }
}

#[test]
fn a_finished_map_holds_the_models_own_numbers() {
    let desk = example("topo", "{}");
    let map = desk.editor.analysis().map().unwrap();
    for node in (0..map.mean.values.len()).step_by(97) {
        let bands = desk.scene().model().predict(&map.position(map.mean.node(node)), 0.95).unwrap();
        assert!((map.mean.values[node] - bands.mean[0]).abs() < 1e-9);
        assert!((map.uncertainty.values[node] - (bands.credible_upper[0] - bands.mean[0])).abs() < 1e-9);
    }
}

#[test]
fn a_map_that_undo_has_just_taken_away_ignores_the_pointer() {
    let mut desk = Desk::new();
    desk.run(r#"{"loadExample":["topo",1,null]}"#);
    desk.editor.undo().unwrap();
    assert_eq!(desk.editor.pointer("map-mean", mouse(Phase::Move, [400.0, 250.0])), Ok(Cursor::Default));
}
