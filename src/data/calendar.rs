//! Unix seconds as dates for people: in a table cell and along an axis. Everything is UTC.

use chrono::{DateTime, Datelike, Month, NaiveDate, NaiveDateTime, NaiveTime, Timelike};

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;

/// The start of the year 1 and the end of the year 9999.
const CALENDAR: std::ops::Range<f64> = -62_135_596_800.0..253_402_300_800.0;

/// ISO 8601 with no more detail than the value has: "2024-03-05", "2024-03-05 14:30" or
/// "2024-03-05 14:30:07.250". Rounds to milliseconds. Outside the years 1 to 9999 it gives the plain number.
pub fn format_date(seconds: f64) -> String {
    let Some(moment) = moment_at(seconds) else { return seconds.to_string() };
    let date = format!("{:04}-{:02}-{:02}", moment.year(), moment.month(), moment.day());
    match moment.nanosecond() / 1_000_000 {
        0 if moment.time() == NaiveTime::MIN => date,
        0 => format!("{date} {}", clock(moment, moment.second() != 0)),
        milliseconds => format!("{date} {}.{milliseconds:03}", clock(moment, true)),
    }
}

/// At most `at_most` labelled ticks within `low..=high`, on the finest round calendar step that fits: from
/// seconds to millennia. The first label also says which year or day it is. Empty unless `low < high` and
/// both lie in the years 1 to 9999, or if the range holds no whole second.
pub fn date_ticks(low: f64, high: f64, at_most: usize) -> Vec<(f64, String)> {
    if !(low < high && CALENDAR.contains(&low) && CALENDAR.contains(&high)) {
        return Vec::new();
    }
    let (low, high) = (low.ceil() as i64, high.floor() as i64);
    let fitting = Step::all().find_map(|step| {
        let ticks: Vec<_> = step.ticks(low, high).take(at_most.saturating_add(1)).collect();
        (ticks.len() <= at_most).then_some((step, ticks))
    });
    let Some((step, ticks)) = fitting else { return Vec::new() };
    let labelled = |(index, tick)| Some((tick as f64, step.label(moment_at(tick as f64)?, index == 0)));
    ticks.into_iter().enumerate().filter_map(labelled).collect()
}

/// The distance between ticks.
#[derive(Clone, Copy)]
enum Step {
    Seconds(i64),
    Months(i32),
}

impl Step {
    /// From the finest to the coarsest.
    fn all() -> impl Iterator<Item = Self> {
        const SECONDS: &[i64] = &[1, 2, 5, 10, 15, 30];
        let even = SECONDS.iter().copied().chain(SECONDS.iter().map(|minutes| minutes * MINUTE));
        let even =
            even.chain([HOUR, 2 * HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, 7 * DAY, 14 * DAY]);
        let years = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000].map(|years| 12 * years);
        even.map(Self::Seconds).chain([1, 2, 3, 6].into_iter().chain(years).map(Self::Months))
    }

    fn ticks(self, low: i64, high: i64) -> impl Iterator<Item = i64> {
        let ticks = (0..).map_while(move |count| self.tick(low, count));
        ticks.skip_while(move |&tick| tick < low).take_while(move |&tick| tick <= high)
    }

    /// The round moment `count` steps after the last one at or before `start`.
    fn tick(self, start: i64, count: i32) -> Option<i64> {
        match self {
            Self::Seconds(step) => {
                const A_MONDAY: i64 = 4 * DAY;
                Some(start - (start - A_MONDAY).rem_euclid(step) + i64::from(count) * step)
            }
            Self::Months(step) => {
                let start = moment_at(start as f64)?;
                let month = ((12 * start.year() + start.month0() as i32) / step + count) * step;
                let first = NaiveDate::from_ymd_opt(month / 12, month as u32 % 12 + 1, 1)?;
                Some(first.and_time(NaiveTime::MIN).and_utc().timestamp())
            }
        }
    }

    fn label(self, tick: NaiveDateTime, is_first: bool) -> String {
        let (year, day) = (tick.year(), tick.day());
        let month = Month::try_from(tick.month() as u8).map_or("", |month| &month.name()[..3]);
        match self {
            Self::Months(12..) => year.to_string(),
            Self::Months(_) if is_first || tick.month() == 1 => format!("{month} {year}"),
            Self::Months(_) => month.into(),
            // Times without a date are read as the first day of Unix time.
            Self::Seconds(step @ ..DAY) if (0..=DAY).contains(&tick.and_utc().timestamp()) => {
                clock(tick, step < MINUTE)
            }
            Self::Seconds(step @ DAY..) if is_first || i64::from(tick.ordinal()) * DAY <= step => {
                format!("{day} {month} {year}")
            }
            Self::Seconds(_) if tick.time() == NaiveTime::MIN => format!("{day} {month}"),
            Self::Seconds(step) if is_first => format!("{day} {month} {}", clock(tick, step < MINUTE)),
            Self::Seconds(step) => clock(tick, step < MINUTE),
        }
    }
}

fn moment_at(seconds: f64) -> Option<NaiveDateTime> {
    let milliseconds = CALENDAR.contains(&seconds).then(|| (seconds * 1e3).round() as i64)?;
    Some(DateTime::from_timestamp_millis(milliseconds)?.naive_utc())
}

fn clock(moment: NaiveDateTime, with_seconds: bool) -> String {
    let minutes = format!("{:02}:{:02}", moment.hour(), moment.minute());
    if with_seconds { format!("{minutes}:{:02}", moment.second()) } else { minutes }
}
