//! The Deuz SDK's registry, profile and call rules as pure functions.

mod body;
mod call;
mod caveats;
mod clamps;
mod model;
mod options;
mod profile;
mod providers;
mod registry;
#[cfg(test)]
mod tests;
mod words;

pub use call::{Call, CallOutcome, CallWarning, ThinkingPlan};
pub use clamps::Clamp;
pub use model::{Claims, Descriptor, Model};
pub use options::{Options, TOOL, ToolChoice};
pub use profile::Profile;
pub use providers::{Factory, factory, protocols, providers};
pub use registry::{RegistryRow, rows};
pub use words::*;

/// The release of the SDK whose table and rules are mirrored.
pub const VERSION: &str = "2.3";

/// That release's commit in `Deuz-AI/Deuz-SDK`.
pub const COMMIT: &str = "e9dd7b14c27cd3bb0b3429f0580c444ac63397bc";
