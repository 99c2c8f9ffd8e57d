//! Brings one machine as close to the team's catalog as is safe there. This is `modelcap use`, and Apply in
//! the window. Eigent is set to read "the copy", a file that Modelcap puts together from three layers: the
//! team's file, Eigent's built-in entries and the user's personal entries. A [`Rollout`] says what an
//! [`ApplyRequest`] would change now and what has to wait, and can then carry that out.

mod approaching;
mod approval;
mod built_in;
mod built_in_source;
mod catalog_setting;
mod earlier_catalog;
mod editing;
mod guarded_tasks;
mod hand_edits;
mod in_use;
mod judge;
mod judging;
mod merging;
mod personal;
mod request;
mod rescue;
mod rollout;
mod safe_step;
mod source_change;
mod stop;
mod stop_reasons;
mod target;
mod task_guard;
mod team_update;
#[cfg(test)]
mod tests;
mod undo;
mod waiting;
mod wanted_state;
mod words;

pub use approval::Approval;
pub use personal::PersonalEntry;
pub use request::ApplyRequest;
pub use rollout::Rollout;
pub use stop::StopReason;
pub use waiting::Waits;
