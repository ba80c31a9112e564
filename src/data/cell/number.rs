//! Numbers as people write them: 1,234.5 or 1.234,5 or 1 234,5; −3; (3); 12%; $4; 4 €.

use super::{Convention, Reading, is_one_of};

/// Percent and currency signs are dropped, so "12%" is 12. Only finite numbers count.
pub fn parse(text: &str) -> Option<Reading> {
    if let Some(value) = plain(text) {
        // Most cells of most files end here. Three decimals alone might be a group of thousands.
        match text.bytes().rev().position(|byte| byte == b'.') {
            None => return Some(Reading::Plain(value)),
            Some(3) => {}
            Some(_) => return Some(Reading::Only(Convention::First, value)),
        }
    }
    let (sign, digits) = undress(text)?;
    let read = |decimal_mark| magnitude(digits, decimal_mark).map(|magnitude| sign * magnitude);
    Reading::of(read('.'), read(','))
}

/// A finite number as programs write it. A point needs a digit after it: "5." may be an ordinal, and so must not
/// count as evidence for the decimal point.
pub fn plain(text: &str) -> Option<f64> {
    let value = text.parse().ok().filter(|value: &f64| value.is_finite())?;
    text.split_once('.').is_none_or(|(_, decimals)| decimals.starts_with(is_digit)).then_some(value)
}

fn is_digit(mark: char) -> bool {
    mark.is_ascii_digit()
}

/// Splits a number into ±1 and its digits, if all around them is a sign and a unit.
fn undress(text: &str) -> Option<(f64, &str)> {
    let first_digit = text.find(is_digit)?;
    let start = first_digit - usize::from(text[..first_digit].ends_with(['.', ',']));
    let end = text.rfind(is_digit)? + 1;
    let (before, after) = (&text[..start], &text[end..]);
    let is_minus = |mark| matches!(mark, '-' | '−' | '–');
    let is_unit = |affix: &str| {
        let unit = affix.trim_matches(|mark: char| {
            mark.is_whitespace() || is_minus(mark) || "+()%$€£¥₹₩₽₺₪¢°".contains(mark)
        });
        unit.is_empty()
            || is_one_of(unit, "USD EUR GBP CHF JPY CNY INR CAD AUD SEK NOK DKK PLN kr kr. zł Kč")
            || (affix.contains('$') && is_one_of(unit, "US R A AU C CA NZ HK"))
    };
    if !is_unit(before) || !is_unit(after.strip_prefix('.').unwrap_or(after)) {
        return None;
    }
    // Accountants bracket a negative number, or put the minus last.
    let is_bracketed = before.contains('(');
    let minuses = before.chars().chain(after.chars()).filter(|&mark| is_minus(mark)).count();
    let minuses = minuses + usize::from(is_bracketed);
    let sign = if minuses == 0 { 1.0 } else { -1.0 };
    (minuses <= 1 && is_bracketed == after.contains(')')).then_some((sign, &text[start..end]))
}

fn magnitude(digits: &str, decimal_mark: char) -> Option<f64> {
    let whole_end = digits.find([decimal_mark, 'e', 'E']).unwrap_or(digits.len());
    let (whole, rest) = digits.split_at(whole_end);
    // Some programs write 1.e-05.
    let rest = rest.strip_prefix('.').filter(|rest| rest.starts_with(['e', 'E'])).unwrap_or(rest);
    if !is_well_grouped(whole, rest) {
        return None;
    }
    let mut text: String = whole.matches(is_digit).collect();
    for mark in rest.chars() {
        text.push(match mark {
            _ if mark == decimal_mark => '.',
            '.' => return None,
            '−' => '-',
            _ => mark,
        });
    }
    plain(&text)
}

/// Whether `whole` is bare digits, or is grouped by one kind of mark in threes (or twos, as in 12,34,567).
fn is_well_grouped(whole: &str, rest: &str) -> bool {
    let Some(mark) = whole.chars().find(|mark| !mark.is_ascii_digit()) else { return true };
    let has_digits = |group: &str, least, most| {
        (least..=most).contains(&group.len()) && group.bytes().all(|byte| byte.is_ascii_digit())
    };
    let inner_least = if mark == ',' { 2 } else { 3 };
    let mut groups = whole.split(mark);
    (mark.is_whitespace() || matches!(mark, ',' | '.' | '\'' | '’'))
        && !whole.starts_with('0')
        && !rest.starts_with(['e', 'E'])
        && groups.next().is_some_and(|first| has_digits(first, 1, 3))
        && groups.next_back().is_some_and(|last| has_digits(last, 3, 3))
        && groups.all(|inner| has_digits(inner, inner_least, 3))
}
