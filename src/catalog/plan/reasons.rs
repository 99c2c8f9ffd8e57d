//! Words the reasons for a [`Plan`]'s verdict on a change to a catalog.
//!
//! Each public function gives the sentences of one gravity. For example, if a change removes `azure/east`
//! while two tasks need it to resume, [`harms`] has "2 interrupted tasks won't resume." and [`cautions`] has
//! "azure/east would have no entry." The `judgement` module masks credentials in them and puts them in order.
//!
//! A plan compares the file with its *baseline*, an earlier version. The file may be an *override*, which is
//! one entry that is sent with a model's requests in the catalog's place. A task is *blocked* if it can't
//! resume, as happens when its entry's *digest*, a hash, changes. A deployment is *gone* if its entry is
//! removed and the team's lists of deployments (inventories) no longer have it. `models_where` and
//! `grouped_sentences` name one model, and count several, as in "3 models".

use std::collections::BTreeSet;

use super::entry::{PlanEntry, ResumeRisk};
use super::entry_words::efforts_text;
use super::interrupted::TaskImpact;
use super::journals::{BlindSpot, Coverage};
use super::model_groups::{Template, grouped_sentences, models_where};
use super::verdict::Plan;
use crate::base::redact::Shown;
use crate::base::text::{count, join_at_most};
use crate::catalog::impact::Presence;

/// How many models or laptops a sentence names before it says "and 3 more".
const MAX_NAMES: usize = 5;
/// The same limit for the paths of journals that are ignored.
const MAX_IGNORED_PATHS: usize = 10;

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
    sentences.extend(grouped_sentences(plan, failing_template));
    sentences
}

fn rejected_file_sentence(plan: &Plan) -> String {
    // A release that reads no catalog rejects none either.
    let eigent = if plan.comparison().release.reads_catalogs { "Eigent" } else { "A later Eigent" };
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
        let end =
            if new_tasks.loses_tasks { " would be lost after its first tool call." } else { " would fail." };
        return Some(Template { start: "Every task on ".to_owned(), end });
    }
    let efforts = efforts_text(&new_tasks.failing.efforts);
    Some(Template { start: format!("{efforts} would fail on "), end: "." })
}

/// The reasons that make a change call for caution.
pub fn cautions(plan: &Plan) -> Vec<String> {
    let mut sentences = grouped_sentences(plan, rejected_efforts_template);
    sentences.extend(grouped_sentences(plan, untried_efforts_template));
    sentences.extend(unseen_tasks_sentence(plan));
    sentences.extend(lost_entry_sentences(plan));
    sentences.extend(already_used_sentence(plan));
    sentences.extend(unknown_revision_sentence(plan));
    sentences.extend(unsent_effort_sentence(plan));
    sentences.extend(invalid_entry_sentences(plan));
    sentences
}

/// For efforts that Eigent itself would reject. They don't matter if the deployment is gone.
fn rejected_efforts_template(entry: &PlanEntry) -> Option<Template> {
    let new_tasks = &entry.new_tasks;
    // If every task would fail, one of the harms says so already.
    let is_among_harms = entry.breaks_new_tasks() && new_tasks.fails_every_task;
    if new_tasks.rejected.is_empty() || entry.is_deployment_gone || is_among_harms {
        return None;
    }

    let mut rejected_by_any_release = BTreeSet::new();
    for (_release, efforts) in &new_tasks.rejected {
        // `efforts_text` takes options, in which `None` stands for the default effort.
        rejected_by_any_release.extend(efforts.iter().copied().map(Some));
    }
    let efforts = efforts_text(&rejected_by_any_release);
    Some(Template { start: format!("{efforts} would stop working on "), end: "." })
}

/// For efforts that work today, and might not afterwards. They don't matter if the deployment is gone.
fn untried_efforts_template(entry: &PlanEntry) -> Option<Template> {
    let untried = &entry.new_tasks.untried;
    if untried.is_empty() || entry.is_deployment_gone {
        return None;
    }
    let efforts = efforts_text(&untried.efforts);
    Some(Template {
        start: format!("{efforts} would be sent to "),
        end: " in a way that isn't known to work.",
    })
}

/// For changes that would block tasks, where the journals (Eigent's databases of tasks) may not show all.
fn unseen_tasks_sentence(plan: &Plan) -> Option<String> {
    let models = models_where(plan, |entry| entry.resume_risk == ResumeRisk::IfThereAreAny)?;
    Some(match blind_spot_text(plan) {
        Some(reason) => format!("Interrupted tasks on {models} won't resume, if there are any: {reason}."),
        None => format!("Interrupted tasks on {models} won't resume, if there are any."),
    })
}

/// Why the journals that were read don't rule out interrupted tasks. `None` if they do, or if none was read.
fn blind_spot_text(plan: &Plan) -> Option<String> {
    let text = match plan.blind_spot? {
        BlindSpot::NoJournal => return None,
        BlindSpot::Unreadable => "a journal or report can't be read".to_owned(),
        BlindSpot::Outdated => "a journal or report is over a day old".to_owned(),
        BlindSpot::NoEigent => "no report is from a machine that has Eigent".to_owned(),
        BlindSpot::OnlyThisMachine => "only this machine's journal was read".to_owned(),
        BlindSpot::Unjudged { task_count } => {
            format!("{} in the journals can't be judged", count(task_count, "task", "tasks"))
        }
    };
    Some(text)
}

/// For removed entries that may have been of use. Deployments that are gone get a sentence of their own.
fn lost_entry_sentences(plan: &Plan) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(models) = models_where(plan, |entry| entry.loses_entry() && !entry.is_deployment_gone) {
        sentences.push(format!("{models} would have no entry."));
    }
    if let Some(models) = models_where(plan, |entry| entry.loses_entry() && entry.is_deployment_gone) {
        sentences.push(format!("{models}, which no inventory lists, would have no entry."));
    }
    sentences
}

