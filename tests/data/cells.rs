//! The spellings of numbers and dates.

use localbayes::data::{Axis, parse_cell};

use crate::{APRIL_3, DAY, assert_reads, read};

fn number(text: &str) -> Result<f64, String> {
    parse_cell(text, &Axis::default())
}

fn date(text: &str) -> Result<f64, String> {
    parse_cell(text, &Axis { dates: true, ..Axis::default() })
}

#[test]
fn numbers() {
    let spellings: &[(f64, &[&str])] = &[
        (
            1_234_567.5,
            &["1234567.5", "1,234,567.5", "1.234.567,5", "1 234 567,5", "1'234'567.5", "12,34,567.5"],
        ),
        (1_234_567.0, &["1,234,567", "1.234.567", "1\u{202f}234\u{202f}567", "1.234567E+06", "1,234567e6"]),
        (
            -12.5,
            &["-12.5", "−12,5", "(12.5)", "12.5-", "-$12.50", "$-12.5", "($12.50)", "-12,50 €", "－１２．５"],
        ),
        (12.0, &[" 12 ", "+12", "12.", "012", "12%", "12 %", "£12", "USD 12", "R$ 12,00", "12 kr.", "12°"]),
        (0.125, &["0.125", "0,125", ".125", ",125", "1.25e−1", "125.e-03"]),
        (1.234, &["1.234", "１．２３４"]),
    ];
    for (value, texts) in spellings {
        for text in *texts {
            assert_eq!(number(text), Ok(*value), "{text}");
        }
    }
}

#[test]
fn not_numbers() {
    let texts =
        ["", "NA", "inf", "1e999", "1,2,3", "1.2.3", "1 2", "12 kg", "<5", "--1", "(1", "1-2", "0x1F", "A1"];
    for text in texts {
        assert_eq!(number(text), Err(format!("\"{text}\" is not a number. Write it like 1234.5.")));
    }
    assert_eq!(
        number("1,234").unwrap_err(),
        "\"1,234\" could be more than one number. Write it like 1234.5."
    );
}

#[test]
fn dates() {
    let texts = "2020-04-03|2020/4/3|2020.04.03|03.04.2020|3.4.20|3 April 2020|03-Apr-20|03APR2020|April 3rd, 2020|\
                 Apr. 3, 2020|Friday, 3 April 2020|2020 Apr 3|2020年4月3日|2020-04-03T00:00:00Z|2020-04-02 24:00";
    for text in texts.split('|') {
        assert_eq!(date(text), Ok(APRIL_3), "{text}");
    }
    for text in ["2020-04", "04/2020", "April 2020", "Apr-20", "2020-Q2", "Q2 2020"] {
        assert_eq!(date(text), Ok(APRIL_3 - 2.0 * DAY), "{text}");
    }
    assert_eq!(date("31/12/69"), Ok(-DAY));
    assert_eq!(date("4/13/2020"), Ok(APRIL_3 + 10.0 * DAY));
}

#[test]
fn times() {
    let texts = "2020-04-03 14:30|2020-04-03T14:30:00.000Z|2020-04-03T16:30:00+02:00|2020-04-03 09:00:00 -0530|\
                 2020-04-03 15:30:00+01|2020-04-03 14:30:00 UTC|3 April 2020 at 2:30 PM|Apr 3, 2020, 2:30pm|\
                 Fri, 03 Apr 2020 14:30:00 GMT|Fri Apr  3 14:30:00 2020|Fri Apr 03 2020 16:30:00 GMT+0200 (CEST)";
    for text in texts.split('|') {
        assert_eq!(date(text), Ok(APRIL_3 + 14.5 * 3600.0), "{text}");
    }
    assert_eq!(date("2020-04-03 12:00:01,25 AM"), Ok(APRIL_3 + 1.25));
    assert_eq!(date("14:30"), Ok(14.5 * 3600.0));
    assert_eq!(date("100:00:05"), Ok(360_005.0));
}

#[test]
fn not_dates() {
    let texts = [
        "2021-02-29",
        "13/13/2020",
        "2020-04-03 25:00",
        "14:61",
        "3:1",
        "2020-04-03 14:30 EST",
        "April 3",
        "2020",
    ];
    for text in texts {
        assert_eq!(date(text), Err(format!("\"{text}\" is not a date. Write it like 2024-03-25.")));
    }
    assert!(date("03/04/2020").unwrap_err().contains("more than one date"));
}

#[test]
fn eight_digits_are_a_date_only_under_that_name() {
    assert_reads(&[("date,people\n20200403,20200403\n", "date: 1585872000 | people: 20200403")]);
    let dates: Vec<bool> =
        read("Date,when,y\n20200403,2020-04-03,1\n").columns().iter().map(|c| c.dates).collect();
    assert_eq!(dates, [true, true, false]);
}

#[test]
fn a_range_of_times_is_not_a_time_with_an_offset() {
    for text in [
        "09:00-10:00",
        "09:00 -10:00",
        "9:00-10",
        "8:00-9:00",
        "2020-04-03 09:00+24:00",
        "2020-04-03 09:00+02:60",
    ] {
        assert!(date(text).is_err(), "{text}");
    }
    assert_eq!(date("09:00+02:00"), Ok(7.0 * 3600.0));
    for text in ["09:00:00-05:00", "09:00:00-05", "09:00 -0500"] {
        assert_eq!(date(text), Ok(14.0 * 3600.0), "{text}");
    }
    assert_eq!(date("09:00 GMT-2"), Ok(11.0 * 3600.0));
    assert_reads(&[("slot,x,y\n09:00-10:00,1,2\n10:00-11:00,3,4\n", "x: 1 3 | y: 2 4")]);
}
