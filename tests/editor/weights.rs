//! Only the ratios between weights matter to what is on show.

use localbayes::data::Example;
use localbayes::model::Options;
use localbayes::scene::{Panel, Parameter, Scene};
use serde_json::Value;

use crate::desk::Desk;

/// Cars with weights of 1, 2 and 3 times `unit` in turn.
fn cars(unit: f64) -> Desk {
    let mut cars = Example::find("cars").unwrap().dataset(1, None);
    cars.weights = Some((0..cars.y.len()).map(|i| unit * (1 + i % 3) as f64).collect());
    Desk::with(Scene::from_dataset(cars, &Options::default()).unwrap())
}

fn table(desk: &mut Desk, panel: Panel) -> Value {
    desk.look(|view| view.panel = Some(panel));
    serde_json::to_value(desk.editor.readout()).unwrap()["rows"].take()
}

#[test]
fn scaling_every_weight_changes_no_picture_table_or_slider() {
    let [light, heavy] = [1.0, 4096.0].map(|unit| {
        let mut desk = cars(unit);
        desk.click([22.0, 10.0]);
        assert_eq!(desk.scene().points().len(), 51);
        let tables = [Panel::Noise, Panel::AtThisX].map(|panel| table(&mut desk, panel));
        assert!(tables.iter().all(Value::is_array));
        let status = desk.editor.status();
        let sliders = Vec::from_iter(status.fields.iter().map(|field| (1000.0 * field.position).round()));
        let picture = desk
            .editor
            .with_finished_analysis(|analysis, text| localbayes::plot::svg(analysis, text, [960, 544]));
        (tables, status.summary, sliders, picture)
    });
    assert_eq!(light, heavy);
}

#[test]
fn the_weight_of_a_new_point_has_a_field_only_where_it_matters() {
    let has_field =
        |desk: &Desk| desk.editor.status().fields.iter().any(|field| field.parameter == Parameter::NewWeight);
    assert!(has_field(&cars(1.0)) && !has_field(&Desk::new()));
}

#[test]
fn the_working_has_the_plots_predictive_band() {
    let mut desk = cars(1.0);
    desk.editor.enter(Parameter::NewWeight, "20").unwrap();
    let working = desk.editor.analysis().working();
    let solved = working.as_ref().unwrap().solved.as_ref().unwrap();
    let [_, worked] = &solved.t_intervals;
    assert!((worked.variance / solved.posterior.sigma_sq - solved.leverage - 0.05).abs() < 1e-12);
    let band = desk.scene().model().predict(&desk.scene().view().query, 0.95).unwrap();
    assert!((solved.mean + worked.half_width - band.predictive_upper[0]).abs() < 1e-4);
}
