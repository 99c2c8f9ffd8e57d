//! Choosing between unsaved edits and a change on disk.

use egui::Ui;

use super::shell::Shell;
use crate::base::report::Tone;
use crate::catalog::document::{Conflict, Side};
use crate::window::state::line_diff::{DiffLine, Mark};
use crate::window::state::{DialogOutcome, Resolution};
use crate::window::theme::{colors, dialog_width, min_width, text_size};
use crate::window::views::resume;
use crate::window::widgets::{
    Button, Callout, card, code, columns, elided, mono, muted, note, prose, radio, strong,
};

/// What the two sides are called.
struct SideNames {
    heading: &'static str,
    take: [&'static str; 2],
    for_the_rest: [&'static str; 2],
}

const DISK: SideNames = SideNames {
    heading: "The file changed on disk",
    take: ["Keep mine", "Take the disk's"],
    for_the_rest: ["Mine for the rest", "The disk's for the rest"],
};

const GIT: SideNames = SideNames {
    heading: "Resolve git's conflict",
    take: ["Keep ours", "Take theirs"],
    for_the_rest: ["Ours for the rest", "Theirs for the rest"],
};

pub fn show(ui: &mut Ui, resolution: &mut Resolution, shell: &Shell) {
    let words = if resolution.on_disk.is_some() { DISK } else { GIT };
    shell.heading(ui, dialog_width::TWO_SIDES, words.heading);
    prose(
        ui,
        muted(
            "Changes to different entries or keys are merged. Where both sides changed the same one, choose.",
        ),
    );
    if resolution.is_disk_broken {
        Callout::new(
            Tone::Warn,
            "The file on disk isn't valid JSON, so Eigent rejects it. It may be half written.",
        )
        .show(ui);
    }
    let Resolution { merge, choices, differences, .. } = resolution;
    shell.body(ui, |ui| {
        for ((conflict, choice), lines) in merge.conflicts.iter().zip(choices.iter_mut()).zip(&*differences) {
            card(ui, |ui| sides(ui, &words, conflict, lines, choice));
        }
        resume::more(ui, choices.len(), differences.len());
    });
    let (is_settled, is_many) = (choices.iter().all(Option::is_some), choices.len() > 1);
    let rest = |ui: &mut Ui| {
        for (side, label) in [Side::Mine, Side::Theirs].into_iter().zip(words.for_the_rest) {
            if is_many && Button::new(label).quiet().enabled(!is_settled).clicked(ui) {
                choices.iter_mut().for_each(|choice| *choice = choice.or(Some(side)));
                ui.request_repaint();
            }
        }
    };
    shell.footer(ui, rest, |ui| {
        shell.button(ui, Button::new("Merge").primary().enabled(is_settled), DialogOutcome::Merge);
        shell.default_button(ui, Button::new("Later"), DialogOutcome::Close);
    });
}

fn sides(ui: &mut Ui, words: &SideNames, conflict: &Conflict, lines: &[DiffLine], choice: &mut Option<Side>) {
    const MAX_LINES: usize = 40;
    let title = &conflict.title;
    elided(ui, strong(title));
    if !conflict.has_base && conflict.keeping_side().is_some() {
        prose(
            ui,
            muted(
                "The markers don't say whether one side added it or the other removed it, so it starts as kept.",
            ),
        );
    }
    columns(ui, min_width::CODE, |ui, column| {
        let (side, label, own, text) = [
            (Side::Mine, words.take[0], Mark::Removed, &conflict.mine),
            (Side::Theirs, words.take[1], Mark::Added, &conflict.theirs),
        ][column];
        if radio(ui, *choice == Some(side), label, &format!("{label}: {title}")) {
            *choice = Some(side);
            ui.request_repaint();
        }
        code::well(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if text.is_none() {
                ui.label(muted(if conflict.has_base { "Removed" } else { "Not on this side" }));
            }
            let shown = lines
                .iter()
                .filter(|line| text.is_some() && [own, Mark::Same, Mark::Gap].contains(&line.mark));
            for line in shown.take(MAX_LINES) {
                let color = if line.mark == own { Tone::Warn.color(ui) } else { colors(ui).muted };
                prose(
                    ui,
                    mono(if line.mark == Mark::Gap { "…" } else { &line.text })
                        .size(text_size::SMALL)
                        .color(color),
                );
            }
        });
    });
    let marked = |mark| lines.iter().filter(move |line| line.mark == mark).map(|line| &line.text);
    if !lines.is_empty() && marked(Mark::Removed).eq(marked(Mark::Added)) {
        note(ui, Tone::Neutral, "They differ only where you can't see it, as in a masked secret.");
    }
}
