//! The first screen: what the program is for, and its three jobs.

use egui::{CentralPanel, Ui};

use super::actions::Actions;
use super::commands::Command;
use super::menus;
use crate::window::state::{Action, Example, InspectorTab, Page, Scene};
use crate::window::theme::{max_width, space};
use crate::window::widgets::{Button, Icon, Scroller, canvas, card, heading, muted, prose, tight, title};

const PURPOSE: &str = "Eigent, the agent app, reads a catalog: a JSON file that says which thinking efforts each model takes. \
    Modelcap edits that file without breaking anyone's work, and shows what Eigent really sends to a model.";

pub fn show(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let beside = ((ui.available_width() - max_width::FORM) / 2.0 - space::PAGE).max(0.0);
    egui::Panel::left("start margin")
        .exact_size(beside)
        .resizable(false)
        .show_separator_line(false)
        .frame(canvas(0))
        .show(ui, |_| ());
    CentralPanel::no_frame().frame(canvas(0)).show(ui, |ui| {
        Scroller::page("start", max_width::FORM).show(ui, |ui| {
            ui.add_space(space::PAGE);
            ui.label(title("Modelcap"));
            prose(ui, PURPOSE);
            ui.add_space(space::GROUP);
            jobs(ui, scene, out);
            ui.add_space(space::GROUP);
            files(ui, scene, out);
        });
    });
}

fn job(ui: &mut Ui, name: &str, sentence: &str, buttons: impl FnOnce(&mut Ui)) {
    card(ui, |ui| {
        tight(ui, |ui| {
            ui.label(heading(name));
            prose(ui, muted(sentence));
        });
        ui.horizontal_wrapped(buttons);
    });
}

fn jobs(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let sentence = "Tell Eigent about your team's models, and see what each edit does before you save it.";
    job(ui, "Add your team's deployments", sentence, |ui| {
        let has_file = scene.session.path.is_some();
        let label = if has_file {
            format!("Edit {}", scene.session.name)
        } else {
            "Start from the built-in catalog".to_owned()
        };
        out.button(ui, Button::new(label).icon(Icon::List), || Action::Show(Page::Catalog));
        menus::button(ui, scene, Command::Open, Button::new("Open a catalog…").icon(Icon::FolderOpen), out);
    });
    let sentence = "Paste a ticket or an error. You get the cause, a fix and a reply to send.";
    job(ui, "Explain why a task fails", sentence, |ui| {
        out.button(ui, Button::new("Explain a ticket").icon(Icon::LifeBuoy), || Action::Show(Page::Explain));
    });
    let sentence =
        "Try other efforts for one model, see what would be sent, and use that on this machine only.";
    job(ui, "Preview an override", sentence, |ui| {
        let button = Button::new("Try an override").icon(Icon::FlaskConical);
        out.button(ui, button, || Action::ShowInspector(InspectorTab::Override));
    });
}

fn files(ui: &mut Ui, scene: &Scene, out: &Actions) {
    const MAX_RECENT: usize = 4;
    let recent = &scene.machine.settings.recent;
    if !recent.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.label(muted("Recent"));
            for path in recent.iter().take(MAX_RECENT) {
                out.button(ui, Button::link(scene.machine.name_of(path)), || Action::OpenFile(path.clone()));
            }
        });
    }
    ui.horizontal_wrapped(|ui| {
        ui.label(muted("Examples"));
        for example in Example::ALL {
            out.button(ui, Button::link(example.label()), || Action::OpenExample(example));
        }
    });
}
