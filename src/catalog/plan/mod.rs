//! What a change to a catalog does to new and to interrupted tasks, and whether it may go on.
//!
//! [`Plan`] has the one verdict and the one gate. `system::setup::Setup::review` gives it.

mod accepted;
mod baseline;
mod deployed;
mod entry_words;
mod gate;
mod interrupted;
mod journals;
mod judge;
mod laptops;
mod new_tasks;
mod predictions;
#[cfg(test)]
pub mod tests;
mod words;

pub use accepted::{AcceptLine, Accepted};
pub use baseline::{Baseline, Version};
pub use deployed::Deployed;
pub use gate::{Agreement, Consent, Gate};
pub use interrupted::{ResumeImpact, TaskImpact};
pub use journals::{Coverage, Journal, Journals};
pub use judge::{Plan, PlanEntry, ResumeRisk, Safety};
pub use laptops::{Laptop, LaptopFinding, LaptopRow};
pub use words::Judgement;
