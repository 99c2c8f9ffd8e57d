//! A fix as steps that can be followed without Modelcap.

use serde_json::Value;

use super::{catalog, requests};
use crate::base::redact::Shown;
use crate::base::text::{join, sentence};
use crate::system::installation::CATALOG_VARIABLE;
use crate::tools::explain::causes::PARAMETERS;
use crate::tools::explain::fix::{Fix, Gain, NEW_CATALOG, ParameterEdit, Step};
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Effort, Entry};
use crate::upstream::platforms;

/// One step in words, with the text to copy that it announces.
pub struct WrittenStep {
    pub text: Shown,
    pub snippet: Option<Shown>,
}

impl Fix {
    pub fn written(&self) -> Vec<WrittenStep> {
        let write = |step: &Step| WrittenStep {
            text: Shown::new(requests::localised(&self.sentences(step), self.system)),
            snippet: self.snippet(step),
        };
        self.steps.iter().map(write).collect()
    }

    /// All its steps on one line, each with its text to copy.
    pub fn text(&self) -> Shown {
        let on_one_line =
            |snippet: Shown| Shown::join(snippet.lines().map(|line| Shown::id(line.trim())), " ");
        let parts = self
            .written()
            .into_iter()
            .flat_map(|step| [Some(step.text), step.snippet.map(on_one_line)]);
        Shown::join(parts.flatten(), " ")
    }

    fn sentences(&self, step: &Step) -> String {
        match step {
            Step::Update(gain) => update(*gain),
            Step::Platform(Some(meant)) => {
                let label = platforms::label(meant).map(|label| format!(" ({label} in Eigent's settings)"));
                format!("Change the platform's name to exactly {meant}{}.", label.unwrap_or_default())
            }
            Step::Platform(None) => {
                "Set the model up under one of the providers that Eigent's settings offer, such as OpenAI Compatible.".to_owned()
            }
            Step::Env(trouble) => trouble.step(),
            Step::Catalog(step) => step.text(self.tasks),
            Step::CheckForCatalog => format!(
                "Look in ~/.eigent/.env for a line with {CATALOG_VARIABLE}. If there is one, stop here and send us the catalog that it names."
            ),
            Step::NameCatalog => {
                let on_windows = if self.system.is_none() { " On Windows, write USERPROFILE in place of HOME." } else { "" };
                format!("Add the line below to ~/.eigent/.env, and restart Eigent.{on_windows}")
            }
            Step::Override(_) => {
                "Finish any interrupted tasks on the model, which won't resume afterwards. Then replace model_capability in the provider's extra_params with this:".to_owned()
            }
            Step::MendOverride(flaws) => format!("Correct the override.{}", catalog::flaws(flaws, true)),
            Step::Parameters { edits, whole } => parameters(edits, whole.as_ref()),
            Step::Choose(effort) => {
                format!("Set the thinking effort in Eigent to {}.", effort.map_or("Default", effort_name))
            }
            Step::SelectModel(scope) => format!(
                "In Eigent, select {} again, with the provider and the exact spelling that it had when the task started.",
                Shown::name(scope.written().1)
            ),
            Step::Advice(text) => text.to_string(),
            Step::Ask(missing) => requests::request(*missing, self.system),
        }
    }

    fn snippet(&self, step: &Step) -> Option<Shown> {
        match step {
            Step::Env(trouble) => trouble.snippet(),
            Step::Catalog(step) => step.snippet(),
            Step::NameCatalog => Some(catalog::env_line(&format!("~/.eigent/{NEW_CATALOG}"), self.system)),
            Step::Override(entry) => Some(entry_json(entry)),
            Step::Parameters { edits, whole } => Some(whole.clone().unwrap_or_else(|| set_by(edits)))
                .filter(|it| !it.is_empty())
                .map(|it| spaced(&it.into())),
            _ => None,
        }
    }
}

