//! The columns of the matrix of all models. Its rows are the entries of Eigent's catalog and the models in
//! the table of Deuz, a TypeScript library that calls the same models.

use crate::upstream::deuz::Feature;
use crate::upstream::eigent::Effort;

/// A group of columns that is hidden until the user turns it on. Limits and capabilities come from Deuz's
/// table, also for a catalog entry if Deuz has a model of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExtraColumns {
    /// The column for the effort `none`, which only Deuz has.
    EffortNone,
    Limits,
    Capabilities,
}

impl ExtraColumns {
    pub const ALL: [Self; 3] = [Self::EffortNone, Self::Limits, Self::Capabilities];

    pub fn label(self) -> &'static str {
        match self {
            Self::EffortNone => "Effort none",
            Self::Limits => "Deuz's limits",
            Self::Capabilities => "Deuz's capabilities",
        }
    }
}

/// One column of the matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heading {
    /// Whether the row is from Eigent's catalog or from Deuz's table.
    #[default]
    Engine,
    Platform,
    Model,
    /// The API that carries the request.
    Endpoint,
    /// What is sent when the effort `none` is asked for.
    EffortNone,
    /// What is sent when this effort is asked for.
    Effort(Effort),
    /// The most tokens that the model can write.
    MaxOutput,
    /// A capability such as vision, or the size of the context window.
    Feature(Feature),
}

impl Heading {
    pub fn label(self) -> &'static str {
        match self {
            Self::Engine => "Engine",
            Self::Platform => "Platform",
            Self::Model => "Model",
            Self::Endpoint => "Endpoint",
            Self::EffortNone => "none",
            Self::Effort(effort) => effort.as_str(),
            Self::MaxOutput => "Maximum output",
            Self::Feature(feature) => feature.label(),
        }
    }
}
