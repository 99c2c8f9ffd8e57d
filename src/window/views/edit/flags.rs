//! What blocks Resume, beside the field that does it.

use egui::Ui;

use crate::catalog::impact::DigestCause;
use crate::window::state::Action;
use crate::window::views::actions::Actions;
use crate::window::views::resume;
use crate::window::widgets::{Button, Callout, Icon};

#[must_use]
pub struct Flag<'a> {
    text: &'a str,
    causes: &'a [DigestCause],
    buttons: Vec<(Button, Action)>,
}

impl<'a> Flag<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, causes: &[], buttons: Vec::new() }
    }

    pub fn causes(self, causes: &'a [DigestCause]) -> Self {
        Self { causes, ..self }
    }

    pub fn revert(self, name: &str, action: impl Into<Action>) -> Self {
        self.offer(Button::new("Revert").icon(Icon::RotateCcw).name(name), action)
    }

    pub fn offer(mut self, button: Button, action: impl Into<Action>) -> Self {
        self.buttons.push((button.small(), action.into()));
        self
    }

    pub fn show(self, ui: &mut Ui, out: &Actions) {
        Callout::blocker(self.text).show_with(ui, |ui| {
            resume::stacked(ui, self.causes);
            ui.horizontal_wrapped(|ui| {
                self.buttons.into_iter().for_each(|(button, action)| out.button(ui, button, || action));
            });
        });
    }
}
