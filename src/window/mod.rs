//! The window: its `state`, the `views` that draw it, and the `widgets` and `theme` that they are made of.

mod display;
mod file_dialog;
mod frame;
mod launch;
mod page_layout;
mod shortcuts;
mod state;
#[cfg(test)]
mod tests;
mod theme;
mod typeahead;
mod views;
mod widgets;

pub use frame::bare_window;
pub use launch::main;
