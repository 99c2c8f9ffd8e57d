//! Puts counts, lists and times into words for messages.

use std::fmt::Display;

const SECONDS_PER_MINUTE: f64 = 60.0;
const MINUTES_PER_HOUR: usize = 60;
const MINUTES_PER_DAY: usize = 24 * MINUTES_PER_HOUR;

/// A number with its noun: "1 entry", "2 entries".
pub fn count(number: usize, singular: &str, plural: &str) -> String {
    let noun = if number == 1 { singular } else { plural };
    format!("{number} {noun}")
}

/// A list in words: "low, medium and high". An empty list is "nothing".
pub fn join<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let words: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match words.as_slice() {
        [] => "nothing".to_owned(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// A list that names at most `limit` items and counts the rest: "a, b and 3 more".
pub fn join_at_most<T: Display>(items: impl IntoIterator<Item = T>, limit: usize) -> String {
    let mut items = items.into_iter();
    let mut words: Vec<_> = items.by_ref().take(limit).map(|item| item.to_string()).collect();
    let remaining = items.count();
    if remaining > 0 {
        words.push(format!("{remaining} more"));
    }
    join(words)
}

/// The current time, in seconds since the Unix epoch.
pub fn now() -> f64 {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}

/// How long ago something happened: "just now", "5 min ago", "30 h ago" or, from two days on, "2 days ago".
pub fn time_ago(seconds: f64) -> String {
    let minutes = (seconds / SECONDS_PER_MINUTE) as usize;
    if minutes == 0 {
        "just now".to_owned()
    } else if minutes < MINUTES_PER_HOUR {
        format!("{minutes} min ago")
    } else if minutes < 2 * MINUTES_PER_DAY {
        format!("{} h ago", minutes / MINUTES_PER_HOUR)
    } else {
        format!("{} days ago", minutes / MINUTES_PER_DAY)
    }
}

/// Gives a phrase a capital letter and one full stop: "it is a folder" becomes "It is a folder.".
pub fn sentence(phrase: impl Display) -> String {
    let phrase = phrase.to_string();
    let mut chars = phrase.trim_end_matches('.').chars();
    match chars.next() {
        Some(first) => format!("{}{}.", first.to_uppercase(), chars.as_str()),
        None => ".".to_owned(),
    }
}
