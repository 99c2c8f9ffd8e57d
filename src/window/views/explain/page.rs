//! Lays out the Explain page.
//!
//! At the left is the case, which is everything that the customer sent. At the right is the explanation of
//! one problem in it: the cause, the fixes, and a reply to the customer.

use egui::{CentralPanel, Event, Panel, Ui};

use super::{case, cause, fixes, reply, their_setup};
use crate::tools::explain::Symptom;
use crate::window::state::{Action, Explainer, PromptKind, Scene};
use crate::window::theme::{Pane, colors, max_width, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::widgets::{Button, EmptyState, Icon, Scroller, canvas_frame, filled_frame, muted};

pub fn show(ui: &mut Ui, scene: &Scene, explainer: &mut Explainer, actions: &Actions) {
    if !scene.has_dialog {
        take_pasted_text(ui, explainer);
    }

    let case_panel = Panel::left("case")
        .resizable(false)
        .exact_size(Pane::CASE.width(ui.available_width()))
        .frame(filled_frame(colors(ui).panel, 0));
    case_panel.show(ui, |ui| {
        Scroller::new("case").show(ui, |ui| case::show(ui, scene, explainer, actions));
    });

    explanation_pane(ui, scene, explainer, actions);

    // The question is what the user has set by hand, such as the model and the effort. `copy_form_into_case`
    // copies it from the form into the case. That comes last, since a click in the right side's diagram sets
    // the effort too.
    let is_question_changed = explainer.copy_form_into_case();
    if is_question_changed {
        redraw(ui);
    }
}

/// Adds pasted text to the case, unless the keyboard is in a field other than the one for the ticket,
/// which is the customer's message.
///
/// The paste is taken out of egui's input, so that no widget sees the text before it is masked.
fn take_pasted_text(ui: &Ui, explainer: &mut Explainer) {
    let is_in_ticket_field = ui.memory(|memory| memory.has_focus(case::ticket_field().id()));
    if ui.text_edit_focused() && !is_in_ticket_field {
        return;
    }
    ui.input_mut(|input| {
        for event in &input.events {
            if let Event::Paste(text) = event {
                explainer.paste(text);
            }
        }
        input.events.retain(|event| !matches!(event, Event::Paste(_)));
    });
}

fn explanation_pane(ui: &mut Ui, scene: &Scene, explainer: &mut Explainer, actions: &Actions) {
    let explanations = explainer.explanations(scene);
    let last_index = explanations.len().saturating_sub(1);
    explainer.selected = explainer.selected.min(last_index);

    let panel = CentralPanel::no_frame().frame(canvas_frame(0));
    let Some(explanation) = explanations.get(explainer.selected) else {
        panel.show(ui, |ui| nothing_to_explain(ui, explainer, actions));
        return;
    };

    reply::copy_bar(ui, scene, explanation, explainer, actions);
    panel.show(ui, |ui| {
        Scroller::page(&explanation.id, max_width::PROSE).show(ui, |ui| {
            cause::problem_list(ui, &explanations, explainer);
            cause::show(ui, scene.session, explanation, explainer, actions);
            fixes::show(ui, explanation, explainer);
            reply::show(ui, explanation, explainer);
            their_setup::task_details(ui, explanation, explainer, actions);
        });
    });
}

/// Offers the ways to start a case.
fn nothing_to_explain(ui: &mut Ui, explainer: &mut Explainer, actions: &Actions) {
    let sentence = "Paste what the customer sent, or add their log, diagnostics zip, catalog or journal. \
        Keys, hosts and addresses are masked, and nothing is written to disk.";
    EmptyState::new(Icon::ClipboardPaste, "Why did their task fail?", sentence).show_with(ui, |ui| {
        let add_file = Button::new("Add a file…").icon(Icon::FolderOpen);
        actions.button(ui, add_file, || Action::Prompt(PromptKind::Case));

        ui.add_space(space::PANEL);
        ui.label(muted("Or start from what they describe"));
        for &symptom in Symptom::ALL {
            if Button::link(symptom.label()).clicked(ui) {
                explainer.symptom = Some(symptom);
            }
        }
    });
}
