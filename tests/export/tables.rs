use localbayes::analysis::{Analysis, Cache};
use localbayes::data::{ColumnChoice, ReadOptions, read_table};
use localbayes::export::{curve_csv, points_csv};

use crate::models::{dated, example, hostile, weighted};

fn records(text: &str, delimiter: u8) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    reader.into_records().map(|record| record.unwrap().iter().map(str::to_owned).collect()).collect()
}

#[test]
fn points_come_back_exactly_when_imported() {
    for scene in [example("co2", None, "{}"), example("ethanol", None, "{}"), weighted("{}"), dated()] {
        let (points, source) = (scene.points(), scene.source());
        let choice = ColumnChoice {
            x: (0..points.inputs()).map(Into::into).collect(),
            y: Some(points.inputs().into()),
            weight: points.weights().map(|_| "weight".into()),
        };
        let table = read_table(&points_csv(&scene), ReadOptions::default()).unwrap();
        let back = table.dataset(&choice).unwrap().dataset;
        assert_eq!((&back.inputs, &back.output), (&source.inputs, &source.output));
        assert_eq!(
            (&back.x[..], &back.y[..], back.weights.as_deref()),
            (points.xs(), points.ys(), points.weights())
        );
    }
}

#[test]
fn the_curve_has_its_inputs_and_bands() {
    let scene = example("topo", None, "{}");
    let rows = records(&curve_csv(&Analysis::new(&scene, &Cache::default())), b',');
    let bands = ["95% credible lower", "95% credible upper", "95% predictive lower", "95% predictive upper"];
    assert_eq!((rows.len(), &*rows[0][2]), (513, "mean"));
    assert_eq!(rows[0][3..], bands);
    for row in &rows[1..] {
        let row: Vec<f64> = row.iter().map(|cell| cell.parse().unwrap()).collect();
        let at = scene.model().predict(&row[..2], 0.95).unwrap();
        let expected =
            [at.mean, at.credible_lower, at.credible_upper, at.predictive_lower, at.predictive_upper];
        assert!(row[2..].iter().zip(expected).all(|(cell, expected)| (cell - expected[0]).abs() < 1e-8));
    }
}

#[test]
fn a_gap_in_the_curve_is_empty_cells() {
    let options =
        r#"{"kernel": {"kind": "uniform", "width": 0.9}, "prior": {"sigmaBetaSq": ["flat", "flat"]}}"#;
    let rows = records(&curve_csv(&Analysis::new(&example("gap", None, options), &Cache::default())), b',');
    assert_eq!(rows[256][1..], [""; 5]);
}

#[test]
fn no_title_becomes_a_formula() {
    let scene = hostile();
    for text in [points_csv(&scene), curve_csv(&Analysis::new(&scene, &Cache::default()))] {
        assert!(records(&text, b',')[0][0].starts_with("'=1+1\"); stop("));
        for delimiter in [b',', b';'] {
            let headings = &records(&text, delimiter)[0];
            assert!(
                headings.iter().all(|cell| !cell.trim().starts_with(['=', '+', '-', '@'])),
                "{headings:?}"
            );
        }
    }
    assert_eq!(records(&points_csv(&scene), b',')[1], ["1", "-1"]);
}
