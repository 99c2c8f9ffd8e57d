//! The topics that Inspect's answer about a model covers, and a topic's section as it's shown. Most topics
//! belong to one of the two engines: Eigent, and Deuz, a TypeScript library that calls the same models.

use crate::base::redact::Shown;
use crate::base::report::{Block, Name};

/// One of the two programs that a question is put to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Eigent,
    Deuz,
}

impl Engine {
    pub fn name(self) -> Name {
        match self {
            Self::Eigent => Name::new("eigent", "Eigent"),
            Self::Deuz => Name::new("deuz", "Deuz"),
        }
    }
}

/// What one section of an answer is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// Names that the user may have meant.
    NearMisses,
    /// Where Eigent and Deuz differ.
    Differences,

    /// The effort that is requested, the one that Eigent settles on when it starts the task, and the one that
    /// is sent.
    Effort,
    /// What Eigent's client library does with the request.
    Wire,
    /// Eigent's reply when it rejects the task.
    Rejection,
    /// What may surprise the user about how Eigent reads the question.
    Remarks,
    /// What happens to every effort, with and without tools.
    Grid,
    /// The same grid without the question's override, which is an entry that takes the catalog's place.
    GridWithoutOverride,
    /// The sources that Eigent tries when it looks the model up, and the transport that it picks.
    Steps,
    /// Model Parameters, the user's JSON settings for a request, before and after Eigent builds the agent.
    Request,
    /// The digest, which is the hash that a task stores and needs in order to resume, and the text that is
    /// hashed for it.
    Digest,

    /// What Deuz does with the call.
    Call,
    /// The warnings that Deuz's call returns.
    Warnings,
    /// Every value that Deuz changes for the model.
    Clamps,

    // These are the parts of Deuz's profile of the model. See `Topic::PROFILE`.
    Model,
    Capabilities,
    DeuzEffort,
    Thinking,
    Limits,
    Sampling,
    Caching,
    Source,

    /// What else to know about Deuz's call.
    Caveats,
}

impl Topic {
    /// Every topic, in the order of a full answer.
    pub const ALL: [Self; 23] = [
        Self::NearMisses,
        Self::Differences,
        Self::Effort,
        Self::Wire,
        Self::Rejection,
        Self::Remarks,
        Self::Grid,
        Self::GridWithoutOverride,
        Self::Steps,
        Self::Request,
        Self::Digest,
        Self::Call,
        Self::Warnings,
        Self::Clamps,
        Self::Model,
        Self::Capabilities,
        Self::DeuzEffort,
        Self::Thinking,
        Self::Limits,
        Self::Sampling,
        Self::Caching,
        Self::Source,
        Self::Caveats,
    ];

    /// The topics that say what Deuz knows about a model, whatever the call.
    pub const PROFILE: [Self; 8] = [
        Self::Model,
        Self::Capabilities,
        Self::DeuzEffort,
        Self::Thinking,
        Self::Limits,
        Self::Sampling,
        Self::Caching,
        Self::Source,
    ];

    /// The engine that the topic is about, or `None` if it's about both.
    pub fn engine(self) -> Option<Engine> {
        match self {
            Self::NearMisses | Self::Differences => None,
            Self::Effort
            | Self::Wire
            | Self::Rejection
            | Self::Remarks
            | Self::Grid
            | Self::GridWithoutOverride
            | Self::Steps
            | Self::Request
            | Self::Digest => Some(Engine::Eigent),
            Self::Call
            | Self::Warnings
            | Self::Clamps
            | Self::Model
            | Self::Capabilities
            | Self::DeuzEffort
            | Self::Thinking
            | Self::Limits
            | Self::Sampling
            | Self::Caching
            | Self::Source
            | Self::Caveats => Some(Engine::Deuz),
        }
    }

    /// The topic's JSON key and its label.
    pub fn name(self) -> Name {
        match self {
            Self::NearMisses => Name::new("near_misses", "Near misses"),
            Self::Differences => Name::new("differences", "Differences"),
            Self::Effort => Name::new("effort", "Effort"),
            Self::Wire => Name::new("wire", "What is sent"),
            Self::Rejection => Name::new("rejection", "Rejection"),
            Self::Remarks => Name::new("remarks", "Remarks"),
            Self::Grid => Name::new("grid", "Grid"),
            Self::GridWithoutOverride => Name::new("grid_without_the_override", "Grid without the override"),
            Self::Steps => Name::new("steps", "Steps"),
            Self::Request => Name::new("request", "Request"),
            Self::Digest => Name::new("digest", "Digest"),
            Self::Call => Name::new("call", "Call"),
            Self::Warnings => Name::new("warnings", "Warnings"),
            Self::Clamps => Name::new("clamps", "Clamps"),
            Self::Model => Name::new("model", "Model"),
            Self::Capabilities => Name::new("capabilities", "Capabilities"),
            Self::DeuzEffort => Name::new("effort", "Effort"),
            Self::Thinking => Name::new("thinking", "Thinking"),
            Self::Limits => Name::new("limits", "Limits"),
            Self::Sampling => Name::new("sampling_and_tools", "Sampling and tools"),
            Self::Caching => Name::new("caching", "Caching"),
            Self::Source => Name::new("source", "Source"),
            Self::Caveats => Name::new("caveats", "Caveats"),
        }
    }

    /// The label with its engine in front, such as "Deuz: limits".
    pub fn heading(self) -> Shown {
        let label = self.name().label;
        match self.engine() {
            Some(engine) => Shown::new(format!("{}: {}", engine.name().label, label.to_lowercase())),
            None => label.into(),
        }
    }
}

/// What an answer shows about one topic.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub topic: Topic,
    pub blocks: Vec<Block>,
}

impl Section {
    /// Removes the facts whose values aren't known, and returns their labels.
    pub fn take_unknown(&mut self) -> Vec<&'static str> {
        let mut labels = Vec::new();
        for block in &mut self.blocks {
            let Block::Facts(facts) = block else { continue };
            for fact in facts.extract_if(.., |fact| fact.is_unknown) {
                labels.push(fact.name.label);
            }
        }
        self.blocks.retain(|block| !block.is_empty());
        labels
    }

    /// The whole section as one block, under its topic's heading.
    pub(super) fn into_block(self) -> Block {
        Block::Section(self.topic.heading(), self.blocks)
    }
}
