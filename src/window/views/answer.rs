//! What Inspect and Explain both show of an answer: its picture, and each stage in detail.

use egui::Ui;

use super::actions::redraw;
use super::blocks;
use super::grid::{self, GridChoice};
use super::way::{WayClicks, WayPicture};
use crate::base::report::Block;
use crate::tools::inspect::{Question, Topic};
use crate::upstream::eigent::Effort;
use crate::upstream::wire::{Grid, Stage};
use crate::window::state::{AnswerFolds, Answered};
use crate::window::theme::min_width;
use crate::window::widgets::{Button, card, columns, copy_button, disclosure, muted, prose, section};

/// A click on a lane sets the question's effort, and one on a stage opens its details.
pub fn picture(
    ui: &mut Ui,
    name: &str,
    answered: &Answered,
    question: &mut Question,
    folds: &mut AnswerFolds,
) -> WayClicks {
    let (way, chosen) = (&answered.answer.eigent.way, answered.answer.lane());
    let clicks = WayPicture { name, way, chosen, is_small: false }.show(ui);
    if let Some(effort) = clicks.stop.or(clicks.lane) {
        question.effort = Some(effort.to_string());
    }
    if let Some(stage) = clicks.stage {
        folds.stages = Stage::ALL.map(|other| other == stage);
        redraw(ui);
    }
    clicks
}

pub fn stages(ui: &mut Ui, answered: &Answered, question: &mut Question, folds: &mut AnswerFolds) {
    for stage in Stage::ALL {
        let label = match stage {
            Stage::Admission => "Eigent's check: which entry applies, and the digest",
            Stage::Request => "Request: what Eigent changes in it",
            Stage::Client => "Client library: what it passes on",
            Stage::Provider => "Provider: every effort, with and without tools",
        };
        let mut is_open = folds.stages[stage as usize];
        if disclosure(ui, label, &mut is_open) {
            card(ui, |ui| details(ui, answered, question, folds, stage));
        }
        folds.stages[stage as usize] = is_open;
    }
}

fn details(ui: &mut Ui, answered: &Answered, question: &mut Question, folds: &mut AnswerFolds, stage: Stage) {
    match stage {
        Stage::Admission => {
            [Topic::Effort, Topic::Rejection, Topic::Steps]
                .into_iter()
                .for_each(|topic| blocks::topic(ui, answered, topic));
            digest(ui, answered, folds);
        }
        Stage::Request if answered.section(Topic::Request).is_some() => {
            columns(ui, min_width::CODE, |ui, column| {
                let is_before =
                    |block: &Block| matches!(block, Block::Json(name, _) if name.id.contains("before"));
                blocks::untitled(ui, answered, Topic::Request, |block| is_before(block) == (column == 0));
            })
        }
        Stage::Client if answered.section(Topic::Wire).is_some() => {
            blocks::untitled(ui, answered, Topic::Wire, |_| true)
        }
        Stage::Provider => effort_grid(ui, "Grid", question, &answered.answer.eigent.grid),
        _ => _ = prose(ui, muted("The task doesn't get this far.")),
    }
}

/// A grid whose cells set the question's effort and tools.
fn effort_grid(ui: &mut Ui, name: &str, question: &mut Question, shown: &Grid) {
    let effort = question
        .effort
        .as_deref()
        .map_or(Some(None), |typed| Effort::requested(typed).map(Some));
    let chosen = effort.map(|effort| GridChoice { effort, tools: question.tools });
    if let Some(GridChoice { effort, tools }) = grid::show(ui, name, shown, chosen) {
        (question.effort, question.tools) = (effort.map(|effort| effort.to_string()), tools);
    }
}

fn digest(ui: &mut Ui, answered: &Answered, folds: &mut AnswerFolds) {
    let Some(capability) = answered.section(Topic::Digest).and(answered.answer.eigent.capability.as_ref())
    else {
        return;
    };
    let is_payload = |block: &Block| matches!(block, Block::Verbatim(..));
    section(ui, Topic::Digest.name().label);
    blocks::untitled(ui, answered, Topic::Digest, |block| !is_payload(block));
    copy_button(ui, Button::new("Copy the digest").small(), || capability.digest());
    if disclosure(ui, "What the digest is made from", &mut folds.payload) {
        blocks::untitled(ui, answered, Topic::Digest, is_payload);
    }
}
