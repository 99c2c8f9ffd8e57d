//! Words what is worth telling the user beside a [`Plan`]'s verdict on a change to a catalog, but doesn't
//! decide that verdict. For example, "Every model fails on 1 laptop: ann-mbp."
//!
//! A *journal* lists one machine's interrupted tasks. A task is *blocked* if it can't resume, as happens when
//! its entry's *digest*, a hash, changes.

use super::coverage::Coverage;
use super::interrupted::TaskImpact;
use super::reasons::{MAX_NAMES, count_tasks};
use super::verdict::Plan;
use crate::base::redact::Shown;
use crate::base::text::{count, join_at_most};

/// How many of the ignored journals are named.
const MAX_IGNORED_PATHS: usize = 10;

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

    if plan.comparison().changed_top_level_revision().is_some() && !plan.baseline.fails_to_load {
        // Somebody who is only applying the catalog to their machine needs no advice on editing it.
        let is_applying = plan.baseline.is_of_machine;
        let remark = if is_applying {
            "The top-level revision changes, and with it every entry's digest."
        } else {
            "The top-level revision is part of every entry's digest. Leave it alone when adding an entry."
        };
        sentences.push(remark.to_owned());
    }
    sentences
}
