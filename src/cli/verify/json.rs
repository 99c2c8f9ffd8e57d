//! The JSON of `modelcap verify` for models and their *probes*, the small requests that are sent to them.
//! Scripts rely on the names and the order of the fields.
//!
//! A probe's *column* is its transport (Chat Completions or Responses), with or without tools. A *deployment*
//! is the model as the tested endpoint serves it.

use serde::Serialize;

use super::args::Args;
use crate::base::redact::Shown;
use crate::tools::verify::{Probe, ProbeAnswer, ProbeEffort, VerifyReport};
use crate::upstream::eigent::{Effort, Entry, Transport};

/// The two forms of the answer. A single model's fields stand at the top level, and many go into a list.
#[derive(Serialize)]
#[serde(untagged)]
pub enum OneOrMany<Model> {
    One(Model),
    Many { models: Vec<Model>, summary: Shown },
}

impl<Model> OneOrMany<Model> {
    /// Chooses the form by the arguments and not by the number of `models`, so that a script gets a list even
    /// if its pattern matches only one model.
    pub fn new(args: &Args, mut models: Vec<Model>, summary: Shown) -> Self {
        if !args.names_many_models()
            && let Some(model) = models.pop()
        {
            return Self::One(model);
        }
        Self::Many { models, summary }
    }
}

/// One model's probes, split by whether they send an effort.
#[derive(Serialize)]
pub struct ProbeLists<Item> {
    #[serde(rename = "probes")]
    with_effort: Vec<Item>,
    without_effort: Vec<Item>,
}

impl<Item> ProbeLists<Item> {
    pub fn new() -> Self {
        Self { with_effort: Vec::new(), without_effort: Vec::new() }
    }

    /// Adds the JSON for `probe` to the list where it belongs.
    pub fn push(&mut self, probe: Probe, json: Item) {
        if probe.effort == ProbeEffort::NoEffort {
            self.without_effort.push(json);
        } else {
            self.with_effort.push(json);
        }
    }
}

/// What a probe asks.
#[derive(Serialize)]
pub struct ProbeJson {
    transport: Transport,
    tools: bool,
    effort: Option<&'static str>,
}

impl ProbeJson {
    pub fn new(probe: Probe) -> Self {
        Self {
            transport: probe.column.transport,
            tools: probe.column.tools,
            effort: if probe.effort == ProbeEffort::NoEffort { None } else { Some(probe.effort.as_str()) },
        }
    }
}

/// A probe that was sent, and the endpoint's answer.
#[derive(Serialize)]
struct AnswerJson<'a> {
    #[serde(flatten)]
    probe: ProbeJson,
    result: &'static str,
    /// The HTTP status, if a reply came.
    status: Option<u16>,
    /// Whether Eigent sends such a request with the catalog as it is.
    claimed: bool,
    /// The endpoint's own words.
    message: Option<&'a Shown>,
}

impl<'a> AnswerJson<'a> {
    fn new(answer: &'a ProbeAnswer, report: &VerifyReport) -> Self {
        Self {
            probe: ProbeJson::new(answer.probe),
            result: report.findings.verdict_on(answer).as_str(),
            status: answer.status,
            claimed: report.probes_in_use.contains(&answer.probe),
            message: answer.error_text.as_ref(),
        }
    }
}

/// All that was found out about one model.
#[derive(Serialize)]
pub struct ReportJson<'a> {
    #[serde(flatten)]
    answers: ProbeLists<AnswerJson<'a>>,
    /// The efforts that the deployment accepts, but that `entry` doesn't send as asked.
    also_takes: Vec<Effort>,
    /// What `entry` needs in Model Parameters, the JSON in Eigent's settings that goes into each request.
    model_parameters: Option<ModelParametersJson>,
    /// The row for `modelcap.toml` that records what was seen, as TOML.
    model_row: Option<String>,
    ignores_effort: bool,
    /// The catalog entry that fits the answers.
    entry: Option<&'a Entry>,
    summary: Shown,
    pub notes: Vec<Shown>,
    /// Whether the server kept the conversation for a second request.
    second_turn: Option<&'static str>,
    model: &'a str,
    /// Whether tasks fail with the catalog as it is. `None` if the answers don't settle that.
    fails: Option<bool>,
    /// Whether the deployment rejects every effort.
    needs_no_entry: bool,
}

/// The setting for a server that doesn't keep responses.
#[derive(Serialize)]
struct ModelParametersJson {
    store: bool,
}

impl<'a> ReportJson<'a> {
    pub fn new(report: &'a VerifyReport) -> Self {
        let findings = &report.findings;
        let mut answers = ProbeLists::new();
        for answer in &findings.answers {
            answers.push(answer.probe, AnswerJson::new(answer, report));
        }

        let store_off = ModelParametersJson { store: false };
        Self {
            answers,
            also_takes: report.needlessly_clamped_efforts(),
            model_parameters: if report.needs_store_off() { Some(store_off) } else { None },
            model_row: report.model_row().map(|row| row.to_toml()),
            ignores_effort: findings.ignores_effort(),
            entry: report.fitting_entry.as_ref(),
            summary: report.headline(),
            notes: report.notes(),
            second_turn: findings.second_turn.as_ref().and_then(|turn| turn.as_str()),
            model: &report.plan.target.model,
            fails: report.tasks_fail(),
            needs_no_entry: report.needs_no_entry(),
        }
    }
}
