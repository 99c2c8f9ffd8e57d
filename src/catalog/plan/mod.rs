//! What a change to a catalog does to new and to interrupted tasks, and whether it may go on.
//!
//! The answer is a [`Plan`]. Every command and the window get theirs from `system::setup::Setup::review`, so
//! they all reach the same verdict. To see how a plan is made, start with `planner`.

mod accepted;
mod accepted_changes;
mod agreement;
mod approving;
mod asides;
mod baseline;
mod basis;
mod blind_spot;
mod cautions;
mod consent;
mod coverage;
mod deployed;
mod effort_loss;
mod entry;
mod entry_judge;
mod entry_words;
mod gate;
mod grid_comparison;
mod harm;
mod interrupted;
mod interrupted_table;
mod journal;
mod journals;
mod judgement;
mod laptop;
mod laptop_cells;
mod laptop_table;
mod model_groups;
mod needed_lines;
mod new_task_judge;
mod new_tasks;
mod outlook;
mod planner;
mod predictions;
mod rating;
mod reasons;
mod resume_before;
mod resume_judge;
mod resume_words;
mod task_outcomes;
#[cfg(test)]
pub mod tests;
mod unedited_lines;
mod verdict;
mod worst_per_scope;

pub use accepted::{AcceptLine, AcceptedLines};
pub use agreement::Agreement;
pub use baseline::{Baseline, BaselineVersion};
pub use consent::Consent;
pub use coverage::Coverage;
pub use deployed::WhereUsed;
pub use entry::{PlanEntry, ResumeRisk, Safety};
pub use gate::Gate;
pub use interrupted::{ResumeImpact, TaskImpact};
pub use journal::Journal;
pub use journals::Journals;
pub use judgement::Judgement;
pub use laptop::{Laptop, LaptopFinding};
pub use laptop_table::LaptopRow;
pub use verdict::Plan;
