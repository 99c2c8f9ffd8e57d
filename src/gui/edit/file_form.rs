//! The form for what stands around the entries.

use egui::Ui;
use serde_json::Value;

use super::{flags, problems};
use crate::app::{Action, Change, Session};
use crate::escape::count;
use crate::gui::Actions;
use crate::gui::theme::{CONTROL_HEIGHT, Tone};
use crate::gui::widgets::{Button, TextField, elided, form_row, line, mono, muted, note, prose, safe, title};
use crate::impact::Cause;

pub fn show(ui: &mut Ui, session: &Session, out: &Actions) {
    let document = &session.document;
    line(ui, 24.0, |ui| drop(ui.label(title(if document.is_catalog() { "Catalog" } else { "Settings" }))));
    let own = session.checked.report.problems.iter().filter(|problem| problem.entry.is_none());
    problems::inline(ui, own, out);
    let Some(root) = document.root().filter(|_| document.is_catalog()) else {
        return out.button(ui, Button::new("Edit the source"), || Action::ShowSource(0));
    };
    ui.add_space(4.0);
    form_row(ui, "Revision", "revision", |ui| {
        let written = root.get("revision").map_or("", |node| node.text);
        let mut value = document.revision().unwrap_or(written).to_owned();
        if TextField::new("form", "Catalog revision").show(ui, &mut value).changed() {
            out.push(Change::CatalogRevision(Value::String(value)));
        }
        match session.impact.moved_revision() {
            Some([before, after]) => {
                let text = format!("Blocks Resume on {}.", count(session.impact.flagged, "entry", "entries"));
                let cause = Cause { key: "revision", before: before.clone(), after: after.clone() };
                flags::show(ui, &text, &[cause], "Revert the catalog revision", Change::RevertRevision, out);
            }
            None => {
                let text = "This is part of every entry's digest. Changing it blocks Resume for every interrupted Run on a catalog model. A new entry needs no new revision.";
                note(ui, Tone::Warn, text);
            }
        }
    });
    let value = |ui: &mut Ui, text| line(ui, CONTROL_HEIGHT, |ui| drop(elided(ui, text)));
    let version = root.get("schema_version").map_or("missing".to_owned(), |node| safe(node.text));
    form_row(ui, "Schema version", "schema_version", |ui| value(ui, mono(version)));
    form_row(ui, "Entries", "models", |ui| value(ui, mono(document.slots().len().to_string())));
    form_row(ui, "File", "", |ui| {
        ui.add_space(4.0);
        prose(
            ui,
            session
                .path
                .as_ref()
                .map_or_else(|| muted("Not saved yet"), |path| mono(safe(&path.to_string_lossy()))),
        );
        out.button(ui, Button::new("Use in Eigent…"), || Action::UseInEigent);
    });
}
