//! Eigent's answer.

use egui::Ui;

use super::facts;
use crate::app::Action;
use crate::eigent::Effort;
use crate::gui::theme::Tone;
use crate::gui::widgets::{
    Button, Icon, callout, caption, code, columns, copy_button, disclosure, elided, line, mono, muted, note,
    prose, section, sides,
};
use crate::gui::{Actions, grid};
use crate::inspect::{Digest, EigentAnswer, Question, Request};

/// `inputs` is the question as it is being typed, and `asked` the one that was answered.
pub fn show(ui: &mut Ui, inputs: &mut Question, asked: &Question, answer: &EigentAnswer, out: &Actions) {
    columns(ui, 360.0, |ui, column| {
        if column == 0 {
            section(ui, "Every effort");
            effort_grid(ui, "Answer", inputs, &answer.grid);
            if let Some(text) = answer.grid_note {
                note(ui, Tone::Neutral, text);
            }
            if asked.capability_override.is_null() {
                out.button(ui, Button::new("Try an override").icon(Icon::FlaskConical), || {
                    Action::TryOverride(Box::new(asked.clone()))
                });
            }
            return;
        }
        for (heading, list) in [("Steps", &answer.steps), ("Effort", &answer.efforts)] {
            if !list.is_empty() {
                section(ui, heading);
                facts(ui, list);
            }
        }
        if let Some(body) = &answer.error_body {
            section(ui, "The HTTP 422 body");
            code::block(ui, &format!("{body:#}"));
        }
    });
    if let Some(request) = &answer.request {
        section(ui, "The request that is built");
        built(ui, request);
    }
    if !answer.notes.is_empty() {
        section(ui, "Notes");
        answer.notes.iter().for_each(|text| note(ui, Tone::Neutral, text));
    }
    if let Some(one) = &answer.digest {
        section(ui, "Digest");
        digest(ui, one);
    }
}

/// A grid whose cells set the question's effort and tools.
pub fn effort_grid(ui: &mut Ui, name: &str, inputs: &mut Question, shown: &crate::eigent::Grid) {
    let effort = inputs.effort.as_deref().map(Effort::requested);
    let chosen = effort.map_or(Some(None), |known| known.map(Some)).map(|effort| (effort, inputs.tools));
    if let Some((effort, tools)) = grid::show(ui, name, shown, chosen) {
        (inputs.effort, inputs.tools) = (effort.map(|effort| effort.to_string()), tools);
    }
}

fn built(ui: &mut Ui, request: &Request) {
    columns(ui, 220.0, |ui, column| {
        ui.label(caption(["Configuration before", "After"][column]));
        match (column, &request.after) {
            (0, _) => code::block(ui, &format!("{:#}", request.before)),
            (_, Ok(after)) => code::block(ui, &format!("{after:#}")),
            (_, Err(message)) => {
                callout(ui, Tone::Bad, "It fails here, after admission and with no 422.", |ui| {
                    prose(ui, mono(message));
                })
            }
        }
    });
    for change in &request.changes {
        note(ui, Tone::Neutral, change);
    }
    if request.changes.is_empty() && request.after.is_ok() {
        prose(ui, muted("Nothing is added, moved or dropped."));
    }
}

fn digest(ui: &mut Ui, digest: &Digest) {
    let copy = |ui: &mut Ui| {
        copy_button(ui, Button::icon_only(Icon::Copy, "Copy the digest"), || digest.value.clone())
    };
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width().min(590.0));
        line(ui, 22.0, |ui| sides(ui, |ui| drop(elided(ui, mono(&digest.value))), copy));
    });
    if let Some(text) = digest.unconfirmed {
        note(ui, Tone::Warn, text);
    }
    let id = egui::Id::unique("shows the payload");
    let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    if disclosure(ui, "The payload that is hashed", &mut is_open) {
        code::block(ui, &digest.payload);
    }
    ui.data_mut(|data| data.insert_temp(id, is_open));
}
