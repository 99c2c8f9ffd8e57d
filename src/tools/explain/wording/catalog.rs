//! Words the step of a support reply that changes the customer's catalog, so that they can follow it without
//! Modelcap.
//!
//! For example: "First finish your 2 interrupted tasks on prod-luna, which won't resume afterwards. Replace
//! your models.json with the attached file. For prod-luna, Eigent then sends max as xhigh."
//!
//! An *interrupted* task has stopped part way, and a change to its model's entry keeps it from resuming. Most
//! steps let new tasks run. One that `is_for_resume` takes the catalog back so that an old task can resume.

use super::changes;
use super::lists::{CorrectedBy, MAX_LISTED, flaw_sentences, model_names};
use super::snippets::entry_json;
use crate::base::redact::Shown;
use crate::base::text::count;
use crate::tools::explain::fix::{CatalogChange, CatalogDelivery, CatalogStep, TaskCounts};
use crate::upstream::eigent::PLACEHOLDER_MODEL;

/// The text of the step. `tasks` counts the interrupted tasks that the step unblocks and blocks. It is `None`
/// if the customer didn't send Eigent's database of tasks.
pub fn step_text(step: &CatalogStep, tasks: Option<TaskCounts>) -> String {
    let tasks = tasks.unwrap_or(TaskCounts { unblocks: 0, blocks: 0 });

    let mut sentences = Vec::new();
    sentences.extend(finish_tasks_first(step, tasks));
    sentences.extend(finish_placeholder_tasks_first(step));
    sentences.extend(what_to_do_with_file(step));
    sentences.extend(effects_of_changes(step));
    sentences.extend(effects_on_tasks(step, tasks));
    sentences.extend(whether_to_change_back(step).map(str::to_owned));
    if matches!(step.delivery, CatalogDelivery::ByHand(_)) {
        sentences.extend(step.changes.iter().map(changes::instruction));
    }
    sentences.join(" ")
}

/// The entries to copy, if the customer edits the catalog by hand.
pub fn step_snippet(step: &CatalogStep) -> Option<Shown> {
    if !matches!(step.delivery, CatalogDelivery::ByHand(_)) {
        return None;
    }
    let entries: Vec<Shown> = step
        .changes
        .iter()
        .flat_map(CatalogChange::written_entries)
        .map(entry_json)
        .collect();
    if entries.is_empty() { None } else { Some(Shown::join(entries, ",\n")) }
}

/// What the customer is told about the interrupted tasks that won't resume after the step.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RiskAdvice {
    /// The step puts no model's tasks at risk.
    Nothing,
    /// The step takes the catalog back, so they should finish the tasks that started since it changed.
    FinishNewerTasks,
    /// They should finish the tasks on the models at risk, which the sentence names.
    FinishTasksOnModels,
    /// Every task on the model fails today, so none can be finished. The sentence names the models.
    RestartTasksOnModels,
}

fn risk_advice(step: &CatalogStep) -> RiskAdvice {
    if step.at_risk.is_empty() {
        RiskAdvice::Nothing
    } else if step.is_for_resume {
        RiskAdvice::FinishNewerTasks
    } else if step.is_all_failing {
        RiskAdvice::RestartTasksOnModels
    } else {
        RiskAdvice::FinishTasksOnModels
    }
}

/// The sentence that opens the step, if there are tasks to finish before it.
fn finish_tasks_first(step: &CatalogStep, tasks: TaskCounts) -> Option<String> {
    let tasks_to_finish = match risk_advice(step) {
        RiskAdvice::Nothing | RiskAdvice::RestartTasksOnModels => return None,
        RiskAdvice::FinishNewerTasks => match tasks.blocks {
            0 => "any tasks that started since the change".to_owned(),
            blocked => format!("the {} that started since the change", count(blocked, "task", "tasks")),
        },
        RiskAdvice::FinishTasksOnModels => tasks_at_risk(step, tasks),
    };
    Some(format!("First finish {tasks_to_finish}, which won't resume afterwards."))
}

