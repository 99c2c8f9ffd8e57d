//! What Eigent resolves the selected model to.

use egui::Ui;

use super::many;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::impact::{BeforeAfter, DigestCause};
use crate::tools::inspect;
use crate::tools::inspect::Question;
use crate::upstream::eigent::{Entry, ModelChoice, NO_CATALOGS, Source};
use crate::upstream::wire;
use crate::upstream::wire::Grid;
use crate::window::state::{Action, PromptKind, Scene, question_about};
use crate::window::theme::{BADGE_HEIGHT, TEXT_HEIGHT, column, space};
use crate::window::views::actions::Actions;
use crate::window::views::grid::{self, GridChoice};
use crate::window::views::resume;
use crate::window::widgets::{
    Button, Callout, EmptyState, Icon, Scroller, badge, caption, cell, copy_button, elided, fact, line, menu,
    menu_item, muted, note, prose, section, sides, small_mono, strong, tight,
};

pub fn show(ui: &mut Ui, scene: &Scene, is_side_by_side: bool, out: &Actions) {
    let (session, selection) = (scene.session, &scene.place.selection);
    let is_catalog = session.document.is_catalog();
    match selection.entry_or_removed(session) {
        _ if selection.is_many() => Scroller::new("selection").show(ui, |ui| many::summary(ui, scene, out)),
        Some(entry) => Scroller::new("profile").show(ui, |ui| {
            resolved(ui, scene, entry, out);
            if !is_catalog && !is_side_by_side {
                ui.add_space(space::PANEL);
                catalog_alone(ui, scene, out);
            }
        }),
        None if scene.slot().is_some() => {
            let sentence = if is_catalog {
                "This entry is not valid. Until it is fixed, Eigent answers every request for any model with a 422."
            } else {
                "This override is not valid, so Eigent answers a request that carries it with a 422."
            };
            EmptyState::new(Icon::CircleX, "Nothing resolves", sentence).show(ui);
        }
        None => {
            let sentence = "Choose one to see what Eigent sends for each effort.";
            EmptyState::new(Icon::ScanSearch, "No entry is selected", sentence).show(ui);
        }
    }
}

fn resolved(ui: &mut Ui, scene: &Scene, entry: &Entry, out: &Actions) {
    let session = scene.session;
    let capability_override =
        if session.document.is_catalog() { Default::default() } else { entry.to_value() };
    let selection = ModelChoice { capability_override, ..ModelChoice::of_scope(&entry.scope) };
    let grid = Grid::new(Some(scene.catalog()), &selection, scene.rules(), scene.models());
    heading(ui, "Resolved profile", &grid);
    if session.document.is_broken() {
        Callout::new(Tone::Warn, "Stale: this is from before the JSON broke. Eigent refuses the file.")
            .show(ui);
    } else if session.checked.report.is_refused() {
        Callout::new(Tone::Warn, "Provisional: Eigent refuses this file until its errors are fixed.")
            .show(ui);
    }
    if let Some(caveat) =
        scene.rules().caveat().or((!scene.rules().release().reads_catalogs).then_some(NO_CATALOGS))
    {
        Callout::new(Tone::Warn, caveat).show(ui);
    }
    if let Some(GridChoice { effort, tools }) = grid::show(ui, "Profile", &grid, None) {
        let effort = effort.map(|effort| effort.to_string());
        out.push(Action::Inspect(Box::new(Question { effort, tools, ..question_about(entry) })));
    }
    section(ui, "Clamps");
    let clamps = grid.clamps();
    if clamps.is_empty() {
        prose(ui, muted("Eigent changes no value on the way."));
    }
    clamps.iter().for_each(|clamp| note(ui, Tone::Warn, clamp));
    let base = scene.models().serving(&entry.scope, Some(&entry.revision)).base.map(|base| base.name);
    if let Some(base) = base
        && let Some(profile) = wire::profile_of(&base)
    {
        tight(ui, |ui| {
            prose(ui, caption(format!("In Deuz, for {}", Shown::name(&base))));
            let clamps = inspect::clamps_by_setting(&profile);
            clamps.iter().for_each(|(setting, text)| fact(ui, setting, |ui| prose(ui, text)));
            clamps.is_empty().then(|| prose(ui, muted("Deuz changes no value.")))
        });
    }
    digests(ui, scene, &grid);
}

