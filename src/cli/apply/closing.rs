//! Words the last lines of `modelcap use`, which points this machine's Eigent at Modelcap's *copy* of a
//! catalog. They say what was changed, and how to go on or go back.
//!
//! For example, an ordinary run ends with the file that Eigent is now set to, a note on restarting it, and
//! "To take it back, run `modelcap use --undo`." Before that come any changes that *wait*, which are put off
//! because, say, they would keep an interrupted task from resuming. A [`Rollout`] has these facts.

use std::path::PathBuf;

use super::args::Args;
use crate::base::redact::Shown;
use crate::system::installation::EigentHome;
use crate::tools::apply::{ApplyRequest, Rollout, StopReason};

const WAIT_FOR_TASKS: &str = "Run this again once those tasks are finished. \
                              To change an entry now and lose its tasks, add --accept PLATFORM/MODEL.";

/// A *personal* entry is one that only this machine has, on top of the team's catalog.
const KEEP_EDITED_ENTRIES: &str =
    "To keep entries that you edited there as personal ones, run `modelcap use` with that path.";

const DROP_PERSONAL_ENTRY: &str = "This entry is personal, and stays through the team's updates. \
                                   `modelcap use --drop PLATFORM/MODEL` takes it back.";

/// What `modelcap use` was asked to do, and what came of it.
pub struct UseOutcome {
    pub request: ApplyRequest,
    pub rollout: Rollout,
    /// Where Modelcap's earlier copy of the catalog was saved, if somebody may have edited it.
    pub old_copy_kept_at: Option<PathBuf>,
}

/// The lines after the plan, for each of the four ways that the command can end.
pub fn closing_lines(args: &Args, outcome: &UseOutcome, home: &EigentHome) -> Vec<Shown> {
    let rollout = &outcome.rollout;
    match &rollout.stop {
        Some(stop) => stopped_lines(rollout, stop),
        None if !rollout.changes_machine() => up_to_date_lines(outcome),
        None if args.dry_run => dry_run_lines(rollout),
        None => changed_lines(outcome, home),
    }
}

/// Says why nothing was changed, and how to get past that.
fn stopped_lines(rollout: &Rollout, stop: &StopReason) -> Vec<Shown> {
    let mut lines = vec![Shown::from("Nothing was changed. ") + &stop.sentence()];
    // The copy replaces Eigent's built-in catalog, so it has to repeat any built-in entry that a task is
    // using. Here it can't, because Eigent's files weren't found. These sentences name the entry and the
    // task.
    if *stop == StopReason::UnseenBuiltIn {
        lines.extend(rollout.waits.sentences());
    }
    if let Some(advice) = how_to_go_on(stop) {
        lines.push(advice.into());
    }
    lines
}

fn how_to_go_on(stop: &StopReason) -> Option<&'static str> {
    match stop {
        StopReason::Rejected | StopReason::StrongerSetting(_) | StopReason::UnknownTasks(_) => None,
        StopReason::OtherSource(_) => Some(
            "To follow this file from now on, add --reviewed, which still waits for tasks, \
             or --allow-breaking, which doesn't.",
        ),
        StopReason::PersonalEntryFails => Some("To use it anyway, add --reviewed."),
        StopReason::UnseenBuiltIn => {
            Some("Run this again once that is finished, or while Eigent is running, or with --eigent-dir.")
        }
        StopReason::HarmfulUndo => Some("To do it anyway, add --allow-breaking."),
    }
}

fn up_to_date_lines(outcome: &UseOutcome) -> Vec<Shown> {
    let rollout = &outcome.rollout;
    let mut lines = waiting_lines(rollout);
    let up_to_date = if rollout.waits.is_empty() { "Nothing to update." } else { "Nothing else to update." };
    lines.push(up_to_date.into());
    lines.extend(rollout.notes());
    lines.extend(old_copy_lines(outcome));
    lines
}

fn dry_run_lines(rollout: &Rollout) -> Vec<Shown> {
    let mut lines = waiting_lines(rollout);
    lines.extend(rollout.notes());
    lines.push("This was a dry run, so nothing was changed.".into());
    lines
}

fn changed_lines(outcome: &UseOutcome, home: &EigentHome) -> Vec<Shown> {
    let rollout = &outcome.rollout;
    let mut lines = waiting_lines(rollout);
    lines.extend(rollout.notes());
    lines.extend(old_copy_lines(outcome));

    let catalog_in_use = match &rollout.path {
        Some(path) => Shown::path(path),
        None => Shown::from("its built-in catalog"),
    };
    lines.push(Shown::from("Eigent on this machine is now set to ") + &catalog_in_use + ".");
    lines.push(rollout.restart_note());
    lines.push(how_to_go_back(&outcome.request, home));
    lines
}

/// Says which changes wait, and how to get them anyway.
fn waiting_lines(rollout: &Rollout) -> Vec<Shown> {
    let mut lines = rollout.waits.sentences();
    if rollout.waits.has_tasks() {
        lines.push(WAIT_FOR_TASKS.into());
    }
    if rollout.waits.has_failing() {
        lines.push("To take an entry that's known to fail, add --reviewed.".into());
    }
    lines
}

/// Says where the earlier copy was kept, if it was, and how to keep the entries that were edited in it.
fn old_copy_lines(outcome: &UseOutcome) -> Vec<Shown> {
    let Some(path) = &outcome.old_copy_kept_at else { return Vec::new() };
    let mut lines = vec![outcome.rollout.kept_note(path)];
    let has_made_entries_personal = !outcome.rollout.made_personal.is_empty();
    if !has_made_entries_personal {
        lines.push(KEEP_EDITED_ENTRIES.into());
    }
    lines
}

fn how_to_go_back(request: &ApplyRequest, home: &EigentHome) -> Shown {
    match request {
        ApplyRequest::Undo => {
            Shown::from("The catalog that it used is kept as ") + &Shown::path(&home.undone_path()) + "."
        }
        ApplyRequest::AddPersonal(_) => DROP_PERSONAL_ENTRY.into(),
        _ => "To take it back, run `modelcap use --undo`.".into(),
    }
}
