//! Words a fix as steps that the customer can follow without Modelcap.
//!
//! A step is some text, and may be followed by a snippet: JSON or a line of `.env` for the customer to copy.
//! Both are `Shown`, which is text in which credentials are masked.

use super::lists::{CorrectedBy, flaw_sentences};
use super::names::{effort_name, shown_for_system};
use super::snippets::entry_json;
use super::{catalog, env, parameters, requests};
use crate::base::redact::Shown;
use crate::system::installation::CATALOG_VARIABLE;
use crate::tools::explain::fix::{CustomerStep, Fix, NEW_CATALOG_NAME, UpdateBenefit};
use crate::tools::explain::ticket::OperatingSystem;
use crate::upstream::platforms;

const CHOOSE_KNOWN_PLATFORM: &str =
    "Set the model up under one of the providers that Eigent's settings offer, such as OpenAI Compatible.";

const REPLACE_OVERRIDE: &str = "Finish any interrupted tasks on the model, which won't resume afterwards. \
    Then replace model_capability in the provider's extra_params with this:";

/// One step in words.
pub struct WrittenStep {
    pub text: Shown,
    /// What the text tells the customer to copy.
    pub snippet: Option<Shown>,
}

impl Fix {
    /// The fix's steps in words, in the order in which to take them.
    pub fn written_steps(&self) -> Vec<WrittenStep> {
        let mut written_steps = Vec::new();
        for step in &self.steps {
            let text = shown_for_system(&step_text(step, self), self.system);
            written_steps.push(WrittenStep { text, snippet: step_snippet(step, self.system) });
        }
        written_steps
    }

    /// The whole fix on one line: each step's text, followed by its snippet.
    pub fn text(&self) -> Shown {
        let mut parts = Vec::new();
        for step in self.written_steps() {
            parts.push(step.text);
            if let Some(snippet) = step.snippet {
                // The snippet is masked already. `Shown::id` doesn't mask text just for looking random.
                let lines = snippet.lines().map(|line| Shown::id(line.trim()));
                parts.push(Shown::join(lines, " "));
            }
        }
        Shown::join(parts, " ")
    }
}

/// The text of one of the fix's steps, before it is masked.
fn step_text(step: &CustomerStep, fix: &Fix) -> String {
    match step {
        CustomerStep::Update(benefit) => {
            format!("Update Eigent to the latest release. {}", why_to_update(*benefit))
        }
        CustomerStep::Platform(Some(platform)) => change_platform_text(platform),
        CustomerStep::Platform(None) => CHOOSE_KNOWN_PLATFORM.to_owned(),
        CustomerStep::Env(trouble) => env::step_text(trouble),
        CustomerStep::Catalog(catalog_step) => catalog::step_text(catalog_step, fix.tasks),
        CustomerStep::CheckForCatalog => format!(
            "Look in ~/.eigent/.env for a line with {CATALOG_VARIABLE}. If there is one, stop here and send \
             us the catalog that it names."
        ),
        CustomerStep::AddEnvLine => name_catalog_text(fix.system),
        CustomerStep::Override(_) => REPLACE_OVERRIDE.to_owned(),
        CustomerStep::CorrectOverride(flaws) => {
            let mut sentences = vec!["Correct the override.".to_owned()];
            sentences.extend(flaw_sentences(flaws, CorrectedBy::Customer));
            sentences.join(" ")
        }
        CustomerStep::Parameters { edits, whole } => parameters::step_text(edits, whole.as_ref()),
        CustomerStep::ChooseEffort(Some(effort)) => {
            format!("Set the thinking effort in Eigent to {}.", effort_name(*effort))
        }
        CustomerStep::ChooseEffort(None) => "Set the thinking effort in Eigent to Default.".to_owned(),
        CustomerStep::SelectModel(scope) => {
            let (_, model) = scope.written();
            format!(
                "In Eigent, select {} again, with the provider and the exact spelling that it had when the \
                 task started.",
                Shown::name(model)
            )
        }
        CustomerStep::Advice(text) => text.to_string(),
        CustomerStep::Ask(missing) => requests::request_text(*missing, fix.system),
    }
}

fn step_snippet(step: &CustomerStep, system: Option<OperatingSystem>) -> Option<Shown> {
    match step {
        CustomerStep::Env(trouble) => env::step_snippet(trouble),
        CustomerStep::Catalog(catalog_step) => catalog::step_snippet(catalog_step),
        CustomerStep::AddEnvLine => Some(env::catalog_line(&format!("~/.eigent/{NEW_CATALOG_NAME}"), system)),
        CustomerStep::Override(entry) => Some(entry_json(entry)),
        CustomerStep::Parameters { edits, whole } => parameters::step_snippet(edits, whole.as_ref()),
        _ => None,
    }
}

fn why_to_update(benefit: UpdateBenefit) -> String {
    let reason = match benefit {
        UpdateBenefit::ReadsCatalogs => {
            "Your version reads no model catalog. Finish your interrupted tasks first: they won't resume \
             after the update."
        }
        UpdateBenefit::HasModelParameters => "Your version has no Model Parameters, which came with 1.0.2.",
        // `Admits` holds the effort that the newer Eigent sends, if it sends any.
        UpdateBenefit::Admits(Some(sent)) => &format!("It runs the task at {sent} instead of rejecting it."),
        UpdateBenefit::Admits(None) => {
            "It runs the task, though it sends no effort until the model has a catalog entry."
        }
        UpdateBenefit::ResumeException => "It resumes a task whose model has gained a catalog entry since.",
    };
    reason.to_owned()
}

fn change_platform_text(platform: &str) -> String {
    let in_settings = match platforms::label(platform) {
        Some(label) => format!(" ({label} in Eigent's settings)"),
        None => String::new(),
    };
    format!("Change the platform's name to exactly {platform}{in_settings}.")
}

/// The text of the step that adds the catalog's path to `.env`. If the customer's system isn't known, the
/// line to copy is written for macOS and Linux, so the text says what to change on Windows.
fn name_catalog_text(system: Option<OperatingSystem>) -> String {
    let mut text = "Add the line below to ~/.eigent/.env, and restart Eigent.".to_owned();
    if system.is_none() {
        text += " On Windows, write USERPROFILE in place of HOME.";
    }
    text
}
