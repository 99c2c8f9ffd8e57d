//! Words the cause of the customer's problem, for the first paragraph of the reply.
//!
//! The main sentence comes from the error, mostly as `causes.toml` words it: "Eigent rejects the effort max
//! for prod-luna: its catalog entry allows only low and high." Each [`SetupObservation`], which is something
//! that simulating the customer's Eigent has shown, adds a sentence or two.
//!
//! `shown_for_system` masks a text's secrets, and writes its paths as the customer's operating system does.

use super::env;
use super::lists::MAX_LISTED;
use super::lost_effort::effort_loss_text;
use super::main_sentence::main_sentence;
use super::names::{model_phrase, shown_for_system};
use super::what_changed::what_was_changed;
use crate::base::redact::Shown;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::explanation::Explanation;
use crate::tools::explain::observation::SetupObservation;
use crate::upstream::eigent::Scope;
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
