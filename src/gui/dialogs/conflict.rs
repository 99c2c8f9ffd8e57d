//! Choosing between unsaved edits and a change on disk.

use egui::Ui;

use super::Shell;
use crate::app::changes::{Line, Mark};
use crate::app::{Action, Resolution};
use crate::document::{Conflict, Side};
use crate::gui::theme::{Tone, colors};
use crate::gui::widgets::{
    Button, callout, card, code, columns, elided, mono, muted, note, prose, radio, safe, strong,
};

pub fn show(ui: &mut Ui, resolution: &mut Resolution, shell: &Shell) {
    shell.heading(ui, 800.0, "The file changed on disk");
    prose(
        ui,
        muted("Changes to different entries are merged. Where both sides changed the same one, choose."),
    );
    if resolution.is_disk_broken {
        callout(
            ui,
            Tone::Warn,
            "The file on disk is not valid JSON, so Eigent refuses it. It may be half written.",
            |_| {},
        );
    }
    let Resolution { merge, choices, differences, .. } = resolution;
    shell.body(ui, |ui| {
        for ((conflict, choice), lines) in merge.conflicts.iter().zip(choices.iter_mut()).zip(&*differences) {
            card(ui, |ui| sides(ui, conflict, lines, choice));
        }
        if choices.len() > differences.len() {
            ui.label(muted(format!("And {} more.", choices.len() - differences.len())));
        }
    });
    let (is_settled, is_many) = (choices.iter().all(Option::is_some), choices.len() > 1);
    let rest = |ui: &mut Ui| {
        for (side, label) in [(Side::Mine, "Mine for the rest"), (Side::Theirs, "The disk's for the rest")] {
            if is_many && Button::new(label).quiet().enabled(!is_settled).clicked(ui) {
                choices.iter_mut().for_each(|choice| *choice = choice.or(Some(side)));
                ui.request_repaint();
            }
        }
    };
    shell.footer(ui, rest, |ui| {
        shell.button(ui, Button::new("Merge").primary_if(true).enabled(is_settled), Action::Confirm);
        shell.default_button(ui, Button::new("Later"), Action::Dismiss);
    });
}

fn sides(ui: &mut Ui, conflict: &Conflict, lines: &[Line], choice: &mut Option<Side>) {
    const MAX_LINES: usize = 40;
    let title = safe(&conflict.title);
    elided(ui, strong(&title));
    columns(ui, 200.0, |ui, column| {
        let (side, label, own, text) = [
            (Side::Mine, "Keep mine", Mark::Removed, &conflict.mine),
            (Side::Theirs, "Take the disk's", Mark::Added, &conflict.theirs),
        ][column];
        if radio(ui, *choice == Some(side), label, &format!("{label}: {title}")) {
            *choice = Some(side);
            ui.request_repaint();
        }
        code::well(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if text.is_none() {
                ui.label(muted("Removed"));
            }
            let shown = lines
                .iter()
                .filter(|line| text.is_some() && [own, Mark::Same, Mark::Gap].contains(&line.mark));
            for line in shown.take(MAX_LINES) {
                let color = if line.mark == own { Tone::Warn.color(ui) } else { colors(ui).muted };
                prose(
                    ui,
                    mono(if line.mark == Mark::Gap { "…" } else { &line.text }).size(12.0).color(color),
                );
            }
        });
    });
    let marked = |mark| lines.iter().filter(move |line| line.mark == mark).map(|line| &line.text);
    if !lines.is_empty() && marked(Mark::Removed).eq(marked(Mark::Added)) {
        note(ui, Tone::Neutral, "They differ only where you cannot see it, as in a masked secret.");
    }
}
