//! The labels, colours and phrases for a [`Simulation`], which is one request followed from Eigent through
//! its client library to the provider. If `max` is sent as `high`, the wordings are:
//!
//! | Method          | For                  | Gives                    |
//! | --------------- | -------------------- | ------------------------ |
//! | `label`         | a badge              | "clamped"                |
//! | `cell_text`     | a table's cell       | "high (clamped)"         |
//! | `cell_parts`    | a narrow cell        | "high" and "clamped"     |
//! | `effort_phrase` | a sentence's ending  | "is clamped to high"     |
//! | `clamp_phrase`  | a list of the losses | "max is clamped to high" |
//!
//! The *outcome* is what Eigent and its client do with the effort. Most wordings start from it, and then let
//! a failure or a doubt at the provider replace it or add to it.
//!
//! A result of type `String` or `&str` may hold the user's names and keys as typed, so it must be masked
//! before it is shown. A [`Shown`] is masked already.

use super::grid::EffortGrid;
use super::outcome::EffortOutcome;
use super::provider_result::ProviderFailure;
use super::simulation::{EigentResult, Simulation};
use crate::base::redact::Shown;
use crate::base::report::Tone;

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
        match self.outcome().tone() {
            Tone::Good if self.doubt().is_some() => Tone::Neutral,
            tone => tone,
        }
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

    /// The text of a narrow cell in two parts: the main value, and a short note to put beside it. Examples
    /// are `("high", "clamped")` and `("fails", "in Eigent")`.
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
            // The value of a rejected task is the HTTP status that Eigent replies with. It fails with 500 on
            // a model whose name is a path in a home folder.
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

    /// A phrase such as "max is clamped to high", if an effort is asked for, and is then changed or lost.
    fn clamp_phrase(&self) -> Option<String> {
        let asked = self.asked?;
        match self.outcome() {
            // A rejected task never starts, so it has no effort to change.
            EffortOutcome::AsAsked | EffortOutcome::Rejected => None,
            _ => Some(format!("{asked} {}", self.effort_phrase_before_provider())),
        }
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
            phrases.extend(simulation.clamp_phrase());
        }
        phrases
    }
}
