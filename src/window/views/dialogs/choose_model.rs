//! The dialog that asks which model a deployment runs, when its name is known already. For example, the user
//! says that `azure/prod-luna-eu` runs `gpt-6-luna`, which is then its *base*.
//!
//! The deployment may be a new entry, a group of rows on the Import page, or an override that the user is
//! about to try on the Inspect page (`ModelFor::Trial`).

use egui::Ui;

use super::shell::Shell;
use super::{base_picker, picker_layout};
use crate::catalog::proposal::starting_entry;
use crate::upstream::eigent::{Entry, ModelChoice};
use crate::upstream::wire::EffortGrid;
use crate::window::state::{ChooseModel, DialogOutcome, ModelFor, Scene};
use crate::window::theme::dialog_width;
use crate::window::views::{grid, resume};
use crate::window::widgets::{Button, muted, prose, section_heading};

/// Draws the dialog. `shell` draws the parts that every dialog has, and takes the outcome.
pub fn show(ui: &mut Ui, scene: &Scene, dialog: &mut ChooseModel, shell: &Shell) {
    shell.heading(ui, dialog_width::TWO_SIDES, &format!("Choose the model for {}", dialog.title));

    let height = picker_layout::column_height(ui, shell);
    let mut is_search_submitted = false;
    ui.horizontal_top(|ui| {
        let search = picker_layout::left_column(ui, height, |ui| {
            base_picker::search(ui, scene, &mut dialog.picker, height, shell.takes_focus)
        });
        is_search_submitted = search.is_submitted;
        picker_layout::right_column(ui, height, |ui| preview(ui, scene, dialog));
    });

    let is_ready = dialog.picker.usable_base().is_some();
    if is_search_submitted && is_ready {
        shell.finish(DialogOutcome::UseModel);
    }

    let use_button = Button::new("Use this model").primary().enabled(is_ready);
    shell.footer(
        ui,
        |ui| picker_layout::verify_button(ui, Some(dialog.scope.clone()), shell),
        |ui| {
            shell.button(ui, use_button, DialogOutcome::UseModel);
            shell.cancel_button(ui);
        },
    );
}

/// Shows the chosen model, and what Eigent would send with an entry that is made from it.
fn preview(ui: &mut Ui, scene: &Scene, dialog: &mut ChooseModel) {
    if dialog.picker.base().is_none() {
        picker_layout::no_model_chosen(ui);
        return;
    }

    let consequence = match dialog.subject {
        ModelFor::Imported(_) => "Every imported deployment in this group gets these values.",
        ModelFor::NewEntry(_) => "This replaces the entry's efforts, APIs and revision.",
        ModelFor::Trial => "The override starts with these values. You can change them next.",
    };
    prose(ui, muted(consequence));

    let (platform, name) = dialog.scope.written();
    base_picker::details(ui, &mut dialog.picker, platform, name, scene.models());

    // No entry can be made from a model that has no efforts.
    let Some(base) = dialog.picker.usable_base() else { return };
    let new_entry = starting_entry(&base, platform, name, scene.models());
    resume::show_entry_notes(ui, &new_entry.notes);
    section_heading(ui, "What Eigent sends");
    let chosen_cell = None;
    grid::show(ui, "Preview", &sent_efforts(scene, &new_entry.entry), chosen_cell);
}

/// Works out what Eigent would send for each effort, by trying the entry as an override.
fn sent_efforts(scene: &Scene, entry: &Entry) -> EffortGrid {
    let model_choice =
        ModelChoice { capability_override: entry.to_value(), ..ModelChoice::of_scope(&entry.scope) };
    EffortGrid::new(Some(scene.catalog()), &model_choice, scene.rules(), scene.models())
}
