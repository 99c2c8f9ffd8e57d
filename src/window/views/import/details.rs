//! Beside the table: the selected deployment, and the bases whose levels are still to be confirmed.

use egui::Ui;

use super::rows;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::{count, join};
use crate::catalog::proposal::Base;
use crate::tools::import::Row;
use crate::tools::verify;
use crate::window::state::{Action, Importer, Scene};
use crate::window::theme::{TEXT_HEIGHT, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::resume;
use crate::window::widgets::{
    Button, Icon, badge, caption, card, line, muted, name_label, note, prose, section, sides, strong,
};

pub fn show(ui: &mut Ui, scene: &Scene, importer: &mut Importer, out: &Actions) {
    /// Each card looks through the catalog for suggestions.
    const MAX_GROUPS: usize = 12;
    let held = importer.held(scene);
    let rows = &held.import.rows;
    if let Some(row) = rows.iter().find(|row| Some(row.scope()) == importer.selected.as_ref()) {
        selected(ui, scene, importer, row, out);
    }
    if !held.renamings.is_empty() {
        section(ui, "Renamed?");
        prose(
            ui,
            muted(
                "One deployment has gone, and another of the same model has come. Renaming keeps the entry's default and clamps.",
            ),
        );
    }
    for renaming in held.renamings.iter().take(MAX_GROUPS) {
        let (from, to) = (Shown::name(renaming.from.written().1), Shown::name(renaming.to.written().1));
        card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = space::TIGHT;
            prose(ui, format!("{from} → {to}"));
            let rename = Button::link("Rename the entry").name(format!("Rename {from} to {to}"));
            out.button(ui, rename, || Action::TakeRenaming(renaming.clone()));
        });
    }
    if !held.groups.is_empty() {
        section(ui, "Models to choose");
        prose(ui, muted("Modelcap doesn't know what these take. Choose the model once for each."));
    }
    // What is confirmed makes room for what is not.
    let mut groups: Vec<_> = held.groups.iter().collect();
    if groups.len() > MAX_GROUPS {
        groups.sort_by_key(|group| importer.choices().confirmed(&group.key).is_some());
    }
    for group in groups.into_iter().take(MAX_GROUPS) {
        card(ui, |ui| review(ui, scene, importer, &rows[group.rows[0]], group.rows.len(), out));
    }
    resume::more(ui, held.groups.len(), MAX_GROUPS);
    if let Some(heading) = held.import.orphans_heading() {
        section(ui, "In no list");
        prose(ui, muted(format!("{}. See the end of the table.", heading.trim_end_matches(':'))));
        importer
            .ticked(scene)
            .sync
            .kept_note()
            .iter()
            .for_each(|why| note(ui, Tone::Neutral, why));
    }
}

fn selected(ui: &mut Ui, scene: &Scene, importer: &Importer, row: &Row, out: &Actions) {
    let (name, status) = (row.scope().shown(), row.status());
    line(ui, TEXT_HEIGHT, |ui| {
        sides(ui, |ui| name_label(ui, &name, strong), |ui| badge(ui, rows::tone(status), status.label()))
    });
    if !row.note().is_empty() {
        prose(ui, row.note());
    }
    if let Some(why) = importer
        .ticked(scene)
        .rows_plan
        .find(row.scope())
        .and_then(|entry| entry.resume_reason())
    {
        prose(ui, muted(why));
    }
    if verify::AVAILABLE && status != crate::tools::import::RowStatus::Skipped {
        out.button(ui, Button::new("Verify…").icon(Icon::PlugZap), || {
            Action::VerifyRows(vec![row.clone()])
        });
    }
}

fn review(ui: &mut Ui, scene: &Scene, importer: &mut Importer, row: &Row, size: usize, out: &Actions) {
    let (key, title) = (row.group_key(), row.base().map_or_else(|| row.scope().shown(), Shown::name));
    ui.spacing_mut().item_spacing.y = space::TIGHT;
    let tally = count(size, "deployment", "deployments");
    line(ui, TEXT_HEIGHT, |ui| sides(ui, |ui| name_label(ui, &title, strong), |ui| ui.label(caption(tally))));
    if let Some(base) = importer.choices().confirmed(&key) {
        let efforts = match base {
            Base::Entry(entry) => entry.mapping.sent_levels(),
            other => other.efforts().to_vec(),
        };
        note(ui, Tone::Good, format!("Confirmed: {}", join(efforts)));
        if Button::link("Undo").name(format!("Unconfirm {title}")).clicked(ui) {
            importer.confirm(scene, &key, None);
            redraw(ui);
        }
        return;
    }
    if row.base().is_none() {
        prose(ui, caption(row.note()));
    }
    for base in importer.suggestions(scene, row).iter().take(3) {
        let label = match base {
            Base::Entry(entry) if entry.scope == *row.scope() => Shown::from("Its entry is right…"),
            other => Shown::from("It runs ") + &Shown::name(other.name()) + "…",
        };
        out.button(ui, Button::new(&label).small(), || {
            Action::ChooseModelForGroup(Box::new(row.clone()), Some(base.clone()))
        });
    }
    let choose = Button::link("Choose the model…").name(format!("Choose the model for {title}"));
    ui.horizontal_wrapped(|ui| {
        out.button(ui, choose, || Action::ChooseModelForGroup(Box::new(row.clone()), None));
        out.button(
            ui,
            Button::link("Needs no entry")
                .name(format!("Needs no entry: {title}"))
                .tooltip("Leave it out from now on. This is noted in modelcap.toml, beside the catalog."),
            || Action::NeedsNoEntry(key.pattern()),
        );
    });
}
