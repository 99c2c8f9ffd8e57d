//! A team's deployments held against a catalog: what is registered, what is new, and what nobody lists.

mod choices;

mod drift;
mod group;
mod row;
mod sync;
mod templates;
#[cfg(test)]
mod tests;
mod wording;

pub use choices::Choices;
pub use group::{GroupKey, RowGroup};
pub use row::{Import, Row, RowState, RowStatus};
pub use sync::{CatalogSync, ListGap, Renaming};
