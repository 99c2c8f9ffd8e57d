//! Trying an override: its controls, and the grid before and after.

use egui::Ui;

use crate::base::report::Tone;
use crate::tools::apply::ApplyRequest;
use crate::tools::inspect::{Question, overrides};
use crate::upstream::eigent::Entry;
use crate::window::state::{Action, Answered, Inspector, Scene, TextBox};
use crate::window::theme::{min_width, space};
use crate::window::views::actions::Actions;
use crate::window::views::commands::Command;
use crate::window::views::entry_controls::EntryControls;
use crate::window::views::resume;
use crate::window::views::way::WayPicture;
use crate::window::widgets::{Button, Icon, caption, columns, copy_button, muted, note, prose, section};

pub fn show(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, answered: &Answered, out: &Actions) {
    let (trial, reading) = (inspector.trial_text(), inspector.reading(scene));
    let (asked, eigent) = (&answered.answer.question, &answered.answer.eigent);
    if let Some(error) = reading.errors.get(&TextBox::Override) {
        note(ui, Tone::Bad, error);
    }
    if trial.is_none() {
        let text = "Try an entry for this model without touching a catalog. If it does what you want, one click puts it into effect on this machine.";
        prose(ui, muted(text));
        out.button(ui, Button::new("Try an override").icon(Icon::FlaskConical).primary(), || {
            Action::TryOverride(Box::new(asked.clone()))
        });
    }
    if let Some(entry) = Entry::from_value(&asked.capability_override).filter(|_| reading.question.is_some())
    {
        ui.horizontal_wrapped(|ui| uses(ui, inspector, asked, &entry, out));
        resume::notes(ui, &inspector.trial.notes);
        if let Some(doubt) = eigent.trip.own_doubt() {
            note(ui, Tone::Neutral, doubt.to_string());
        }
    }
    if let Some(before) = &eigent.way_without_override {
        let edit = |ui: &mut Ui, inspector: &mut Inspector| {
            trial
                .as_ref()
                .and_then(|text| EntryControls::One(text).show(ui))
                .iter()
                .for_each(|edit| inspector.edit_trial(edit))
        };
        let without = |ui: &mut Ui| {
            section(ui, "Without it");
            WayPicture { name: "Without it", way: before, chosen: answered.answer.lane(), is_small: true }
                .show(ui);
        };
        // In one column the controls stay next to the picture that they change.
        let is_wide = ui.available_width() >= 2.0 * min_width::ANSWER + space::SECTION;
        columns(ui, min_width::ANSWER, |ui, column| {
            if column == 0 {
                section(ui, "With the override");
                super::eigent::way(ui, scene, "With the override", inspector, answered, out);
            } else {
                edit(ui, inspector);
            }
            if is_wide == (column == 0) {
                without(ui);
            }
        });
        ui.add_space(space::GROUP);
    }
    prose(ui, caption(overrides::PLACE));
}

/// What can be done with a valid override.
fn uses(ui: &mut Ui, inspector: &Inspector, asked: &Question, entry: &Entry, out: &Actions) {
    let (fits, is_tried) = (entry.scope == asked.selection().scope(), inspector.trial_text().is_some());
    if !fits {
        out.button(ui, Button::new("Make it this model's").primary(), || {
            Action::TryOverride(Box::new(asked.clone()))
        });
    }
    out.button(ui, Button::new(Command::ApplyHere.label()).primary_if(fits), || {
        Action::PutIntoEffect(ApplyRequest::AddPersonal(vec![entry.clone()]))
    });
    copy_button(ui, Button::new("Copy for extra_params"), || overrides::wrapped(entry));

    out.button(ui, Button::new("Save as a file…").icon(Icon::Save), || Action::SaveOverride);
    out.button(ui, Button::new("Add to a catalog…").icon(Icon::Layers), || {
        Action::AddToCatalog(Box::new(entry.clone()))
    });
    if is_tried {
        out.button(ui, Button::new("Drop it").quiet(), || Action::DropOverride);
    }
}
