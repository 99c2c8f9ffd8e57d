//! Dialogs that only tell.

use egui::Ui;

use super::shell::Shell;
use crate::catalog::check::Code;
use crate::upstream::{camel, deuz, eigent};
use crate::window::theme::{ICON, dialog_width, icon_size};
use crate::window::widgets::{code, fact, line, mono, muted, prose, section, title};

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

pub fn about(ui: &mut Ui, shell: &Shell) {
    shell.set_width(ui, dialog_width::QUESTION);
    line(ui, icon_size::LOGO, |ui| {
        let id = egui::Id::unique("logo");
        let texture = ui.data(|data| data.get_temp::<egui::TextureHandle>(id)).unwrap_or_else(|| {
            let icon = eframe::icon_data::from_png_bytes(ICON).unwrap_or_default();
            let texture =
                ui.ctx()
                    .load_texture("logo", egui::ColorImage::from(icon), egui::TextureOptions::LINEAR);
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
        "Tells you what a model catalog will do before a backend reads it. It works offline, except when you start Verify. No hosted provider was asked to confirm a fact.",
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
