//! The parts of the Explain page that say why a customer's task failed.
//!
//! A *case*, which is everything that the customer sent, has one [`Explanation`] for each distinct problem.
//! Where that helps, the selected problem comes with the Inspect page's diagram, which follows each effort
//! from Eigent to the provider. It is drawn for the customer's *setup*: their release, catalog and model
//! settings.
//!
//! The diagram is made from Inspect's *answer* for that setup, and has four *stages*, such as "Client". The
//! section "Their task, stage by stage" has the details of each. `shows_stages` says whether that section is
//! open, and `folds` which stages in it are. Opening a stage opens the section, and closing the section
//! closes them all.

use egui::{Ui, vec2};

use crate::base::report::Tone;
use crate::tools::explain::{CaseItem, CaseItemKind, CatalogUse, Cause, Explanation};
use crate::window::state::{Action, AnswerFolds, Explainer, PromptKind, Session};
use crate::window::theme::{BADGE_HEIGHT, ROW_HEIGHT, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::answer;
use crate::window::widgets::{
    Button, Icon, List, badge, caption, disclosure, elided, heading, left_and_right, muted, note, prose,
    row_of_height,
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

    // This is `None` for a cause that the diagram wouldn't show, such as a wrong key.
    if let Some(worded_answer) = explainer.inspect_answer(explanation) {
        answer::show_answer_picture(
            ui,
            "Their setup",
            &worded_answer,
            &mut explainer.form.question,
            &mut explainer.folds,
        );
        // A click on a stage in the diagram unfolds that stage, so the section that holds it has to open too.
        if explainer.folds.is_any_open() {
            explainer.shows_stages = true;
        }
    }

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

/// Shows Inspect's account of the customer's task, stage by stage, and a button that opens their setup on the
/// Inspect page.
pub fn task_details(ui: &mut Ui, explanation: &Explanation, explainer: &mut Explainer, actions: &Actions) {
    let is_model_known = explanation.setup.question.is_some();
    if !is_model_known {
        return;
    }
    ui.add_space(space::PANEL);

    if let Some(worded_answer) = explainer.inspect_answer(explanation) {
        if disclosure(ui, "Their task, stage by stage", &mut explainer.shows_stages) {
            answer::show_stages(ui, &worded_answer, &mut explainer.form.question, &mut explainer.folds);
        } else {
            // A stage that stayed unfolded would open this section again.
            explainer.folds = AnswerFolds::default();
        }
    }

    if Button::new("Open in Inspect").icon(Icon::ScanSearch).clicked(ui) {
        actions.push(Action::InspectCustomerSetup(Some(Box::new(explanation.setup.clone()))));
    }
}
