//! What Eigent sends to the selected model, with Deuz folded under it.

use egui::Ui;

use super::flags::DIGEST_EXPLAINED;
use super::many;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::tools::inspect::{self, Question};
use crate::upstream::eigent::{Entry, ModelChoice, NO_CATALOGS, Source};
use crate::upstream::wire::{self, Grid};
use crate::window::state::{Action, InspectorTab, Scene, question_about};
use crate::window::theme::{BADGE_HEIGHT, TEXT_HEIGHT, space};
use crate::window::views::actions::Actions;
use crate::window::views::grid::{self, GridChoice};
use crate::window::widgets::{
    Button, Callout, EmptyState, Icon, Scroller, badge, caption, copy_button, disclosure, elided, fact, line,
    muted, name_label, note, prose, section, sides, small_mono, strong, tight,
};

pub const TITLE: &str = "What Eigent sends";

pub fn show(ui: &mut Ui, scene: &Scene, shows_deuz: &mut bool, out: &Actions) {
    let selection = &scene.place.selection;
    match selection.entry_or_removed(scene.session) {
        _ if selection.is_many() => Scroller::new("selection").show(ui, |ui| many::summary(ui, scene, out)),
        Some(entry) => Scroller::new("profile").show(ui, |ui| {
            eigent(ui, scene, entry, out);
            ui.add_space(space::TIGHT);
            if disclosure(ui, "In the Deuz SDK", shows_deuz) {
                deuz(ui, scene, entry, out);
            }
        }),
        None if scene.slot().is_some() => {
            let sentence =
                "This entry isn't valid. Until it's fixed, Eigent rejects every task on any model.";
            EmptyState::new(Icon::CircleX, "Eigent sends nothing", sentence).show(ui);
        }
        None => {
            let sentence = "Choose one to see what Eigent sends for each effort.";
            EmptyState::new(Icon::ScanSearch, "No entry is selected", sentence).show(ui);
        }
    }
}

fn eigent(ui: &mut Ui, scene: &Scene, entry: &Entry, out: &Actions) {
    let (session, rules) = (scene.session, scene.rules());
    let grid = Grid::new(Some(scene.catalog()), &ModelChoice::of_scope(&entry.scope), rules, scene.models());
    line(ui, BADGE_HEIGHT, |ui| sides(ui, |ui| elided(ui, strong(TITLE)), |ui| source(ui, &grid)));
    if let Some(GridChoice { effort, tools }) = grid::show(ui, "Profile", &grid, None) {
        let effort = effort.map(|effort| effort.to_string());
        out.push(Action::Inspect(Box::new(Question { effort, tools, ..question_about(entry) })));
    }
    if session.document.is_broken() {
        Callout::new(Tone::Warn, "This is from before the JSON broke. Eigent rejects the file as it is now.")
            .show(ui);
    } else if session.checked.report.is_rejected() {
        Callout::new(
            Tone::Warn,
            "This holds only once the file's errors are fixed. Until then, Eigent rejects it.",
        )
        .show(ui);
    }
    if let Some(caveat) = rules.caveat().or((!rules.release().reads_catalogs).then_some(NO_CATALOGS)) {
        Callout::new(Tone::Warn, caveat).show(ui);
    }
    let is_machines_copy = session.path.as_deref() == Some(&scene.machine.host.eigent.copy_path());
    if session.found.following.has_personal_entry(&entry.scope) && !is_machines_copy {
        note(ui, Tone::Accent, "On this machine, the override that you applied is used instead.");
    }
    grid.clamps().iter().for_each(|clamp| note(ui, Tone::Neutral, clamp));
    if rules.release().reads_catalogs {
        digest(ui, &grid);
    }
}

/// Said only where the selected entry isn't what decides.
fn source(ui: &mut Ui, grid: &Grid) {
    let (words, tooltip) = match grid.capability().map(|capability| capability.source) {
        Some(Source::Legacy) => (
            "guessed from its name",
            "With no entry, Eigent takes a name such as gpt-5 or o3 to allow low, medium and high.",
        ),
        Some(Source::Codex | Source::Unknown) => {
            ("no entry", "With no entry, Eigent sends this model no effort.")
        }
        Some(Source::Catalog | Source::Override) | None => return,
    };
    badge(ui, Tone::Neutral, words).on_hover_text(tooltip);
}

/// The one with tools, which is what a task stores.
fn digest(ui: &mut Ui, grid: &Grid) {
    let with_tools = grid.columns.iter().find(|column| column.tools);
    let Some(capability) = with_tools.and_then(|column| column.capability.as_ref().ok()) else { return };
    let digest = capability.digest();
    section(ui, "Digest");
    tight(ui, |ui| {
        let copy = |ui: &mut Ui| {
            copy_button(ui, Button::icon_only(Icon::Copy, "Copy the digest").small(), || digest.clone())
        };
        line(ui, TEXT_HEIGHT, |ui| sides(ui, |ui| name_label(ui, Shown::id(&digest), small_mono), copy));
        prose(ui, caption(DIGEST_EXPLAINED));
    });
}

fn deuz(ui: &mut Ui, scene: &Scene, entry: &Entry, out: &Actions) {
    const INTRODUCTION: &str =
        "Deuz is a TypeScript library that calls the same models, and has no effect on Eigent.";
    let base = scene
        .models()
        .serving(&entry.scope, Some(&entry.revision))
        .base
        .map(|base| base.name);
    let known = base
        .and_then(|base| Some((inspect::clamps_by_setting(&wire::profile_of(&base)?), Shown::name(base))));
    tight(ui, |ui| {
        prose(ui, muted(INTRODUCTION));
        match known {
            None => _ = prose(ui, "It doesn't know which model this is."),
            Some((clamps, base)) if clamps.is_empty() => {
                _ = prose(ui, format!("For {base}, it changes no value."))
            }
            Some((clamps, base)) => {
                prose(ui, format!("For {base}, it changes these values:"));
                clamps
                    .iter()
                    .for_each(|(setting, text)| fact(ui, setting, |ui| prose(ui, text)));
            }
        }
        if Button::link("Try a Deuz call").clicked(ui) {
            out.push(Action::Inspect(Box::new(question_about(entry))));
            out.push(Action::ShowInspector(InspectorTab::Deuz));
        }
    });
}
