//! The parts of Modelcap that touch the disk: reading, watching and saving files, settings and drafts, git,
//! Eigent's journal of tasks, and Eigent's installation.

pub mod accepted;
pub mod applied;
#[cfg(test)]
mod compat;
pub mod deployed;
pub mod doctor_report;
pub mod drafts;
pub mod files;
pub mod git;
pub mod installation;
pub mod journal;
mod own;
mod owner;
pub mod paths;
pub mod project;
pub mod project_edit;
pub mod save;
pub mod settings;
pub mod setup;
#[cfg(feature = "gui")]
pub mod watch;

pub use own::Folders;
