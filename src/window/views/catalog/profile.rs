//! The "What Eigent sends" pane of the Catalog page, which the code calls the profile.
//!
//! For the selected entry, it shows a grid of what becomes of each effort, with and without tools. Under the
//! grid is the entry's *digest*, a hash that a task stores and that must be unchanged for the task to resume.
//! Last comes a folded section on Deuz, a TypeScript library that calls the same models.

use egui::Ui;

use super::digest_warning::DIGEST_EXPLAINED;
use super::several_entries;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::tools::inspect::{self, Question};
use crate::upstream::eigent::{CapabilitySource, Entry, ModelChoice, NO_CATALOGS};
use crate::upstream::wire::{self, EffortGrid};
use crate::window::state::{Action, InspectorTab, Scene, question_about};
use crate::window::theme::{BADGE_HEIGHT, TEXT_HEIGHT, space};
use crate::window::views::actions::Actions;
use crate::window::views::grid::{self};
use crate::window::views::grid_cell::GridChoice;
use crate::window::widgets::{
    Button, Callout, EmptyState, Icon, Scroller, badge, caption, copy_button, disclosure, elided,
    labelled_fact, left_and_right, muted, name_label, note, prose, row_of_height, section_heading,
    small_mono, strong, tight_rows,
};

pub const TITLE: &str = "What Eigent sends";

/// Draws the pane. `shows_deuz` is whether the section on Deuz is unfolded.
pub fn show(ui: &mut Ui, scene: &Scene, shows_deuz: &mut bool, actions: &Actions) {
    let selection = &scene.place.selection;
    if selection.is_many() {
        Scroller::new("selection").show(ui, |ui| several_entries::summary(ui, scene, actions));
        return;
    }
    let Some(entry) = selection.entry_or_removed(scene.session) else {
        no_valid_entry(ui, scene);
        return;
    };

    Scroller::new("profile").show(ui, |ui| {
        eigent_section(ui, scene, entry, actions);
        ui.add_space(space::TIGHT);
        if disclosure(ui, "In the Deuz SDK", shows_deuz) {
            tight_rows(ui, |ui| deuz_section(ui, scene, entry, actions));
        }
    });
}

/// Fills the pane if the selected entry is invalid, or if none is selected.
fn no_valid_entry(ui: &mut Ui, scene: &Scene) {
    let is_entry_selected = scene.selected_written_entry().is_some();
    if is_entry_selected {
        let sentence = "This entry isn't valid. Until it's fixed, Eigent rejects every task on any model.";
        EmptyState::new(Icon::CircleX, "Eigent sends nothing", sentence).show(ui);
    } else {
        let sentence = "Choose one to see what Eigent sends for each effort.";
        EmptyState::new(Icon::ScanSearch, "No entry is selected", sentence).show(ui);
    }
}

fn eigent_section(ui: &mut Ui, scene: &Scene, entry: &Entry, actions: &Actions) {
    let model_choice = ModelChoice::of_scope(&entry.scope);
    let grid = EffortGrid::new(Some(scene.catalog()), &model_choice, scene.rules(), scene.models());
    row_of_height(ui, BADGE_HEIGHT, |ui| {
        left_and_right(ui, |ui| elided(ui, strong(TITLE)), |ui| no_entry_badge(ui, &grid));
    });

    // A click on a cell asks about it on the Inspect page.
    let outlined_cell = None;
    if let Some(GridChoice { effort, tools }) = grid::show(ui, "Profile", &grid, outlined_cell) {
        let effort = effort.map(|effort| effort.to_string());
        let question = Question { effort, tools, ..question_about(entry) };
        actions.push(Action::Inspect(Box::new(question)));
    }

    caveats(ui, scene, entry);
    for clamp in grid.clamps() {
        note(ui, Tone::Neutral, clamp);
    }
    if scene.rules().release().reads_catalogs {
        digest_section(ui, &grid);
    }
}

