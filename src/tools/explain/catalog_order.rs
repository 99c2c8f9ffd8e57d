//! Guesses which of a customer's two catalogs they have now, and which they had before. For example,
//! `models-old.json` is taken to be earlier than `models.json`.
//!
//! A customer whose task won't resume often sends both, without saying which is which. The signs are their
//! interrupted tasks, the files' names, the catalogs' revisions and the files' times.

use std::cmp::Ordering;

use super::evidence::{interrupted_tasks, latest_past_tasks};
use super::material::CaseItem;
use crate::upstream::eigent::resume::Task;
use crate::upstream::eigent::{Release, Rules};

/// Words in a file's name that mark it as the earlier catalog.
const OLD_WORDS: [&str; 12] = [
    "old",
    "older",
    "bak",
    "backup",
    "before",
    "prev",
    "previous",
    "yesterday",
    "orig",
    "original",
    "earlier",
    "working",
];

/// Words in a file's name that mark it as the current catalog.
const NEW_WORDS: [&str; 8] = ["new", "newer", "now", "current", "after", "today", "latest", "broken"];

/// File times that are this close say nothing, because a mail's attachments are saved within moments of each
/// other, whenever they were written.
const SAVED_TOGETHER_SECONDS: f64 = 3600.0;

/// Compares two catalogs by when they were in use: `Less` if `first` is the earlier, and `Equal` if nothing
/// tells. Each sign counts only if those before it say nothing. `all_items` is all that the customer sent.
pub fn compare_catalogs(first: &CaseItem, second: &CaseItem, all_items: &[CaseItem]) -> Ordering {
    let first_used_at = last_used_at(first, second, all_items);
    let second_used_at = last_used_at(second, first, all_items);

    compare_last_use(first_used_at, second_used_at)
        .then_with(|| age_in_name(first).cmp(&age_in_name(second)))
        .then_with(|| compare_having_tasks(first_used_at, second_used_at))
        .then_with(|| compare_numbers(&first.name, &second.name))
        .then_with(|| compare_numbers(revision(first), revision(second)))
        .then_with(|| compare_file_times(first, second))
}

/// When the newest interrupted task started that resumes under `item` but not under `other_item`, in Unix
/// seconds. `None` if there is no such task.
fn last_used_at(item: &CaseItem, other_item: &CaseItem, all_items: &[CaseItem]) -> Option<f64> {
    let catalog = &item.file()?.checked.valid_entries;
    let other_catalog = &other_item.file()?.checked.valid_entries;
    // The strict release resumes a task only under the very catalog that it started with.
    let rules = Rules::of(Release::strict());

    interrupted_tasks(all_items)?
        .iter()
        .filter(|task| task.may_resume(catalog, &rules) && !task.may_resume(other_catalog, &rules))
        .map(|task| start_time(task, all_items))
        .reduce(f64::max)
}

/// When the task started, in Unix seconds, or 0 if that isn't known.
fn start_time(task: &Task, all_items: &[CaseItem]) -> f64 {
    if let Some(history) = latest_past_tasks(all_items)
        && let Some(record) = history.tasks.iter().find(|record| record.id == task.id)
        && let Some(started_at) = record.started_at
    {
        return started_at;
    }
    // The time of the task's last change is only second best, because a rejected Resume updates that time.
    task.updated_at.unwrap_or_default()
}

/// If tasks started under each catalog, the catalog with the newer task is the later one.
fn compare_last_use(first_used_at: Option<f64>, second_used_at: Option<f64>) -> Ordering {
    match (first_used_at, second_used_at) {
        (Some(first), Some(second)) => first.total_cmp(&second),
        _ => Ordering::Equal,
    }
}

/// If tasks started under only one catalog, that catalog is the earlier, because those are the tasks that
/// won't resume now.
fn compare_having_tasks(first_used_at: Option<f64>, second_used_at: Option<f64>) -> Ordering {
    match (first_used_at, second_used_at) {
        (Some(_), None) => Ordering::Less,
        (None, Some(_)) => Ordering::Greater,
        _ => Ordering::Equal,
    }
}

/// What the words in a file's name say about its age. The variants are ordered from earlier to later.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum AgeInName {
    Old,
    Unclear,
    New,
}

fn age_in_name(item: &CaseItem) -> AgeInName {
    let name = item.name.to_lowercase();
    let words: Vec<&str> = name.split(|c: char| !c.is_alphabetic()).collect();
    let says_old = words.iter().any(|word| OLD_WORDS.contains(word));
    let says_new = words.iter().any(|word| NEW_WORDS.contains(word));

    if says_old == says_new {
        AgeInName::Unclear
    } else if says_old {
        AgeInName::Old
    } else {
        AgeInName::New
    }
}

fn revision(item: &CaseItem) -> &str {
    match item.file() {
        Some(file) => &file.checked.valid_entries.revision,
        None => "",
    }
}

/// Compares the dates or versions in two texts, such as "m-2026-11-30" and "m-2026-12-02". They can be
/// compared only if both texts have the same count of numbers.
fn compare_numbers(first: &str, second: &str) -> Ordering {
    let first_numbers = numbers_in(first);
    let second_numbers = numbers_in(second);
    if first_numbers.len() != second_numbers.len() {
        return Ordering::Equal;
    }
    first_numbers.cmp(&second_numbers)
}

fn numbers_in(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok())
        .collect()
}

fn compare_file_times(first: &CaseItem, second: &CaseItem) -> Ordering {
    if let Some(first_time) = first.changed_at
        && let Some(second_time) = second.changed_at
        && (first_time - second_time).abs() > SAVED_TOGETHER_SECONDS
    {
        return first_time.total_cmp(&second_time);
    }
    Ordering::Equal
}
