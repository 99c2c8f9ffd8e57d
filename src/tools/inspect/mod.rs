//! The inspector, which says what Eigent and Deuz do with a model and an effort. Deuz is a TypeScript library
//! that calls the same models.
//!
//! A [`Question`] gives an [`Answer`], which holds only typed results. `wording` sorts those into the parts
//! of each [`Topic`], and then `render` writes the parts for people and `json` writes them for scripts.

mod answer;
mod chat;
mod claude;
mod command;
mod deuz_answer;
mod deuz_clamps;
mod difference;
mod eigent_answer;
mod fixes;
mod json;
mod literal;
pub mod matrix;
mod nulls;
mod one_screen;
pub mod overrides;
mod part;
mod question;
mod remark;
mod render;
mod route;
mod section;
mod sending;
mod short_answer;
mod side_by_side;
pub mod suggest;
#[cfg(test)]
mod tests;
mod typescript;
mod value;
mod wording;

pub use answer::Answer;
pub use command::QuestionFiles;
pub use deuz_clamps::clamps_by_setting;
pub use fixes::EntryFix;
pub use literal::{parse_claims, parse_options};
pub use question::Question;
pub use section::{Section, Topic};
pub use side_by_side::SideBySide;
