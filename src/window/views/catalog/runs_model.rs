//! The form's row for the model that an entry runs.

use egui::Ui;

use crate::base::redact::Shown;
use crate::catalog::document::Slot;
use crate::catalog::impact::ChangeKind;
use crate::catalog::proposal::Base;
use crate::window::state::open::editing::running;
use crate::window::state::{Action, Session};
use crate::window::theme::CONTROL_HEIGHT;
use crate::window::views::actions::Actions;
use crate::window::widgets::{Button, bright, caption, elided, line, muted, name_and_note, sides};

pub const TOOLTIP: &str = "The model behind this deployment. Modelcap learns it from the name, from your lists of \
    deployments, or from a revision such as runs_gpt-6-luna_1. Without it, Modelcap can't say what the provider accepts.";

pub fn show(ui: &mut Ui, session: &Session, slot: &Slot, out: &Actions) {
    let serving = session.serving(slot);
    // Choosing rewrites the revision, which would change an existing entry's digest.
    let is_new = session.change_of(slot).is_some_and(|change| change.kind() == ChangeKind::Added);
    let hint = match (&serving.base, slot.reading.scope()) {
        (None, Some(scope)) => session.models().hinted_by(&scope.model),
        _ => None,
    };
    let what = |ui: &mut Ui| match (&serving.base, &serving.model) {
        (Some(base), _) => name_and_note(ui, Shown::name(&base.name), caption(base.origin.label()), bright),
        (None, Some(_)) => _ = elided(ui, muted("Described in modelcap.toml")),
        (None, None) => {
            let guess = hint
                .map(|model| format!(". Its name suggests {}", model.name))
                .unwrap_or_default();
            elided(ui, muted(format!("Not known{guess}")));
        }
    };
    let choose = |ui: &mut Ui| {
        if !is_new {
            return;
        }
        out.button(ui, Button::link("Choose…").name("Choose the model that it runs"), || {
            Action::ChooseModel
        });
        if let Some(model) = hint.filter(|model| !model.certain_efforts().is_empty())
            && Button::link("Use it").name(format!("Use {}", model.name)).clicked(ui)
            && let Some(proposal) = running(session, slot.id, &Base::Model(model.clone()))
        {
            out.push(proposal);
        }
    };
    line(ui, CONTROL_HEIGHT, |ui| sides(ui, what, choose));
}
