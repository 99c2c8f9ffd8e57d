//! The facts for the diagram of where each effort ends up between the user's choice and the provider.
//!
//! The diagram has a column for each [`DiagramStage`], and a line, called a *lane*, for each effort. A lane
//! bends where its effort is changed into another, and stops where the effort is lost or the request fails.
//! For example, if Eigent clamps `max` to `high`, the lane of `max` bends to `high` in the first column.

use super::outcome::EffortOutcome;
use super::simulation::{EigentResult, Simulation};
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::upstream::eigent::{Capability, CapabilitySource, Effort, ModelChoice};
use crate::upstream::platforms;

/// One of the four stages that an effort passes, in their order. [`DiagramStage::meaning`] describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum DiagramStage {
    /// Eigent's check before it starts a task.
    Admission,
    Request,
    Client,
    Provider,
}

impl DiagramStage {
    pub const ALL: [Self; 4] = [Self::Admission, Self::Request, Self::Client, Self::Provider];

    pub fn label(self) -> &'static str {
        match self {
            Self::Admission => "Eigent's check",
            Self::Request => "Request",
            Self::Client => "Client library",
            Self::Provider => "Provider",
        }
    }

    /// What happens at this stage, in a sentence or two for the user.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Admission => {
                "Before a task starts, Eigent looks the model up. \
                 It accepts the effort, changes it or rejects it."
            }
            Self::Request => {
                "Eigent puts the effort into a request, together with the model's Model Parameters."
            }
            Self::Client => {
                "A library inside Eigent sends the request. On some platforms it drops the effort, or fails."
            }
            Self::Provider => "The effort that reaches the model's provider, and the API that carries it.",
        }
    }
}

/// Something that happens to an effort, and the stage at which it happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneEvent {
    pub stage: DiagramStage,
    /// A word or two to write at that point, such as "clamped".
    pub word: &'static str,
}

/// One lane, which shows what happens to one effort at each stage.
#[derive(Clone, Debug, PartialEq)]
pub struct DiagramLane {
    /// The effort that the user asks for.
    pub asked: Effort,
    pub tone: Tone,
    /// Where the effort is changed, and the effort that it becomes.
    pub bend: Option<(LaneEvent, Effort)>,
    /// Where the lane ends early. It is `None` if the effort reaches the provider and isn't known to fail.
    pub stop: Option<LaneEvent>,
    /// The effort that leaves the client library. It can be any text, since an effort from Model Parameters
    /// is passed through.
    pub sent: Option<Shown>,
    /// What becomes of the effort, worded to follow its name, such as "is clamped to high".
    pub phrase: Shown,
}

impl DiagramLane {
    fn new(asked: Effort, simulation: &Simulation) -> Self {
        // In a lane the user did ask for an effort, so sending none deserves a warning.
        let is_silently_lost = simulation.outcome() == EffortOutcome::NotSent && !simulation.fails();
        Self {
            asked,
            tone: if is_silently_lost { Tone::Warn } else { simulation.tone() },
            bend: find_bend(asked, simulation),
            stop: find_stop(simulation),
            sent: simulation.effort_sent_to_provider().map(Shown::name),
            phrase: Shown::new(simulation.effort_phrase()),
        }
    }

    /// The lane in words, such as "max is clamped to high".
    fn description(&self) -> Shown {
        Shown::from(self.asked.as_str()) + " " + &self.phrase
    }
}

/// Where the effort is changed into another of the five, and into which.
fn find_bend(asked: Effort, simulation: &Simulation) -> Option<(LaneEvent, Effort)> {
    let (event, new_effort) = match simulation.outcome() {
        EffortOutcome::NotSent => return None,
        EffortOutcome::FromParameters => {
            let configured = Effort::parse(simulation.effort_sent_to_provider()?)?;
            (LaneEvent { stage: DiagramStage::Request, word: "replaced" }, configured)
        }
        _ => {
            // This is the effort that Eigent chose at admission, even if a later stage loses it.
            let admitted = simulation.admission.as_ref()?.provider_effort?;
            (LaneEvent { stage: DiagramStage::Admission, word: "clamped" }, admitted)
        }
    };
    if new_effort == asked { None } else { Some((event, new_effort)) }
}

