//! What `modelcap use --format json` prints. That command puts a catalog into effect on this machine.
//!
//! The facts come from a [`Rollout`]. A change that an interrupted task can't bear *waits*, while the others
//! go ahead. If the rollout has a `stop`, nothing goes ahead. A *plan* says what some changes do to tasks,
//! and the rollout's `requested_plan` covers all that was asked for.

use std::borrow::Cow;

use serde::Serialize;

use super::args::Args;
use super::shown_plan::plan_output;
use crate::base::redact::Shown;
use crate::catalog::plan::Gate;
use crate::cli::output::Output;
use crate::cli::plan_output::{PlanJson, PlanOutput, TaskJson};
use crate::system::doctor_report::{ReportedPersonal, ReportedWait};
use crate::tools::apply::{PersonalEntry, Rollout};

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

/// `closing_notes` are the sentences with which the text format ends.
pub(super) fn print_json(args: &Args, rollout: &Rollout, closing_notes: Vec<Shown>, out: &mut Output) {
    // This has the plan for what goes ahead or, after a stop, for all that was asked for.
    let mut output = plan_output(rollout);
    output.notes = closing_notes;

    let has_waiting_part = rollout.stop.is_none() && !rollout.waits.is_empty();
    if has_waiting_part {
        // With this, the JSON's `entries` also list the changes that wait, and mark them.
        output.requested_plan = Some(rollout.requested_plan.clone());
    }

    out.json(&UseJson {
        plan: plan_json(&output, rollout),
        warnings: warnings_json(rollout),
        written: rollout.changes_machine() && !args.dry_run,
        path: rollout.path.as_ref().map(|path| path.to_string_lossy()),
        restart: rollout.needs_restart(),
        waiting: rollout.waits.reported(),
        personal: rollout.personal.iter().map(PersonalEntry::reported).collect(),
        abandoned: rollout.abandoned.iter().map(|task| task.id.as_str()).collect(),
    });
}

/// The keys that every command with a plan prints. A script has to learn of changes that wait, so three of
/// them are always about all that was asked for.
fn plan_json<'a>(output: &'a PlanOutput, rollout: &'a Rollout) -> PlanJson<'a> {
    let is_stopped_or_waiting = rollout.falls_short();

    let mut json = PlanJson::new(output);
    json.verdict = rollout.requested_plan.safety();
    json.tasks = TaskJson::list(&rollout.requested_plan);
    json.gate = if is_stopped_or_waiting { Gate::Stop } else { Gate::Go };
    json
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
