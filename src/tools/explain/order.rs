//! Which of two catalogs is the one that the customer has now.

use std::cmp::Ordering;
use std::sync::Arc;

use super::evidence::{history_of, tasks_of};
use super::material::Piece;
use crate::upstream::eigent::resume::{Task, Verdict};
use crate::upstream::eigent::{Release, Rules};

const OLD: [&str; 12] = [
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
const NEW: [&str; 8] = ["new", "newer", "now", "current", "after", "today", "latest", "broken"];

/// Attachments are saved within moments of each other, whenever they were written.
const SAVED_TOGETHER_SECONDS: f64 = 3600.0;

/// `Greater` if `one` is the later. Each sign counts only where those before it say nothing.
pub fn later(one: &Piece, other: &Piece, pieces: &[Piece]) -> Ordering {
    let (started, revision) = (
        [(one, other), (other, one)].map(|(own, rival)| last_run_under(own, rival, pieces)),
        |piece: &Piece| {
            piece
                .file()
                .map(|file| numbers(&file.checked.preview.revision))
                .unwrap_or_default()
        },
    );
    let by_runs = started[0]
        .zip(started[1])
        .map_or(Ordering::Equal, |(one, other)| one.total_cmp(&other));
    let apart = one
        .changed_at
        .zip(other.changed_at)
        .filter(|(one, other)| (one - other).abs() > SAVED_TOGETHER_SECONDS);
    by_runs
        .then(age_in_name(one).cmp(&age_in_name(other)))
        // The Runs that cannot resume started under the earlier one.
        .then(started[1].is_some().cmp(&started[0].is_some()))
        .then_with(|| both(numbers(&one.name), numbers(&other.name)))
        .then_with(|| both(revision(one), revision(other)))
        .then(apart.map_or(Ordering::Equal, |(one, other)| one.total_cmp(&other)))
}

/// When the last task started that resumes under `own` and not under `rival`.
fn last_run_under(own: &Piece, rival: &Piece, pieces: &[Piece]) -> Option<f64> {
    let [own, rival] = [&own.file()?.checked.preview, &rival.file()?.checked.preview];
    // The strict release resumes a Run only under the very catalog that it started with.
    let rules = &Rules::of(Release::strict());
    let only = tasks_of(pieces)?.iter().filter(|run| {
        [own, rival].map(|catalog| run.predict(Some(catalog), rules) == Some(Verdict::Blocked))
            == [false, true]
    });
    // A Resume that is rejected moves a task's time of change, so that is only the second best.
    let started = |run: &Arc<Task>| {
        let task = history_of(pieces).and_then(|history| history.tasks.iter().find(|task| task.id == run.id));
        task.and_then(|task| task.started_at).or(run.updated_at).unwrap_or_default()
    };
    only.map(started).reduce(f64::max)
}

fn age_in_name(piece: &Piece) -> i8 {
    let name = piece.name.to_lowercase();
    let has =
        |words: &[&str]| i8::from(name.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word)));
    has(&NEW) - has(&OLD)
}

/// Those of a date or a version, in order.
fn numbers(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok())
        .collect()
}

fn both(one: Vec<u64>, other: Vec<u64>) -> Ordering {
    if one.len() == other.len() { one.cmp(&other) } else { Ordering::Equal }
}