/// Warns about [`PLACEHOLDER_MODEL`], unless another sentence does. The real revision of its entry isn't
/// public, so a catalog from us has a made-up one, under which that model's tasks don't resume.
fn finish_placeholder_tasks_first(step: &CatalogStep) -> Option<String> {
    let advice_names_models =
        matches!(risk_advice(step), RiskAdvice::FinishTasksOnModels | RiskAdvice::RestartTasksOnModels);
    let is_named_already =
        advice_names_models && step.at_risk.iter().any(|scope| *scope.model == *PLACEHOLDER_MODEL);
    if !step.has_placeholder || is_named_already {
        return None;
    }
    Some(format!(
        "If you use {PLACEHOLDER_MODEL}, finish its interrupted tasks before this step: they don't \
         resume under a catalog from us."
    ))
}

/// The sentences that say to replace, save or edit the file, and which errors it has.
fn what_to_do_with_file(step: &CatalogStep) -> Vec<String> {
    let mut sentences = Vec::new();
    match &step.delivery {
        CatalogDelivery::Corrected(file) => {
            sentences.push(format!("Replace your {} with the attached file.", file.name));
            if !step.flaws.is_empty() {
                sentences.push("It corrects this:".to_owned());
                sentences.extend(flaw_sentences(&step.flaws, CorrectedBy::Us));
            }
        }
        CatalogDelivery::New(file) => {
            sentences.push(format!("Save the attached model catalog as ~/.eigent/{}.", file.name));
            sentences.push("It has Eigent's own entries, and one change.".to_owned());
        }
        CatalogDelivery::ByHand(file_name) => {
            sentences.push(format!("Edit {}.", file_name.as_deref().unwrap_or("your model catalog")));
            sentences.extend(flaw_sentences(&step.flaws, CorrectedBy::Customer));
        }
    }
    sentences
}

/// What each of the first few changes does: "For prod-luna, Eigent then sends max as xhigh."
fn effects_of_changes(step: &CatalogStep) -> impl Iterator<Item = String> {
    step.changes.iter().take(MAX_LISTED).map(|change| {
        if step.is_for_resume { changes::effect_for_resume(change) } else { changes::effect(change) }
    })
}

/// The sentences about tasks that resume afterwards, and about those that can't be finished first.
fn effects_on_tasks(step: &CatalogStep, tasks: TaskCounts) -> Vec<String> {
    let mut sentences = Vec::new();
    if tasks.unblocks > 0 {
        sentences.push(format!("That lets you resume {}.", interrupted_tasks(tasks.unblocks)));
    }
    if risk_advice(step) == RiskAdvice::RestartTasksOnModels {
        sentences.push(format!("You'll have to start {} again.", tasks_at_risk(step, tasks)));
    }
    sentences
}

/// For example "your 2 interrupted tasks on prod-luna".
fn tasks_at_risk(step: &CatalogStep, tasks: TaskCounts) -> String {
    let models = model_names(&step.at_risk);
    match tasks.blocks {
        0 => format!("any interrupted tasks on {models}"),
        blocked => format!("your {} on {models}", interrupted_tasks(blocked)),
    }
}

fn interrupted_tasks(number: usize) -> String {
    count(number, "interrupted task", "interrupted tasks")
}

/// For a change that lets a task resume, the sentence that says whether to undo it once the task has
/// finished.
fn whether_to_change_back(step: &CatalogStep) -> Option<&'static str> {
    // A customer who gets their first catalog has no earlier file to put back.
    let is_first_catalog = matches!(step.delivery, CatalogDelivery::New(_));
    if !step.is_for_resume || is_first_catalog {
        return None;
    }
    let changes_only_revision = step
        .changes
        .iter()
        .all(|change| matches!(change, CatalogChange::Revision { .. }));
    if !changes_only_revision {
        Some("Keep a copy of your catalog as it is now, and put that back once the task has finished.")
    } else if step.flaws.is_empty() {
        Some("It can stay that way, since a new entry needs no new top-level revision.")
    } else {
        // The step corrects errors too, and the sentence above speaks only of the revision.
        None
    }
}
