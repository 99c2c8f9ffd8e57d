//! Trying an override: its controls, and the grid before and after.

use egui::Ui;

use super::eigent::effort_grid;
use crate::app::{Action, Inspector, TextBox};
use crate::eigent::{Entry, Selection};
use crate::gui::theme::Tone;
use crate::gui::widgets::{Button, Icon, callout, columns_of, copy_button, muted, note, prose, section};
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
        let fits = entry.scope == Selection::new(&asked.platform, &asked.model).scope();
        ui.horizontal_wrapped(|ui| {
            if !fits {
                out.button(ui, Button::new("Make it this model's").primary_if(true), || {
                    Action::TryOverride(Box::new(asked.clone()))
                });
            }
            copy_button(ui, Button::new("Copy for extra_params").primary_if(trial.is_some() && fits), || {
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
    let Some(before) = &answer.eigent.grid_without_override else { return };
    let grids = [("With the override", &answer.eigent.grid), ("Without it", before)];
    let skipped = usize::from(trial.is_none());
    columns_of(ui, 3 - skipped, 285.0, |ui, column| match ((column + skipped).checked_sub(1), &trial) {
        (Some(index), _) => {
            let (heading, grid) = grids[index];
            section(ui, heading);
            effort_grid(ui, heading, &mut inspector.inputs.question, grid);
        }
        (None, text) => {
            if let Some(edit) = text.as_ref().and_then(|text| entry_controls::all(ui, text, |_, _| {})) {
                inspector.edit_trial(&edit);
            }
        }
    });
}
