//! Dialogs that only tell.

use egui::Ui;

use super::Shell;
use crate::app::{Action, App, Purpose};
use crate::gui::theme::Tone;
use crate::gui::widgets::{Button, callout, code, copy_button, fact, line, mono, muted, note, prose, title};
use crate::store::eigent_home::dotenv_line;
use crate::{deuz, eigent, escape};

fn close(ui: &mut Ui, shell: &Shell) {
    shell.footer(ui, |_| {}, |ui| shell.default_button(ui, Button::new("Close"), Action::Dismiss));
}

pub fn message(ui: &mut Ui, heading: &str, text: &str, shell: &Shell) {
    shell.heading(ui, 440.0, heading);
    prose(ui, text);
    close(ui, shell);
}

pub fn use_in_eigent(ui: &mut Ui, app: &App, shell: &Shell) {
    shell.heading(ui, 560.0, "Use this catalog in Eigent");
    let session = &app.session;
    let Some(path) = &session.path else {
        prose(ui, "Eigent reads a file, so save this catalog first.");
        return shell.footer(
            ui,
            |_| {},
            |ui| {
                shell.default_button(
                    ui,
                    Button::new("Save as…").primary_if(true),
                    Action::Ask(Purpose::SaveAs),
                );
                shell.cancel(ui);
            },
        );
    };
    prose(ui, "Add this line to ~/.eigent/.env and restart Eigent. Modelcap never writes that file.");
    let text = dotenv_line(path);
    code::well(ui, |ui| drop(prose(ui, mono(escape::plain(&text)).strong())));
    prose(ui, muted("It replaces the built-in catalog. From then on, Eigent sees each save at once."));
    if app.eigent_catalog.as_ref() == Some(path) {
        note(ui, Tone::Good, "Eigent on this machine is already set to this file.");
    }
    if session.checked.report.is_refused() {
        callout(
            ui,
            Tone::Bad,
            "Mend the errors first. With this file as it is, every model would fail.",
            |_| {},
        );
    } else if session.is_unsaved() {
        note(ui, Tone::Warn, "Your latest edits are not saved yet.");
    }
    if session.checked.preview.entries().iter().any(|entry| entry.revision == eigent::UNCONFIRMED_REVISION) {
        let text = "The gpt-6-sol revision here is a stand-in, so interrupted Sol Runs could not resume. Update from Eigent's catalog first.";
        callout(ui, Tone::Warn, text, |_| {});
    }
    shell.footer(
        ui,
        |_| {},
        |ui| {
            copy_button(ui, Button::new("Copy the line").primary_if(true), || text);
            shell.default_button(ui, Button::new("Close"), Action::Dismiss);
        },
    );
}

pub fn about(ui: &mut Ui, shell: &Shell) {
    shell.set_width(ui, 440.0);
    line(ui, 48.0, |ui| {
        let id = egui::Id::unique("logo");
        let texture = ui.data(|data| data.get_temp::<egui::TextureHandle>(id)).unwrap_or_else(|| {
            let icon = eframe::icon_data::from_png_bytes(crate::gui::ICON).unwrap_or_default();
            let texture =
                ui.ctx().load_texture("logo", egui::ColorImage::from(icon), egui::TextureOptions::LINEAR);
            ui.data_mut(|data| data.insert_temp(id, texture.clone()));
            texture
        });
        ui.add(egui::Image::new((texture.id(), egui::vec2(48.0, 48.0))).alt_text("Modelcap's icon"));
        ui.label(title("Modelcap"));
        ui.label(muted(env!("CARGO_PKG_VERSION")));
    });
    prose(
        ui,
        "Tells you what a model catalog will do before a backend reads it. It works offline, and no provider was asked to confirm a fact.",
    );
    let facts = [
        ("Mirrors Eigent", format!("commit {}", eigent::COMMIT)),
        ("Mirrors the Deuz SDK", format!("{}, commit {}", deuz::VERSION, &deuz::COMMIT[..12])),
        ("Licence", "MIT or Apache-2.0".to_owned()),
        ("Fonts", "Inter and JetBrains Mono (OFL-1.1), Lucide (ISC)".to_owned()),
    ];
    for (label, value) in facts {
        fact(ui, label, |ui| drop(prose(ui, value)));
    }
    close(ui, shell);
}
