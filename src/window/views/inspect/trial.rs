//! The Inspect page's Override tab, where the user tries an override on the model that they asked about.
//!
//! An *override* is one entry that takes the place of the catalog for one model. While it is being tried (a
//! *trial*), it is only text in the form's Override box. The user can then save it, or apply it to this
//! machine.

use egui::Ui;

use super::question::box_error;
use crate::base::report::Tone;
use crate::tools::apply::ApplyRequest;
use crate::tools::inspect::Question;
use crate::upstream::eigent::{Entry, Scope};
use crate::window::state::{Action, Inspector, Page, Scene, TextBox, WordedAnswer};
use crate::window::views::actions::Actions;
use crate::window::views::entry_controls::EntryControls;
use crate::window::views::{override_screen, resume};
use crate::window::widgets::{Button, Callout, EmptyState, Icon};

pub fn show(
    ui: &mut Ui,
    scene: &Scene,
    inspector: &mut Inspector,
    worded_answer: &WordedAnswer,
    actions: &Actions,
) {
    let question = &worded_answer.answer.question;
    let asked_scope = question.task_choice().scope();
    applied_override_note(ui, scene, &asked_scope, actions);

    // Without a JSON object in the Override box, there is nothing for the controls to edit.
    let Some(entry_text) = inspector.trial_text() else {
        box_error(ui, scene, inspector, TextBox::Override);
        if inspector.reading(scene).uses_open_override {
            offer_open_override(ui, actions);
        } else {
            offer_trial(ui, question, actions);
        }
        return;
    };

    if inspector.valid_trial_entry().is_some_and(|entry| entry.scope != asked_scope) {
        wrong_model_warning(ui, question, actions);
    }

    // The screen shows the answer with and without the override, and the closure draws its controls.
    let mut edit = None;
    override_screen::show(
        ui,
        scene,
        Some(worded_answer),
        |ui| {
            edit = EntryControls::One(&entry_text).show(ui);
            box_error(ui, scene, inspector, TextBox::Override);
            resume::show_entry_notes(ui, &inspector.trial.notes);
        },
        actions,
    );
    if let Some(edit) = edit {
        inspector.edit_trial(&edit);
    }
}

/// If the user has applied an override for this model to their machine, says so and offers to remove it.
fn applied_override_note(ui: &mut Ui, scene: &Scene, scope: &Scope, actions: &Actions) {
    // An override that has been applied is one of the machine's personal entries.
    if !scene.session.deployed.source_status.has_personal_entry(scope) {
        return;
    }
    let text = "You've applied an override for this model to this machine.";
    Callout::new(Tone::Neutral, text).show_with(ui, |ui| {
        let remove = Button::new("Remove it…").accessible_name("Remove the applied override").small();
        actions.button(ui, remove, || Action::ApplyToMachine(ApplyRequest::DropPersonal(scope.clone())));
    });
}

fn offer_open_override(ui: &mut Ui, actions: &Actions) {
    let sentence = "The open file is an override for this model.";
    EmptyState::new(Icon::FlaskConical, "It already has one", sentence).show_with(ui, |ui| {
        actions.button(ui, Button::new("Edit the override").primary(), || Action::Show(Page::Catalog));
    });
}

fn offer_trial(ui: &mut Ui, question: &Question, actions: &Actions) {
    let sentence =
        "An override gives one model other efforts than the catalog does. Trying it changes no file.";
    EmptyState::new(Icon::FlaskConical, "Try other efforts for this model", sentence).show_with(ui, |ui| {
        let button = Button::new("Try an override").primary();
        actions.button(ui, button, || Action::TryOverride(Box::new(question.clone())));
    });
}

fn wrong_model_warning(ui: &mut Ui, question: &Question, actions: &Actions) {
    let text = "This override is for another model, so Eigent rejects it.";
    Callout::new(Tone::Bad, text).show_with(ui, |ui| {
        let button = Button::new("Make it this model's").small();
        actions.button(ui, button, || Action::TryOverride(Box::new(question.clone())));
    });
}

/// Draws the bar at the bottom that applies, saves or discards the trial, if there is a valid one.
pub fn action_bar(ui: &mut Ui, scene: &Scene, inspector: &Inspector, actions: &Actions) {
    let reading = inspector.reading(scene);
    // An override from the open file isn't a trial. Its bar is on the Catalog page.
    if reading.uses_open_override {
        return;
    }
    // There is no question while any box of the form can't be read, and then nothing should be applied.
    let Some(question) = &reading.question else { return };
    let Some(entry) = Entry::from_value(&question.capability_override) else { return };
    override_screen::show_button_bar(ui, &entry, |ui| save_and_discard_buttons(ui, actions), actions);
}

fn save_and_discard_buttons(ui: &mut Ui, actions: &Actions) {
    let save = Button::new("Save as a file…").icon(Icon::Save).quiet();
    actions.button(ui, save, || Action::SaveOverride);
    let discard = Button::new("Discard").accessible_name("Discard the override").quiet();
    actions.button(ui, discard, || Action::DropOverride);
}
