//! A team's deployments held against a catalog: what is registered, what is new, and what nobody lists.

mod choices;

mod group;
mod row;
#[cfg(test)]
mod tests;
mod wording;

pub use choices::Choices;
pub use group::{GroupKey, RowGroup};
pub use row::{Import, Row, RowState, RowStatus};
