//! The commands that the user can give through a menu, a button, a shortcut or the palette.
//!
//! A command's label, shortcut, availability and effect are each defined once, so that all those places
//! agree. To add a command, give it a variant in `command`, a label in `labels`, an effect in `effects` and a
//! place in `placement`.

mod availability;
mod command;
mod effects;
mod labels;
mod placement;
mod shortcuts;

pub use command::{Command, Zoom};
pub use placement::{ADD_MENU, MENUS, RELEASES, TEAM_MENU, all};
