//! Words the cause of the customer's problem, for the first paragraph of the reply.
//!
//! The main sentence comes from the error, mostly as `causes.toml` words it: "Eigent rejects the effort max
//! for prod-luna: its catalog entry allows only low and high." Each [`SetupObservation`], which is something
//! that simulating the customer's Eigent has shown, adds a sentence or two.
//!
//! `shown_for_system` masks a text's secrets, and writes its paths as the customer's operating system does.

use super::env;
use super::lists::MAX_LISTED;
use super::names::{effort_name, shown_for_system};
use crate::base::redact::Shown;
use crate::base::text::join;
use crate::tools::explain::diagnosis::{Cause, Detail, Diagnosis};
use crate::tools::explain::explanation::Explanation;
use crate::tools::explain::facts::FactOrigin;
use crate::tools::explain::fix::CatalogChange;
use crate::tools::explain::observation::{EffortLoss, SetupObservation};
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::eigent::{Effort, Entry, Field, Scope};
use crate::upstream::platforms;

const STARTED_ON_OLDER_EIGENT: &str = "The task started on Eigent 1.0.4 or older, and a later release can't \
    resume such a task. Your settings and files aren't to blame.";

const OPEN_TOOL_CALL: &str = "The task was interrupted in the middle of a tool call. Eigent doesn't resume a \
    task if it can't safely repeat that call.";

impl Explanation {
    /// The cause, in a few sentences for the customer.
    pub fn why(&self) -> Shown {
        let mut sentences = Vec::new();
        if self.probable {
            sentences.push(Shown::from("This is probably what happens:"));
        }
        if !do_observations_say_it_all(self) {
            sentences.push(main_sentence(self));
        }
        for observation in &self.observations {
            if let Some(text) = observation_text(self, observation) {
                sentences.push(shown_for_system(&text, self.facts.system));
            }
        }
        Shown::join(sentences, " ")
    }
}

/// Whether the main sentence would add nothing to the observations, or would contradict them.
fn do_observations_say_it_all(explanation: &Explanation) -> bool {
    let observations = &explanation.observations;
    let is_cause_vague = matches!(explanation.cause, Cause::NoEffect | Cause::DetailsHidden)
        || explanation.diagnosis.detail == Detail::Unexplained;
    (is_cause_vague && !observations.is_empty())
        || observations.contains(&SetupObservation::StartedOnOlderEigent)
}

fn main_sentence(explanation: &Explanation) -> Shown {
    let diagnosis = &explanation.diagnosis;
    let system = explanation.facts.system;
    let model = model_phrase(explanation);
    let effort = match &diagnosis.effort {
        Some(effort) => format!("the effort {effort}"),
        None => "the selected effort".to_owned(),
    };

    if explanation.observations.contains(&SetupObservation::NoEntry) {
        let release = explanation.facts.release.value.label;
        let text =
            format!("Eigent {release} rejects {effort} for {model}, because the model has no catalog entry.");
        return shown_for_system(&text, system);
    }

    // Eigent itself rejected the effort, rather than a gateway or the provider, and no special case applies.
    let is_rejected_by_entry = explanation.cause == Cause::UnsupportedEffort
        && diagnosis.detail == Detail::Plain
        && !diagnosis.is_from_provider_or_gateway();
    if is_rejected_by_entry {
        // Masking takes "team-key: its" for a key and its value, so the two halves are masked separately.
        let rejection = shown_for_system(&format!("Eigent rejects {effort} for {model}"), system);
        return Shown::labelled(rejection, what_entry_allows(explanation));
    }

    shown_for_system(&cause_text(explanation), system)
}

/// For example "its catalog entry allows only low and high."
fn what_entry_allows(explanation: &Explanation) -> String {
    let entry = match explanation.setup.catalog_use {
        CatalogUse::Theirs => "its entry in your catalog",
        _ => "its catalog entry",
    };
    match allowed_efforts(&explanation.diagnosis) {
        Some(efforts) => format!("{entry} allows only {efforts}."),
        None => format!("{entry} doesn't allow it."),
    }
}

