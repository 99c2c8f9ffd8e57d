//! The "Runs" row of an entry's form, which names the model behind the entry. For example, the deployment
//! `prod-luna-eu` may run `gpt-6-luna`, which is then called its *base*.

use std::sync::Arc;

use egui::Ui;

use crate::base::redact::Shown;
use crate::catalog::document::WrittenEntry;
use crate::catalog::impact::ChangeKind;
use crate::catalog::proposal::StartingPoint;
use crate::upstream::models::{ModelFacts, Serving};
use crate::window::state::open::proposing::entry_remade_for;
use crate::window::state::{Action, Session};
use crate::window::theme::CONTROL_HEIGHT;
use crate::window::views::actions::Actions;
use crate::window::widgets::{
    Button, bright, caption, elided, form_row, left_and_right, muted, name_and_note, row_of_height,
};

const TOOLTIP: &str = "The model behind this deployment. Modelcap learns it from the name, from your lists \
    of deployments, or from a revision such as runs_gpt-6-luna_1. \
    Without it, Modelcap can't say what the provider accepts.";

/// Draws the row for `entry`, which needn't be valid.
pub fn show(ui: &mut Ui, session: &Session, entry: &WrittenEntry, actions: &Actions) {
    let serving = session.serving(entry);
    let mut suggestion = None;
    if serving.base.is_none()
        && let Some(scope) = entry.parsed.scope()
    {
        suggestion = session.models().guess_from_name(&scope.model);
    }

    form_row(ui, "Runs", TOOLTIP, |ui| {
        row_of_height(ui, CONTROL_HEIGHT, |ui| {
            left_and_right(
                ui,
                |ui| base_label(ui, &serving, suggestion),
                |ui| choice_buttons(ui, session, entry, suggestion, actions),
            );
        });
    });
}

/// Names the base and says how it is known. `suggestion` is the model that the entry's name hints at.
fn base_label(ui: &mut Ui, serving: &Serving, suggestion: Option<&Arc<ModelFacts>>) {
    if let Some(base) = &serving.base {
        name_and_note(ui, Shown::name(&base.name), caption(base.origin.label()), bright);
    } else if serving.model.is_some() {
        elided(ui, muted("Described in modelcap.toml"));
    } else if let Some(model) = suggestion {
        elided(ui, muted(format!("Not known. Its name suggests {}", model.name)));
    } else {
        elided(ui, muted("Not known"));
    }
}

/// Draws the buttons that choose the base, from right to left.
fn choice_buttons(
    ui: &mut Ui,
    session: &Session,
    entry: &WrittenEntry,
    suggestion: Option<&Arc<ModelFacts>>,
    actions: &Actions,
) {
    // Choosing rewrites the entry, with its revision. That would keep the model's interrupted tasks from
    // resuming, so it's only offered for a new entry.
    let is_new = session
        .change_of(entry)
        .is_some_and(|change| change.kind() == ChangeKind::Added);
    if !is_new {
        return;
    }
    let choose = Button::link("Choose…").accessible_name("Choose the model that it runs");
    actions.button(ui, choose, || Action::ChooseModel);

    let Some(model) = suggestion else { return };
    // "Use it" makes the entry anew from the suggested model, so that model needs an undisputed effort.
    if model.certain_efforts().is_empty() {
        return;
    }
    let is_accepted = Button::link("Use it")
        .accessible_name(format!("Use {}", model.name))
        .clicked(ui);
    if is_accepted
        && let Some(proposal) = entry_remade_for(session, entry.id, &StartingPoint::Model(model.clone()))
    {
        actions.push(proposal);
    }
}
