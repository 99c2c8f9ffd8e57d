//! Deuz's side of an answer: the profile, the clamps and one call.

use serde_json::Value;

use super::deuz_facts::{self, tokens};
use super::fact::shown;
use super::{Group, Question, Route};
use crate::deuz::{
    Clamp, Descriptor, Effort, Match, Model, Options, Outcome, Plan, Reason, Setting, Warning, WarningKind,
};
use crate::eigent;

#[derive(Clone, Debug, PartialEq)]
pub struct DeuzAnswer {
    pub route: Route,
    /// What Deuz does with this call, in a sentence.
    pub summary: String,
    pub groups: Vec<Group>,
    /// Goes above the clamps: it says that Deuz does not know the model, or that there are none.
    pub clamps_note: Option<&'static str>,
    pub clamps: Vec<ClampRow>,
    /// The wire fields. `None` if Deuz rejects the call, and then `summary` says why.
    pub fields: Option<Value>,
    pub warnings: Vec<String>,
    pub caveats: Vec<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClampRow {
    /// Under [`ClampRow::COLUMNS`].
    pub cells: [String; 5],
    /// This question's call meets the row.
    pub triggered: bool,
}

impl ClampRow {
    pub const COLUMNS: [&str; 5] = ["Setting", "From", "To", "Warning", "When"];

    fn new(clamp: &Clamp, triggered: bool) -> Self {
        let from = if clamp.from == "*" { "any value" } else { &clamp.from };
        let when = if clamp.when.is_some() { "while thinking" } else { "always" };
        let cells = [
            clamp.setting.to_string(),
            from.into(),
            clamp.to.clone(),
            clamp.warning.to_string(),
            when.into(),
        ];
        Self { cells, triggered }
    }
}

/// A question put to Deuz, before it is put into words.
pub(super) struct Call<'a> {
    question: &'a Question,
    model: Model,
    pub route: Route,
    pub options: Options,
    pub outcome: Outcome,
}

impl<'a> Call<'a> {
    pub fn new(question: &'a Question, route: Route) -> Self {
        let model = Model::new(Descriptor {
            provider: route.provider.clone(),
            model: question.model.clone(),
            protocol: route.protocol,
            capabilities: Some(question.claims.clone()),
        });
        let effort = question.effort.as_deref().and_then(effort);
        let options = Options { effort, tools: question.tools, ..question.options.clone() };
        let outcome = model.call(&options);
        Self { question, model, route, options, outcome }
    }

    pub fn is_known(&self) -> bool {
        self.model.matched() == Match::Exact
    }

    /// What stands for the effort on the wire.
    pub fn sent(&self) -> Option<String> {
        match self.model.plan(self.options.effort).0 {
            Plan::Nothing => None,
            Plan::LiteralNone => Some("none".to_owned()),
            Plan::Off(kind) => Some(format!("the thinking type {kind}")),
            Plan::Level(level) => Some(
                self.model
                    .budget(level)
                    .map_or(level.to_string(), |budget| format!("a budget of {}", tokens(budget))),
            ),
        }
    }

    pub fn answer(&self) -> DeuzAnswer {
        let profile = self.model.profile();
        let row = |clamp: &Clamp| ClampRow::new(clamp, clamp.is_triggered(&self.options, &self.outcome));
        let clamps_note = match profile.matched {
            Match::Exact => profile.clamps.is_empty().then_some("Deuz changes no value for this model."),
            Match::Family => {
                Some("Deuz does not know this model. These are its strictest rules for Claude 5 and later.")
            }
            Match::Fallback => Some(
                "Deuz does not know this model. These are its fallback's rules, not facts about the model.",
            ),
        };
        let (fields, warnings) = match &self.outcome {
            Outcome::Built { fields, warnings } => {
                (Some(fields.clone()), warnings.iter().map(warning).collect())
            }
            Outcome::Rejected { .. } => (None, Vec::new()),
        };
        let mut caveats = self.model.caveats(&self.options);
        let wire = fields.map(|mut fields| {
            caveats.extend(fields.shift_remove("structuredOutputStrategy").map(|strategy| {
                match strategy.as_str() {
                    Some("tool") => "This structured call runs the tool strategy. Its schema is not shown.",
                    _ => "This structured call runs the json strategy. Its schema is not shown.",
                }
            }));
            Value::Object(fields)
        });
        DeuzAnswer {
            route: self.route.clone(),
            summary: self.summary(),
            groups: deuz_facts::groups(&profile),
            clamps_note,
            clamps: profile.clamps.iter().map(row).collect(),
            fields: wire,
            warnings,
            caveats,
        }
    }

    fn summary(&self) -> String {
        let protocol = self.route.protocol;
        let because = if self.is_known() { "" } else { ": it does not know this model" };
        match (&self.outcome, self.options.effort, self.sent()) {
            (Outcome::Rejected { reason: reason @ Reason::ToolsInStructuredCall }, ..) => {
                format!(
                    "Deuz rejects the call ({reason}): a structured call takes neither tools nor a tool choice"
                )
            }
            (Outcome::Rejected { reason: reason @ Reason::WrongProtocol }, ..) => {
                format!("Deuz rejects the call ({reason}): this model takes no tools on {protocol}")
            }
            (_, Some(effort), Some(sent)) => format!("Deuz sends {effort} as {sent} on {protocol}"),
            (_, Some(effort), None) => format!("Deuz sends nothing for {effort} on {protocol}{because}"),
            (_, None, _) => match &self.question.effort {
                Some(typed) => format!("Deuz has no effort \"{}\", so this call has none", shown(typed)),
                None => format!("Deuz sends no effort on {protocol}, since none is asked for"),
            },
        }
    }
}

/// Eigent's aliases are read first, so that both engines are asked for the same level.
pub(super) fn effort(typed: &str) -> Option<Effort> {
    let word = eigent::Effort::requested(typed).map_or_else(|| eigent::names::norm(typed), |e| e.to_string());
    Effort::ALL.into_iter().find(|effort| effort.to_string() == word)
}

fn warning(warning: &Warning) -> String {
    let what = match (warning.kind, warning.setting) {
        (_, None) => "the table has no row for this id".to_owned(),
        (_, Some(Setting::Capabilities)) => "the Claude 5 rules overrule a claim".to_owned(),
        (WarningKind::Unsupported, Some(setting)) => format!("{setting} is dropped"),
        (_, Some(setting @ (Setting::Temperature | Setting::TopP))) => {
            format!("{setting} is dropped while thinking")
        }
        (_, Some(setting)) => format!("{setting} is changed"),
    };
    format!("{}: {what}", warning.kind)
}
