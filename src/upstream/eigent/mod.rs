//! Eigent's rules as pure functions over validated types.

mod admission;
pub mod agent;
mod capability;
mod catalog;
mod effort;
mod entry;
mod file_kind;
pub mod managed;
pub mod names;

mod release;
pub mod request;
mod resolve;
pub mod resume;
mod rules;
pub mod schema;
#[cfg(test)]
mod tests;

pub use admission::{Admission, PROVIDER_DEFAULT, Rejection, admit, settle};
pub use capability::{Capability, Source};
pub use catalog::{Catalog, UNCONFIRMED_REVISION};
pub use effort::{Effort, Mapping, Transport};
pub use entry::{Entry, Field, MAX_REVISION, is_revision_char, is_valid_revision, is_version_one};
pub use file_kind::{CATALOG_KEYS, FileKind, OVERRIDE_KEY, PARAMS_KEY, recognised_kind};
pub use names::Scope;
pub use release::{
    FIRST_CATALOG_REVISION, NO_CATALOGS, PLACEHOLDER_MODEL, Release, lacks_model_parameters,
    newer_version_caveat,
};
pub use resolve::{ModelChoice, is_legacy, steps, transport_without_entry};
pub use rules::{Basis, Rules};

/// The commit of `eigent-ai/eigent` whose capability rules are mirrored.
pub const COMMIT: &str = "078969e35b9e";
