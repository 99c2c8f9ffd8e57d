//! The matrix on the All models tab. It has a row for each catalog entry and each model in Deuz's table, and
//! a column for each effort. A row only points to its model, and its cells are worked out when they are
//! drawn.

mod cell;
mod columns;
mod model;
mod options;

pub use columns::{ExtraColumns, Heading};
pub use model::MatrixModel;
pub use options::{FILTER_HINT, MatrixOptions};
