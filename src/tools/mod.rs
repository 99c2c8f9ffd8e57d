//! The jobs that a user does with Modelcap, one to a module. The window and the command line both call these
//! modules, so they give the same answers.

pub mod apply;
pub mod doctor;
pub mod explain;
pub mod history;
pub mod import;
pub mod inspect;
pub mod verify;
