//! The questions that users ask, each answered once for the window and the command line.

pub mod apply;
pub mod doctor;
pub mod explain;
pub mod history;
pub mod import;
pub mod inspect;
pub mod verify;
