//! The form for the file as a whole: its top-level revision, its path, and the problems that are in no entry.
//!
//! The revision is part of every entry's *digest*, a hash that must stay the same for an interrupted task to
//! resume.

use egui::Ui;
use serde_json::Value;

use super::digest_warning::DigestWarning;
use super::problems;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::window::state::{Navigation, Operation, Session};
use crate::window::theme::space;
use crate::window::views::actions::Actions;
use crate::window::widgets::{Button, TextField, form_row, mono, muted, note, prose, title};

const REVISION_TOOLTIP: &str = "A label for this version of the whole catalog.\nIn the JSON: revision";
const REVISION_ADVICE: &str = "Leave this alone when you add an entry. \
    If it changes, no interrupted task on these models will resume.";

pub fn show(ui: &mut Ui, session: &Session, actions: &Actions) {
    let document = &session.document;
    let heading = if document.is_catalog() { "Catalog settings" } else { "Settings" };
    ui.label(title(heading));

    let file_problems = session.checked.report.problems.iter().filter(|problem| problem.entry.is_none());
    problems::in_form(ui, file_problems, actions);

    if document.is_catalog()
        && let Some(root) = document.root()
    {
        // A revision that isn't a string is shown as the JSON that was written.
        let written_revision = root.get("revision").map_or("", |node| node.text);
        let revision = document.revision().unwrap_or(written_revision);

        ui.add_space(space::TIGHT);
        form_row(ui, "Revision", REVISION_TOOLTIP, |ui| revision_field(ui, session, revision, actions));
        form_row(ui, "File", "Where this catalog is saved", |ui| file_path(ui, session));
    } else {
        // `Source` shows a byte offset on the JSON tab, here the start of the file.
        actions.button(ui, Button::new("Edit the JSON"), || Navigation::Source(0));
    }
}

fn revision_field(ui: &mut Ui, session: &Session, revision: &str, actions: &Actions) {
    let mut typed = revision.to_owned();
    if TextField::new("form", "Catalog revision").show(ui, &mut typed).changed() {
        actions.push(Operation::CatalogRevision(Value::String(typed)));
    }

    // The warning shows once the revision differs from that of the version which the file is compared with.
    if session.comparison().changed_top_level_revision().is_some() {
        DigestWarning::for_catalog_revision(session).show(ui, actions);
    } else {
        note(ui, Tone::Neutral, REVISION_ADVICE);
    }
}

fn file_path(ui: &mut Ui, session: &Session) {
    let text = match &session.path {
        Some(path) => mono(Shown::path(path)),
        None => muted("Not saved yet"),
    };
    ui.add_space(space::TIGHT);
    prose(ui, text);
}
