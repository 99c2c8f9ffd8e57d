//! Trying an override on the model that is asked about.

use egui::Ui;

use crate::base::report::Tone;
use crate::tools::apply::ApplyRequest;
use crate::upstream::eigent::{Entry, Scope};
use crate::window::state::{Action, Answered, Inspector, Page, Scene, TextBox};
use crate::window::views::actions::Actions;
use crate::window::views::entry_controls::EntryControls;
use crate::window::views::{override_screen, resume};
use crate::window::widgets::{Button, Callout, EmptyState, Icon, note};

pub fn show(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, answered: &Answered, out: &Actions) {
    let (reading, asked) = (inspector.reading(scene), &answered.answer.question);
    let try_it =
        |ui: &mut Ui, button: Button| out.button(ui, button, || Action::TryOverride(Box::new(asked.clone())));
    applied_already(ui, scene, &asked.selection().scope(), out);
    let Some(text) = inspector.trial_text() else {
        reading
            .errors
            .get(&TextBox::Override)
            .into_iter()
            .for_each(|error| note(ui, Tone::Bad, error));
        if reading.uses_open_override {
            let sentence = "The open file is an override for this model.";
            return EmptyState::new(Icon::FlaskConical, "It already has one", sentence).show_with(ui, |ui| {
                out.button(ui, Button::new("Edit the override").primary(), || Action::Show(Page::Catalog))
            });
        }
        let sentence =
            "An override gives one model other efforts than the catalog does. Trying it changes no file.";
        return EmptyState::new(Icon::FlaskConical, "Try other efforts for this model", sentence)
            .show_with(ui, |ui| try_it(ui, Button::new("Try an override").primary()));
    };
    if inspector.tried().is_some_and(|entry| entry.scope != asked.selection().scope()) {
        Callout::new(Tone::Bad, "This override is for another model, so Eigent rejects it.")
            .show_with(ui, |ui| try_it(ui, Button::new("Make it this model's").small()));
    }
    let mut edit = None;
    let controls = |ui: &mut Ui| {
        edit = EntryControls::One(&text).show(ui);
        reading
            .errors
            .get(&TextBox::Override)
            .into_iter()
            .for_each(|error| note(ui, Tone::Bad, error));
        resume::notes(ui, &inspector.trial.notes);
    };
    override_screen::show(ui, scene, Some(answered), controls, out);
    edit.iter().for_each(|edit| inspector.edit_trial(edit));
}

/// The way back, for a model whose override has been applied.
fn applied_already(ui: &mut Ui, scene: &Scene, scope: &Scope, out: &Actions) {
    if !scene.session.found.following.has_personal_entry(scope) {
        return;
    }
    Callout::new(Tone::Neutral, "You've applied an override for this model to this machine.").show_with(
        ui,
        |ui| {
            out.button(ui, Button::new("Remove it…").name("Remove the applied override").small(), || {
                Action::PutIntoEffect(ApplyRequest::DropPersonal(scope.clone()))
            });
        },
    );
}

/// The bar under a valid override.
pub fn actions(ui: &mut Ui, scene: &Scene, inspector: &Inspector, out: &Actions) {
    let reading = inspector.reading(scene);
    let asked = reading.question.as_ref().filter(|_| !reading.uses_open_override);
    let Some(entry) = asked.and_then(|asked| Entry::from_value(&asked.capability_override)) else { return };
    let more = |ui: &mut Ui| {
        out.button(ui, Button::new("Save as a file…").icon(Icon::Save).quiet(), || Action::SaveOverride);
        out.button(ui, Button::new("Discard").name("Discard the override").quiet(), || Action::DropOverride);
    };
    override_screen::actions(ui, &entry, more, out);
}
