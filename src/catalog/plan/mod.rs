//! What a change to a catalog does to new tasks and to interrupted Runs, against what is deployed.
//!
//! [`Plan`] is the one verdict. Every panel, dialog and command shows it.

mod accepted;
mod deployed;
mod judge;
mod laptops;
mod runs;
mod tasks;
#[cfg(test)]
pub mod tests;
mod words;

pub use accepted::{AcceptLine, Accepted};
pub use deployed::{Deployed, Journal, Laptop, Version};
pub use judge::{Plan, PlanEntry, Safety};
pub use laptops::LaptopRow;
pub use runs::{JOURNAL_CAVEAT, RunImpact, RunsImpact};

pub use words::Judgement;
