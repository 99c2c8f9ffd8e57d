//! The pages and dialogs. A view draws what it is given, and asks for everything else through `actions`.

pub mod actions;
mod answer;
pub mod bars;
mod blocks;
pub mod commands;
pub mod dialogs;
pub mod edit;
mod entry_controls;
pub mod explain;
mod grid;
pub mod import;
pub mod inspect;
mod menus;
mod names;
mod question;
mod resume;
mod strip;
mod way;
