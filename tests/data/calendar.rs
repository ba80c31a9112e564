//! Dates in cells and along axes.

use localbayes::data::{Axis, date_ticks, format_date, parse_cell};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{APRIL_3, DAY};

fn labels(low: f64, span: f64) -> String {
    date_ticks(low, low + span, 5).into_iter().map(|(_, label)| label).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_date_has_no_more_detail_than_it_needs() {
    assert_eq!(format_date(APRIL_3), "2020-04-03");
    assert_eq!(format_date(APRIL_3 + 52_200.0), "2020-04-03 14:30");
    assert_eq!(format_date(APRIL_3 + 7.0), "2020-04-03 00:00:07");
    assert_eq!(format_date(-0.25), "1969-12-31 23:59:59.750");
    assert_eq!(format_date(1e12), "1000000000000");
}

#[test]
fn ticks_fall_on_round_dates() {
    assert_eq!(labels(APRIL_3, 7000.0 * DAY), "2025, 2030, 2035");
    assert_eq!(labels(APRIL_3, 400.0 * DAY), "Jul 2020, Oct, Jan 2021, Apr");
    assert_eq!(labels(APRIL_3, 28.0 * DAY), "6 Apr 2020, 13 Apr, 20 Apr, 27 Apr");
    assert_eq!(labels(APRIL_3 + 1.0, DAY), "3 Apr 06:00, 12:00, 18:00, 4 Apr");
    assert_eq!(labels(APRIL_3 + 61.0, 40.0), "3 Apr 00:01:10, 00:01:20, 00:01:30, 00:01:40");
    assert_eq!(labels(0.0, DAY), "00:00, 06:00, 12:00, 18:00, 00:00");
    assert_eq!(
        date_ticks(APRIL_3 - 3.0 * DAY, APRIL_3 + 70.0 * DAY, 3)[0],
        (APRIL_3 - 2.0 * DAY, "Apr 2020".into())
    );
}

#[test]
fn a_range_off_the_calendar_has_no_ticks() {
    for (low, high) in
        [(0.0, 1e12), (f64::NAN, 1.0), (f64::NEG_INFINITY, 0.0), (5.0, 5.0), (9.0, 1.0), (0.1, 0.9)]
    {
        assert_eq!(date_ticks(low, high, 8), []);
    }
}

#[test]
fn any_range_gets_a_few_ticks_and_any_date_reads_back() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let axis = Axis { dates: true, ..Axis::default() };
    for _ in 0..2000 {
        let low = rng.random_range(-6e10..1e11_f64).round();
        let high = low + 10_f64.powf(rng.random_range(0.5..11.0));
        let ticks: Vec<f64> = date_ticks(low, high, 8).into_iter().map(|(tick, _)| tick).collect();
        assert!((2..=8).contains(&ticks.len()), "{low}..{high}: {ticks:?}");
        assert!(ticks.is_sorted_by(|a, b| a < b) && low <= ticks[0] && ticks[ticks.len() - 1] <= high);
        assert_eq!(parse_cell(&format_date(low), &axis), Ok(low));
    }
}