/// Where the effort is lost, or the request fails.
fn find_stop(simulation: &Simulation) -> Option<LaneEvent> {
    if simulation.fails_at_provider() {
        return Some(LaneEvent { stage: DiagramStage::Provider, word: simulation.provider_failure_label() });
    }

    let (stage, word) = match simulation.outcome() {
        // Eigent answers with HTTP 500 if the model is named by a path in a home folder.
        EffortOutcome::Rejected if simulation.eigent_result == EigentResult::NameHasHomePath => {
            (DiagramStage::Admission, "rejected, 500")
        }
        EffortOutcome::Rejected => (DiagramStage::Admission, "rejected"),
        EffortOutcome::NotBuilt => (DiagramStage::Request, "fails"),
        EffortOutcome::NotSent => (DiagramStage::Request, "not sent"),
        EffortOutcome::Fails => (DiagramStage::Client, "fails"),
        EffortOutcome::Dropped => (DiagramStage::Client, "dropped"),
        EffortOutcome::NotEstablished => (DiagramStage::Client, "not known"),
        EffortOutcome::AsAsked
        | EffortOutcome::Default
        | EffortOutcome::ClampedByMapping
        | EffortOutcome::Clamped
        | EffortOutcome::FromParameters => {
            return None;
        }
    };
    Some(LaneEvent { stage, word })
}

/// The whole diagram for one model.
#[derive(Clone, Debug, PartialEq)]
pub struct EffortDiagram {
    /// The model, as `platform/model`.
    pub subject: Shown,
    /// A caption for each stage in the order of [`DiagramStage::ALL`], such as "catalog entry" for the first.
    pub captions: [Shown; 4],
    /// A lane for each effort, in the order of [`Effort::ALL`].
    pub lanes: [DiagramLane; 5],
}

impl EffortDiagram {
    /// `capability` is what Eigent believes the model takes. `simulate` follows the request of a task that
    /// asks for the given effort.
    pub fn new(
        choice: &ModelChoice,
        capability: Option<&Capability>,
        simulate: impl Fn(Effort) -> Simulation,
    ) -> Self {
        let simulations = Effort::ALL.map(simulate);
        Self {
            subject: Shown::name(&choice.platform) + "/" + &Shown::name(&choice.model),
            captions: [
                Shown::from(admission_caption(capability)),
                Shown::from(request_caption(capability, &simulations)),
                platforms::label_or_name(&choice.platform),
                Shown::from(provider_caption(&simulations)),
            ],
            lanes: Effort::ALL.map(|effort| DiagramLane::new(effort, &simulations[effort as usize])),
        }
    }

    /// Describes each lane of this diagram that ends differently in `other`.
    pub fn differences(&self, other: &Self) -> Vec<Shown> {
        let mut descriptions = Vec::new();
        for (lane, other_lane) in self.lanes.iter().zip(&other.lanes) {
            if lane.phrase != other_lane.phrase {
                descriptions.push(lane.description());
            }
        }
        descriptions
    }

    /// What a screen reader says in place of the diagram.
    pub fn text(&self) -> Shown {
        let lanes = Shown::join(self.lanes.iter().map(DiagramLane::description), "; ");
        Shown::from("On ") + &self.subject + ": " + &lanes + "."
    }
}

/// Names where Eigent's knowledge of the model comes from.
fn admission_caption(capability: Option<&Capability>) -> &'static str {
    let Some(capability) = capability else {
        return "nothing resolves";
    };
    match capability.source {
        CapabilitySource::Override => "the override",
        CapabilitySource::Codex => "Codex subscription",
        CapabilitySource::Catalog => "catalog entry",
        CapabilitySource::Legacy => "guessed from its name",
        CapabilitySource::Unknown => "no entry",
    }
}

/// Names the field in which Eigent puts the effort, if it puts one into any of the requests.
fn request_caption(capability: Option<&Capability>, simulations: &[Simulation]) -> &'static str {
    match capability {
        Some(capability) if simulations.iter().any(is_built_with_effort) => capability.transport.parameter(),
        _ => "no effort",
    }
}

/// Whether Eigent puts an effort into the request, whatever the client library then does with it.
fn is_built_with_effort(simulation: &Simulation) -> bool {
    match &simulation.eigent_result {
        EigentResult::HandedToClient { built, .. } => built.config_effort.is_some(),
        _ => false,
    }
}

/// Names the API that the client calls, if any of the requests is sent.
fn provider_caption(simulations: &[Simulation]) -> &'static str {
    match simulations.iter().find_map(Simulation::endpoint) {
        Some(endpoint) => endpoint.label(),
        None => "nothing",
    }
}
