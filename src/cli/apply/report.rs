//! Prints what `modelcap use` did: the plan, and closing lines that say what waits and what to do next.
//!
//! That command points this machine's Eigent at Modelcap's *copy* of a catalog. The copy also has the user's
//! *personal* entries, which stay through the team's updates. A change *waits* if, for example, it would keep
//! an interrupted task from resuming.
//!
//! A plan says what a change does to tasks. A [`Rollout`] has two: `requested_plan` for all that was asked
//! for, and `plan` for the part that needn't wait. If it has a `stop`, nothing at all was changed.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::args::Args;
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup};
use crate::catalog::check::{CheckedCatalog, ProblemReport};
use crate::catalog::document::Document;
use crate::catalog::plan::Gate;
use crate::cli::excerpt;
use crate::cli::output::Output;
use crate::cli::plan_output::{PlanJson, PlanOutput, TaskJson};
use crate::system::doctor_report::{ReportedPersonal, ReportedWait};
use crate::system::installation::EigentHome;
use crate::tools::apply::{ApplyRequest, PersonalEntry, Rollout, StopReason};

const WAIT_FOR_TASKS: &str = "Run this again once those tasks are finished. \
                              To change an entry now and lose its tasks, add --accept PLATFORM/MODEL.";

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

pub fn print(args: &Args, outcome: &UseOutcome, home: &EigentHome, out: &mut Output) {
    let rollout = &outcome.rollout;
    let closing = closing_lines(args, outcome, home);
    let Some(markup) = args.format.markup() else {
        print_json(args, rollout, closing, out);
        return;
    };

    let mut blocks = Vec::new();
    // As plain text, a rejected file gets excerpts of its errors in place of a plan.
    if markup == Markup::Text
        && rollout.stop == Some(StopReason::Rejected)
        && let ApplyRequest::Catalog { source, text } = &outcome.request
    {
        let path = args.file.as_deref().or(source.path()).unwrap_or(Path::new("-"));
        print_errors(path, text, &rollout.report, out);
    } else {
        blocks.extend(plan_blocks(rollout, markup));
    }
    blocks.push(Block::Lines(closing));
    out.blocks(&blocks, markup);
}

/// Prints excerpts of a file that Eigent would reject.
fn print_errors(path: &Path, text: &str, report_as_catalog: &ProblemReport, out: &mut Output) {
    // If the file is an invalid override, its own errors say more than that it isn't a catalog.
    let document = Document::new(text);
    let file_report = CheckedCatalog::on_any_release(&document).report;
    let report = if file_report.is_rejected() { &file_report } else { report_as_catalog };
    excerpt::print_problems(&Shown::path(path), &document, report, out);
}

/// The plan for what goes ahead, or for all that was stopped. It is empty if there was nothing to do.
fn plan_blocks(rollout: &Rollout, markup: Markup) -> Vec<Block> {
    let mut output = plan_output(rollout);
    if output.plan.entries.is_empty() && !output.plan.is_rejected {
        return Vec::new();
    }
    output.hides_revision_only_changes = true;
    output.blocks(markup)
}

/// What all formats share: the plan to show, and the sentence that says how much of it goes ahead.
fn plan_output(rollout: &Rollout) -> PlanOutput {
    let plan = if rollout.stop.is_some() { &rollout.requested_plan } else { &rollout.plan };
    let sentence = if rollout.stop.is_some() {
        Shown::from("Nothing goes ahead.")
    } else if rollout.waits.is_empty() {
        Shown::from("It all goes ahead.")
    } else {
        Shown::new(rollout.waits.headline())
    };

    let mut output = PlanOutput::new(plan.clone(), rollout.report.clone());
    output.outcome_sentence = Some(sentence);
    output
}

/// The lines after the plan: what waits, what was changed, and how to go on or go back.
fn closing_lines(args: &Args, outcome: &UseOutcome, home: &EigentHome) -> Vec<Shown> {
    let rollout = &outcome.rollout;
    if let Some(stop) = &rollout.stop {
        return stopped_lines(rollout, stop);
    }

    let mut lines = waiting_lines(rollout);
    if !rollout.changes_machine() {
        let up_to_date =
            if rollout.waits.is_empty() { "Nothing to update." } else { "Nothing else to update." };
        lines.push(up_to_date.into());
        lines.extend(rollout.notes());
        lines.extend(old_copy_lines(outcome));
        return lines;
    }

    lines.extend(rollout.notes());
    if args.dry_run {
        lines.push("This was a dry run, so nothing was changed.".into());
        return lines;
    }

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

/// Says why nothing was changed, and how to get past that.
fn stopped_lines(rollout: &Rollout, stop: &StopReason) -> Vec<Shown> {
    let mut lines = vec![Shown::from("Nothing was changed. ") + &stop.sentence()];
    // A task needs a built-in entry that can't be copied, because Eigent's files weren't found. The waits say
    // which entry.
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
    // The advice is on how to make the earlier entries personal. It is left out if some have just become so,
    // which `adopted` lists.
    if outcome.rollout.adopted.is_empty() {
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

/// What `--format json` prints.
#[derive(Serialize)]
struct UseJson<'a> {
    #[serde(flatten)]
    plan: PlanJson<'a>,
    warnings: Vec<WarningJson<'a>>,
    written: bool,
    /// The file that Eigent is set to read. `None` is its built-in catalog.
    path: Option<Cow<'a, str>>,
    /// Whether Eigent has to be restarted.
    restart: bool,
    waiting: Vec<ReportedWait>,
    personal: Vec<ReportedPersonal>,
    /// The ids of the tasks that are too old to wait for.
    abandoned: Vec<&'a str>,
}

/// A warning about the catalog that Eigent gets.
#[derive(Serialize)]
struct WarningJson<'a> {
    code: &'static str,
    message: &'a str,
}

fn print_json(args: &Args, rollout: &Rollout, closing: Vec<Shown>, out: &mut Output) {
    let mut output = plan_output(rollout);
    if rollout.stop.is_none() && !rollout.waits.is_empty() {
        output.requested_plan = Some(rollout.requested_plan.clone());
    }
    output.notes = closing;

    // The verdict, the tasks and the gate (go or stop) cover all that was asked for. The entries say which
    // part waits.
    let mut plan = PlanJson::new(&output);
    plan.verdict = rollout.requested_plan.safety();
    plan.tasks = TaskJson::list(&rollout.requested_plan);
    plan.gate = if rollout.falls_short() { Gate::Stop } else { Gate::Go };

    let warnings = rollout
        .report
        .problems
        .iter()
        .filter(|problem| !problem.is_error())
        .map(|problem| WarningJson { code: problem.finding.code.as_str(), message: &problem.finding.message })
        .collect();

    out.json(&UseJson {
        plan,
        warnings,
        written: rollout.changes_machine() && !args.dry_run,
        path: rollout.path.as_ref().map(|path| path.to_string_lossy()),
        restart: rollout.needs_restart(),
        waiting: rollout.waits.reported(),
        personal: rollout.personal.iter().map(PersonalEntry::reported).collect(),
        abandoned: rollout.abandoned.iter().map(|task| task.id.as_str()).collect(),
    });
}
