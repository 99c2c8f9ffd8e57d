//! The layout of the Import page. The user opens or pastes lists of deployments, also called inventories,
//! such as the output of Azure's command line. A *deployment* is a model under the name by which it is
//! called.
//!
//! The open lists are at the top, and their deployments are in the middle. The bar at the bottom has two
//! buttons. Add adds the ticked deployments to the catalog, and Sync makes the whole catalog match the lists.

use std::path::Path;

use egui::{CentralPanel, Event, Panel, Ui};

use super::{details, rows};
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::count;
use crate::window::state::{Action, Importer, Page, PromptKind, Scene};
use crate::window::theme::{Pane, colors, padding, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::commands::Command;
use crate::window::views::{banners, menus};
use crate::window::widgets::{
    Button, EmptyState, Icon, Scroller, bottom_bar, canvas_frame, code, copy_button, filled_frame, note,
    prose, small_mono, wrapping_left_and_right,
};

/// The command that prints an Azure account's list of deployments.
const AZURE_LIST_COMMAND: &str = "az cognitiveservices account deployment list -g GROUP -n ACCOUNT";

const SYNC_TOOLTIP: &str = "Add, update and remove entries until the catalog matches these lists. \
    You review it before you save.";

/// The most warnings about the ticked deployments that the bottom bar shows.
const MAX_WARNINGS: usize = 3;

pub fn show(ui: &mut Ui, scene: &Scene, importer: &mut Importer, actions: &Actions) {
    if !scene.has_dialog {
        take_pasted_lists(ui, importer);
    }
    if !scene.session.document.has_models_list() {
        not_a_catalog_banner(ui, actions);
    }

    let panel_color = colors(ui).panel;
    let details_width = Pane::DEPLOYMENT.width(ui.available_width());
    let top_frame = filled_frame(panel_color, padding(space::PANEL, space::GROUP));
    let top_panel = Panel::top("inventories").resizable(false).frame(top_frame);
    top_panel.show(ui, |ui| open_lists(ui, scene, importer, actions));

    if importer.lists().is_empty() {
        CentralPanel::no_frame()
            .frame(canvas_frame(0))
            .show(ui, |ui| no_lists(ui, scene, actions));
        return;
    }

    bottom_bar(ui, "add the ticked", |ui| footer(ui, scene, importer, actions));

    let table_width = ui.available_width() - details_width;
    let table_panel = Panel::left("deployments")
        .resizable(false)
        .exact_size(table_width)
        .frame(canvas_frame(0));
    table_panel.show(ui, |ui| rows::show(ui, scene, importer, actions));

    CentralPanel::no_frame().frame(filled_frame(panel_color, 0)).show(ui, |ui| {
        Scroller::new("import details").show(ui, |ui| details::show(ui, scene, importer, actions));
    });
}

/// Reads whatever is pasted on this page as a list of deployments.
fn take_pasted_lists(ui: &Ui, importer: &mut Importer) {
    ui.input_mut(|input| {
        for event in input.events.extract_if(.., |event| matches!(event, Event::Paste(_))) {
            if let Event::Paste(text) = event {
                importer.paste(&text);
            }
        }
    });
}

fn not_a_catalog_banner(ui: &mut Ui, actions: &Actions) {
    let text = "Deployments can be added only to a catalog, and the open file isn't one.";
    banners::banner(ui, "no catalog", Tone::Warn, text, |ui| {
        if Button::new("Open a catalog…").clicked(ui) {
            actions.push(Action::Prompt(PromptKind::Open));
        }
    });
}

/// Fills the page until a list is opened.
fn no_lists(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    // On Wayland, a file that is dropped on the window never arrives.
    let verbs = if scene.machine.host.loses_drops { "Open or paste" } else { "Open, drop or paste" };
    let sentence = format!(
        "{verbs} Azure's deployment list, LiteLLM's config.yaml, a /v1/models reply or Ollama's tags. \
        Only names are read from them."
    );
    EmptyState::new(Icon::Import, "Add many deployments at once", &sentence).show_with(ui, |ui| {
        ui.add_space(space::TIGHT);
        if Button::new("Open a list…").icon(Icon::FolderOpen).primary().clicked(ui) {
            actions.push(Action::Prompt(PromptKind::Inventory));
        }

        ui.add_space(space::PANEL);
        code::read_only_box(ui, |ui| prose(ui, small_mono(AZURE_LIST_COMMAND)));
        copy_button(ui, Button::link("Copy the command for Azure"), || AZURE_LIST_COMMAND.to_owned());
    });
}

/// Draws the top panel: a button for each open list, and any problems in reading them.
fn open_lists(ui: &mut Ui, scene: &Scene, importer: &mut Importer, actions: &Actions) {
    let closed_list = ui.horizontal_wrapped(|ui| list_buttons(ui, scene, importer, actions)).inner;
    list_problems(ui, scene, importer);

    if let Some(index) = closed_list {
        importer.lists.remove(index);
        redraw(ui);
    }
}

/// Draws the top panel's buttons, and returns the position of the list that the user closed, if any.
fn list_buttons(ui: &mut Ui, scene: &Scene, importer: &Importer, actions: &Actions) -> Option<usize> {
    if Button::new("Back to the entries").icon(Icon::ArrowLeft).quiet().clicked(ui) {
        actions.push(Action::Show(Page::Catalog));
    }

    let mut closed_list = None;
    for (index, list) in importer.lists().iter().enumerate() {
        let name = list_name(scene, list.path.as_deref());
        let close_button = Button::new(format!("{name} · {}", list.inventory.kind.label()))
            .icon(Icon::X)
            .accessible_name(format!("Remove {name}"))
            .tooltip("Close this list");
        if close_button.clicked(ui) {
            closed_list = Some(index);
        }
    }

    if !importer.lists().is_empty() {
        let open_button = Button::new("Open another list…").icon(Icon::FolderOpen).quiet();
        if open_button.clicked(ui) {
            actions.push(Action::Prompt(PromptKind::Inventory));
        }
    }
    closed_list
}

fn list_problems(ui: &mut Ui, scene: &Scene, importer: &Importer) {
    for list in importer.lists() {
        if let Some(read_error) = &list.fault {
            let name = list_name(scene, list.path.as_deref());
            let text = name + " can't be read any more, so its deployments are left out: " + read_error;
            note(ui, Tone::Bad, text);
            continue;
        }
        for notice in &list.inventory.notices {
            note(ui, Tone::Warn, notice.to_string());
        }
    }

    if let Some(paste_error) = &importer.paste_error {
        note(ui, Tone::Bad, paste_error);
    }
}

/// What a list is called on the page. A pasted list has no path.
fn list_name(scene: &Scene, path: Option<&Path>) -> Shown {
    match path {
        Some(path) => scene.machine.name_of(path),
        None => Shown::from("Pasted"),
    }
}

/// Draws the bottom bar: what adding the ticked deployments would do, and the Add and Sync buttons.
fn footer(ui: &mut Ui, scene: &Scene, importer: &Importer, actions: &Actions) {
    wrapping_left_and_right(
        ui,
        |ui| {
            ui.add_space(space::TIGHT);
            status(ui, scene, importer);
        },
        |ui| footer_buttons(ui, scene, importer, actions),
    );

    if let Ok(preview) = &importer.ticked(scene).preview {
        for warning in preview.warnings.iter().take(MAX_WARNINGS) {
            note(ui, Tone::Warn, warning);
        }
    }
}

/// Says whether adding the ticked deployments is safe. If none is ticked, says what is left to do.
fn status(ui: &mut Ui, scene: &Scene, importer: &Importer) {
    let ticked = importer.ticked(scene);
    // The proposal is the edit that Add would make. It has a step for each ticked deployment.
    let has_ticks = !ticked.proposal.steps.is_empty();
    if has_ticks {
        match &ticked.preview {
            Ok(preview) => note(ui, preview.judgement.tone, preview.judgement.text()),
            Err(error) => note(ui, Tone::Bad, error.to_string()),
        }
        return;
    }

    let deployments = importer.grouped(scene);
    let can_sync = !ticked.sync.proposal.steps.is_empty();
    if can_sync {
        let changes = ticked.sync.describe_counts(["add", "update", "remove"]);
        note(ui, Tone::Neutral, format!("Tick the deployments to add. Sync would {changes}."));
    } else if !deployments.is_settled() {
        // Some deployment is neither in the catalog nor skipped, and Sync can do nothing about it.
        note(ui, Tone::Neutral, "Modelcap needs to know more about the rest. Select one to see why.");
    } else if deployments.gap.is_some() {
        note(ui, Tone::Warn, "Some deployments may be missing from these lists.");
    } else {
        note(ui, Tone::Good, "The catalog is up to date.");
    }
}

fn footer_buttons(ui: &mut Ui, scene: &Scene, importer: &Importer, actions: &Actions) {
    let ticked = importer.ticked(scene);
    let ticked_count = ticked.proposal.steps.len();
    let add_button = if ticked_count == 0 {
        Button::new("Add the ticked").enabled(false)
    } else {
        let label = format!("Add {}", count(ticked_count, "deployment", "deployments"));
        Button::new(label).primary().enabled(ticked.preview.is_ok())
    };
    if add_button.clicked(ui) {
        actions.push(Action::ApplyProposal(ticked.proposal.clone()));
    }

    let can_sync = !ticked.sync.proposal.steps.is_empty();
    let sync_button = Button::new("Sync").tooltip(SYNC_TOOLTIP);
    ui.add_enabled_ui(can_sync, |ui| menus::command_button(ui, scene, Command::Sync, sync_button, actions));
}