/// Draws a badge if the grid doesn't come from an entry, for example because the selected one was removed.
fn no_entry_badge(ui: &mut Ui, grid: &EffortGrid) {
    let Some(capability) = grid.capability() else { return };
    match capability.source {
        CapabilitySource::Legacy => {
            let tooltip =
                "With no entry, Eigent takes a name such as gpt-5 or o3 to allow low, medium and high.";
            badge(ui, Tone::Neutral, "guessed from its name").on_hover_text(tooltip);
        }
        CapabilitySource::Codex | CapabilitySource::Unknown => {
            let tooltip = "With no entry, Eigent sends this model no effort.";
            badge(ui, Tone::Neutral, "no entry").on_hover_text(tooltip);
        }
        CapabilitySource::Catalog | CapabilitySource::Override => {}
    }
}

/// Gives each reason why Eigent might not do what the grid shows.
fn caveats(ui: &mut Ui, scene: &Scene, entry: &Entry) {
    let session = scene.session;
    if session.document.is_broken() {
        let text = "This is from before the JSON broke. Eigent rejects the file as it is now.";
        Callout::new(Tone::Warn, text).show(ui);
    } else if session.checked.report.is_rejected() {
        let text = "This holds only once the file's errors are fixed. Until then, Eigent rejects it.";
        Callout::new(Tone::Warn, text).show(ui);
    }

    let rules = scene.rules();
    if let Some(caveat) = rules.caveat() {
        Callout::new(Tone::Warn, caveat).show(ui);
    } else if !rules.release().reads_catalogs {
        Callout::new(Tone::Warn, NO_CATALOGS).show(ui);
    }

    // Applying an override writes it into a copy of the catalog, which this machine's Eigent reads. If the
    // open file is that copy, the grid shows the override already.
    let is_applied_copy = session.path.as_deref() == Some(&scene.machine.host.eigent.copy_path());
    let has_applied_override = session.deployed.source_status.has_personal_entry(&entry.scope);
    if has_applied_override && !is_applied_copy {
        note(ui, Tone::Accent, "On this machine, the override that you applied is used instead.");
    }
}

/// Shows the digest for a request with tools, since that is the one that a task stores.
fn digest_section(ui: &mut Ui, grid: &EffortGrid) {
    let Some(with_tools) = grid.columns.iter().find(|column| column.tools) else { return };
    let Ok(capability) = &with_tools.capability else { return };
    let digest = capability.digest();

    section_heading(ui, "Digest");
    tight_rows(ui, |ui| {
        row_of_height(ui, TEXT_HEIGHT, |ui| digest_row(ui, &digest));
        prose(ui, caption(DIGEST_EXPLAINED));
    });
}

fn digest_row(ui: &mut Ui, digest: &str) {
    let copy = Button::icon_only(Icon::Copy, "Copy the digest").small();
    left_and_right(
        ui,
        |ui| name_label(ui, Shown::id(digest), small_mono),
        |ui| copy_button(ui, copy, || digest.to_owned()),
    );
}

fn deuz_section(ui: &mut Ui, scene: &Scene, entry: &Entry, actions: &Actions) {
    let introduction =
        "Deuz is a TypeScript library that calls the same models, and has no effect on Eigent.";
    prose(ui, muted(introduction));

    // The entry's name may be one that the user chose, such as `prod-eu`. So Deuz is asked about the base,
    // which is the model that runs under that name.
    let serving = scene.models().serving(&entry.scope, Some(&entry.revision));
    if let Some(base) = serving.base
        && let Some(deuz_profile) = wire::deuz_profile(&base.name)
    {
        deuz_clamps(ui, &Shown::name(&base.name), &inspect::clamps_by_setting(&deuz_profile));
    } else {
        prose(ui, "It doesn't know which model this is.");
    }

    if Button::link("Try a Deuz call").clicked(ui) {
        actions.push(Action::Inspect(Box::new(question_about(entry))));
        actions.push(Action::ShowInspector(InspectorTab::Deuz));
    }
}

/// Lists the values that Deuz changes for a model, such as an effort of `max` that is sent as `high`. Each of
/// `clamps` is a setting's name and what changes in it.
fn deuz_clamps(ui: &mut Ui, model: &Shown, clamps: &[(&str, Shown)]) {
    if clamps.is_empty() {
        prose(ui, format!("For {model}, it changes no value."));
        return;
    }
    prose(ui, format!("For {model}, it changes these values:"));
    for (setting, changes) in clamps {
        labelled_fact(ui, setting, |ui| prose(ui, changes));
    }
}
