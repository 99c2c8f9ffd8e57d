//! What each model takes, and which model a deployment runs. That model is the deployment's "base".
//!
//! Every tool asks [`Models`]. It is defined in `known`, and has further methods in `deployments`, `guess`
//! and `revision`.

mod base_name;
mod deployments;
mod guess;
mod known;
mod model;
mod revision;
mod row;
mod row_facts;
mod row_toml;
mod serving;
mod table;
#[cfg(test)]
mod tests;

pub use base_name::has_user_chosen_names;
pub use known::Models;
pub use model::{ModelFacts, NeedsResponses, OtherEfforts, ToolsWithoutEffort};
pub use revision::VERIFIED_REVISION;
pub use row::ModelRow;
pub use serving::{BaseOrigin, ListedBase, Listing, Listings, Route, Serving};
