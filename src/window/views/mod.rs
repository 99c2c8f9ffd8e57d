//! The pages and dialogs. A view draws what it is given, and asks for everything else through `actions`.

pub mod actions;
mod answer;
pub mod banners;
mod blocks;
pub mod catalog;
mod command_labels;
pub mod commands;
pub mod dialogs;
mod entry_controls;
pub mod explain;
mod grid;
pub mod import;
pub mod inspect;
mod menus;
mod names;
mod override_screen;
mod question;
mod resume;
pub mod start;
pub mod status_bar;
mod strip;
pub mod toolbar;
mod way;
