//! Dialogs that only tell.

use egui::Ui;

use super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::check::Code;
use crate::system::installation::dotenv_line;
use crate::upstream::eigent::STAND_IN_MODEL;
use crate::upstream::{camel, deuz, eigent};
use crate::window::state::{Action, PromptKind, Scene};
use crate::window::theme::{ICON, dialog_width, icon_size};
use crate::window::widgets::{
    Button, Callout, code, copy_button, fact, line, mono, muted, note, prose, section, title,
};

pub fn message(ui: &mut Ui, heading: &str, text: &str, shell: &Shell) {
    shell.heading(ui, dialog_width::QUESTION, heading);
    prose(ui, text);
    shell.close(ui);
}

pub fn help(ui: &mut Ui, code: Code, shell: &Shell) {
    let Some(help) = code.help() else { return shell.close(ui) };
    shell.heading(ui, dialog_width::FORM, &format!("{} ({})", code.as_str(), code.severity().as_str()));
    prose(ui, help.explanation);
    section(ui, "For example");
    code::well(ui, |ui| prose(ui, mono(help.example)));
    section(ui, "The fix");
    prose(ui, help.fix);
    shell.close(ui);
}

/// The manual's table of terms, so that the two cannot differ.
pub fn glossary(ui: &mut Ui, shell: &Shell) {
    shell.heading(ui, dialog_width::REPORT, "Glossary");
    let rows = include_str!("../../../../docs/glossary.md")
        .lines()
        .filter_map(|row| row.strip_prefix("| ")?.split_once(" | "));
    shell.body(ui, |ui| {
        for (term, meaning) in rows.skip(2) {
            fact(ui, term, |ui| prose(ui, meaning.trim_end_matches(" |").replace('`', "")));
        }
    });
    shell.close(ui);
}

pub fn use_in_eigent(ui: &mut Ui, scene: &Scene, shell: &Shell) {
    shell.heading(ui, dialog_width::FORM, "Use this catalog in Eigent");
    let session = scene.session;
    let Some((path, text)) = session.path.as_ref().and_then(|path| Some((path, dotenv_line(path)?))) else {
        prose(
            ui,
            match session.path {
                None => "Eigent reads a file, so save this catalog first.",
                Some(_) => "No line of .env can name this path. Save the catalog under a simpler one.",
            },
        );
        return shell.buttons(ui, |ui| {
            shell.default_button(ui, Button::new("Save as…").primary(), Action::Ask(PromptKind::SaveAs));
            shell.cancel(ui);
        });
    };
    prose(ui, "Add this line to ~/.eigent/.env and restart Eigent. Modelcap never writes that file.");
    code::well(ui, |ui| prose(ui, mono(Shown::id(&text)).strong()));
    prose(ui, muted("It replaces the built-in catalog. From then on, Eigent sees each save at once."));
    if scene.machine.configuration.uses(path) {
        note(ui, Tone::Good, "Eigent on this machine is already set to this file.");
    }
    if !scene.rules().release().reads_catalogs {
        Callout::new(Tone::Warn, eigent::NO_CATALOGS).show(ui);
    }
    if session.checked.report.is_refused() {
        Callout::new(Tone::Bad, "Mend the errors first. With this file as it is, every model would fail.")
            .show(ui);
    } else if session.is_unsaved() {
        note(ui, Tone::Warn, "Your latest edits are not saved yet.");
    }
    if session.checked.preview.entries().iter().any(|entry| entry.revision == eigent::UNCONFIRMED_REVISION) {
        let text = &format!(
            "The {STAND_IN_MODEL} revision here is a stand-in, so interrupted Sol Runs could not resume. Take the real entries from Eigent's catalog first."
        );
        Callout::new(Tone::Warn, text).show(ui);
    }
    shell.buttons(ui, |ui| {
        copy_button(ui, Button::new("Copy the line").primary(), || text);
        shell.default_button(ui, Button::new("Close"), Action::Dismiss);
    });
}

pub fn about(ui: &mut Ui, shell: &Shell) {
    shell.set_width(ui, dialog_width::QUESTION);
    line(ui, icon_size::LOGO, |ui| {
        let id = egui::Id::unique("logo");
        let texture = ui.data(|data| data.get_temp::<egui::TextureHandle>(id)).unwrap_or_else(|| {
            let icon = eframe::icon_data::from_png_bytes(ICON).unwrap_or_default();
            let texture =
                ui.ctx().load_texture("logo", egui::ColorImage::from(icon), egui::TextureOptions::LINEAR);
            ui.data_mut(|data| data.insert_temp(id, texture.clone()));
            texture
        });
        ui.add(
            egui::Image::new((texture.id(), egui::Vec2::splat(icon_size::LOGO))).alt_text("Modelcap's icon"),
        );
        ui.label(title("Modelcap"));
        ui.label(muted(env!("CARGO_PKG_VERSION")));
    });
    prose(
        ui,
        "Tells you what a model catalog will do before a backend reads it. It works offline, but for Verify when you start it. No hosted provider was asked to confirm a fact.",
    );
    let facts = [
        ("Mirrors Eigent", format!("commit {}", eigent::COMMIT)),
        ("Mirrors CAMEL", camel::VERSION.to_owned()),
        ("Mirrors the Deuz SDK", format!("{}, commit {}", deuz::VERSION, &deuz::COMMIT[..12])),
        ("Licence", "MIT or Apache-2.0".to_owned()),
        ("Fonts", "Inter and JetBrains Mono (OFL-1.1), Lucide (ISC)".to_owned()),
    ];
    for (label, value) in facts {
        fact(ui, label, |ui| prose(ui, value));
    }
    shell.close(ui);
}