/// The cause as `causes.toml` words it, unless the error gives a list or a limit that says more.
fn cause_text(explanation: &Explanation) -> String {
    let diagnosis = &explanation.diagnosis;
    let model_fact = explanation.facts.model.as_ref();
    // A digest is the fingerprint of an entry, and so can identify the model.
    let is_model_from_digest = model_fact.is_some_and(|fact| matches!(fact.origin, FactOrigin::Digest(_)));
    let model = model_phrase(explanation);
    let usual_text = diagnosis.why(model_fact.map(|fact| fact.value.as_str()));

    match (explanation.cause, &diagnosis.limit) {
        (Cause::UnsupportedEffort, _) => match allowed_efforts(diagnosis) {
            Some(efforts) => format!("{usual_text} It takes {efforts}."),
            None => usual_text.to_string(),
        },
        (Cause::AzureApiVersionTooOld, Some(limit)) => {
            format!("Azure needs API version {limit} or later for {model}.")
        }
        (Cause::OutputCapTooLarge, Some(limit)) => {
            format!("The request asks for more output tokens than the {limit} that {model} allows.")
        }
        (Cause::Unrecognized, _) if is_model_from_digest => {
            format!("We found no error in what you sent, only a digest that belongs to {model}.")
        }
        _ => usual_text.to_string(),
    }
}

/// The efforts that the error lists as allowed, such as "low, medium and high".
fn allowed_efforts(diagnosis: &Diagnosis) -> Option<String> {
    let efforts = diagnosis.listed_efforts()?;
    if efforts.is_empty() { None } else { Some(join(efforts)) }
}

/// The model's name, or "this model" if nothing that the customer sent shows it.
fn model_phrase(explanation: &Explanation) -> Shown {
    explanation.model().unwrap_or_else(|| Shown::from("this model"))
}

/// Returns `None` if the observation needs no sentence of its own.
fn observation_text(explanation: &Explanation, observation: &SetupObservation) -> Option<String> {
    let model = model_phrase(explanation);
    let text = match observation {
        // The main sentence says this.
        SetupObservation::NoEntry => return None,
        SetupObservation::Env(trouble) => env::reason(trouble),
        SetupObservation::BuiltInDropped => format!(
            "A catalog of your own replaces Eigent's built-in one, and yours lacks the built-in entry for \
             {model}."
        ),
        SetupObservation::NearMiss(entry_scope) => near_miss_text(entry_scope, &explanation.facts.scope()?),
        SetupObservation::RanWithoutEntry => format!(
            "The catalog that you sent has an entry for {model}, but your last task on it ran without one. \
             Unless that task is older than the entry, Eigent isn't reading this file."
        ),
        SetupObservation::EffortLost(loss) => effort_loss_text(explanation, loss),
        SetupObservation::ResumesAfter(changes) => {
            let sentences: Vec<String> = changes.iter().take(MAX_LISTED).map(what_was_changed).collect();
            sentences.join(" ")
        }
        SetupObservation::EntryChanged(scope) => format!(
            "The entry for {scope} or the catalog's top-level revision isn't what the task started with, and \
             we can't tell from these files what it was."
        ),
        SetupObservation::SwitchedModel => "Selecting another model counts as such a change.".to_owned(),
        SetupObservation::StartedOnOlderEigent => STARTED_ON_OLDER_EIGENT.to_owned(),
        SetupObservation::OpenToolCall => OPEN_TOOL_CALL.to_owned(),
    };
    Some(text)
}

/// Says that the customer's entry has nearly, but not exactly, the names of their model.
fn near_miss_text(entry_scope: &Scope, model_scope: &Scope) -> String {
    let mut text =
        format!("Your catalog has an entry for {entry_scope}, but Eigent looks for {model_scope}.");
    if let Some((_, real_platform)) = platforms::find_alias(&entry_scope.platform) {
        let alias = platforms::label_or_name(&entry_scope.platform);
        text += &format!(" Eigent files {alias} under the platform {real_platform}.");
    }
    text
}

