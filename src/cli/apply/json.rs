//! What `modelcap use --format json` prints. That command puts a catalog into effect on this machine.
//!
//! The facts come from a [`Rollout`]. A change that an interrupted task can't bear *waits*, while the others
//! go ahead. If the rollout has a `stop`, nothing goes ahead. Its `requested_plan` reviews all that was asked
//! for.

use super::args::Args;
use super::shown_plan::plan_output;
use crate::base::redact::Shown;
use crate::catalog::plan::Gate;
use crate::cli::output::Output;
use crate::cli::plan_output::{PlanJson, PlanOutput, TaskJson};
use crate::system::doctor_report::{ReportedPersonal, ReportedWait};
use crate::tools::apply::{PersonalEntry, Rollout};
use serde::Serialize;
use std::borrow::Cow;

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

pub(super) fn print_json(args: &Args, rollout: &Rollout, closing: Vec<Shown>, out: &mut Output) {
    let mut shown = plan_output(rollout);
    shown.notes = closing;
    let has_waiting_part = rollout.stop.is_none() && !rollout.waits.is_empty();
    if has_waiting_part {
        // With this, the JSON's `entries` also list the changes that wait, and mark them.
        shown.requested_plan = Some(rollout.requested_plan.clone());
    }

    out.json(&UseJson {
        plan: plan_json(&shown, rollout),
        warnings: warnings_json(rollout),
        written: rollout.changes_machine() && !args.dry_run,
        path: rollout.path.as_ref().map(|path| path.to_string_lossy()),
        restart: rollout.needs_restart(),
        waiting: rollout.waits.reported(),
        personal: rollout.personal.iter().map(PersonalEntry::reported).collect(),
        abandoned: rollout.abandoned.iter().map(|task| task.id.as_str()).collect(),
    });
}

/// The keys that every command with a plan prints. They describe the plan that people are `shown`, except
/// that `verdict`, `tasks` and `gate` are about all that was asked for, whether it goes ahead or not.
fn plan_json<'a>(shown: &'a PlanOutput, rollout: &'a Rollout) -> PlanJson<'a> {
    let is_stopped_or_waiting = rollout.falls_short();

    let mut json = PlanJson::new(shown);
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
