//! The start screen. It says what the program is for, has a card for each of its three main jobs, and links
//! to recent files and to examples.

use egui::{CentralPanel, Panel, Ui};

use super::actions::Actions;
use super::commands::Command;
use super::menus;
use crate::window::state::{Action, Example, InspectorTab, Page, Scene};
use crate::window::theme::{max_width, space};
use crate::window::widgets::{
    Button, Icon, Scroller, canvas_frame, card, heading, muted, prose, tight_rows, title,
};

const PURPOSE: &str = "Eigent, the agent app, reads a catalog: a JSON file that says which thinking efforts \
    each model takes. Modelcap edits that file without breaking anyone's work, and shows what Eigent really \
    sends to a model.";

const MAX_RECENT_FILES: usize = 4;

pub fn show(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    add_left_margin(ui);
    CentralPanel::no_frame().frame(canvas_frame(0)).show(ui, |ui| {
        Scroller::page("start", max_width::FORM).show(ui, |ui| {
            ui.add_space(space::PAGE);
            ui.label(title("Modelcap"));
            prose(ui, PURPOSE);

            ui.add_space(space::GROUP);
            show_catalog_card(ui, scene, actions);
            show_explain_card(ui, actions);
            show_override_card(ui, actions);

            ui.add_space(space::GROUP);
            show_recent_files(ui, scene, actions);
            show_examples(ui, actions);
        });
    });
}

/// Centres the screen's content by putting an empty panel to the left of it.
fn add_left_margin(ui: &mut Ui) {
    let spare_width = ui.available_width() - max_width::FORM;
    let margin = (spare_width / 2.0 - space::PAGE).max(0.0);
    Panel::left("start margin")
        .exact_size(margin)
        .resizable(false)
        .show_separator_line(false)
        .frame(canvas_frame(0))
        .show(ui, |_| ());
}

fn show_catalog_card(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    let edit_label = if scene.session.path.is_some() {
        format!("Edit {}", scene.session.name)
    } else {
        "Start from the built-in catalog".to_owned()
    };
    let edit = Button::new(edit_label).icon(Icon::List);
    let open = Button::new("Open a catalog…").icon(Icon::FolderOpen);

    let sentence = "Tell Eigent about your team's models, and see what each edit does before you save it.";
    show_card(ui, "Add your team's deployments", sentence, |ui| {
        actions.button(ui, edit, || Action::Show(Page::Catalog));
        menus::command_button(ui, scene, Command::Open, open, actions);
    });
}

fn show_explain_card(ui: &mut Ui, actions: &Actions) {
    let sentence = "Paste a ticket or an error. You get the cause, a fix and a reply to send.";
    show_card(ui, "Explain why a task fails", sentence, |ui| {
        let button = Button::new("Explain a ticket").icon(Icon::LifeBuoy);
        actions.button(ui, button, || Action::Show(Page::Explain));
    });
}

fn show_override_card(ui: &mut Ui, actions: &Actions) {
    let sentence =
        "Try other efforts for one model, see what would be sent, and use that on this machine only.";
    show_card(ui, "Preview an override", sentence, |ui| {
        let button = Button::new("Try an override").icon(Icon::FlaskConical);
        actions.button(ui, button, || Action::ShowInspector(InspectorTab::Override));
    });
}

fn show_card(ui: &mut Ui, job_name: &str, sentence: &str, buttons: impl FnOnce(&mut Ui)) {
    card(ui, |ui| {
        tight_rows(ui, |ui| {
            ui.label(heading(job_name));
            prose(ui, muted(sentence));
        });
        ui.horizontal_wrapped(buttons);
    });
}

fn show_recent_files(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    let recent_paths = &scene.machine.settings.recent;
    if recent_paths.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.label(muted("Recent"));
        for path in recent_paths.iter().take(MAX_RECENT_FILES) {
            let link = Button::link(scene.machine.name_of(path));
            actions.button(ui, link, || Action::OpenFile(path.clone()));
        }
    });
}

fn show_examples(ui: &mut Ui, actions: &Actions) {
    ui.horizontal_wrapped(|ui| {
        ui.label(muted("Examples"));
        for example in Example::ALL {
            actions.button(ui, Button::link(example.label()), || Action::OpenExample(example));
        }
    });
}
