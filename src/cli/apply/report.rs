//! Prints what `modelcap use` did: a *plan*, which says what the change does to tasks, and then closing lines
//! that say what to do next. That command points this machine's Eigent at Modelcap's *copy* of a catalog.
//!
//! For example, a catalog changes two entries, and an interrupted task needs one of them as it is. That
//! change *waits*. The plan shows the other, and the closing lines say what waits, which file Eigent is now
//! set to, and how to undo that.
//!
//! The facts come from a [`Rollout`]. Its `requested_plan` covers all that was asked for, and its `plan` only
//! the part that needn't wait. If it has a `stop`, nothing at all was changed.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;

use super::args::Args;
use super::closing::UseOutcome;
use super::closing::closing_lines;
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

pub fn print(args: &Args, outcome: &UseOutcome, home: &EigentHome, out: &mut Output) {
    let closing = closing_lines(args, outcome, home);
    match args.format.markup() {
        Some(markup) => print_for_people(args, outcome, closing, markup, out),
        None => print_json(args, &outcome.rollout, closing, out),
    }
}

/// Prints the plan and the closing lines. As plain text, a rejected file gets its errors in place of a plan.
fn print_for_people(
    args: &Args,
    outcome: &UseOutcome,
    closing: Vec<Shown>,
    markup: Markup,
    out: &mut Output,
) {
    let rollout = &outcome.rollout;
    let mut blocks = Vec::new();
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

/// Prints excerpts of a file that Eigent would reject. The rollout checked it as a catalog, but it may be an
/// invalid override (a file with one entry), whose own errors say more than that it isn't a catalog.
fn print_errors(path: &Path, text: &str, report_as_catalog: &ProblemReport, out: &mut Output) {
    let document = Document::new(text);
    let own_report = CheckedCatalog::on_any_release(&document).report;
    let report = if own_report.is_rejected() { &own_report } else { report_as_catalog };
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
    let (plan, sentence) = match &rollout.stop {
        Some(_) => (&rollout.requested_plan, Shown::from("Nothing goes ahead.")),
        None if rollout.waits.is_empty() => (&rollout.plan, Shown::from("It all goes ahead.")),
        None => (&rollout.plan, Shown::new(rollout.waits.headline())),
    };

    let mut output = PlanOutput::new(plan.clone(), rollout.report.clone());
    output.outcome_sentence = Some(sentence);
    output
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
    /// The changes that are put off.
    waiting: Vec<ReportedWait>,
    /// The entries that only this machine has, on top of the team's catalog.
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
    // The list of entries is that of the text. Given the requested plan too, it marks the ones that wait.
    let mut output = plan_output(rollout);
    if rollout.stop.is_none() && !rollout.waits.is_empty() {
        output.requested_plan = Some(rollout.requested_plan.clone());
    }
    output.notes = closing;

    // These three fields are about all that was asked for, whether it goes ahead or not.
    let mut plan = PlanJson::new(&output);
    plan.verdict = rollout.requested_plan.safety();
    plan.tasks = TaskJson::list(&rollout.requested_plan);
    let is_stopped_or_waiting = rollout.falls_short();
    plan.gate = if is_stopped_or_waiting { Gate::Stop } else { Gate::Go };

    out.json(&UseJson {
        plan,
        warnings: warnings_json(rollout),
        written: rollout.changes_machine() && !args.dry_run,
        path: rollout.path.as_ref().map(|path| path.to_string_lossy()),
        restart: rollout.needs_restart(),
        waiting: rollout.waits.reported(),
        personal: rollout.personal.iter().map(PersonalEntry::reported).collect(),
        abandoned: rollout.abandoned.iter().map(|task| task.id.as_str()).collect(),
    });
}

fn warnings_json(rollout: &Rollout) -> Vec<WarningJson<'_>> {
    rollout
        .report
        .problems
        .iter()
        .filter(|problem| !problem.is_error())
        .map(|problem| WarningJson { code: problem.finding.code.as_str(), message: &problem.finding.message })
        .collect()
}
