//! The "Restore from history" dialog. An interrupted task resumes only if its model's entry is as it was when
//! the task started. For each entry that blocks tasks, the user chooses an earlier version from git, or
//! leaves the entry as it is.

use egui::Ui;

use super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::count;
use crate::tools::history::{EntryChoice, Restoration};
use crate::window::state::{DialogOutcome, Scene};
use crate::window::theme::{dialog_width, space};
use crate::window::views::actions::redraw;
use crate::window::views::resume;
use crate::window::widgets::{Button, Callout, Checkbox, note, prose, radio, section_heading, strong};

pub fn show(ui: &mut Ui, scene: &Scene, restoration: &mut Restoration, shell: &Shell) {
    shell.heading(ui, dialog_width::FORM, "Restore from history");

    let mut can_restore = false;
    shell.scrolling_body(ui, |ui| {
        revision_checkbox(ui, restoration);
        for choice in restoration.choices_mut() {
            ui.scope(|ui| entry_versions(ui, choice));
        }
        ui.add_space(space::GROUP);
        can_restore = verdict(ui, scene, restoration);
    });

    let restore_button = Button::new("Restore").primary().enabled(can_restore);
    shell.button_footer(ui, |ui| {
        shell.default_button(ui, restore_button, DialogOutcome::RestoreEntries);
        shell.cancel_button(ui);
    });
}

/// Offers the catalog's earlier top-level revision, if restoring it would let more tasks resume. A task's
/// fingerprint of its entry includes that revision.
fn revision_checkbox(ui: &mut Ui, restoration: &mut Restoration) {
    let Some(earlier_revision) = &restoration.earlier_revision else { return };

    section_heading(ui, "The top-level revision");
    let checkbox =
        Checkbox::new("Restore the top-level revision").label(Shown::id(earlier_revision.text()).to_string());
    if checkbox.show(ui, &mut restoration.restores_revision) {
        redraw(ui);
    }
}

/// Draws an entry's name, a radio button for each earlier version, and one that leaves the entry as it is.
fn entry_versions(ui: &mut Ui, choice: &mut EntryChoice) {
    let name = choice.scope.shown();
    ui.spacing_mut().item_spacing.y = 0.0;
    prose(ui, strong(&name));

    for (index, version) in choice.versions.iter().enumerate() {
        let label = version.text();
        if radio(ui, choice.chosen_index == Some(index), &label, &format!("{name}: {label}")) {
            choice.chosen_index = Some(index);
            redraw(ui);
        }
    }

    let label = format!("As it is: {} won't resume", count(choice.blocked_task_count, "task", "tasks"));
    if radio(ui, choice.chosen_index.is_none(), &label, &format!("{name}: {label}")) {
        choice.chosen_index = None;
        redraw(ui);
    }
}

/// Says what restoring the chosen versions would do, and returns whether there is something to restore.
fn verdict(ui: &mut Ui, scene: &Scene, restoration: &Restoration) -> bool {
    let preview = match scene.preview(&restoration.proposal()) {
        Ok(preview) => preview,
        Err(error) => {
            Callout::new(Tone::Bad, error.to_string()).show(ui);
            return false;
        }
    };

    if restoration.choices().is_empty() && restoration.earlier_revision.is_none() {
        note(ui, Tone::Neutral, "No earlier version of an entry would let another task resume.");
        return false;
    }
    if preview.changes_nothing {
        note(ui, Tone::Neutral, "Choose what to restore.");
        return false;
    }
    resume::show_proposal_preview(ui, &preview);
    true
}
