//! How a view asks for a change. A view can't change the application, so it queues what it wants, and the
//! window carries that out once everything has been drawn.
//!
//! An `Action` says exactly what to change. A `Command` is what a menu or a shortcut asks for by name, such
//! as Remove, and it acts on whatever is selected at the time.

use std::cell::RefCell;

use egui::Ui;

use super::commands::Command;
use crate::window::state::Action;
use crate::window::widgets::Button;

/// What the views have asked for in one pass. It is filled through `&self`, so that several of egui's
/// closures can hold it at once.
#[derive(Default)]
pub struct Actions {
    actions: RefCell<Vec<Action>>,
    commands: RefCell<Vec<Command>>,
}

impl Actions {
    pub fn push(&self, action: impl Into<Action>) {
        self.actions.borrow_mut().push(action.into());
    }

    /// Queues a command. Commands are carried out after all the actions of the same pass.
    pub fn push_command(&self, command: Command) {
        self.commands.borrow_mut().push(command);
    }

    /// Shows a button, and queues the action if it is clicked.
    pub fn button<A: Into<Action>>(&self, ui: &mut Ui, button: Button, make_action: impl FnOnce() -> A) {
        if button.clicked(ui) {
            self.push(make_action());
        }
    }

    pub fn into_parts(self) -> (Vec<Action>, Vec<Command>) {
        (self.actions.into_inner(), self.commands.into_inner())
    }
}

/// Has egui lay this frame out again. Call it after changing state that has been drawn already, so that the
/// user never sees the stale version.
pub fn redraw(ui: &Ui) {
    ui.request_discard("a frame shows the result of its own input");
    ui.request_repaint();
}
