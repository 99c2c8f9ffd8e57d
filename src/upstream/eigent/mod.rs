//! Eigent's rules as pure functions over validated types.

mod admission;
pub mod agent;
mod capability;
mod catalog;
mod effort;
mod entry;
pub mod managed;
pub mod names;
pub mod platforms;
mod release;
pub mod request;
mod resolve;
pub mod resume;
mod rules;
pub mod schema;

pub use admission::{Admission, PROVIDER_DEFAULT, Rejection, admit, settle};
pub use capability::{Capability, Source};
pub use catalog::{Catalog, UNCONFIRMED_REVISION};
pub use effort::{Effort, Mapping, Transport};
pub use entry::{Entry, Field, MAX_REVISION, is_revision_char, is_valid_revision, is_version_one};
pub use names::Scope;
pub use release::{NO_CATALOGS, Release};
pub use resolve::{Selection, is_legacy, steps};
pub use rules::{Basis, Rules};

/// The commit of `eigent-ai/eigent` whose capability rules are mirrored.
pub const COMMIT: &str = "078969e35b9e";
