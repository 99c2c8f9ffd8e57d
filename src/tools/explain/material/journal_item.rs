//! Turns a customer's *journal*, which is Eigent's database of tasks, into a [`CaseItem`], one of the things
//! that they sent.
//!
//! The journal stores each failure's message as raw text. The code that recognises and shows errors works on
//! logs, so the failures are written out as a log, one on each line. For example, a failed task on Azure's
//! `team-east` becomes `2026-11-02 09:14:07 ERROR model_platform=azure model_type=team-east Message`.

use std::sync::Arc;

use foldhash::HashMap;
use jiff::Timestamp;

use super::case_item::{CaseItem, CaseItemContent, CaseItemKind};
use super::clues::Clues;
use super::log::Log;
use super::mentioned_names::MentionedNames;
use super::progress::ignore_progress;
use crate::system::journal::{ModelCall, ModelCallOutcome, PastTasks};
use crate::tools::explain::read::is_safe_to_show;
use crate::upstream::eigent::resume::{FailedTask, Task};

impl CaseItem {
    /// Makes an item of what was read from a journal. `failed` has the failed tasks, and must have the oldest
    /// first. `tasks` are those that may be resumed, and `history` has the past calls to models.
    pub fn journal(name: &str, failed: Vec<FailedTask>, tasks: Vec<Arc<Task>>, history: PastTasks) -> Self {
        let failed = with_failed_calls(failed, &history.calls);
        let failures = searched_log(&failed);
        let clues = find_clues(&failures, &failed);
        Self::new(name, CaseItemKind::Journal, CaseItemContent::Journal { failures, tasks, history }, clues)
    }
}

/// Merges the calls that still fail into the failed tasks, the oldest first. Failures without a time go
/// first, in the order that they had.
fn with_failed_calls(mut failed: Vec<FailedTask>, calls: &[ModelCall]) -> Vec<FailedTask> {
    failed.extend(unresolved_failures(calls));
    let seconds = |task: &FailedTask| task.failed_at.unwrap_or_default();
    failed.sort_by(|first, second| seconds(first).total_cmp(&seconds(second)));
    failed
}

/// The failed calls, the oldest first, without those after which a call to the same model has completed.
/// `calls` has the newest first.
fn unresolved_failures(calls: &[ModelCall]) -> Vec<FailedTask> {
    let mut failures = Vec::new();
    for (index, call) in calls.iter().enumerate().rev() {
        let ModelCallOutcome::Failed(message) = &call.outcome else { continue };
        let newer_calls = &calls[..index];
        let is_resolved = newer_calls
            .iter()
            .any(|newer| newer.scope == call.scope && newer.outcome == ModelCallOutcome::Completed);
        if is_resolved {
            continue;
        }

        let (platform, model) = call.scope.written();
        failures.push(FailedTask {
            id: String::new(),
            failed_at: call.started_at,
            message: message.clone(),
            platform: Some(platform.to_owned()),
            model: Some(model.to_owned()),
        });
    }
    failures
}

/// The failures as a log in which the errors are found and counted. Line 1 is `failed[0]`.
fn searched_log(failed: &[FailedTask]) -> Log {
    let text: String = failed.iter().map(log_line).collect();
    // Only a cancelled search gives `None`, and nothing cancels this one.
    let mut log = Log::searched(text, &mut ignore_progress).unwrap_or_default();
    take_names_from_journal(&mut log, failed);
    log
}

/// A failure as exactly one line. The time and the names are left out if the journal lacks them.
fn log_line(task: &FailedTask) -> String {
    let timestamp = task.failed_at.and_then(|seconds| Timestamp::from_second(seconds as i64).ok());
    let time = match timestamp {
        Some(timestamp) => timestamp.strftime("%F %T ").to_string(),
        None => String::new(),
    };
    let names = if task.model.is_some() {
        format!("model_platform={} model_type={}", name_if_safe(&task.platform), name_if_safe(&task.model))
    } else {
        String::new()
    };
    let message = task.message.replace(['\n', '\r'], " ");
    format!("{time}ERROR {names} {message}\n")
}

/// The name, or an empty string if it is missing or isn't safe to show.
fn name_if_safe(name: &Option<String>) -> &str {
    match name {
        Some(name) if is_safe_to_show(name) => name,
        _ => "",
    }
}

/// Gives each error the platform and the model of the last task that failed with it.
///
/// This replaces the names that the search guessed from nearby text. A task that Eigent rejected has no
/// model, so the search would give it the model of the line before.
fn take_names_from_journal(log: &mut Log, failed: &[FailedTask]) {
    // The log has a mention for each place where an error occurs, and a tally for each distinct error.
    let mut last_line_of_error = HashMap::default();
    for mention in log.mentions() {
        last_line_of_error.insert(mention.tally_index, mention.line);
    }
    for (error_index, tally) in log.tallies.iter_mut().enumerate() {
        let last_task = last_line_of_error.get(&error_index).and_then(|line| failed.get(line - 1));
        tally.logged_names = last_task.map(names_of).unwrap_or_default();
        tally.nearby_names = MentionedNames::default();
    }
}

/// What the log gives away besides its errors, such as Eigent's version. The platform and the model are those
/// of the newest failure.
fn find_clues(log: &Log, failed: &[FailedTask]) -> Clues {
    let no_file_name = "";
    let mut clues = Clues::find(no_file_name, log.text());
    clues.names = failed.last().map(names_of).unwrap_or_default();
    clues
}

fn names_of(task: &FailedTask) -> MentionedNames {
    MentionedNames { platform: task.platform.clone(), model: task.model.clone() }
}
