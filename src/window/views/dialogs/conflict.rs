//! The dialog for merging two versions of the file: the unsaved edits and a change on disk, or the two sides
//! of git's conflict markers. For each part that both changed, it shows the two texts side by side, and the
//! user chooses one. `Side::Mine` is the unsaved edits or git's "ours", and `Side::Theirs` is the other.

use egui::Ui;

use super::shell::Shell;
use crate::base::report::Tone;
use crate::catalog::document::{Conflict, Side};
use crate::window::state::line_diff::{DiffLine, Mark};
use crate::window::state::{DialogOutcome, Resolution};
use crate::window::theme::{colors, dialog_width, min_width, text_size};
use crate::window::views::resume;
use crate::window::widgets::{
    Button, Callout, card, code, columns_or_stacked, elided, mono, muted, note, prose, radio, strong,
};

/// The most lines that are shown of each side of a conflict.
const MAX_LINES: usize = 40;

/// The texts that depend on where the conflict comes from.
struct Wording {
    heading: &'static str,
    mine: SideLabels,
    theirs: SideLabels,
}

/// The labels of the controls that choose one side.
struct SideLabels {
    /// Chooses the side for one conflict.
    choose: &'static str,
    /// Chooses the side for every conflict that has no choice yet.
    choose_for_rest: &'static str,
}

const DISK_WORDING: Wording = Wording {
    heading: "The file changed on disk",
    mine: SideLabels { choose: "Keep mine", choose_for_rest: "Mine for the rest" },
    theirs: SideLabels { choose: "Take the disk's", choose_for_rest: "The disk's for the rest" },
};

const GIT_WORDING: Wording = Wording {
    heading: "Resolve git's conflict",
    mine: SideLabels { choose: "Keep ours", choose_for_rest: "Ours for the rest" },
    theirs: SideLabels { choose: "Take theirs", choose_for_rest: "Theirs for the rest" },
};

impl Wording {
    fn labels(&self, side: Side) -> &SideLabels {
        match side {
            Side::Mine => &self.mine,
            Side::Theirs => &self.theirs,
        }
    }
}

pub fn show(ui: &mut Ui, resolution: &mut Resolution, shell: &Shell) {
    // A conflict from git's markers has no `on_disk` version.
    let wording = if resolution.on_disk.is_some() { &DISK_WORDING } else { &GIT_WORDING };
    shell.heading(ui, dialog_width::TWO_SIDES, wording.heading);
    let explanation =
        "Changes to different entries or keys are merged. Where both sides changed the same one, choose.";
    prose(ui, muted(explanation));
    if resolution.is_disk_broken {
        let warning = "The file on disk isn't valid JSON, so Eigent rejects it. It may be half written.";
        Callout::new(Tone::Warn, warning).show(ui);
    }

    shell.scrolling_body(ui, |ui| conflict_cards(ui, wording, resolution));

    let is_settled = resolution.choices.iter().all(Option::is_some);
    shell.footer(
        ui,
        |ui| choose_for_rest_buttons(ui, wording, &mut resolution.choices, is_settled),
        |ui| {
            shell.button(ui, Button::new("Merge").primary().enabled(is_settled), DialogOutcome::Merge);
            shell.default_button(ui, Button::new("Later"), DialogOutcome::Close);
        },
    );
}

/// Draws a card for each conflict that has a diff. Only the first conflicts have a diff, and a line under the
/// cards says how many others there are.
fn conflict_cards(ui: &mut Ui, wording: &Wording, resolution: &mut Resolution) {
    let conflicts_with_diffs = resolution.merge.conflicts.iter().zip(&resolution.differences);
    for ((conflict, diff), choice) in conflicts_with_diffs.zip(&mut resolution.choices) {
        card(ui, |ui| conflict_card(ui, wording, conflict, diff, choice));
    }
    resume::show_omitted_count(ui, resolution.choices.len(), resolution.differences.len());
}

fn conflict_card(
    ui: &mut Ui,
    wording: &Wording,
    conflict: &Conflict,
    diff: &[DiffLine],
    choice: &mut Option<Side>,
) {
    elided(ui, strong(&conflict.title));

    // Without the version that both sides started from, an addition looks the same as a removal.
    let is_on_one_side_only = conflict.only_side_with_entry().is_some();
    if is_on_one_side_only && !conflict.has_base {
        let explanation =
            "The markers don't say whether one side added it or the other removed it, so it starts as kept.";
        prose(ui, muted(explanation));
    }

    columns_or_stacked(ui, min_width::CODE, |ui, column| {
        let side = if column == 0 { Side::Mine } else { Side::Theirs };
        let label = wording.labels(side).choose;
        if radio(ui, *choice == Some(side), label, &format!("{label}: {}", conflict.title)) {
            *choice = Some(side);
            ui.request_repaint();
        }
        code::read_only_box(ui, |ui| side_text(ui, conflict, diff, side));
    });

    if looks_the_same_on_both_sides(diff) {
        note(ui, Tone::Neutral, "They differ only where you can't see it, as in a masked secret.");
    }
}

/// Draws one side's lines, and highlights those that the other side lacks.
fn side_text(ui: &mut Ui, conflict: &Conflict, diff: &[DiffLine], side: Side) {
    ui.spacing_mut().item_spacing.y = 0.0;

    let text = match side {
        Side::Mine => &conflict.mine,
        Side::Theirs => &conflict.theirs,
    };
    if text.is_none() {
        ui.label(muted(if conflict.has_base { "Removed" } else { "Not on this side" }));
        return;
    }

    // The diff goes from mine to theirs, so a line that only mine has is marked as removed.
    let only_on_this_side = match side {
        Side::Mine => Mark::Removed,
        Side::Theirs => Mark::Added,
    };
    // A gap stands for unchanged lines that the diff leaves out.
    let visible_marks = [only_on_this_side, Mark::Same, Mark::Gap];
    for line in diff.iter().filter(|line| visible_marks.contains(&line.mark)).take(MAX_LINES) {
        let line_text = if line.mark == Mark::Gap { "…" } else { &line.text };
        let color = if line.mark == only_on_this_side { Tone::Warn.color(ui) } else { colors(ui).muted };
        prose(ui, mono(line_text).size(text_size::SMALL).color(color));
    }
}

/// Whether the lines that differ read the same in the diff, where secrets are masked.
fn looks_the_same_on_both_sides(diff: &[DiffLine]) -> bool {
    let removed = diff.iter().filter(|line| line.mark == Mark::Removed).map(|line| &line.text);
    let added = diff.iter().filter(|line| line.mark == Mark::Added).map(|line| &line.text);
    !diff.is_empty() && removed.eq(added)
}

/// If there are several conflicts, draws a button for each side that chooses it wherever nothing is chosen
/// yet.
fn choose_for_rest_buttons(ui: &mut Ui, wording: &Wording, choices: &mut [Option<Side>], is_settled: bool) {
    if choices.len() <= 1 {
        return;
    }
    for side in [Side::Mine, Side::Theirs] {
        let button = Button::new(wording.labels(side).choose_for_rest).quiet().enabled(!is_settled);
        if button.clicked(ui) {
            for choice in choices.iter_mut().filter(|choice| choice.is_none()) {
                *choice = Some(side);
            }
            ui.request_repaint();
        }
    }
}
