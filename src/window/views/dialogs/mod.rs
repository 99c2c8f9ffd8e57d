//! Dialogs. Only the top one shows; Escape dismisses it.

mod apply;
mod base_picker;
mod conflict;
mod doctor;
mod info;
mod modal;
mod palette;
mod promote;
mod prompt;
mod register;
mod restore;
mod review;
mod save;
mod shell;
mod verify;

pub use modal::show;
pub use prompt::heading as prompt_heading;
