//! Eigent's rules, mirrored as pure functions over validated types.
//!
//! A task goes through them in this order: `resolve` finds what the model can do, `admission` settles the
//! effort, and `request` builds the request. Later, `resume` says whether an interrupted task can go on.

mod admission;
pub mod agent;
mod attempt;
mod capability;
mod catalog;
mod effort;
mod entry;
mod field;
mod file_kind;
pub mod managed;
mod mapping;
pub mod names;
mod pairs;
mod prediction;
mod rejection;
mod release;
pub mod request;
mod resolution_steps;
mod resolve;
pub mod resume;
mod rules;
mod scanned_keys;
pub mod schema;
#[cfg(test)]
mod tests;
mod transport;
mod word_enum;

pub use admission::{Admission, PROVIDER_DEFAULT, admit};
pub use capability::{Capability, CapabilitySource};
pub use catalog::Catalog;
pub use effort::Effort;
pub use entry::{Entry, MAX_REVISION_LENGTH, is_revision_char, is_valid_revision, is_version_one};
pub use field::Field;
pub use file_kind::{FileKind, recognised_kind};
pub use mapping::Mapping;
pub use names::Scope;
pub use rejection::Rejection;
pub use release::{
    FIRST_CATALOG_REVISION, NO_CATALOGS, PLACEHOLDER_MODEL, PLACEHOLDER_REVISION, Release,
    lacks_model_parameters, newer_version_caveat,
};
pub use resolution_steps::explain_resolution;
pub use resolve::{ModelChoice, is_legacy, transport_without_entry};
pub use rules::{Basis, Rules};
pub use scanned_keys::{CATALOG_KEYS, EXTRA_PARAMS_KEY, OVERRIDE_KEY};
pub use transport::Transport;

/// The commit of `eigent-ai/eigent` whose capability rules are mirrored.
pub const COMMIT: &str = "078969e35b9e";
