//! One question put to Eigent, its client and Deuz. An [`Answer`] is typed; `wording` puts it into sections.

pub use deuz_clamps::clamps_by_setting;
pub use fixes::EntryFix;

mod answer;
mod chat;
mod claude;
mod command;
mod deuz_answer;
mod deuz_clamps;
mod eigent_answer;
mod fixes;
mod literal;
pub mod matrix;
pub mod overrides;

mod question;
mod remark;
mod render;
mod route;
mod section;
mod side_by_side;
pub mod suggest;
#[cfg(test)]
mod tests;
mod typescript;
mod wording;

pub use answer::Answer;
pub use command::Files;
pub use literal::{claims, options};
pub use question::Question;
pub use section::{Section, Topic};
pub use side_by_side::SideBySide;
