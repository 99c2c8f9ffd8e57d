//! An override beside what it changes. It is the same for one that is being tried and for one in a file.

use egui::Ui;

use super::actions::Actions;
use super::commands::Command;
use super::way::WayPicture;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::tools::apply::ApplyRequest;
use crate::tools::inspect::overrides;
use crate::upstream::eigent::Entry;
use crate::upstream::wire::Way;
use crate::window::state::{Action, Answered, PromptKind, Scene};
use crate::window::theme::{TEXT_HEIGHT, min_width, space};
use crate::window::widgets::{
    Button, Icon, bottom_bar, columns, copy_button, line, menu, menu_item, muted, note, prose, section,
    sides, strong,
};

/// `answered` is `None` while the override is invalid.
pub fn show(
    ui: &mut Ui,
    scene: &Scene,
    answered: Option<&Answered>,
    mut controls: impl FnMut(&mut Ui),
    out: &Actions,
) {
    prose(
        ui,
        muted(
            "An override takes the place of the catalog for one model. Change its efforts, and compare the two pictures.",
        ),
    );
    let eigent = answered.map(|answered| &answered.answer.eigent);
    let ways = eigent.and_then(|eigent| Some((&eigent.way, eigent.way_without_override.as_ref()?)));
    let with = |ui: &mut Ui| match ways {
        Some((with, _)) => {
            section(ui, "With the override");
            picture(ui, "With the override", with);
        }
        None => note(ui, Tone::Neutral, "The preview comes back once the override is valid."),
    };
    // In one column, the picture stays above the controls that change it.
    let is_wide = ui.available_width() >= 2.0 * min_width::ANSWER + space::SECTION;
    if !is_wide {
        with(ui);
    }
    columns(ui, min_width::ANSWER, |ui, column| {
        if column == 0 {
            return controls(ui);
        }
        if is_wide {
            with(ui);
        }
        if let Some((answered, (with, without))) = answered.zip(ways) {
            line(ui, TEXT_HEIGHT, |ui| {
                sides(ui, |ui| ui.label(strong("Without it")), |ui| catalog_behind(ui, scene, out))
            });
            picture(ui, "Without it", without);
            what_changes(ui, answered, &with.differences(without));
        }
    });
}

fn picture(ui: &mut Ui, name: &str, way: &Way) {
    _ = WayPicture { name, way, chosen: None, is_small: true }.show(ui);
}

/// Only an override in a file has no open catalog behind it.
fn catalog_behind(ui: &mut Ui, scene: &Scene, out: &Actions) {
    if scene.session.document.is_catalog() || scene.theirs().is_some() {
        return;
    }
    let button = Button::new(format!("Using {}", scene.catalog_name())).name("Catalog behind the override");
    menu(
        ui,
        button
            .tooltip("The catalog that applies without the override")
            .quiet()
            .small()
            .opens(),
        |ui| {
            if menu_item(ui, "What this machine uses", "", None) {
                out.push(Action::ForgetReference);
            }
            if menu_item(ui, "Another catalog…", "", None) {
                out.push(Action::Ask(PromptKind::Reference));
            }
        },
    );
}

fn what_changes(ui: &mut Ui, answered: &Answered, differences: &[Shown]) {
    if differences.is_empty() {
        note(ui, Tone::Neutral, "So far, each effort ends as it does without the override.");
    } else {
        note(ui, Tone::Plain, Shown::from("With the override, ") + &Shown::join(differences, "; ") + ".");
    }
    for reason in answered.answer.eigent.grid.reasons() {
        note(ui, reason.tone, reason.text);
    }
}

/// What can be done with a valid override. `more` adds buttons at the end.
pub fn actions(ui: &mut Ui, entry: &Entry, more: impl FnOnce(&mut Ui), out: &Actions) {
    bottom_bar(ui, "override actions", |ui| {
        ui.horizontal_wrapped(|ui| {
            let apply = Button::new(Command::ApplyHere.label()).primary();
            let apply = apply.tooltip("Make this machine's Eigent use it. You see what would happen first.");
            out.button(ui, apply, || Action::PutIntoEffect(ApplyRequest::AddPersonal(vec![entry.clone()])));
            ui.spacing_mut().item_spacing.x = space::HAIR;
            let add = Button::new("Add to a catalog…").icon(Icon::Layers).quiet();
            out.button(ui, add.tooltip("Make it an entry, for everyone who uses that catalog"), || {
                Action::AddToCatalog(Box::new(entry.clone()))
            });
            let copy = Button::new("Copy as JSON")
                .name("Copy for extra_params")
                .tooltip(overrides::PLACE);
            copy_button(ui, copy.quiet(), || overrides::wrapped(entry));
            more(ui);
        });
    });
}
