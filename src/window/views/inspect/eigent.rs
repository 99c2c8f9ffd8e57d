//! Eigent's answer.

use egui::Ui;

use super::blocks;
use crate::base::report::Block;
use crate::tools::inspect::{Question, Topic};
use crate::upstream::eigent::Effort;
use crate::upstream::eigent::agent::Agent;
use crate::upstream::wire::Grid;
use crate::window::state::{Action, Answered, Inspector};
use crate::window::theme::min_width;
use crate::window::views::actions::Actions;
use crate::window::views::grid::{self, GridChoice};
use crate::window::widgets::{Button, Icon, columns, copy_button, disclosure, section};

pub fn show(ui: &mut Ui, inspector: &mut Inspector, answered: &Answered, out: &Actions) {
    let (asked, eigent) = (&answered.answer.question, &answered.answer.eigent);
    columns(ui, min_width::ANSWER, |ui, column| {
        if column == 1 {
            return [Topic::Wire, Topic::Rejection, Topic::Steps].into_iter().for_each(|topic| {
                blocks::topic(ui, answered, topic);
                if let Some(cure) = eigent.cure.as_ref().filter(|_| topic == Topic::Wire) {
                    copy_button(ui, Button::new("Copy for Model Parameters").primary(), || cure.parameters());
                }
            });
        }
        section(
            ui,
            if asked.agent == Agent::Task { "Every effort" } else { "Every effort, for the task itself" },
        );
        effort_grid(ui, "Answer", &mut inspector.form.question, &eigent.grid);
        if asked.capability_override.is_null() && eigent.cure.is_none() {
            out.button(ui, Button::new("Try an override").icon(Icon::FlaskConical), || {
                Action::TryOverride(Box::new(asked.clone()))
            });
        }
        blocks::topic(ui, answered, Topic::Effort);
    });
    blocks::topic(ui, answered, Topic::Remarks);
    if answered.section(Topic::Request).is_some() {
        section(ui, Topic::Request.name().label);
        columns(ui, min_width::CODE, |ui, column| {
            let is_before =
                |block: &Block| matches!(block, Block::Json(name, _) if name.id.contains("before"));
            blocks::untitled(ui, answered, Topic::Request, |block| is_before(block) == (column == 0));
        });
    }
    digest(ui, inspector, answered);
}

/// A grid whose cells set the question's effort and tools.
pub fn effort_grid(ui: &mut Ui, name: &str, question: &mut Question, shown: &Grid) {
    let effort = question.effort.as_deref().map_or(Some(None), |typed| Effort::requested(typed).map(Some));
    let chosen = effort.map(|effort| GridChoice { effort, tools: question.tools });
    if let Some(GridChoice { effort, tools }) = grid::show(ui, name, shown, chosen) {
        (question.effort, question.tools) = (effort.map(|effort| effort.to_string()), tools);
    }
}

fn digest(ui: &mut Ui, inspector: &mut Inspector, answered: &Answered) {
    let Some(capability) = answered.section(Topic::Digest).and(answered.answer.eigent.capability.as_ref())
    else {
        return;
    };
    let is_payload = |block: &Block| matches!(block, Block::Verbatim(..));
    section(ui, Topic::Digest.name().label);
    blocks::untitled(ui, answered, Topic::Digest, |block| !is_payload(block));
    copy_button(ui, Button::new("Copy the digest").small(), || capability.digest());
    if disclosure(ui, "The payload that is hashed", &mut inspector.shows_payload) {
        blocks::untitled(ui, answered, Topic::Digest, is_payload);
    }
}
