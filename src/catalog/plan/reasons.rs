//! Words what makes a change to a catalog *harmful*, which is the worst verdict that a [`Plan`] can reach.
//!
//! For example, if a change removes `azure/east` while two tasks need it to resume, the sentence is "2
//! interrupted tasks won't resume." The `judgement` module masks credentials in the sentences and puts them
//! in order.

use super::entry::PlanEntry;
use super::entry_words::efforts_text;
use super::interrupted::TaskImpact;
use super::model_groups::{Template, grouped_sentences};
use super::verdict::Plan;
use crate::base::text::count;

/// How many models or laptops a sentence names before it says "and 3 more".
pub(super) const MAX_NAMES: usize = 5;

/// The reasons that make a change harmful.
pub fn harms(plan: &Plan) -> Vec<String> {
    if plan.is_rejected {
        return vec![rejected_file_sentence(plan)];
    }

    let mut sentences = Vec::new();
    if plan.blocked_task_count() > 0 {
        let tasks = count(plan.blocked_task_count(), "interrupted task", "interrupted tasks");
        sentences.push(format!("{tasks} won't resume."));
    }
    let behind_count = count_tasks(plan, |impact| impact.is_newly_blocked() && impact.is_laptop_behind);
    if behind_count > 0 {
        let tasks_are = count(behind_count, "task is", "tasks are");
        sentences.push(format!("{tasks_are} on a laptop that doesn't have the deployed catalog yet."));
    }
    // This makes one sentence for all the models that share a template, as in "max would fail on 3 models."
    sentences.extend(grouped_sentences(plan, failing_template));
    sentences
}

fn rejected_file_sentence(plan: &Plan) -> String {
    // A release that reads no catalog rejects none either.
    let eigent = if plan.comparison().release.reads_catalogs { "Eigent" } else { "A later Eigent" };
    // An override is a single entry, which is sent with one model's requests.
    let result = if plan.baseline.is_override() {
        "every request that carries it would fail"
    } else {
        "every model would fail and no task could resume"
    };
    format!("{eigent} rejects this file, so {result}.")
}

/// For efforts that would be sent in a way that is known to fail.
fn failing_template(entry: &PlanEntry) -> Option<Template> {
    if !entry.breaks_new_tasks() {
        return None;
    }
    let new_tasks = &entry.new_tasks;
    if new_tasks.fails_every_task {
        let end = if new_tasks.is_forgotten_after_tool_call {
            " would be lost after its first tool call."
        } else {
            " would fail."
        };
        return Some(Template { start: "Every task on ".to_owned(), end });
    }
    let efforts = efforts_text(&new_tasks.failing.efforts);
    Some(Template { start: format!("{efforts} would fail on "), end: "." })
}

/// How many interrupted tasks meet a condition. It is 0 if no tasks were judged.
pub(super) fn count_tasks(plan: &Plan, condition: impl Fn(&TaskImpact) -> bool) -> usize {
    match &plan.interrupted_tasks {
        Some(interrupted) => interrupted.count(condition),
        None => 0,
    }
}
