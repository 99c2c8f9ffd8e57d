//! Adding from a list: the lists that were read, their deployments, and adding the ticked ones.

use std::path::PathBuf;

use egui::{CentralPanel, Event, Panel, Ui};

use super::{details, rows};
use crate::base::report::Tone;
use crate::base::text::count;
use crate::window::state::{Action, Importer, Page, PromptKind, Scene};
use crate::window::theme::{Pane, colors, padding, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::commands::Command;
use crate::window::views::{banners, menus};
use crate::window::widgets::{
    Button, EmptyState, Icon, Scroller, bottom_bar, canvas, code, copy_button, note, prose, small_mono,
    surface, wrapping_sides,
};

const AZ_COMMAND: &str = "az cognitiveservices account deployment list -g GROUP -n ACCOUNT";

pub fn show(ui: &mut Ui, scene: &Scene, importer: &mut Importer, out: &Actions) {
    if !scene.has_dialog {
        take_paste(ui, importer);
    }
    if !scene.session.document.takes_entries() {
        banners::banner(
            ui,
            "no catalog",
            Tone::Warn,
            "Deployments can be added only to a catalog, and the open file isn't one.",
            |ui| {
                out.button(ui, Button::new("Open a catalog…"), || Action::Ask(PromptKind::Open));
            },
        );
    }
    let (panel, width) = (colors(ui).panel, Pane::DEPLOYMENT.width(ui.available_width()));
    let top = Panel::top("inventories")
        .resizable(false)
        .frame(surface(panel, padding(space::PANEL, space::GROUP)));
    top.show(ui, |ui| inventories(ui, scene, importer, out));
    if importer.lists().is_empty() {
        CentralPanel::no_frame().frame(canvas(0)).show(ui, |ui| empty(ui, scene, out));
        return;
    }
    bottom_bar(ui, "add the ticked", |ui| footer(ui, scene, importer, out));
    let table = Panel::left("deployments")
        .resizable(false)
        .exact_size(ui.available_width() - width)
        .frame(canvas(0));
    table.show(ui, |ui| rows::show(ui, scene, importer, out));
    CentralPanel::no_frame().frame(surface(panel, 0)).show(ui, |ui| {
        Scroller::new("import details").show(ui, |ui| details::show(ui, scene, importer, out));
    });
}

fn take_paste(ui: &Ui, importer: &mut Importer) {
    ui.input_mut(|input| {
        input.events.retain(|event| {
            let Event::Paste(text) = event else { return true };
            importer.paste(text);
            false
        });
    });
}

fn empty(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let verbs = if scene.machine.host.loses_drops { "Open or paste" } else { "Open, drop or paste" };
    let sentence = &format!(
        "{verbs} Azure's deployment list, LiteLLM's config.yaml, a /v1/models reply or Ollama's tags. Only names are read from them."
    );
    EmptyState::new(Icon::Import, "Add many deployments at once", sentence).show_with(ui, |ui| {
        ui.add_space(space::TIGHT);
        out.button(ui, Button::new("Open a list…").icon(Icon::FolderOpen).primary(), || {
            Action::Ask(PromptKind::Inventory)
        });
        ui.add_space(space::PANEL);
        code::well(ui, |ui| prose(ui, small_mono(AZ_COMMAND)));
        copy_button(ui, Button::link("Copy the command for Azure"), || AZ_COMMAND.to_owned());
    });
}

fn inventories(ui: &mut Ui, scene: &Scene, importer: &mut Importer, out: &Actions) {
    let name_of =
        |path: &Option<PathBuf>| path.as_ref().map_or("Pasted".into(), |path| scene.machine.name_of(path));
    let mut removed = None;
    ui.horizontal_wrapped(|ui| {
        let back = Button::new("Back to the entries").icon(Icon::ArrowLeft).quiet();
        out.button(ui, back, || Action::Show(Page::Catalog));
        for (index, list) in importer.lists().iter().enumerate() {
            let name = name_of(&list.path);
            let label = format!("{name} · {}", list.inventory.kind.label());
            if Button::new(&label)
                .icon(Icon::X)
                .name(format!("Remove {name}"))
                .tooltip("Close this list")
                .clicked(ui)
            {
                removed = Some(index);
            }
        }
        if !importer.lists().is_empty() {
            out.button(ui, Button::new("Open another list…").icon(Icon::FolderOpen).quiet(), || {
                Action::Ask(PromptKind::Inventory)
            });
        }
    });
    for list in importer.lists() {
        match &list.fault {
            Some(fault) => note(
                ui,
                Tone::Bad,
                name_of(&list.path) + " can't be read any more, so its deployments are left out: " + fault,
            ),
            None => list
                .inventory
                .notices
                .iter()
                .for_each(|notice| note(ui, Tone::Warn, notice.to_string())),
        }
    }
    importer.refusal.iter().for_each(|refusal| note(ui, Tone::Bad, refusal));
    if let Some(index) = removed {
        importer.lists.remove(index);
        redraw(ui);
    }
}

fn footer(ui: &mut Ui, scene: &Scene, importer: &Importer, out: &Actions) {
    let ticked = importer.ticked(scene);
    let (held, steps, can_sync) =
        (importer.held(scene), ticked.proposal.steps.len(), !ticked.sync.proposal.steps.is_empty());
    let (tone, text) = match &ticked.preview {
        _ if steps == 0 && can_sync => (
            Tone::Neutral,
            format!(
                "Tick the deployments to add. Sync would {}.",
                ticked.sync.tally(["add", "update", "remove"])
            ),
        ),
        _ if steps == 0 && held.is_settled() && held.gap.is_some() => {
            (Tone::Warn, "Some deployments may be missing from these lists.".to_owned())
        }
        _ if steps == 0 && held.is_settled() => (Tone::Good, "The catalog is up to date.".to_owned()),
        _ if steps == 0 => {
            (Tone::Neutral, "Modelcap needs to know more about the rest. Select one to see why.".to_owned())
        }
        Ok(preview) => (preview.judgement.tone, preview.judgement.text().to_string()),
        Err(refusal) => (Tone::Bad, refusal.to_string()),
    };
    let left = |ui: &mut Ui| {
        ui.add_space(space::TIGHT);
        note(ui, tone, text);
    };
    let right = |ui: &mut Ui| {
        let label = if steps == 0 {
            "Add the ticked".to_owned()
        } else {
            format!("Add {}", count(steps, "deployment", "deployments"))
        };
        let button = Button::new(&label)
            .primary_if(steps > 0)
            .enabled(steps > 0 && ticked.preview.is_ok());
        out.button(ui, button, || Action::Apply(ticked.proposal.clone()));
        let sync = Button::new("Sync").tooltip("Add, update and remove entries until the catalog matches these lists. You review it before you save.");
        ui.add_enabled_ui(can_sync, |ui| menus::button(ui, scene, Command::Sync, sync, out));
    };
    wrapping_sides(ui, left, right);
    for warning in ticked.preview.iter().flat_map(|preview| &preview.warnings).take(3) {
        note(ui, Tone::Warn, warning);
    }
}
