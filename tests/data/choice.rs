//! From a table to points.

use localbayes::data::{Axis, ColumnChoice};

use crate::{APRIL_3, listed, read};

fn choice(json: &str) -> ColumnChoice {
    serde_json::from_str(json).unwrap()
}

/// The titles of the input and the output.
fn axes(text: &str, json: &str) -> String {
    let dataset = read(text).dataset(&choice(json)).unwrap().dataset;
    format!("{} → {}", dataset.inputs[0].title, dataset.output.title)
}

#[test]
fn the_default_choice() {
    for (text, expected) in [
        ("hours,score,weight\n5,6,7\n", "hours → score"),
        ("student_id,hours,score\n4711,5,6\n", "hours → score"),
        ("No.,hours,score\n1,5,6\n2,7,8\n", "hours → score"),
        ("1,5,6\n2,7,8\n", "Column 2 → Column 3"),
        ("day,height,rain\n1,5,6\n2,7,8\n", "day → height"),
        ("id,score\n1,5\n2,7\n", "id → score"),
        ("price,when\n5,2020-04-03\n", "when → price"),
        ("y,z,x\n5,6,7\n", "x → y"),
        ("y,t\n5,6\n", "t → y"),
        ("y\n5\n", "Row → y"),
    ] {
        assert_eq!(axes(text, "{}"), expected);
    }
    assert_eq!(axes("a,b\n5,6\n", r#"{"y": "a"}"#), "b → a");
    assert_eq!(axes("a,b\n5,6\n", r#"{"x": ["B"]}"#), "b → a");
}

#[test]
fn chosen_columns_become_points_and_incomplete_rows_are_reported() {
    let table = read(
        "t,u,y,w,unused\n2020-04-03,1,2,3,\n2020-04-03,,5,6,0\n\n2020-04-03,7,8,,0\n2020-04-03,9,10,0,0\n",
    );
    let selection = table.dataset(&choice(r#"{"x": ["t", 1], "y": "y", "weight": "w"}"#)).unwrap();
    let dataset = selection.dataset;
    assert_eq!(dataset.inputs, [Axis { title: "t".into(), dates: true }, Axis::titled("u")]);
    assert_eq!(dataset.x, [APRIL_3, 1.0, APRIL_3, 9.0]);
    assert_eq!((dataset.y, dataset.weights), (vec![2.0, 10.0], Some(vec![3.0, 0.0])));
    assert_eq!(listed(&selection.left_out), [(3, "no value for \"u\""), (5, "no value for \"w\"")]);
}

#[test]
fn a_single_column_is_plotted_against_its_row_numbers() {
    let dataset = read("y\n5\n7\n").dataset(&ColumnChoice::default()).unwrap().dataset;
    assert_eq!((dataset.x, dataset.y), (vec![1.0, 2.0], vec![5.0, 7.0]));
}

#[test]
fn a_bad_choice_names_the_cause() {
    let table = read("name,a,b,c\nAda,1,-2,\nBo,,3,4\n");
    let error = |json| table.dataset(&choice(json)).unwrap_err().message;
    let offer = r#"The columns of numbers or dates are "a", "b", "c"."#;
    assert_eq!(error(r#"{"y": "d"}"#), format!("There is no column \"d\". {offer}"));
    assert_eq!(error(r#"{"y": 3}"#), format!("There is no column 3. {offer}"));
    assert_eq!(error(r#"{"y": "name"}"#), format!("Column \"name\" holds text. {offer}"));
    assert_eq!(error(r#"{"x": [0, 1, 2]}"#), format!("No column is left for y. {offer}"));
    assert_eq!(error(r#"{"x": ["a"], "y": "c"}"#), "No row has a value in every chosen column.");
    assert_eq!(
        error(r#"{"x": [0], "y": 0, "weight": 1}"#),
        "Line 2: the weight is -2, but no weight may be negative."
    );
}
