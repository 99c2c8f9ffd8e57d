//! The callout that warns when an edit changes a digest, with buttons to take the edit back.
//!
//! A digest is a fingerprint of an entry and of the catalog's revision. An interrupted task resumes only if
//! its model's digest is still the same.

use egui::{Rect, Ui};

use crate::base::report::Tone;
use crate::upstream::eigent::Scope;
use crate::window::state::open::proposing::reverting_revision;
use crate::window::state::{Action, Session};
use crate::window::views::actions::Actions;
use crate::window::widgets::{Button, Callout, Icon, tooltip_over};

pub const DIGEST_EXPLAINED: &str = "The digest is a fingerprint of an entry. \
    A task stores it when it starts, and resumes after an interruption only if it's still the same.";

/// A warning that is being built. Add its buttons, and then show it beside the field that was edited.
#[must_use]
pub struct DigestWarning {
    tone: Tone,
    text: String,
    /// Each button, with the action that a click on it asks for.
    buttons: Vec<(Button, Action)>,
}

impl DigestWarning {
    /// The warning for an edit that changes the digests of these models. A scope is a platform and a model.
    pub fn new<'a>(session: &Session, scopes: impl IntoIterator<Item = &'a Scope>) -> Self {
        let (tone, text) = session.plan.digest_warning(scopes);
        Self { tone, text, buttons: Vec::new() }
    }

    /// The warning for an edit to the top-level revision, which changes every digest. It has its Revert
    /// button.
    pub fn for_catalog_revision(session: &Session) -> Self {
        let scopes = session.comparison().blocking().map(|change| change.scope());
        Self::new(session, scopes).with_revert("Revert the catalog revision", reverting_revision(session))
    }

    /// Adds a Revert button. A form can have several, so `accessible_name` says what this one reverts.
    pub fn with_revert(self, accessible_name: &str, action: impl Into<Action>) -> Self {
        let button = Button::new("Revert")
            .icon(Icon::RotateCcw)
            .accessible_name(accessible_name)
            .tooltip("Put it back as it was");
        self.with_button(button, action)
    }

    pub fn with_button(mut self, button: Button, action: impl Into<Action>) -> Self {
        self.buttons.push((button.small(), action.into()));
        self
    }

    pub fn show(self, ui: &mut Ui, actions: &Actions) {
        let top = ui.cursor().top();
        Callout::new(self.tone, &self.text).show_with(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (button, action) in self.buttons {
                    actions.button(ui, button, || action);
                }
            });
        });
        let bottom = ui.cursor().top();

        // The position in the tooltip's id tells this warning from others in the same form.
        let rect = Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=bottom);
        tooltip_over(ui, rect, ("flag", top as i32), DIGEST_EXPLAINED);
    }
}
