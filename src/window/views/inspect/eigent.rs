//! Eigent's answer.

use egui::Ui;

use super::blocks;
use crate::base::report::Block;
use crate::catalog::proposal::Proposal;
use crate::tools::inspect::{EntryFix, Question, Topic};
use crate::upstream::eigent::Effort;
use crate::upstream::wire::{Grid, Stage};
use crate::window::state::{Action, Answered, Inspector, InspectorTab, Scene};
use crate::window::theme::{min_width, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::grid::{self, GridChoice};
use crate::window::views::way::WayPicture;
use crate::window::widgets::{
    Button, Icon, card, code, columns, context_menu, copy_button, disclosure, menu_item, muted, note, prose,
    section,
};

pub fn show(ui: &mut Ui, inspector: &mut Inspector, answered: &Answered, out: &Actions) {
    let (asked, eigent) = (&answered.answer.question, &answered.answer.eigent);
    answered.unusual.iter().for_each(|one| note(ui, one.tone, &one.text));
    match &eigent.cure {
        Some(cure) => {
            code::block(ui, &cure.parameters());
            copy_button(ui, Button::new("Copy for Model Parameters").primary(), || cure.parameters());
        }
        None if asked.capability_override.is_null() => {
            out.button(ui, Button::new("Try an override").icon(Icon::FlaskConical), || {
                Action::TryOverride(Box::new(asked.clone()))
            })
        }
        None => {}
    }
    ui.add_space(space::GROUP);
    for stage in Stage::ALL {
        let label = match stage {
            Stage::Admission => "Admission: the steps, the error and the digest",
            Stage::Request => "Request: what Eigent changes in it",
            Stage::Client => "Client: what it passes on",
            Stage::Provider => "Provider: every effort, with and without tools",
        };
        let mut is_open = inspector.shows_stage[stage as usize];
        if disclosure(ui, label, &mut is_open) {
            card(ui, |ui| details(ui, inspector, answered, stage));
        }
        inspector.shows_stage[stage as usize] = is_open;
    }
}

fn details(ui: &mut Ui, inspector: &mut Inspector, answered: &Answered, stage: Stage) {
    match stage {
        Stage::Admission => {
            [Topic::Effort, Topic::Rejection, Topic::Steps]
                .into_iter()
                .for_each(|topic| blocks::topic(ui, answered, topic));
            digest(ui, inspector, answered);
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
        Stage::Provider => {
            effort_grid(ui, "Grid", &mut inspector.form.question, &answered.answer.eigent.grid)
        }
        _ => _ = prose(ui, muted("The task does not get this far.")),
    }
}

/// The picture, whose lanes set the question's effort and whose stops offer their fixes.
pub fn way(
    ui: &mut Ui,
    scene: &Scene,
    name: &str,
    inspector: &mut Inspector,
    answered: &Answered,
    out: &Actions,
) {
    let clicks = WayPicture {
        name,
        way: &answered.answer.eigent.way,
        chosen: answered.answer.lane(),
        is_small: false,
    }
    .show(ui);
    if let Some(effort) = clicks.stop.or(clicks.lane) {
        inspector.form.question.effort = Some(effort.to_string());
    }
    if let Some(stage) = clicks.stage {
        (inspector.tab, inspector.shows_stage) =
            (InspectorTab::Eigent, Stage::ALL.map(|other| other == stage));
        redraw(ui);
    }
    inspector.fixing = clicks.stop.or(inspector.fixing);
    context_menu(ui, "fixes", clicks.stop.is_some(), |ui| {
        inspector.fixing.into_iter().for_each(|effort| fixes(ui, scene, inspector, answered, effort, out))
    });
}

/// A fix goes into the tried override if there is one, or else into the open catalog if the entry is from there.
pub fn fixes(
    ui: &mut Ui,
    scene: &Scene,
    inspector: &mut Inspector,
    answered: &Answered,
    effort: Effort,
    out: &Actions,
) {
    let (answer, document) = (&answered.answer, &scene.session.document);
    let is_in_file =
        scene.theirs().is_none() && answer.question.capability_override.is_null() && document.takes_entries();
    for EntryFix { label, entry } in answer.fixes(effort) {
        match menu_item(ui, &label, if is_in_file { "in the catalog" } else { "as an override" }, None) {
            false => {}
            true if is_in_file => out.push(Action::Apply(Proposal::put([entry]).labelled(label))),
            true => {
                inspector.begin_trial(&entry, Vec::new());
                redraw(ui);
            }
        }
    }
    match &answer.eigent.cure {
        Some(cure) if menu_item(ui, "Copy the Model Parameters that set it", "", None) => {
            ui.copy_text(cure.parameters());
            out.push(Action::Tell("Copied"));
        }
        None if menu_item(ui, "Try an override…", "", None) => {
            out.push(Action::TryOverride(Box::new(answer.question.clone())))
        }
        _ => {}
    }
}

/// A grid whose cells set the question's effort and tools.
fn effort_grid(ui: &mut Ui, name: &str, question: &mut Question, shown: &Grid) {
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
