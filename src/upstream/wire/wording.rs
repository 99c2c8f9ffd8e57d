//! The labels, colours and sentences for a [`Simulation`], which is one request followed from Eigent through
//! its client library to the provider. For example, if `max` is sent as `high`, a table's cell says "high
//! (clamped)", and the phrase is "is clamped to high".
//!
//! A result of type `String` or `&str` may hold the user's names and keys as typed, so it must be masked
//! before it is shown. A [`Shown`] is masked already.

use super::client_wording::client_reason;
use super::grid::EffortGrid;
use super::outcome::EffortOutcome;
use super::provider::{Doubt, ProviderFailure};
use super::simulation::{EigentResult, Simulation};
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::upstream::camel::ClientFailure;
use crate::upstream::model_name::HOME_PATH_MESSAGE;

/// An outcome is what Eigent and its client do with the effort, whatever the provider then does.
impl EffortOutcome {
    pub fn tone(self) -> Tone {
        match self {
            Self::AsAsked | Self::Default => Tone::Good,
            Self::ClampedByMapping | Self::Clamped | Self::FromParameters | Self::Dropped => Tone::Warn,
            Self::NotSent | Self::NotEstablished => Tone::Neutral,
            Self::Rejected | Self::NotBuilt | Self::Fails => Tone::Bad,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::AsAsked => "sent as asked",
            Self::Default => "default",
            Self::ClampedByMapping | Self::Clamped => "clamped",
            Self::FromParameters => "from Model Parameters",
            Self::NotSent => "not sent",
            Self::Dropped => "dropped by the client",
            Self::NotEstablished => "not established",
            Self::Rejected => "rejected",
            Self::NotBuilt => "fails in Eigent",
            Self::Fails => "fails in the client",
        }
    }
}

/// The text of a table's cell for an outcome and the effort that is sent, such as "high (clamped)".
pub fn cell_text(outcome: EffortOutcome, sent: Option<&str>) -> Shown {
    match sent {
        Some(sent) if outcome == EffortOutcome::AsAsked => Shown::name(sent),
        _ => effort_with_label(sent, outcome.label()),
    }
}

/// Gives "effort (label)", or just the label if no effort is sent.
fn effort_with_label(sent: Option<&str>, label: &'static str) -> Shown {
    match sent {
        Some(sent) => Shown::name(sent) + " (" + label + ")",
        None => Shown::from(label),
    }
}

impl Simulation {
    /// The simulation's colour. It is green only if the request is known to work.
    pub fn tone(&self) -> Tone {
        if self.fails() {
            return Tone::Bad;
        }
        let tone = self.outcome().tone();
        if tone == Tone::Good && self.doubt().is_some() { Tone::Neutral } else { tone }
    }

