//! Reading JSON, against serde_json's own reader.

use localbayes::model::from_json;
use serde::Deserialize;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Shape {
    Dot,
    Circle(f64),
    Line(i8, u32),
    Box { corner: [f32; 2], label: Option<String> },
}

#[test]
fn every_shape_of_value_reads_as_serde_json_reads_it() {
    let texts = [
        r#"["dot", {"circle": 1}, {"circle": -0.1e-7}, {"line": [-3, 4]}]"#,
        r#"[{"box": {"corner": [1, 2.5], "label": "a\né", "other": [{}]}}, {"box": {"corner": [0, 0]}}]"#,
        r#"[{"line": [-300, 4]}]"#,
        r#"[{"line": [1, 2, 3]}]"#,
        r#"[{"line": [1, 2.5]}]"#,
        r#"[{"dot": 1}]"#,
        r#"[{"circle": 1, "dot": null}]"#,
        r#"[{"box": {"corner": [0, 0], "corner": [1, 1]}}]"#,
        r#"["circle"]"#,
        "[] []",
        &"[".repeat(100_000),
    ];
    for text in texts {
        assert_eq!(from_json::<Vec<Shape>>(text).ok(), serde_json::from_str(text).ok(), "{text}");
    }
}

#[test]
fn an_error_gives_the_path_and_the_value() {
    let error = from_json::<Vec<Shape>>(r#"["dot", {"box": {"corner": [1, "two"]}}]"#).unwrap_err();
    assert_eq!(error.to_string(), r#"[1].box.corner[1]: invalid type: string "two", expected a number"#);
}
