//! Eigent's answer.

use egui::Ui;

use crate::catalog::proposal::Proposal;
use crate::tools::inspect::EntryFix;
use crate::upstream::eigent::Effort;
use crate::window::state::{Action, Answered, Inspector, Scene};
use crate::window::theme::space;
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::answer;
use crate::window::widgets::{Button, Icon, code, context_menu, copy_button, menu_item, note};

pub fn show(ui: &mut Ui, inspector: &mut Inspector, answered: &Answered, out: &Actions) {
    let (asked, eigent) = (&answered.answer.question, &answered.answer.eigent);
    answered.unusual.iter().for_each(|one| note(ui, one.tone, &one.text));
    match &eigent.cure {
        Some(cure) => {
            code::block(ui, &cure.parameters());
            copy_button(ui, Button::new("Copy for Model Parameters").primary(), || cure.parameters());
        }
        None if asked.capability_override.is_null() => out.button(
            ui,
            Button::new("Try an override")
                .icon(Icon::FlaskConical)
                .tooltip("Try other efforts for this model, without changing a file"),
            || Action::TryOverride(Box::new(asked.clone())),
        ),
        None => {}
    }
    ui.add_space(space::GROUP);
    answer::stages(ui, answered, &mut inspector.form.question, &mut inspector.folds);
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
    let clicks = answer::picture(ui, name, answered, &mut inspector.form.question, &mut inspector.folds);
    inspector.fixing = clicks.stop.or(inspector.fixing);
    context_menu(ui, "fixes", clicks.stop.is_some(), |ui| {
        inspector
            .fixing
            .into_iter()
            .for_each(|effort| fixes(ui, scene, inspector, answered, effort, out))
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