    /// How the simulation ends, in a few words.
    pub fn label(&self) -> &'static str {
        if self.fails_at_provider() { "fails at the provider" } else { self.outcome().label() }
    }

    /// A word or two for what the provider does to a request that fails there.
    pub(super) fn provider_failure_label(&self) -> &'static str {
        if self.only_loses_the_task() { "task lost" } else { "rejected" }
    }

    /// Whether the provider accepts the first request, and then loses the task after a tool call.
    fn only_loses_the_task(&self) -> bool {
        matches!(self.provider_failures(), [ProviderFailure::TaskLost(_)])
    }

    /// The text of the simulation's cell in a table, such as "high (clamped)".
    pub fn cell_text(&self) -> Shown {
        if self.fails_at_provider() {
            effort_with_label(self.effort_sent_to_provider(), self.label())
        } else {
            cell_text(self.outcome(), self.effort_sent_to_provider())
        }
    }

    /// The text of a narrow cell in two parts: the main value, and a short note to put beside it.
    pub fn cell_parts(&self) -> (&str, &'static str) {
        let sent = self.effort_sent_to_provider().unwrap_or("–");
        if self.fails_at_provider() {
            return (sent, self.provider_failure_label());
        }

        let outcome = self.outcome();
        match outcome {
            // A doubt is specific if it says more than that the model is unknown.
            EffortOutcome::AsAsked | EffortOutcome::Default if self.specific_doubt().is_some() => {
                (sent, "not known")
            }
            EffortOutcome::AsAsked => (sent, "as asked"),
            EffortOutcome::Default
            | EffortOutcome::ClampedByMapping
            | EffortOutcome::Clamped
            | EffortOutcome::FromParameters
            | EffortOutcome::NotSent => (sent, outcome.label()),
            EffortOutcome::Dropped => ("dropped", "by the client"),
            EffortOutcome::NotEstablished => ("?", "not established"),
            // The value of a rejected task is the HTTP status that Eigent replies with.
            EffortOutcome::Rejected if self.eigent_result == EigentResult::NameHasHomePath => {
                ("500", "rejected")
            }
            EffortOutcome::Rejected => ("422", "rejected"),
            EffortOutcome::NotBuilt => ("fails", "in Eigent"),
            EffortOutcome::Fails => ("fails", "in the client"),
        }
    }

    /// What becomes of the effort, worded to follow its name. After "max" it may be "is clamped to high".
    pub fn effort_phrase(&self) -> String {
        let at_provider = if self.only_loses_the_task() {
            ", and the task is lost after its first tool call"
        } else if self.fails_at_provider() {
            ", and the provider rejects the request"
        } else if self.specific_doubt().is_some() {
            ", and isn't known to work"
        } else {
            ""
        };
        self.effort_phrase_before_provider() + at_provider
    }

    /// The part of [`Self::effort_phrase`] that is about Eigent and its client.
    fn effort_phrase_before_provider(&self) -> String {
        let sent = self.effort_sent_to_provider().unwrap_or_default();
        let outcome = self.outcome();
        match outcome {
            EffortOutcome::Default => "is the default".to_owned(),
            // The model has the effort, but its entry's mapping sends another one.
            EffortOutcome::ClampedByMapping => format!("is sent as {sent}"),
            // The model lacks the effort, so Eigent takes the nearest one.
            EffortOutcome::Clamped => format!("is clamped to {sent}"),
            EffortOutcome::FromParameters => format!("gives way to {sent} from Model Parameters"),
            EffortOutcome::NotSent => "is recorded but not sent".to_owned(),
            EffortOutcome::NotEstablished => "reaches a client whose behaviour isn't established".to_owned(),
            EffortOutcome::NotBuilt | EffortOutcome::Fails => outcome.label().to_owned(),
            EffortOutcome::AsAsked | EffortOutcome::Dropped | EffortOutcome::Rejected => {
                format!("is {}", outcome.label())
            }
        }
    }

    /// The error that the user would find in Eigent's reply or log.
    pub fn error(&self) -> Option<String> {
        match &self.eigent_result {
            EigentResult::Rejected(rejection) => Some(rejection.message()),
            EigentResult::NotBuilt(failure) => Some(failure.message()),
            EigentResult::NameHasHomePath => {
                Some("device-local home path is forbidden in Cloud projection".to_owned())
            }
            EigentResult::HandedToClient { .. } => self.client_failure().map(ClientFailure::python_error),
            EigentResult::Malformed(_) | EigentResult::RejectedAsManaged(_) => None,
        }
    }

    /// Why the request fails at the provider, or isn't known to work there.
    pub fn provider_reason(&self) -> Option<String> {
        if !self.fails_at_provider() {
            return self.doubt().map(Doubt::to_string);
        }
        let sentences: Vec<_> = self.provider_failures().iter().map(ProviderFailure::to_string).collect();
        Some(sentences.join(" "))
    }

    /// Why the client fails, drops the effort or can't be predicted. If the model is named by a path in a
    /// home folder, which Eigent rejects, the reason says that instead.
    pub fn client_reason(&self) -> Option<String> {
        match &self.eigent_result {
            EigentResult::HandedToClient { built, client_result } => client_reason(built, client_result),
            EigentResult::NameHasHomePath => Some(HOME_PATH_MESSAGE.to_owned()),
            _ => None,
        }
    }

    /// The simulation's reasons from the client, and then those from the provider.
    fn reasons(&self) -> Vec<TroubleReason<'_>> {
        let mut reasons = Vec::new();
        if let Some(text) = self.client_reason() {
            reasons.push(TroubleReason { tone: self.outcome().tone(), text, simulation: self });
        }
        for failure in self.provider_failures() {
            reasons.push(TroubleReason { tone: Tone::Bad, text: failure.to_string(), simulation: self });
        }
        if let Some(doubt) = self.doubt() {
            reasons.push(TroubleReason { tone: Tone::Neutral, text: doubt.to_string(), simulation: self });
        }
        reasons
    }
}

/// Why a simulation fails, loses its effort or isn't known to work.
pub struct TroubleReason<'a> {
    pub tone: Tone,
    pub text: String,
    pub simulation: &'a Simulation,
}

/// A grid holds a model's simulations at every effort, in one column without tools and one with them.
impl EffortGrid {
    /// A phrase for each effort that is changed or lost before it is sent, such as "max is clamped to high".
    pub fn clamps(&self) -> Vec<String> {
        // The main column is the one with tools, unless Eigent rejects the model there.
        let Some(column) = self.main_column() else {
            return Vec::new();
        };
        let mut phrases = Vec::new();
        for simulation in column.simulations() {
            // A rejected task never starts, so it has no effort to change. The row that asks for no effort is
            // left out too, since its `asked` is `None`.
            let is_changed_or_lost =
                !matches!(simulation.outcome(), EffortOutcome::AsAsked | EffortOutcome::Rejected);
            if is_changed_or_lost && let Some(asked) = simulation.asked {
                phrases.push(format!("{asked} {}", simulation.effort_phrase_before_provider()));
            }
        }
        phrases
    }

    /// The reasons of all the simulations. Each is given once, with the first simulation that has it.
    pub fn reasons(&self) -> Vec<TroubleReason<'_>> {
        let mut distinct: Vec<TroubleReason> = Vec::new();
        for reason in self.simulations().flat_map(Simulation::reasons) {
            if distinct.iter().all(|earlier| earlier.text != reason.text) {
                distinct.push(reason);
            }
        }
        distinct
    }
}
