//! The prompt, which is the dialog that asks for a path or a git revision.

mod dialog;
mod suggestions;
mod wording;

pub use dialog::show;
pub use wording::prompt_heading;
