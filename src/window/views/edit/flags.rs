//! What blocks Resume, beside the field that does it.

use egui::Ui;

use crate::base::report::Tone;
use crate::catalog::impact::DigestCause;
use crate::upstream::eigent::Scope;
use crate::window::state::{Action, Session};
use crate::window::views::actions::Actions;
use crate::window::views::resume;
use crate::window::widgets::{Button, Callout, Icon};

/// For a team that rolls out by `modelcap use`.
pub const WAITS_ON_EACH_MACHINE: &str =
    "The digest changes. Each machine waits for its own interrupted tasks.";

#[must_use]
pub struct Flag<'a> {
    tone: Tone,
    text: &'a str,
    causes: &'a [DigestCause],
    buttons: Vec<(Button, Action)>,
}

impl<'a> Flag<'a> {
    /// In the colour that the plan has for the entry, or for the whole file.
    pub fn new(text: &'a str, session: &Session, scope: Option<&Scope>) -> Self {
        let entry = scope.and_then(|scope| session.plan.find(scope));
        let safety = entry.map_or(session.judgement.safety, |entry| entry.safety);
        Self { tone: resume::flag_tone(Some(safety)), text, causes: &[], buttons: Vec::new() }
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
        Callout::new(self.tone, self.text).show_with(ui, |ui| {
            resume::stacked(ui, self.causes);
            ui.horizontal_wrapped(|ui| {
                self.buttons.into_iter().for_each(|(button, action)| out.button(ui, button, || action));
            });
        });
    }
}
