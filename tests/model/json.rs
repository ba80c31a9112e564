//! A bad option is refused with its path and its value.

use localbayes::model::{Options, from_json};

#[test]
fn an_error_gives_the_path_and_the_value() {
    let cases = [
        (
            r#"{"prior": {"beta0": [1, "two"]}}"#,
            r#"prior.beta0[1]: invalid type: string "two", expected a number"#,
        ),
        (
            r#"{"prior": {"sigmaBetaSq": [1, "vague"]}}"#,
            r#"prior.sigmaBetaSq[1]: must be a number or "flat", not "vague""#,
        ),
        (
            r#"{"kernel": {"width": [1, true]}}"#,
            "kernel.width: invalid type: boolean `true`, expected a number",
        ),
        (r#"{"kernel": {"kind": "box"}}"#, r#"kernel.kind: unknown name "box", expected one of "gaussian""#),
        (
            r#"{"xScale": {"center": "0", "halfRange": 1}}"#,
            r#"xScale: invalid type: string "0", expected a number"#,
        ),
        (
            r#"{"basis": {"degree": -1}}"#,
            "basis.degree: invalid value: integer `-1`, expected a whole number",
        ),
        (r#"{"basis": {"order": 2}}"#, "basis.order: unknown field `order`"),
        ("3", "invalid type: integer `3`, expected an object"),
        (&"[".repeat(100_000), "recursion limit exceeded"),
    ];
    for (json, expected) in cases {
        let error = from_json::<Options>(json).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
