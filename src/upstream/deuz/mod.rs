//! Predicts what the Deuz SDK, a TypeScript library, knows about a model and sends to its provider.
//!
//! Start with [`SdkModel::new`]. [`SdkModel::profile`] then gives what the SDK knows, and [`SdkModel::call`]
//! gives the request that it would build. Nothing here runs the SDK or uses the network.

mod body;
mod call;
mod caveats;
mod claims;
mod clamps;
mod effort_rules;
mod model;
mod options;
mod outcome;
mod profile;
mod profiling;
mod providers;
mod registry;
#[cfg(test)]
mod tests;
mod thinking;
mod tool_choice;
mod word_enum;
mod words;

pub use call::Call;
pub use claims::CapabilityOverrides;
pub use clamps::Clamp;
pub use model::{Descriptor, SdkModel};
pub use options::{EXAMPLE_TOOL, Options, ToolChoice};
pub use outcome::{CallOutcome, CallWarning};
pub use profile::Profile;
pub use providers::{Factory, factory, protocols, providers};
pub use registry::{RegistryRow, rows};
pub use thinking::ThinkingPlan;
pub use words::*;

/// The release of the SDK whose table and rules are mirrored.
pub const VERSION: &str = "2.3";

/// That release's commit in `Deuz-AI/Deuz-SDK`.
pub const COMMIT: &str = "e9dd7b14c27cd3bb0b3429f0580c444ac63397bc";
