//! Guesses what a *revision*, the label of a catalog or an entry, was before someone raised it.
//!
//! For example, `acme-12` may have been `acme-11`, `acme-10` and so on, or just `acme`.

use std::sync::LazyLock;

use jiff::ToSpan;
use jiff::civil::Date;
use regex::Regex;

use crate::base::text::regex;

/// How many days a date in a revision is counted back.
const DAYS_BACK: usize = 370;
/// The highest number that is tried after such a date, as the 5 in `2026-09-11.5`.
const MAX_NUMBER_AFTER_DATE: u32 = 5;
/// How far a number at the end of a revision is counted back.
const NUMBERS_BACK: u64 = 30;

/// What a revision may have been before it was raised: with a lower number, without its last part, or with an
/// earlier date.
pub fn earlier_revisions(revision: &str) -> Vec<String> {
    let mut revisions = with_lower_numbers(revision);
    if let Some((stem, _)) = revision.rsplit_once(['.', '-', '_']) {
        revisions.push(stem.to_owned());
    }
    revisions.extend(with_earlier_dates(revision));
    revisions
}

/// The revision with the number at its end counted back: `r7` gives `r6`, `r5` and so on, and `r07` gives
/// `r06`.
pub fn with_lower_numbers(revision: &str) -> Vec<String> {
    let stem = revision.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &revision[stem.len()..];
    let Ok(number) = digits.parse::<u64>() else {
        return Vec::new();
    };
    let width = if digits.starts_with('0') { digits.len() } else { 0 };
    let lowest = number.saturating_sub(NUMBERS_BACK);
    (lowest..number).rev().map(|lower| format!("{stem}{lower:0width$}")).collect()
}

/// The revision with the date in it counted back, starting with that date itself. A number at the end is
/// varied too, so `2026-09-11.3` gives `2026-09-11.1` to `2026-09-11.5`, then `2026-09-10.1` and so on.
fn with_earlier_dates(revision: &str) -> Vec<String> {
    static DATE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?<year>20\d\d)(?<separator>[-._]?)(?<month>\d\d)[-._]?(?<day>\d\d)"));
    let Some(parts) = DATE.captures(revision) else {
        return Vec::new();
    };
    let Ok(date) = format!("{}-{}-{}", &parts["year"], &parts["month"], &parts["day"]).parse::<Date>() else {
        return Vec::new();
    };
    let prefix = &revision[..parts.get_match().start()];
    let suffixes = with_each_final_number(&revision[parts.get_match().end()..]);
    let separator = &parts["separator"];
    let mut revisions = Vec::new();
    for day in date.series(-1.day()).take(DAYS_BACK) {
        let written_day = day.to_string().replace('-', separator);
        for suffix in &suffixes {
            revisions.push(format!("{prefix}{written_day}{suffix}"));
        }
    }
    revisions
}

/// What may have followed the date: `.3` gives `.1` to `.5`. A suffix with no number at its end stays as is.
fn with_each_final_number(suffix: &str) -> Vec<String> {
    let stem = suffix.trim_end_matches(|c: char| c.is_ascii_digit());
    if stem == suffix {
        return vec![suffix.to_owned()];
    }
    (1..=MAX_NUMBER_AFTER_DATE).map(|number| format!("{stem}{number}")).collect()
}