/// Says why the effort that the customer chooses makes no difference.
fn effort_loss_text(explanation: &Explanation, loss: &EffortLoss) -> String {
    let facts = &explanation.facts;
    let model = model_phrase(explanation);
    match loss {
        EffortLoss::ModelTakesNone => {
            let subject = match &facts.base {
                Some(base) => format!("{model} runs {}, which", Shown::name(&base.value)),
                None => model.to_string(),
            };
            format!("{subject} takes no thinking effort, so the effort menu can't change anything for it.")
        }
        EffortLoss::ByPlatform => {
            let platform = facts
                .platform
                .as_ref()
                .map(|fact| platforms::label_or_name(&fact.value))
                .unwrap_or_default();
            format!(
                "On {platform}, the effort that you choose in Eigent never reaches {model}, and no catalog \
                 entry can change that."
            )
        }
        EffortLoss::ByClient(reason) => reason.clone(),
        EffortLoss::NoEntry => {
            format!("Eigent has no catalog entry for {model}, so it never sends the effort that you choose.")
        }
        EffortLoss::NoCatalogs => format!(
            "Eigent 1.0.4 and older send no effort to {model}, and read no catalog that could change that."
        ),
        EffortLoss::Fixed(effort) => format!(
            "Eigent has no catalog entry for {model}, so every task gets {} from Model Parameters, whatever \
             you choose.",
            Shown::name(effort)
        ),
        EffortLoss::Clamped(clamps) => {
            format!(
                "For {model}, Eigent sends {}, because {}.",
                clamp_list(clamps),
                clamp_reason(explanation)
            )
        }
        EffortLoss::MenuWins => format!(
            "For {model}, Eigent sends the effort from its effort menu, in place of the one in Model \
             Parameters."
        ),
        EffortLoss::NotLost { sent, needed_clamps } => nothing_lost_text(&model, sent, needed_clamps),
    }
}

fn clamp_reason(explanation: &Explanation) -> &'static str {
    if explanation.facts.uses_codex {
        return "you sign in with a Codex subscription";
    }
    let has_entry = explanation
        .facts
        .scope()
        .is_some_and(|scope| explanation.setup.catalog.get(&scope).is_some());
    if has_entry { "its catalog entry says so" } else { "the model has no catalog entry" }
}

/// Says that the model gets every effort that it has, and what is sent for the others.
fn nothing_lost_text(model: &Shown, sent_as_asked: &[Effort], clamps: &[(Effort, Effort)]) -> String {
    let mut text =
        format!("With this setup, Eigent sends {model} {} as you choose them.", join(sent_as_asked));
    if !clamps.is_empty() {
        text += &format!(" The model has no other efforts, so Eigent sends {}.", clamp_list(clamps));
    }
    text
}

/// For example "max as high". Each clamp is the effort asked for and the effort sent.
fn clamp_list(clamps: &[(Effort, Effort)]) -> String {
    join(clamps.iter().map(|(asked, sent)| format!("{} as {sent}", effort_name(*asked))))
}

/// Says what happened to the catalog since the task started. `undo` is the fix's change, which leads from the
/// present catalog back to the original one.
fn what_was_changed(undo: &CatalogChange) -> String {
    match undo {
        CatalogChange::Revision { before: present, after: original } => format!(
            "The catalog's top-level revision went from {} to {}, which affects every model in it.",
            Shown::name(original),
            Shown::name(present)
        ),
        // The fix removes the entry, so the customer must have added it. The next two are the other way
        // round.
        CatalogChange::Removed(scope) => format!("The task started before {scope} had an entry."),
        CatalogChange::Added(entry, _) => format!("The entry for {} was removed.", entry.scope),
        CatalogChange::BuiltIns(_) => {
            "The task started with one of Eigent's built-in entries, which your catalog lacks.".to_owned()
        }
        CatalogChange::Edited { before: present, after: original } => what_was_edited(original, present),
    }
}

fn what_was_edited(original: &Entry, present: &Entry) -> String {
    let scope = &original.scope;
    let with_present_default = Entry { default_effort: present.default_effort, ..original.clone() };
    if with_present_default == *present {
        let from = original.default_effort;
        let to = present.default_effort;
        return format!("The default effort of {scope} went from {from} to {to}.");
    }
    let changed_fields = Field::ALL
        .into_iter()
        .filter(|&field| present.value(field) != original.value(field));
    format!("The entry for {scope} changed in {}.", join(changed_fields.map(Field::key)))
}