/// With the name that Eigent's menu has for it, where that is another.
pub fn effort_name(effort: Effort) -> &'static str {
    if effort == Effort::Xhigh { "xhigh (Extra High)" } else { effort.as_str() }
}

/// As Eigent's settings name it.
pub fn platform_label(platform: &str) -> Shown {
    platforms::label(platform).map_or_else(|| Shown::name(platform), Shown::from)
}

fn update(gain: Gain) -> String {
    let gain = match gain {
        Gain::ReadsCatalogs => "Your version reads no model catalog. Finish your interrupted tasks first: they won't resume after the update.".to_owned(),
        Gain::HasModelParameters => "Your version has no Model Parameters, which came with 1.0.2.".to_owned(),
        Gain::Admits(Some(sent)) => format!("It runs the task at {sent} instead of rejecting it."),
        Gain::Admits(None) => "It runs the task, though it sends no effort until the model has a catalog entry.".to_owned(),
        Gain::ResumeException => "It resumes a task whose model has gained a catalog entry since.".to_owned(),
    };
    format!("Update Eigent to the latest release. {gain}")
}

/// The values that the edits set.
pub fn set_by(edits: &[ParameterEdit]) -> Config {
    let mut config = Config::new();
    edits
        .iter()
        .filter(|edit| matches!(edit, ParameterEdit::Set(..)))
        .for_each(|edit| edit.apply(&mut config));
    config
}

fn parameters(edits: &[ParameterEdit], whole: Option<&Config>) -> String {
    let removed = edits
        .iter()
        .filter_map(|edit| if let ParameterEdit::Remove(key) = edit { Some(key) } else { None });
    let removed: Vec<_> = removed.collect();
    let mut actions = Vec::new();
    if !removed.is_empty() {
        let inside = if whole.is_none() { " (also inside extra_body)" } else { "" };
        actions.push(format!("remove {}{inside}", join(removed)));
    }
    for edit in edits {
        actions.push(match edit {
            ParameterEdit::Remove(_) => continue,
            ParameterEdit::Rename { from, to } => format!("rename {from} to {to}"),
            ParameterEdit::IntoExtraBody(key) => format!("move {key} inside an object called extra_body"),
            ParameterEdit::Set(key, Value::Object(inner)) if key == "extra_body" => {
                format!("set {} inside extra_body", join(inner.keys()))
            }
            ParameterEdit::Set(key, Value::Object(_)) => format!("set {key}"),
            ParameterEdit::Set(key, value) => format!("set {key} to {value}"),
        });
    }
    let set = set_by(edits);
    let fixes_effort = set.contains_key("output_config")
        || set.get("extra_body").is_some_and(|it| it.get("reasoning_effort").is_some());
    let menu = if fixes_effort {
        " Every task then gets the effort that's written there, and Eigent's effort menu does nothing for this model."
    } else {
        ""
    };
    let ending = match whole {
        Some(whole) if whole.is_empty() => " That leaves the box empty.",
        Some(_) => " The box then reads:",
        None if set.is_empty() => "",
        None => " Add it like this, and keep whatever else is there:",
    };
    format!("{}{menu}{ending}", sentence(format!("in {PARAMETERS}, {}", join(actions))))
}

pub fn entry_json(entry: &Entry) -> Shown {
    let member = |(key, value): (&String, &Value)| Shown::new(format!("  \"{key}\": ")) + &spaced(value);
    Shown::from("{\n")
        + &Shown::join(entry.to_value().as_object().into_iter().flatten().map(member), ",\n")
        + "\n}"
}

/// On one line, with the spaces that people write.
fn spaced(value: &Value) -> Shown {
    match value {
        Value::Array(items) => Shown::from("[") + &Shown::join(items.iter().map(spaced), ", ") + "]",
        Value::Object(members) => {
            let member =
                |(key, value): (&String, &Value)| Shown::json(&key.as_str().into()) + ": " + &spaced(value);
            Shown::from("{") + &Shown::join(members.iter().map(member), ", ") + "}"
        }
        other => Shown::json(other),
    }
}
