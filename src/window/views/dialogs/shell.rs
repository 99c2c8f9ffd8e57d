//! What every dialog is built with.

use std::cell::Cell;

use egui::{Response, ScrollArea, Ui};

use crate::window::state::DialogOutcome;
use crate::window::theme::{CONTROL_HEIGHT, TEXT_HEIGHT, dialog_height, dialog_width, space};
use crate::window::views::actions::Actions;
use crate::window::widgets::{Button, heading, line, prose, sides};

pub struct Shell<'a> {
    /// It has just opened, so something should take the focus.
    pub is_fresh: bool,
    /// For requests that leave the dialog open, or that follow its outcome.
    pub out: &'a Actions,
    outcome: Cell<Option<DialogOutcome>>,
}

impl<'a> Shell<'a> {
    pub fn new(is_fresh: bool, out: &'a Actions) -> Self {
        Self { is_fresh, out, outcome: Cell::new(None) }
    }

    /// Ends the dialog with what the user decided.
    pub fn finish(&self, outcome: DialogOutcome) {
        self.outcome.set(Some(outcome));
    }

    pub fn into_outcome(self) -> Option<DialogOutcome> {
        self.outcome.into_inner()
    }

    pub fn set_width(&self, ui: &mut Ui, width: f32) {
        ui.set_width(
            width.min((ui.content_rect().width() - dialog_height::CLEARANCE).max(dialog_width::NARROWED)),
        );
    }

    pub fn heading(&self, ui: &mut Ui, width: f32, text: &str) {
        self.set_width(ui, width);
        prose(ui, heading(text));
        ui.add_space(space::HAIR);
    }

    /// The height that is left for a body, where other parts of the dialog take `taken`.
    pub fn room(&self, ui: &Ui, taken: f32) -> f32 {
        let left = ui.content_rect().height() - dialog_height::AROUND_BODY - taken;
        left.clamp(dialog_height::LEAST_BODY, dialog_height::MOST_BODY)
    }

    /// A body that scrolls where the window is too low for it.
    pub fn body(&self, ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
        let height = self.room(ui, TEXT_HEIGHT);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show(ui, content);
    }

    /// The row of buttons, from the right.
    pub fn buttons(&self, ui: &mut Ui, right: impl FnOnce(&mut Ui)) {
        self.footer(ui, |_| (), right);
    }

    /// The same, with something at its left.
    pub fn footer<R>(&self, ui: &mut Ui, left: impl FnOnce(&mut Ui) -> R, right: impl FnOnce(&mut Ui)) {
        ui.add_space(space::GROUP);
        line(ui, CONTROL_HEIGHT, |ui| sides(ui, left, right));
    }

    /// A button that ends the dialog.
    pub fn button(&self, ui: &mut Ui, button: Button, outcome: DialogOutcome) -> Response {
        let response = button.show(ui);
        if response.clicked() {
            self.finish(outcome);
        }
        response
    }

    /// The button that Enter presses until the focus moves.
    pub fn default_button(&self, ui: &mut Ui, button: Button, outcome: DialogOutcome) {
        let response = self.button(ui, button, outcome);
        if self.is_fresh {
            response.request_focus();
        }
    }

    pub fn cancel(&self, ui: &mut Ui) {
        self.button(ui, Button::new("Cancel"), DialogOutcome::Close);
    }

    /// Enter alone must not be the explicit yes.
    pub fn explicit_yes(&self, ui: &mut Ui, button: Button, outcome: DialogOutcome) {
        self.buttons(ui, |ui| {
            self.button(ui, button, outcome);
            self.default_button(ui, Button::new("Cancel"), DialogOutcome::Close);
        });
    }

    /// The footer of a dialog that only tells.
    pub fn close(&self, ui: &mut Ui) {
        self.buttons(ui, |ui| self.default_button(ui, Button::new("Close"), DialogOutcome::Close));
    }
}