/// For new entries, which would block tasks that started while their model had no entry.
fn already_used_sentence(plan: &Plan) -> Option<String> {
    let models = models_where(plan, |entry| entry.resume_risk == ResumeRisk::IfAlreadyUsed)?;
    Some(match models.count {
        1 => format!("Already using {models}? Finish its interrupted tasks first."),
        count => format!("Already using any of {count} new models? Finish their interrupted tasks first."),
    })
}

/// For built-in entries whose `revision` Modelcap doesn't know. The revision is part of the digest, so it
/// can't tell whether that changes.
fn unknown_revision_sentence(plan: &Plan) -> Option<String> {
    let models = models_where(plan, |entry| entry.is_digest_change_unknown)?;
    Some(format!("Eigent's own files weren't found here, so the built-in revision of {models} isn't known."))
}

/// For efforts that are sent today and would be left out. They don't matter if the deployment is gone.
fn unsent_effort_sentence(plan: &Plan) -> Option<String> {
    let models = models_where(plan, |entry| !entry.new_tasks.unsent.is_empty() && !entry.is_deployment_gone)?;
    Some(format!("{models} would stop receiving an effort."))
}

/// For entries that Eigent rejects: first those that the change removes, and then those that stay.
fn invalid_entry_sentences(plan: &Plan) -> Vec<String> {
    let mut sentences = Vec::new();

    let removed: Vec<_> = plan.removed_invalid().collect();
    if !removed.is_empty() {
        let names = join_at_most(removed, MAX_NAMES);
        sentences.push(format!(
            "An invalid entry goes, and tasks that started on it before it broke won't resume: {names}."
        ));
    }

    let remaining: Vec<_> = plan
        .invalid
        .iter()
        .filter(|entry| entry.presence.after != Presence::Absent)
        .map(|entry| &entry.scope)
        .collect();
    if !remaining.is_empty() {
        let names = join_at_most(remaining, MAX_NAMES);
        sentences.push(format!("Not compared, because they're invalid before or after: {names}."));
    }
    sentences
}

/// What is wrong on the team's laptops, whatever becomes of this change.
pub fn laptop_troubles(plan: &Plan) -> Vec<String> {
    let mut failing = Vec::new();
    let mut reading_directly = Vec::new();
    for journal in plan.journals().usable() {
        // A laptop's report from `modelcap doctor` describes the laptop. A plain database of tasks doesn't.
        let Some(laptop) = &journal.laptop else { continue };
        if laptop.fails_every_model() {
            failing.push(&laptop.name);
        }
        if journal.reads_file_directly {
            reading_directly.push(&laptop.name);
        }
    }

    let mut sentences = Vec::new();
    if !failing.is_empty() {
        let laptops = count(failing.len(), "laptop", "laptops");
        let names = join_at_most(failing, MAX_NAMES);
        sentences.push(format!("Every model fails on {laptops}: {names}."));
    }
    // The team relies on `modelcap use` to hold a change back until a laptop's tasks have finished.
    if plan.journals().coverage() == Coverage::GuardedByUse && !reading_directly.is_empty() {
        let laptops_read = count(reading_directly.len(), "laptop reads", "laptops read");
        let names = join_at_most(reading_directly, MAX_NAMES);
        sentences
            .push(format!("{laptops_read} a catalog directly, so no change waits for tasks there: {names}."));
    }
    sentences
}

/// The tasks that won't resume, whatever becomes of this change.
pub fn task_troubles(plan: &Plan) -> Vec<String> {
    let mut sentences = Vec::new();

    let already_blocked = count_tasks(plan, TaskImpact::is_already_blocked);
    if already_blocked > 0 {
        let tasks = count(already_blocked, "task", "tasks");
        sentences.push(format!("{tasks} already can't resume."));
    }

    let blocked_earlier = count_tasks(plan, TaskImpact::is_blocked_by_earlier_step);
    if blocked_earlier > 0 {
        let tasks = count(blocked_earlier, "task", "tasks");
        sentences
            .push(format!("Because of an earlier change, {tasks} won't resume once laptops get this file."));
    }
    sentences
}

/// What is worth knowing, and has no bearing on the verdict or its tone.
pub fn remarks(plan: &Plan) -> Vec<String> {
    let mut sentences = Vec::new();

    let unblocked = count_tasks(plan, TaskImpact::is_unblocked);
    if unblocked > 0 {
        sentences.push(format!("{} can resume again.", count(unblocked, "task", "tasks")));
    }

    let ignored_journals = plan.journals().all().iter().filter(|journal| journal.is_ignored());
    let ignored_paths: Vec<_> = ignored_journals.map(|journal| Shown::path(&journal.path)).collect();
    if !ignored_paths.is_empty() {
        let paths = join_at_most(ignored_paths, MAX_IGNORED_PATHS);
        sentences.push(format!("Ignored, because it's over 30 days old: {paths}."));
    }

    if plan.comparison().moved_revision().is_some() && !plan.baseline.fails_to_load {
        // Somebody who is only putting the catalog into effect needs no advice on editing it.
        let remark = if plan.baseline.is_of_machine {
            "The top-level revision changes, and with it every entry's digest."
        } else {
            "The top-level revision is part of every entry's digest. Leave it alone when adding an entry."
        };
        sentences.push(remark.to_owned());
    }
    sentences
}

/// How many interrupted tasks meet a condition. It is 0 if no tasks were judged.
fn count_tasks(plan: &Plan, condition: impl Fn(&TaskImpact) -> bool) -> usize {
    match &plan.interrupted_tasks {
        Some(interrupted) => interrupted.count(condition),
        None => 0,
    }
}
