//! The form for what stands around the entries.

use egui::Ui;
use serde_json::Value;

use super::flags::Flag;
use super::problems;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::window::state::open::editing::reverting_revision;
use crate::window::state::{Navigation, Operation, Session};
use crate::window::theme::space;
use crate::window::views::actions::Actions;
use crate::window::widgets::{Button, TextField, form_row, mono, muted, note, prose, title};

pub fn show(ui: &mut Ui, session: &Session, out: &Actions) {
    let document = &session.document;
    ui.label(title(if document.is_catalog() { "Catalog settings" } else { "Settings" }));
    problems::inline(
        ui,
        session.checked.report.problems.iter().filter(|problem| problem.entry.is_none()),
        out,
    );
    let Some(root) = document.root().filter(|_| document.is_catalog()) else {
        return out.button(ui, Button::new("Edit the JSON"), || Navigation::Source(0));
    };
    ui.add_space(space::TIGHT);
    form_row(ui, "Revision", "A label for this version of the whole catalog.\nIn the JSON: revision", |ui| {
        let written = root.get("revision").map_or("", |node| node.text);
        let mut value = document.revision().unwrap_or(written).to_owned();
        if TextField::new("form", "Catalog revision").show(ui, &mut value).changed() {
            out.push(Operation::CatalogRevision(Value::String(value)));
        }
        if session.comparison().moved_revision().is_some() {
            Flag::for_every_entry(session)
                .revert("Revert the catalog revision", reverting_revision(session))
                .show(ui, out);
        } else {
            let text = "Leave this alone when you add an entry. If it changes, no interrupted task on these models will resume.";
            note(ui, Tone::Neutral, text);
        }
    });
    form_row(ui, "File", "Where this catalog is saved", |ui| {
        ui.add_space(space::TIGHT);
        prose(
            ui,
            session
                .path
                .as_ref()
                .map_or_else(|| muted("Not saved yet"), |path| mono(Shown::path(path))),
        );
    });
}
