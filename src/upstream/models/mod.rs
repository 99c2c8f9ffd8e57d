//! What each model takes, and which model a deployment runs. Every tool asks [`Models`].

mod known;
mod model;
mod row;
mod serving;
mod table;
#[cfg(test)]
mod tests;

pub use known::{Models, VERIFIED_REVISION, has_chosen_names};
pub use model::{Model, NeedsResponses, OtherEfforts, ToolsWithoutEffort};
pub use row::ModelRow;
pub use serving::{BaseOrigin, ListedBase, Listing, Listings, Route, Serving};
