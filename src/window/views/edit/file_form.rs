//! The form for what stands around the entries.

use egui::Ui;
use serde_json::Value;

use super::flags::{Flag, WAITS_ON_EACH_MACHINE};
use super::problems;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::count;
use crate::catalog::impact::DigestCause;
use crate::window::state::open::editing::reverting_revision;
use crate::window::state::{Navigation, Operation, Session};
use crate::window::theme::{CONTROL_HEIGHT, space};
use crate::window::views::actions::Actions;
use crate::window::views::commands::Command;
use crate::window::widgets::{Button, TextField, elided, form_row, line, mono, muted, note, prose, title};

pub fn show(ui: &mut Ui, session: &Session, out: &Actions) {
    let document = &session.document;
    ui.label(title(if document.is_catalog() { "Catalog" } else { "Settings" }));
    problems::inline(
        ui,
        session.checked.report.problems.iter().filter(|problem| problem.entry.is_none()),
        out,
    );
    let Some(root) = document.root().filter(|_| document.is_catalog()) else {
        return out.button(ui, Button::new("Edit the source"), || Navigation::Source(0));
    };
    ui.add_space(space::TIGHT);
    form_row(ui, "Revision", "revision", |ui| {
        let written = root.get("revision").map_or("", |node| node.text);
        let mut value = document.revision().unwrap_or(written).to_owned();
        if TextField::new("form", "Catalog revision").show(ui, &mut value).changed() {
            out.push(Operation::CatalogRevision(Value::String(value)));
        }
        let is_by_use = session.plan.journals().is_all_by_use();
        let Some(moved) = session.comparison().moved_revision() else {
            if is_by_use {
                return note(
                    ui,
                    Tone::Neutral,
                    "This is part of every entry's digest. A new entry needs no new revision.",
                );
            }
            let text = "This is part of every entry's digest. Changing it blocks Resume for every interrupted Run on a catalog model. A new entry needs no new revision.";
            return note(ui, Tone::Warn, text);
        };
        let text = format!(
            "Blocks Resume on {}.",
            count(session.comparison().blocking().count(), "entry", "entries")
        );
        let cause =
            [DigestCause { key: "revision", before: moved.before.clone(), after: moved.after.clone() }];
        Flag::new(if is_by_use { WAITS_ON_EACH_MACHINE } else { &text }, session, None)
            .causes(&cause)
            .revert("Revert the catalog revision", reverting_revision(session))
            .show(ui, out);
    });
    let version = root.get("schema_version").map_or("missing".into(), |node| Shown::name(node.text));
    for (label, key, value) in [
        ("Schema version", "schema_version", mono(version)),
        ("Entries", "models", mono(document.slots().len().to_string())),
    ] {
        form_row(ui, label, key, |ui| line(ui, CONTROL_HEIGHT, |ui| elided(ui, value)));
    }
    form_row(ui, "File", "", |ui| {
        ui.add_space(space::TIGHT);
        prose(
            ui,
            session.path.as_ref().map_or_else(|| muted("Not saved yet"), |path| mono(Shown::path(path))),
        );
        if Button::new(Command::ApplyHere.label()).clicked(ui) {
            out.run(Command::ApplyHere);
        }
    });
}
