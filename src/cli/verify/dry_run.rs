//! `modelcap verify --dry-run`: lists the requests as curl commands, and sends nothing. A command names the
//! environment variable that holds the key, and never the key itself.
//!
//! A *probe* is one test request, and a [`ProbePlan`] has all the probes for one model. The *second turn* is
//! a follow-up request, which tests whether the server remembers its first answer. [`Shown`] is text with its
//! secrets masked.

use serde::Serialize;
use serde_json::Value;

use super::args::Args;
use super::json::{OneOrMany, ProbeJson, ProbeLists};
use crate::base::redact::Shown;
use crate::cli::flags::Format;
use crate::cli::output::Output;
use crate::tools::verify::{KeyVariable, Probe, ProbePlan};

const NOTHING_SENT: &str =
    "This is a dry run, so nothing was sent. The second turn needs an answer, and isn't listed.";

/// `notice` is the warning that would be shown before the requests were sent.
pub fn print(args: &Args, plans: &[ProbePlan], notice: Shown, key_variable: &KeyVariable, out: &mut Output) {
    let summary = notice + " " + NOTHING_SENT;
    match args.flags.format {
        Format::Text => {
            // As a comment, the summary leaves the output fit for a shell.
            out.line(&(Shown::from("# ") + &summary));
            out.line(&curl_commands(plans, key_variable));
        }
        Format::Markdown => {
            out.line(&summary.markdown());
            out.empty_line();
            out.line(&curl_commands(plans, key_variable).fenced("sh"));
        }
        Format::Json => {
            let models = plans
                .iter()
                .map(|plan| PlannedModelJson::new(plan, &summary, key_variable))
                .collect();
            out.json(&OneOrMany::new(args, models, summary.clone()));
        }
    }
}

/// One command a line, for every request of every plan.
fn curl_commands(plans: &[ProbePlan], key_variable: &KeyVariable) -> Shown {
    let mut commands = Vec::new();
    for plan in plans {
        for probe in plan.probes() {
            commands.push(plan.curl(probe, key_variable));
        }
    }
    Shown::join(commands, "\n")
}

/// A field that is always null. It is there because the JSON without `--dry-run` has that key.
type Null = ();

/// The requests that would be sent for one model.
#[derive(Serialize)]
struct PlannedModelJson<'a> {
    #[serde(flatten)]
    probes: ProbeLists<PlannedProbeJson<'a>>,
    /// Always false, since only answers could show that the server ignores the effort.
    ignores_effort: bool,
    entry: Null,
    summary: &'a Shown,
    second_turn: Null,
    model: &'a str,
}

impl<'a> PlannedModelJson<'a> {
    fn new(plan: &'a ProbePlan, summary: &'a Shown, key_variable: &KeyVariable) -> Self {
        let mut probes = ProbeLists::new();
        for probe in plan.probes() {
            probes.push(probe, PlannedProbeJson::new(plan, probe, key_variable));
        }
        Self { probes, ignores_effort: false, entry: (), summary, second_turn: (), model: &plan.target.model }
    }
}

/// One request that would be sent.
#[derive(Serialize)]
struct PlannedProbeJson<'a> {
    #[serde(flatten)]
    probe: ProbeJson,
    result: Null,
    status: Null,
    url: &'a str,
    body: Value,
    curl: Shown,
}

impl<'a> PlannedProbeJson<'a> {
    fn new(plan: &'a ProbePlan, probe: Probe, key_variable: &KeyVariable) -> Self {
        Self {
            probe: ProbeJson::new(probe),
            result: (),
            status: (),
            url: plan.url(probe),
            body: plan.body(probe),
            curl: plan.curl(probe, key_variable),
        }
    }
}
