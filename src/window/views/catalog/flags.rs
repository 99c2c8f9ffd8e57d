//! The one sentence for a changed digest, beside the field that changed it.

use egui::Ui;

use crate::base::report::Tone;
use crate::upstream::eigent::Scope;
use crate::window::state::{Action, Session};
use crate::window::views::actions::Actions;
use crate::window::widgets::{Button, Callout, Icon, tooltip_over};

pub const DIGEST_EXPLAINED: &str = "The digest is a fingerprint of an entry. \
    A task stores it when it starts, and resumes after an interruption only if it's still the same.";

#[must_use]
pub struct Flag {
    tone: Tone,
    text: String,
    buttons: Vec<(Button, Action)>,
}

impl Flag {
    /// For an edit that changes the digests of these models.
    pub fn new<'a>(session: &Session, scopes: impl IntoIterator<Item = &'a Scope>) -> Self {
        let (tone, text) = session.plan.digest_warning(scopes);
        Self { tone, text, buttons: Vec::new() }
    }

    /// For an edit to the top-level revision.
    pub fn for_every_entry(session: &Session) -> Self {
        Self::new(session, session.comparison().blocking().map(|change| change.scope()))
    }

    pub fn revert(self, name: &str, action: impl Into<Action>) -> Self {
        self.offer(
            Button::new("Revert")
                .icon(Icon::RotateCcw)
                .name(name)
                .tooltip("Put it back as it was"),
            action,
        )
    }

    pub fn offer(mut self, button: Button, action: impl Into<Action>) -> Self {
        self.buttons.push((button.small(), action.into()));
        self
    }

    pub fn show(self, ui: &mut Ui, out: &Actions) {
        let start = ui.cursor();
        Callout::new(self.tone, &self.text).show_with(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                self.buttons
                    .into_iter()
                    .for_each(|(button, action)| out.button(ui, button, || action));
            });
        });
        let rect = egui::Rect::from_x_y_ranges(ui.max_rect().x_range(), start.top()..=ui.cursor().top());
        tooltip_over(ui, rect, ("flag", start.top() as i32), DIGEST_EXPLAINED);
    }
}
