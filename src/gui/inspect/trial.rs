//! Trying an override: its controls, and the grid before and after.

use egui::Ui;

use super::eigent::effort_grid;
use crate::app::{Action, Inspector, TextBox};
use crate::eigent::Entry;
use crate::gui::theme::Tone;
use crate::gui::widgets::{Button, Icon, callout, columns, copy_button, muted, note, prose, section};
use crate::gui::{Actions, entry_controls};
use crate::inspect::{Answer, Question, overrides};

pub fn show(ui: &mut Ui, inspector: &mut Inspector, asked: &Question, answer: &Answer, out: &Actions) {
    let trial = inspector.trial();
    if let Some(error) = inspector.errors.get(&TextBox::Override) {
        note(ui, Tone::Bad, error);
    }
    if trial.is_none() {
        prose(
            ui,
            muted(
                "An override travels with one request, so you can try an entry without touching a catalog. It starts from what the model does now.",
            ),
        );
        let button = Button::new("Try an override").icon(Icon::FlaskConical).primary_if(true);
        out.button(ui, button, || Action::TryOverride(Box::new(asked.clone())));
    }
    if let Some(entry) = Entry::from_value(&asked.capability_override).filter(|_| !inspector.is_stale) {
        ui.horizontal_wrapped(|ui| {
            copy_button(ui, Button::new("Copy for extra_params").primary_if(trial.is_some()), || {
                overrides::wrapped(&entry)
            });
            copy_button(ui, Button::new("Copy bare"), || overrides::bare(&entry));
            out.button(ui, Button::new("Add to a catalog…").icon(Icon::Layers), || {
                Action::AddToCatalog(entry.clone())
            });
            if trial.is_some() && Button::new("Drop it").quiet().clicked(ui) {
                inspector.inputs.text(TextBox::Override).clear();
            }
        });
    }
    callout(ui, Tone::Neutral, overrides::PLACE, |_| {});
    ui.add_space(8.0);
    columns(ui, 340.0, |ui, column| match (column, &trial, &answer.eigent.grid_without_override) {
        (0, Some(text), _) => {
            section(ui, "The override");
            if let Some(edit) = entry_controls::all(ui, text, |_, _| {}) {
                inspector.edit_trial(&edit);
            }
        }
        (1, _, Some(before)) => {
            for (heading, grid) in [("With the override", &answer.eigent.grid), ("Without it", before)] {
                section(ui, heading);
                effort_grid(ui, heading, &mut inspector.inputs.question, grid);
            }
        }
        _ => {}
    });
}
