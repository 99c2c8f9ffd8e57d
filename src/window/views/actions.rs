//! How a view asks for something.

use std::cell::RefCell;

use egui::Ui;

use super::commands::Command;
use crate::window::state::Action;
use crate::window::widgets::Button;

/// What the views of one pass have asked for.
#[derive(Default)]
pub struct Actions {
    actions: RefCell<Vec<Action>>,
    commands: RefCell<Vec<Command>>,
}

impl Actions {
    pub fn push(&self, action: impl Into<Action>) {
        self.actions.borrow_mut().push(action.into());
    }

    pub fn run(&self, command: Command) {
        self.commands.borrow_mut().push(command);
    }

    /// Shows a button, and asks for the action if it is clicked.
    pub fn button<A: Into<Action>>(&self, ui: &mut Ui, button: Button, action: impl FnOnce() -> A) {
        if button.clicked(ui) {
            self.push(action());
        }
    }

    pub fn into_parts(self) -> (Vec<Action>, Vec<Command>) {
        (self.actions.into_inner(), self.commands.into_inner())
    }
}

/// A view has changed its own state after drawing some of it, so this frame is laid out again.
pub fn redraw(ui: &Ui) {
    ui.request_discard("a frame shows the result of its own input");
    ui.request_repaint();
}
