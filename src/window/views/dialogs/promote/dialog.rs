//! The dialog that takes entries into the open catalog from another version, such as staging's or Eigent's
//! own. The user ticks the entries to take, in a table of those that differ. `dialog.promotion()` holds those
//! entries and their ticks.
//!
//! This file draws what is around the table: a field that ticks by pattern, the verdict on what is ticked,
//! and the buttons.

use egui::{Ui, vec2};

use super::table;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::impact::{BaseLookup, Pattern};
use crate::catalog::proposal::PromotionKind;
use crate::window::state::{DialogOutcome, PromoteDialog, Scene};
use crate::window::theme::{ROW_HEIGHT, dialog_width};
use crate::window::views::actions::redraw;
use crate::window::views::dialogs::shell::Shell;
use crate::window::widgets::{Button, Callout, TextField, note, prose};

/// About how much the summary, the pattern field, the differences and the verdict need together.
const HEIGHT_AROUND_TABLE: f32 = ROW_HEIGHT * 9.0;

pub fn show(ui: &mut Ui, scene: &Scene, dialog: &mut PromoteDialog, shell: &Shell) {
    shell.heading(ui, dialog_width::TWO_SIDES, &heading(scene, dialog));
    for sentence in dialog.promotion().summary() {
        prose(ui, Shown::new(sentence));
    }

    let row_count = table::row_count(dialog.promotion());
    if row_count == 0 {
        shell.close_footer(ui);
        return;
    }
    if row_count > 1 {
        pattern_field(ui, scene, dialog);
    }

    let height_with_titles = ROW_HEIGHT * (row_count + 1) as f32;
    let table_height = height_with_titles.min(shell.body_height(ui, HEIGHT_AROUND_TABLE));
    ui.allocate_ui(vec2(ui.available_width(), table_height), |ui| table::show(ui, dialog));
    table::selected_differences(ui, dialog.promotion(), dialog.selected_row);

    verdict(ui, scene, dialog);
    footer(ui, scene, dialog, shell);
}

fn heading(scene: &Scene, dialog: &PromoteDialog) -> String {
    let verb = match dialog.promotion().kind {
        PromotionKind::Update => "Update",
        PromotionKind::Promote => "Take entries into",
    };
    format!("{verb} {} from {}", scene.session.name, dialog.source.label)
}

/// Draws a field for comma-separated patterns. Each edit of it ticks exactly the entries that match.
fn pattern_field(ui: &mut Ui, scene: &Scene, dialog: &mut PromoteDialog) {
    let field = TextField::new("promote", "Tick by pattern")
        .hint("Tick by pattern, such as azure/team-* or base:gpt-6-luna");
    let response = field.show(ui, &mut dialog.pattern);
    if !response.changed() {
        return;
    }

    let patterns: Vec<_> = dialog
        .pattern
        .split(',')
        .filter_map(|typed| Pattern::parse(typed).ok())
        .collect();
    let other_catalog = dialog.source.checked.valid_entries.clone();
    // A `base:` pattern matches the entries that run a given model. `bases` finds the model of each entry.
    let bases = BaseLookup { models: scene.models(), catalogs: vec![&other_catalog, scene.catalog()] };
    dialog.change_ticks(|promotion| promotion.choose(&patterns, &bases));
}

/// Says whether it is safe to take what is ticked.
fn verdict(ui: &mut Ui, scene: &Scene, dialog: &PromoteDialog) {
    if dialog.tick_count() == 0 {
        note(ui, Tone::Neutral, "Tick what you want to take.");
        return;
    }
    match &*dialog.preview(scene) {
        Ok(preview) => Callout::new(preview.judgement.tone, preview.judgement.text()).show(ui),
        Err(error) => Callout::new(Tone::Bad, error.to_string()).show(ui),
    }
}

fn footer(ui: &mut Ui, scene: &Scene, dialog: &mut PromoteDialog, shell: &Shell) {
    let ticked_count = dialog.tick_count();
    let can_take = ticked_count > 0 && dialog.preview(scene).is_ok();
    let take_button = Button::new(format!("Take {ticked_count}")).primary().enabled(can_take);
    shell.footer(
        ui,
        |ui| tick_links(ui, scene, dialog),
        |ui| {
            shell.default_button(ui, take_button, DialogOutcome::TakeEntries);
            shell.cancel_button(ui);
        },
    );
}

/// Draws the links that tick or untick many rows at once.
fn tick_links(ui: &mut Ui, scene: &Scene, dialog: &mut PromoteDialog) {
    if let Ok(preview) = &*dialog.preview(scene) {
        // A change is unsafe if it would need the user's approval, as when it keeps a task from resuming.
        let has_unsafe_ticks = preview.plan.unapproved_entries().next().is_some();
        if has_unsafe_ticks && Button::link("Tick only the safe").clicked(ui) {
            dialog.change_ticks(|promotion| promotion.untick_unapproved(&preview.plan));
            redraw(ui);
        }
    }

    for (label, is_ticked) in [("Tick all", true), ("Tick none", false)] {
        if Button::link(label).clicked(ui) {
            dialog.change_ticks(|promotion| promotion.choose_all(is_ticked));
            redraw(ui);
        }
    }
}
