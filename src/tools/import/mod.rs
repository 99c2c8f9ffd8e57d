//! Compares a team's lists of deployments ("inventories") with a catalog. An [`Import`] has a [`Row`] for
//! each deployment, which says whether its entry is missing, wrong or fine. A deployment's "base" is the
//! model that it runs. The rows that the user ticks, or a whole [`CatalogSync`], become one proposal to
//! change the catalog.

mod base_evidence;
mod choices;
mod chosen_edits;
mod comparison;
mod drift;
mod group;
mod judge;
mod list_gap;
mod notes;
mod renaming;
mod row;
mod sync;
mod templates;
#[cfg(test)]
mod tests;
mod wording;

pub use choices::Choices;
pub use comparison::Import;
pub use group::{GroupKey, RowGroup};
pub use list_gap::ListGap;
pub use renaming::Renaming;
pub use row::{Row, RowStatus};
pub use sync::CatalogSync;
