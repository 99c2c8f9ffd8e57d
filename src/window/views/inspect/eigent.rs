//! Eigent's answer on the Inspect page: its picture, the menu of fixes, and the details.
//!
//! The picture has a line (a *lane*) for each effort, from Eigent's check to the provider. A *stop* marks the
//! place where an effort gets no further, as when max is rejected. A click on it offers fixes.

use egui::Ui;

use crate::catalog::proposal::Proposal;
use crate::tools::inspect::{Answer, EntryFix};
use crate::upstream::eigent::Effort;
use crate::window::state::{Action, Inspector, Scene, WordedAnswer};
use crate::window::theme::space;
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::answer;
use crate::window::widgets::{Button, Icon, code, context_menu, copy_button, menu_item, note};

/// Draws the picture. A click on a lane sets the question's effort, and one on a stop opens a menu of fixes.
pub fn picture_with_fixes(
    ui: &mut Ui,
    scene: &Scene,
    inspector: &mut Inspector,
    worded_answer: &WordedAnswer,
    actions: &Actions,
) {
    let clicks = answer::show_answer_picture(
        ui,
        "Answer",
        worded_answer,
        &mut inspector.form.question,
        &mut inspector.folds,
    );

    // The menu stays open after the click, so the effort that it is for has to be remembered.
    let is_stop_clicked = clicks.stop.is_some();
    if is_stop_clicked {
        inspector.fixing = clicks.stop;
    }
    context_menu(ui, "fixes", is_stop_clicked, |ui| {
        if let Some(effort) = inspector.fixing {
            fix_menu_items(ui, scene, inspector, &worded_answer.answer, effort, actions);
        }
    });
}

/// Draws the items of a menu of fixes for an effort that is stopped.
pub fn fix_menu_items(
    ui: &mut Ui,
    scene: &Scene,
    inspector: &mut Inspector,
    answer: &Answer,
    effort: Effort,
    actions: &Actions,
) {
    // A fix goes into the open catalog if the answer comes from there, and not from an override or from the
    // files of a customer who has asked for support. Otherwise the fix is tried as an override, which is one
    // entry that takes the catalog's place for this model and changes no file.
    let has_override = !answer.question.capability_override.is_null();
    let is_customer_setup = scene.customer_setup().is_some();
    let edits_catalog = !is_customer_setup && !has_override && scene.session.document.has_models_list();
    let hint = if edits_catalog { "in the catalog" } else { "as an override" };

    let no_tick = None;
    for EntryFix { label, entry } in answer.fixes(effort) {
        let is_clicked = menu_item(ui, &label, hint, no_tick);
        if !is_clicked {
            continue;
        }
        if edits_catalog {
            actions.push(Action::ApplyProposal(Proposal::put([entry]).labelled(label)));
        } else {
            let no_notes = Vec::new();
            inspector.begin_trial(&entry, no_notes);
            redraw(ui);
        }
    }

    // For a Claude model, the effort can be set in Model Parameters instead. That is the box in Eigent's
    // settings whose JSON goes into each request.
    if let Some(claude_fix) = &answer.eigent.claude_fix {
        if menu_item(ui, "Copy the Model Parameters that set it", "", no_tick) {
            ui.copy_text(claude_fix.parameters());
            actions.push(Action::Tell("Copied"));
        }
    } else if menu_item(ui, "Try an override…", "", no_tick) {
        actions.push(Action::TryOverride(Box::new(answer.question.clone())));
    }
}

/// Draws what comes under the picture: notes on anything unusual, something to try, and each stage in detail.
pub fn details(ui: &mut Ui, inspector: &mut Inspector, worded_answer: &WordedAnswer, actions: &Actions) {
    for remark in &worded_answer.unusual {
        note(ui, remark.tone, &remark.text);
    }

    let question = &worded_answer.answer.question;
    if let Some(claude_fix) = &worded_answer.answer.eigent.claude_fix {
        code::block(ui, &claude_fix.parameters());
        copy_button(ui, Button::new("Copy for Model Parameters").primary(), || claude_fix.parameters());
    } else if question.capability_override.is_null() {
        let button = Button::new("Try an override")
            .icon(Icon::FlaskConical)
            .tooltip("Try other efforts for this model, without changing a file");
        actions.button(ui, button, || Action::TryOverride(Box::new(question.clone())));
    }

    ui.add_space(space::GROUP);
    answer::show_stages(ui, worded_answer, &mut inspector.form.question, &mut inspector.folds);
}
