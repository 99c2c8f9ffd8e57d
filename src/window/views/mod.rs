//! The window's pages and dialogs, and the parts that several of them share.
//!
//! A view reads the application through a `Scene`, and changes only its own state, such as what is typed into
//! it. It asks for anything else through [`actions::Actions`].

pub mod actions;
mod answer;
pub mod banners;
mod blocks;
pub mod catalog;
pub mod commands;
mod diagram;
pub mod dialogs;
mod entry_controls;
pub mod explain;
mod grid;
pub mod grid_cell;
pub mod import;
pub mod inspect;
mod menus;
mod names;
mod override_screen;
mod question;
mod resume;
pub mod start;
pub mod status_bar;
mod status_verdict;
mod strip;
pub mod toolbar;
