//! What the Inspect and Explain pages both show of the answer to a question about a model: a diagram of what
//! becomes of each effort, and the details of each stage.
//!
//! An effort passes four stages: Eigent's check (`Admission`), the request, the client library and the
//! provider. Their details are blocks of text, which the answer groups by [`Topic`].

use egui::Ui;

use super::actions::redraw;
use super::blocks;
use super::diagram::{DiagramClicks, DiagramPicture};
use super::grid::{self};
use super::grid_cell::GridChoice;
use crate::base::report::Block;
use crate::tools::inspect::{Question, Topic};
use crate::upstream::eigent::Effort;
use crate::upstream::wire::{DiagramStage, EffortGrid};
use crate::window::state::{AnswerFolds, WordedAnswer};
use crate::window::theme::min_width;
use crate::window::widgets::{
    Button, card, columns_or_stacked, copy_button, disclosure, muted, prose, section_heading,
};

/// Shows the answer's diagram. A click on an effort's line (its lane), or on the cross where that stops,
/// makes it the question's effort. A click on a stage unfolds that stage's details and folds the others.
pub fn show_answer_picture(
    ui: &mut Ui,
    name: &str,
    worded_answer: &WordedAnswer,
    question: &mut Question,
    folds: &mut AnswerFolds,
) -> DiagramClicks {
    let answer = &worded_answer.answer;
    let clicks = DiagramPicture {
        name,
        diagram: &answer.eigent.diagram,
        chosen: answer.chosen_effort(),
        is_small: false,
    }
    .show(ui);

    if let Some(effort) = clicks.stop.or(clicks.lane) {
        question.effort = Some(effort.to_string());
    }
    if let Some(clicked_stage) = clicks.stage {
        folds.stages = DiagramStage::ALL.map(|stage| stage == clicked_stage);
        redraw(ui);
    }
    clicks
}

/// Shows a heading for each stage, and the details of those that are unfolded.
pub fn show_stages(
    ui: &mut Ui,
    worded_answer: &WordedAnswer,
    question: &mut Question,
    folds: &mut AnswerFolds,
) {
    for stage in DiagramStage::ALL {
        if disclosure(ui, stage_heading(stage), &mut folds.stages[stage as usize]) {
            card(ui, |ui| match stage {
                DiagramStage::Admission => show_eigents_check(ui, worded_answer, folds),
                DiagramStage::Request => show_request(ui, worded_answer),
                DiagramStage::Client => show_client(ui, worded_answer),
                DiagramStage::Provider => show_effort_grid(ui, &worded_answer.answer.eigent.grid, question),
            });
        }
    }
}

fn stage_heading(stage: DiagramStage) -> &'static str {
    match stage {
        DiagramStage::Admission => "Eigent's check: which entry applies, and the digest",
        DiagramStage::Request => "Request: what Eigent changes in it",
        DiagramStage::Client => "Client library: what it passes on",
        DiagramStage::Provider => "Provider: every effort, with and without tools",
    }
}

fn show_eigents_check(ui: &mut Ui, worded_answer: &WordedAnswer, folds: &mut AnswerFolds) {
    for topic in [Topic::Effort, Topic::Rejection, Topic::Steps] {
        blocks::show_topic(ui, worded_answer, topic);
    }
    show_digest(ui, worded_answer, folds);
}

/// Shows the digest, the hash that a task stores and needs unchanged to resume, if the answer has one. Its
/// payload, the JSON that is hashed, can be folded away.
fn show_digest(ui: &mut Ui, worded_answer: &WordedAnswer, folds: &mut AnswerFolds) {
    if worded_answer.section(Topic::Digest).is_none() {
        return;
    }
    let Some(capability) = &worded_answer.answer.eigent.capability else {
        return;
    };

    section_heading(ui, Topic::Digest.name().label);
    blocks::show_matching(ui, worded_answer, Topic::Digest, |block| !is_digest_payload(block));
    copy_button(ui, Button::new("Copy the digest").small(), || capability.digest());
    if disclosure(ui, "What the digest is made from", &mut folds.payload) {
        blocks::show_matching(ui, worded_answer, Topic::Digest, is_digest_payload);
    }
}

/// The payload is shown byte for byte, which is what a verbatim block is for.
fn is_digest_payload(block: &Block) -> bool {
    matches!(block, Block::Verbatim(..))
}

/// Shows the request's settings before Eigent changes them, and beside them the result of the changes.
fn show_request(ui: &mut Ui, worded_answer: &WordedAnswer) {
    if worded_answer.section(Topic::Request).is_none() {
        show_not_reached(ui);
        return;
    }
    columns_or_stacked(ui, min_width::CODE, |ui, column| {
        if column == 0 {
            blocks::show_matching(ui, worded_answer, Topic::Request, is_request_before_changes);
        } else {
            blocks::show_matching(ui, worded_answer, Topic::Request, |block| {
                !is_request_before_changes(block)
            });
        }
    });
}

fn is_request_before_changes(block: &Block) -> bool {
    matches!(block, Block::Json(name, _) if name.id == "before")
}

/// Shows what the client library sends, which is the topic `Wire`.
fn show_client(ui: &mut Ui, worded_answer: &WordedAnswer) {
    if worded_answer.section(Topic::Wire).is_none() {
        show_not_reached(ui);
        return;
    }
    blocks::show_matching(ui, worded_answer, Topic::Wire, |_| true);
}

fn show_not_reached(ui: &mut Ui) {
    prose(ui, muted("The task doesn't get this far."));
}

/// Shows the grid of efforts. A click on a cell sets the question's effort and whether it has tools.
fn show_effort_grid(ui: &mut Ui, effort_grid: &EffortGrid, question: &mut Question) {
    if let Some(clicked) = grid::show(ui, "Grid", effort_grid, cell_of(question)) {
        question.effort = clicked.effort.map(|effort| effort.to_string());
        question.tools = clicked.tools;
    }
}

/// The cell that a question asks about, or `None` if its effort is a word that Eigent doesn't know.
fn cell_of(question: &Question) -> Option<GridChoice> {
    let effort = match &question.effort {
        Some(typed) => Some(Effort::parse_lenient(typed)?),
        None => None,
    };
    Some(GridChoice { effort, tools: question.tools })
}
