//! The screen for editing an override, which is one entry that takes the place of the catalog for one model.
//! Beside its controls are two pictures of what becomes of each effort: with the override and without it.
//!
//! The same screen serves an override that is being tried in Inspect and one that is open as a file.

use egui::Ui;

use super::actions::Actions;
use super::commands::Command;
use super::diagram::DiagramPicture;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::tools::apply::ApplyRequest;
use crate::tools::inspect::overrides;
use crate::upstream::eigent::Entry;
use crate::upstream::wire::{EffortDiagram, EffortGrid};
use crate::window::state::{Action, PromptKind, Scene, WordedAnswer};
use crate::window::theme::{TEXT_HEIGHT, min_width, space};
use crate::window::widgets::{
    Button, Icon, bottom_bar, columns_or_stacked, copy_button, left_and_right, menu, menu_item, muted, note,
    prose, row_of_height, section_heading, strong,
};

const INTRODUCTION: &str = "An override takes the place of the catalog for one model. \
    Change its efforts, and compare the two pictures.";

/// What becomes of each effort, with a valid override and without it.
#[derive(Clone, Copy)]
struct Preview<'a> {
    with_override: &'a EffortDiagram,
    without_override: &'a EffortDiagram,
    /// The outcome of every request with the override. It has the reasons for any that fail.
    grid: &'a EffortGrid,
}

impl<'a> Preview<'a> {
    /// Returns `None` if the answer isn't about an override.
    fn from_answer(worded_answer: &'a WordedAnswer) -> Option<Self> {
        let eigent = &worded_answer.answer.eigent;
        let without_override = eigent.diagram_without_override.as_ref()?;
        Some(Self { with_override: &eigent.diagram, without_override, grid: &eigent.grid })
    }
}

/// Shows the screen. `controls` draws the override's form. `worded_answer` is `None` while the override is
/// invalid.
pub fn show(
    ui: &mut Ui,
    scene: &Scene,
    worded_answer: Option<&WordedAnswer>,
    mut controls: impl FnMut(&mut Ui),
    actions: &Actions,
) {
    prose(ui, muted(INTRODUCTION));
    let preview = worded_answer.and_then(Preview::from_answer);

    // In a single column, the first picture goes above the controls that change it.
    let has_two_columns = ui.available_width() >= 2.0 * min_width::ANSWER + space::SECTION;
    if !has_two_columns {
        show_with_override(ui, preview);
    }
    columns_or_stacked(ui, min_width::ANSWER, |ui, column| {
        if column == 0 {
            controls(ui);
            return;
        }
        if has_two_columns {
            show_with_override(ui, preview);
        }
        if let Some(preview) = preview {
            show_without_override(ui, scene, preview, actions);
            show_differences(ui, preview);
        }
    });
}

fn show_with_override(ui: &mut Ui, preview: Option<Preview>) {
    const TITLE: &str = "With the override";

    let Some(preview) = preview else {
        note(ui, Tone::Neutral, "The preview comes back once the override is valid.");
        return;
    };
    section_heading(ui, TITLE);
    DiagramPicture { name: TITLE, diagram: preview.with_override, chosen: None, is_small: true }.show(ui);
}

fn show_without_override(ui: &mut Ui, scene: &Scene, preview: Preview, actions: &Actions) {
    const TITLE: &str = "Without it";

    row_of_height(ui, TEXT_HEIGHT, |ui| {
        left_and_right(ui, |ui| ui.label(strong(TITLE)), |ui| show_catalog_menu(ui, scene, actions));
    });
    DiagramPicture { name: TITLE, diagram: preview.without_override, chosen: None, is_small: true }.show(ui);
}

/// Lets the user choose the reference, which is the catalog that applies without the override. There is
/// nothing to choose if the open file is a catalog, or if the screen is about the Eigent of a customer who
/// has asked for support.
fn show_catalog_menu(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    if scene.session.document.is_catalog() || scene.customer_setup().is_some() {
        return;
    }

    let button = Button::new(format!("Using {}", scene.catalog_name()))
        .accessible_name("Catalog behind the override")
        .tooltip("The catalog that applies without the override")
        .quiet()
        .small()
        .drop_down();
    menu(ui, button, |ui| {
        let (no_hint, never_ticked) = ("", None);
        if menu_item(ui, "What this machine uses", no_hint, never_ticked) {
            actions.push(Action::StopComparingOverride);
        }
        if menu_item(ui, "Another catalog…", no_hint, never_ticked) {
            actions.push(Action::Prompt(PromptKind::Reference));
        }
    });
}

/// Says in words how the two pictures differ, and why any effort fails or is lost with the override.
fn show_differences(ui: &mut Ui, preview: Preview) {
    let differences = preview.with_override.differences(preview.without_override);
    if differences.is_empty() {
        note(ui, Tone::Neutral, "So far, each effort ends as it does without the override.");
    } else {
        let sentence = Shown::from("With the override, ") + &Shown::join(&differences, "; ") + ".";
        note(ui, Tone::Plain, sentence);
    }

    for reason in preview.grid.reasons() {
        note(ui, reason.tone, reason.text);
    }
}

/// Shows the bar of buttons for a valid override. `more_buttons` adds others at the end.
pub fn show_button_bar(ui: &mut Ui, entry: &Entry, more_buttons: impl FnOnce(&mut Ui), actions: &Actions) {
    let apply = Button::new(Command::ApplyHere.label())
        .tooltip("Make this machine's Eigent use it. You see what would happen first.")
        .primary();
    let add = Button::new("Add to a catalog…")
        .tooltip("Make it an entry, for everyone who uses that catalog")
        .icon(Icon::Layers)
        .quiet();
    let copy = Button::new("Copy as JSON")
        .accessible_name("Copy for extra_params")
        .tooltip(overrides::WHERE_TO_PUT_IT)
        .quiet();

    bottom_bar(ui, "override actions", |ui| {
        ui.horizontal_wrapped(|ui| {
            actions
                .button(ui, apply, || Action::ApplyToMachine(ApplyRequest::AddPersonal(vec![entry.clone()])));
            ui.spacing_mut().item_spacing.x = space::HAIR;
            actions.button(ui, add, || Action::AddToCatalog(Box::new(entry.clone())));
            copy_button(ui, copy, || overrides::request_json(entry));
            more_buttons(ui);
        });
    });
}
