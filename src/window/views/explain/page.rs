//! The page's panels: the case at the left, and what it comes to at the right.

use egui::{CentralPanel, Event, Panel, Ui};

use super::{answer, case, reply};
use crate::tools::explain::{Explanation, Symptom};
use crate::window::state::{Action, Explainer, PromptKind, Scene};
use crate::window::theme::{Pane, colors, max_width, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::widgets::{Button, EmptyState, Icon, Scroller, canvas, muted, surface};

pub fn show(ui: &mut Ui, scene: &Scene, explainer: &mut Explainer, out: &Actions) {
    if !scene.has_dialog {
        take_paste(ui, explainer);
    }
    let width = Pane::CASE.width(ui.available_width());
    let panel = Panel::left("case")
        .resizable(false)
        .exact_size(width)
        .frame(surface(colors(ui).panel, 0));
    panel.show(ui, |ui| Scroller::new("case").show(ui, |ui| case::show(ui, scene, explainer, out)));
    let explained = explainer.explained(scene);
    explainer.selected = explainer.selected.min(explained.len().saturating_sub(1));
    if let Some(one) = explained.get(explainer.selected) {
        reply::bar(ui, scene, one, explainer, out);
    }
    CentralPanel::no_frame()
        .frame(canvas(0))
        .show(ui, |ui| match explained.get(explainer.selected) {
            Some(one) => {
                let scroller = Scroller::page(&one.id, max_width::PROSE);
                scroller.show(ui, |ui| explanation(ui, scene, &explained, one, explainer, out));
            }
            None => empty(ui, explainer, out),
        });
    // A click in the picture sets the effort.
    if explainer.take_question() {
        redraw(ui);
    }
}

fn explanation(
    ui: &mut Ui,
    scene: &Scene,
    all: &[Explanation],
    one: &Explanation,
    explainer: &mut Explainer,
    out: &Actions,
) {
    answer::errors(ui, all, explainer);
    answer::verdict(ui, scene, one, explainer, out);
    answer::fixes(ui, one, explainer);
    reply::show(ui, one, explainer);
    answer::details(ui, one, explainer, out);
}

fn empty(ui: &mut Ui, explainer: &mut Explainer, out: &Actions) {
    let sentence = "Paste what the customer sent, or add their log, diagnostics zip, catalog or journal. \
        Keys, hosts and addresses are masked, and nothing is written to disk.";
    EmptyState::new(Icon::ClipboardPaste, "Why did their task fail?", sentence).show_with(ui, |ui| {
        out.button(ui, Button::new("Add a file…").icon(Icon::FolderOpen), || Action::Ask(PromptKind::Case));
        ui.add_space(space::PANEL);
        ui.label(muted("Or start from what they describe"));
        for &symptom in Symptom::ALL {
            if Button::link(symptom.label()).clicked(ui) {
                explainer.symptom = Some(symptom);
            }
        }
    });
}

/// A paste joins the case, unless it is meant for a field. It is masked before any widget sees it.
fn take_paste(ui: &Ui, explainer: &mut Explainer) {
    if ui.text_edit_focused() && !ui.memory(|memory| memory.has_focus(case::message_field().id())) {
        return;
    }
    ui.input_mut(|input| {
        input.events.retain(|event| {
            let Event::Paste(text) = event else { return true };
            explainer.paste(text);
            false
        });
    });
}
