//! The parts of the Explain page that say why a customer's task failed.
//!
//! A *case*, which is everything that the customer sent, has one [`Explanation`] for each distinct problem.
//! `their_setup` adds a diagram of what the customer's Eigent does with each effort.

use egui::{Ui, vec2};

use super::their_setup::setup_diagram;
use crate::base::report::Tone;
use crate::tools::explain::{CaseItem, CaseItemKind, CatalogUse, Cause, Explanation};
use crate::window::state::{Action, Explainer, PromptKind, Session};
use crate::window::theme::{BADGE_HEIGHT, ROW_HEIGHT, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::widgets::{
    Button, List, badge, caption, elided, heading, left_and_right, muted, note, prose, row_of_height,
};

/// With more problems than this, their list scrolls.
const MAX_VISIBLE_PROBLEMS: usize = 4;

/// Lets the engineer choose which problem to explain, if the case has several.
pub fn problem_list(ui: &mut Ui, explanations: &[Explanation], explainer: &mut Explainer) {
    let total = explanations.len();
    if total < 2 {
        return;
    }
    ui.label(muted(format!("This case has {total} problems. The reply is about the selected one.")));

    let list = List::new("Errors", total).selected(Some(explainer.selected));
    let size = vec2(ui.available_width(), ROW_HEIGHT * total.min(MAX_VISIBLE_PROBLEMS) as f32);
    let allocated =
        ui.allocate_ui(size, |ui| list.show(ui, |ui, index| problem_row(ui, &explanations[index])));
    if let Some(index) = allocated.inner.picked {
        explainer.selected = index;
        // This forgets where the user was in the case's texts, so the left pane goes to the problem's line.
        explainer.viewpoint = None;
        redraw(ui);
    }
    ui.add_space(space::GROUP);
}

/// Draws a problem's title and time. Returns the row's name for a screen reader.
fn problem_row(ui: &mut Ui, explanation: &Explanation) -> String {
    let title = explanation.title();
    let title_label = |ui: &mut Ui| elided(ui, &title);
    left_and_right(ui, title_label, |ui| {
        if let Some(time) = explanation.time_label() {
            ui.label(caption(time));
        }
    });
    title.to_string()
}

/// Draws the cause, the diagram of the customer's setup, and notes for the engineer.
pub fn show(
    ui: &mut Ui,
    session: &Session,
    explanation: &Explanation,
    explainer: &mut Explainer,
    actions: &Actions,
) {
    row_of_height(ui, BADGE_HEIGHT, |ui| {
        badge(ui, cause_tone(explanation), explanation.label());
        elided(ui, caption(circumstances(explanation)));
    });
    prose(ui, heading(explanation.why()));

    setup_diagram(ui, explanation, explainer);
    missing_catalog_note(ui, session, explanation, explainer, actions);
    for text in explanation.notes() {
        note(ui, Tone::Neutral, text);
    }
}

fn cause_tone(explanation: &Explanation) -> Tone {
    if !explanation.is_cause_found() {
        Tone::Neutral
    } else if explanation.cause == Cause::NoEffect {
        // Nothing is rejected, but the effort seems to change nothing.
        Tone::Warn
    } else {
        Tone::Bad
    }
}

/// What stopped the task, when it last happened and how often, as far as each is known.
fn circumstances(explanation: &Explanation) -> String {
    let mut parts = Vec::new();
    if explanation.is_cause_found()
        && let Some(rejecter) = explanation.rejected_by
    {
        parts.push(format!("Stopped by: {}", rejecter.label()));
    }
    if let Some(time) = explanation.time_label() {
        parts.push(time);
    }
    if explanation.times > 1 {
        parts.push(format!("{} times", explanation.times));
    }
    parts.join(" · ")
}

/// If the customer's catalog could change the answer and the case lacks it, says so and offers to add one.
fn missing_catalog_note(
    ui: &mut Ui,
    session: &Session,
    explanation: &Explanation,
    explainer: &mut Explainer,
    actions: &Actions,
) {
    let case_has_catalog = explainer.case().find(CaseItemKind::Catalog).is_some();
    if case_has_catalog || !explanation.rests_on_catalog() {
        return;
    }
    let text = match explanation.setup.catalog_use {
        CatalogUse::Assumed => "The case has no catalog, so this assumes Eigent's built-in one.",
        CatalogUse::Unseen => "They have a catalog of their own, which the case lacks.",
        CatalogUse::Theirs | CatalogUse::BuiltIn => return,
    };
    note(ui, Tone::Neutral, text);

    ui.horizontal_wrapped(|ui| {
        let is_catalog_open = session.path.is_some() && session.document.is_catalog();
        if is_catalog_open && Button::new(format!("Use the open {}", session.name)).small().clicked(ui) {
            explainer.add(vec![CaseItem::document(&session.name, session.document.clone())]);
            redraw(ui);
        }
        actions.button(ui, Button::new("Add their catalog…").small(), || Action::Prompt(PromptKind::Case));
    });
}
