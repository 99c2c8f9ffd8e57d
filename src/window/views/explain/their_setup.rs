//! Shows on the Explain page what the Inspect page would *answer* for the customer's release, catalog and
//! model settings.
//!
//! That is a diagram which follows each effort through four *stages*, from Eigent to the provider. Further
//! down, a section has the details of each stage. `explainer.shows_stages` says whether that section is open,
//! and `explainer.folds` which stages in it are.

use egui::Ui;

use crate::tools::explain::Explanation;
use crate::window::state::{Action, AnswerFolds, Explainer};
use crate::window::theme::space;
use crate::window::views::actions::Actions;
use crate::window::views::answer;
use crate::window::widgets::{Button, Icon, disclosure};

/// Draws the diagram, unless it wouldn't show the cause, as with a wrong key.
pub(super) fn setup_diagram(ui: &mut Ui, explanation: &Explanation, explainer: &mut Explainer) {
    let Some(worded_answer) = explainer.inspect_answer(explanation) else { return };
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