/// What the model of an open override does without it.
pub fn catalog_alone(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let Some(scope) = scene.slot().and_then(|slot| slot.reading.scope()) else { return };
    let without =
        Grid::new(Some(scene.catalog()), &ModelChoice::of_scope(scope), scene.rules(), scene.models());
    heading(ui, "Without the override", &without);
    grid::show(ui, "Without the override", &without, None);
    let label = format!("Against {}", scene.catalog_name());
    menu(ui, Button::new(&label).name("Catalog behind the override").small().opens(), |ui| {
        if menu_item(ui, "What this machine uses", "", None) {
            out.push(Action::ForgetReference);
        }
        if menu_item(ui, "Another catalog…", "", None) {
            out.push(Action::Ask(PromptKind::Reference));
        }
    });
}

fn heading(ui: &mut Ui, text: &str, grid: &Grid) {
    line(ui, BADGE_HEIGHT, |ui| sides(ui, |ui| elided(ui, strong(text)), |ui| source(ui, grid)));
}

fn source(ui: &mut Ui, grid: &Grid) {
    if let Some(capability) = grid.capability() {
        let (tone, words) = match capability.source {
            Source::Catalog => (Tone::Accent, "from the catalog"),
            Source::Override => (Tone::Accent, "from the override"),
            Source::Legacy => (Tone::Warn, "by legacy prefix"),
            Source::Codex | Source::Unknown => (Tone::Neutral, "unknown model"),
        };
        badge(ui, tone, words);
    }
}

fn digests(ui: &mut Ui, scene: &Scene, grid: &Grid) {
    if !scene.rules().release().reads_catalogs {
        return;
    }
    section(ui, "Digests");
    ui.spacing_mut().item_spacing.y = space::HAIR;
    for column in &grid.columns {
        let Ok(capability) = &column.capability else { continue };
        let (label, digest) = (if column.tools { "With tools" } else { "No tools" }, capability.digest());
        let left = |ui: &mut Ui| {
            cell(ui, column::SHORT_LABEL, |ui| ui.label(muted(label)));
            elided(ui, small_mono(&digest))
        };
        let name = format!("Copy the digest {}", if column.tools { "with tools" } else { "without tools" });
        let copy =
            |ui: &mut Ui| copy_button(ui, Button::icon_only(Icon::Copy, &name).small(), || digest.clone());
        line(ui, TEXT_HEIGHT + space::HAIR, |ui| sides(ui, left, copy));
    }
    ui.spacing_mut().item_spacing.y = space::GROUP;
    ui.add_space(space::HAIR);
    if grid.capability().is_some_and(|capability| capability.is_unconfirmed()) {
        note(ui, Tone::Warn, "Unconfirmed: this revision is a stand-in, so Eigent's own digests differ.");
    }
    let change = scene.slot().and_then(|slot| scene.session.change_of(slot));
    let Some((change, BeforeAfter { before: Some(before), after: Some(after) })) =
        change.map(|change| (change, scene.session.comparison().digests(change)))
    else {
        prose(ui, caption("A Run stores the digest with tools, and resumes only while it matches."));
        return;
    };
    let short =
        |digest: &str| format!("{}…", digest.trim_start_matches("modelcap_").get(..12).unwrap_or_default());
    let text = if change.is_unconfirmed() {
        "Changed since the baseline (unconfirmed)"
    } else {
        "Changed since the baseline"
    };
    let cause = DigestCause { key: "", before: short(&before), after: short(&after) };
    let safety = scene.session.plan.find(change.scope()).map(|entry| entry.safety);
    Callout::new(resume::flag_tone(safety), text).show_with(ui, |ui| resume::stacked(ui, &[cause]));
}
