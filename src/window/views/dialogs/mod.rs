//! The window's dialogs. They form a stack, of which only the top one shows, and Escape closes that one.
//! `modal` puts it on the screen, and `shell` has the parts that all dialogs share.

mod apply;
mod base_picker;
mod choose_model;
mod conflict;
mod doctor;
mod info;
mod modal;
mod palette;
mod picker_layout;
mod promote;
mod prompt;
mod register;
mod restore;
mod review;
mod save;
mod shell;
mod verify;

pub use modal::show;
pub use prompt::prompt_heading;
