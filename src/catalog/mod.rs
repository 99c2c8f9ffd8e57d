//! A catalog, and changes to it.

pub mod check;
pub mod document;
pub mod impact;
pub mod plan;
pub mod proposal;
