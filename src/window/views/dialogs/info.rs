//! The dialogs that have nothing to decide: a message, the help for a problem, the glossary and About.

use egui::{ColorImage, Id, Image, TextureHandle, TextureOptions, Ui, Vec2};

use super::shell::Shell;
use crate::base::redact::Show;
use crate::catalog::check::Code;
use crate::upstream::{camel, deuz, eigent};
use crate::window::theme::{ICON, dialog_width, icon_size};
use crate::window::widgets::{
    code, labelled_fact, mono, muted, prose, row_of_height, section_heading, title,
};

/// The manual's table of terms. The dialog shows the same file, so that the two can't differ.
const GLOSSARY: &str = include_str!("../../../../docs/glossary.md");
/// A Markdown table starts with a row of titles and a row of dashes.
const TABLE_HEADER_ROWS: usize = 2;

const ABOUT_TEXT: &str = concat!(
    "Tells you what a model catalog will do before a backend reads it. ",
    "It works offline, except when you start Verify. No hosted provider was asked to confirm a fact."
);
/// How much of Deuz's commit id About shows.
const SHORT_COMMIT_CHARS: usize = 12;

pub fn message(ui: &mut Ui, heading: &str, text: impl Show, shell: &Shell) {
    shell.heading(ui, dialog_width::QUESTION, heading);
    prose(ui, text);
    shell.close_footer(ui);
}

/// Explains one kind of problem that the checker reports, with an example and the fix.
pub fn help(ui: &mut Ui, problem_code: Code, shell: &Shell) {
    if let Some(help) = problem_code.help() {
        let heading = format!("{} ({})", problem_code.as_str(), problem_code.severity().as_str());
        shell.heading(ui, dialog_width::FORM, &heading);
        prose(ui, help.explanation);

        section_heading(ui, "For example");
        code::read_only_box(ui, |ui| prose(ui, mono(help.example)));

        section_heading(ui, "The fix");
        prose(ui, help.fix);
    }
    shell.close_footer(ui);
}

pub fn glossary(ui: &mut Ui, shell: &Shell) {
    shell.heading(ui, dialog_width::REPORT, "Glossary");
    shell.scrolling_body(ui, |ui| {
        let rows = GLOSSARY.lines().filter_map(two_cells);
        for (term, meaning) in rows.skip(TABLE_HEADER_ROWS) {
            labelled_fact(ui, term, |ui| prose(ui, meaning.replace('`', "")));
        }
    });
    shell.close_footer(ui);
}

/// Splits a line such as `| Term | Meaning |` into its cells. Returns `None` for a line outside the table.
fn two_cells(markdown_line: &str) -> Option<(&str, &str)> {
    let (first, second) = markdown_line.strip_prefix("| ")?.split_once(" | ")?;
    Some((first, second.trim_end_matches(" |")))
}

pub fn about(ui: &mut Ui, shell: &Shell) {
    shell.set_width(ui, dialog_width::QUESTION);
    row_of_height(ui, icon_size::LOGO, |ui| {
        let logo = logo_texture(ui);
        ui.add(Image::new((logo.id(), Vec2::splat(icon_size::LOGO))).alt_text("Modelcap's icon"));
        ui.label(title("Modelcap"));
        ui.label(muted(env!("CARGO_PKG_VERSION")));
    });
    prose(ui, ABOUT_TEXT);

    let deuz_commit = &deuz::COMMIT[..SHORT_COMMIT_CHARS];
    let facts = [
        ("Mirrors Eigent", format!("commit {}", eigent::COMMIT)),
        ("Mirrors CAMEL", camel::VERSION.to_owned()),
        ("Mirrors the Deuz SDK", format!("{}, commit {deuz_commit}", deuz::VERSION)),
        ("Licence", "MIT or Apache-2.0".to_owned()),
        ("Fonts", "Inter and JetBrains Mono (OFL-1.1), Lucide (ISC)".to_owned()),
    ];
    for (label, value) in facts {
        labelled_fact(ui, label, |ui| prose(ui, value));
    }
    shell.close_footer(ui);
}

/// Modelcap's icon. It is decoded once, and then kept in egui's memory.
fn logo_texture(ui: &Ui) -> TextureHandle {
    let id = Id::unique("logo");
    if let Some(texture) = ui.data(|data| data.get_temp(id)) {
        return texture;
    }

    let icon = eframe::icon_data::from_png_bytes(ICON).unwrap_or_default();
    let texture = ui.ctx().load_texture("logo", ColorImage::from(icon), TextureOptions::LINEAR);
    ui.data_mut(|data| data.insert_temp(id, texture.clone()));
    texture
}
