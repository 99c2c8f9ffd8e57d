//! The parts that every dialog is built from: a heading, a body that scrolls, and a footer with buttons.
//! A dialog ends by giving its [`Shell`] an outcome, which the window's state then carries out.

use std::cell::Cell;

use egui::{Response, ScrollArea, Ui};

use crate::window::state::DialogOutcome;
use crate::window::theme::{CONTROL_HEIGHT, TEXT_HEIGHT, dialog_height, dialog_width, space};
use crate::window::views::actions::Actions;
use crate::window::widgets::{Button, heading, left_and_right, prose, row_of_height};

/// Draws a dialog's standard parts and collects its outcome. A new one is made for each pass.
pub struct Shell<'a> {
    /// Whether the dialog has just opened, so that one of its controls should take the keyboard focus.
    pub takes_focus: bool,
    /// The queue for the dialog's other requests to the window: those that leave the dialog open, and those
    /// that are to be carried out after its outcome.
    pub actions: &'a Actions,
    outcome: Cell<Option<DialogOutcome>>,
}

impl<'a> Shell<'a> {
    pub fn new(takes_focus: bool, actions: &'a Actions) -> Self {
        Self { takes_focus, actions, outcome: Cell::new(None) }
    }

    /// Ends the dialog with what the user decided.
    pub fn finish(&self, outcome: DialogOutcome) {
        self.outcome.set(Some(outcome));
    }

    /// What the user decided in this pass, or `None` if the dialog stays open.
    pub fn into_outcome(self) -> Option<DialogOutcome> {
        self.outcome.into_inner()
    }

    /// Sets the dialog's width. In a narrow window, a wide dialog gets less than it asks for.
    pub fn set_width(&self, ui: &mut Ui, width: f32) {
        let room = ui.content_rect().width() - dialog_width::CLEARANCE;
        let max_width = room.max(dialog_width::NARROWED);
        ui.set_width(width.min(max_width));
    }

    /// Starts a dialog: sets its width and draws its heading.
    pub fn heading(&self, ui: &mut Ui, width: f32, text: &str) {
        self.set_width(ui, width);
        prose(ui, heading(text));
        ui.add_space(space::HAIR);
    }

    /// The height that the window leaves for a dialog's body. `reserved` is the height that the dialog needs
    /// for anything besides its heading, body and footer.
    pub fn body_height(&self, ui: &Ui, reserved: f32) -> f32 {
        let remaining = ui.content_rect().height() - dialog_height::AROUND_BODY - reserved;
        remaining.clamp(dialog_height::LEAST_BODY, dialog_height::MOST_BODY)
    }

    /// Draws a body that scrolls if the window is too low for it.
    pub fn scrolling_body(&self, ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
        let height = self.body_height(ui, TEXT_HEIGHT);
        let (shrinks_in_width, shrinks_in_height) = (false, true);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([shrinks_in_width, shrinks_in_height])
            .show(ui, content);
    }

    /// Draws the dialog's last row. `right` is called first, and its buttons are laid out from right to left.
    pub fn footer<R>(&self, ui: &mut Ui, left: impl FnOnce(&mut Ui) -> R, right: impl FnOnce(&mut Ui)) {
        ui.add_space(space::GROUP);
        row_of_height(ui, CONTROL_HEIGHT, |ui| left_and_right(ui, left, right));
    }

    /// Draws a footer that has nothing at its left.
    pub fn button_footer(&self, ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
        self.footer(ui, |_| (), buttons);
    }

    /// Draws the footer of a risky step. Cancel gets the focus, so that Enter alone can't confirm it.
    pub fn explicit_yes_footer(&self, ui: &mut Ui, yes_button: Button, outcome: DialogOutcome) {
        self.button_footer(ui, |ui| {
            self.button(ui, yes_button, outcome);
            self.default_button(ui, Button::new("Cancel"), DialogOutcome::Close);
        });
    }

    /// Draws the footer of a dialog that has nothing to decide.
    pub fn close_footer(&self, ui: &mut Ui) {
        self.button_footer(ui, |ui| self.default_button(ui, Button::new("Close"), DialogOutcome::Close));
    }

    /// Draws a button that ends the dialog with `outcome`.
    pub fn button(&self, ui: &mut Ui, button: Button, outcome: DialogOutcome) -> Response {
        let response = button.show(ui);
        if response.clicked() {
            self.finish(outcome);
        }
        response
    }

    /// Like [`Self::button`], but the button gets the focus when the dialog opens, so Enter presses it.
    pub fn default_button(&self, ui: &mut Ui, button: Button, outcome: DialogOutcome) {
        let response = self.button(ui, button, outcome);
        if self.takes_focus {
            response.request_focus();
        }
    }

    pub fn cancel_button(&self, ui: &mut Ui) {
        self.button(ui, Button::new("Cancel"), DialogOutcome::Close);
    }
}
