//! The topics of an answer.

use crate::base::redact::Shown;
use crate::base::report::{Block, Name, name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Eigent,
    Deuz,
}

impl Engine {
    pub fn name(self) -> Name {
        match self {
            Self::Eigent => name("eigent", "Eigent"),
            Self::Deuz => name("deuz", "Deuz"),
        }
    }
}

macro_rules! topics {
    ($($topic:ident = $engine:expr, $id:literal, $label:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Topic { $($topic),+ }

        impl Topic {
            /// In the order of a full answer.
            pub const ALL: [Self; [$($id),+].len()] = [$(Self::$topic),+];

            /// `None` if it concerns both.
            pub fn engine(self) -> Option<Engine> {
                match self { $(Self::$topic => $engine),+ }
            }

            pub fn name(self) -> Name {
                match self { $(Self::$topic => name($id, $label)),+ }
            }
        }
    };
}

const EIGENT: Option<Engine> = Some(Engine::Eigent);
const DEUZ: Option<Engine> = Some(Engine::Deuz);

topics! {
    NearMisses = None, "near_misses", "Near misses";
    Differences = None, "differences", "Differences";
    Effort = EIGENT, "effort", "Effort";
    Wire = EIGENT, "wire", "What is sent";
    Rejection = EIGENT, "rejection", "Rejection";
    Remarks = EIGENT, "remarks", "Remarks";
    Grid = EIGENT, "grid", "Grid";
    GridWithoutOverride = EIGENT, "grid_without_the_override", "Grid without the override";
    Steps = EIGENT, "steps", "Steps";
    Request = EIGENT, "request", "Request";
    Digest = EIGENT, "digest", "Digest";
    Call = DEUZ, "call", "Call";
    Warnings = DEUZ, "warnings", "Warnings";
    Clamps = DEUZ, "clamps", "Clamps";
    Model = DEUZ, "model", "Model";
    Capabilities = DEUZ, "capabilities", "Capabilities";
    Levels = DEUZ, "effort", "Effort";
    Thinking = DEUZ, "thinking", "Thinking";
    Limits = DEUZ, "limits", "Limits";
    Sampling = DEUZ, "sampling_and_tools", "Sampling and tools";
    Caching = DEUZ, "caching", "Caching";
    Source = DEUZ, "source", "Source";
    Caveats = DEUZ, "caveats", "Caveats";
}

impl Topic {
    /// What Deuz knows about a model, whatever the call.
    pub const PROFILE: [Self; 8] = [
        Self::Model,
        Self::Capabilities,
        Self::Levels,
        Self::Thinking,
        Self::Limits,
        Self::Sampling,
        Self::Caching,
        Self::Source,
    ];

    /// "Deuz: limits".
    pub fn heading(self) -> Shown {
        let label = self.name().label;
        match self.engine() {
            Some(engine) => Shown::new(format!("{}: {}", engine.name().label, label.to_lowercase())),
            None => label.into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub topic: Topic,
    pub blocks: Vec<Block>,
}

impl Section {
    /// Takes out the facts that are not known, and returns their labels.
    pub fn take_unknown(&mut self) -> Vec<&'static str> {
        let mut unknown = Vec::new();
        for block in &mut self.blocks {
            if let Block::Facts(facts) = block {
                unknown.extend(
                    facts
                        .extract_if(.., |fact| &*fact.value == "unknown")
                        .map(|fact| fact.name.label),
                );
            }
        }
        self.blocks.retain(|block| !block.is_empty());
        unknown
    }
}
