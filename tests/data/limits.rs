//! Tables past a limit are refused before any row is read.

use localbayes::data::{MAX_BYTES, MAX_ROWS, ReadOptions, TableReader, check_table_size};

fn open(text: String) -> Result<(), String> {
    TableReader::new(text, ReadOptions::default()).map(drop).map_err(|error| error.message)
}

#[test]
fn bytes() {
    assert_eq!(check_table_size(MAX_BYTES as u64), Ok(()));
    assert_eq!(open(" ".repeat(MAX_BYTES + 1)).unwrap_err(), "The table is 257 MB, and the limit is 256 MB.");
}

#[test]
fn rows() {
    let rows = |count| format!("x,y\n{}", "1,2\n".repeat(count));
    assert_eq!(open(rows(MAX_ROWS)), Ok(()));
    assert_eq!(
        open(rows(MAX_ROWS + 1)).unwrap_err(),
        "The table has 5000001 rows, and the limit is 5 million."
    );
}

#[test]
fn width() {
    assert_eq!(
        open("1,".repeat(5000) + "1").unwrap_err(),
        "The table has 5001 columns, and the limit is 5000."
    );
    assert!(open("1,".repeat(1 << 20)).unwrap_err().starts_with("A line is longer than the limit of 1 MB."));
    let sparse = "a,".repeat(4999) + "a\n" + &"1.5,2\n".repeat(30_000);
    assert!(open(sparse).unwrap_err().ends_with("the limit is 134 million cells."));
}
