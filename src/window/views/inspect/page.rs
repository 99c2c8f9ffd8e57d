//! Lays out the Inspect page.
//!
//! Under a bar of tabs, the question is at the left: a model, an effort and other settings. The answer is at
//! the right, in the form that the tab gives it. The Deuz tab answers for Deuz, a TypeScript library that
//! calls the same models as Eigent. The "All models" tab has no question, and fills the whole page.

use egui::{CentralPanel, Panel, Ui};

use super::{answer_pane, caveats, compare, deuz_call, matrix, question, tab_bar, trial};
use crate::window::state::{Action, Inspector, InspectorTab, Scene, WordedAnswer};
use crate::window::theme::{Pane, colors, max_width, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::widgets::{EmptyState, Icon, Scroller, canvas_frame, filled_frame, stable_ids};

pub fn show(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, actions: &Actions) {
    let question_width = Pane::QUESTION.width(ui.available_width());
    tab_bar::show(ui, scene, inspector, question_width, actions);

    // The panels on this page have a margin of 0, because their contents bring their own.
    let main_panel = CentralPanel::no_frame().frame(canvas_frame(0));
    if inspector.tab == InspectorTab::AllModels {
        main_panel.show(ui, |ui| matrix::show(ui, scene, inspector, actions));
        return;
    }

    question_panel(ui, scene, inspector, question_width);
    // The user may have pasted the body of Eigent's `/chat` request, which then fills in the form.
    let is_filled_from_chat_body = inspector.form.take_chat_body();
    if is_filled_from_chat_body {
        actions.push(Action::Tell("Filled in from the /chat body. Its keys and URL were discarded."));
    }
    // Each model keeps its own trial, which is the override being tried on it. This swaps the trial if the
    // model has changed.
    inspector.follow_model();

    let form_before_answer = inspector.form.clone();
    if inspector.tab == InspectorTab::Override {
        trial::action_bar(ui, scene, inspector, actions);
    }
    main_panel.show(ui, |ui| match inspector.answer(scene) {
        Some(worded_answer) if !inspector.is_blank() => {
            answer_for_tab(ui, scene, inspector, &worded_answer, actions)
        }
        _ => no_question_yet(ui, inspector.tab),
    });

    // A control in the answer can change the question, which has been drawn already.
    if inspector.form != form_before_answer {
        redraw(ui);
    }
}

fn question_panel(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, width: f32) {
    let frame = filled_frame(colors(ui).panel, 0);
    Panel::left("question")
        .resizable(false)
        .exact_size(width)
        .frame(frame)
        .show(ui, |ui| {
            if inspector.tab == InspectorTab::Deuz {
                Scroller::new("call").show(ui, |ui| deuz_call::show(ui, scene, inspector));
            } else {
                Scroller::new("question").show(ui, |ui| question::show(ui, scene, inspector));
            }
        });
}

fn answer_for_tab(
    ui: &mut Ui,
    scene: &Scene,
    inspector: &mut Inspector,
    worded_answer: &WordedAnswer,
    actions: &Actions,
) {
    let scroller = Scroller::page(inspector.tab, max_width::ANSWER);
    match inspector.tab {
        InspectorTab::Compare => {
            // The comparison scrolls by itself, under its row of names.
            canvas_frame(space::PAGE).show(ui, |ui| {
                caveats::unreliable_answer(ui, scene, inspector, actions);
                stable_ids(ui, "answer", |ui| compare::show(ui, scene, inspector));
            });
        }
        InspectorTab::Override => scroller.show(ui, |ui| {
            stable_ids(ui, "override", |ui| trial::show(ui, scene, inspector, worded_answer, actions));
            caveats::unreliable_answer(ui, scene, inspector, actions);
        }),
        _ => scroller.show(ui, |ui| answer_pane::show(ui, scene, inspector, worded_answer, actions)),
    }
}

fn no_question_yet(ui: &mut Ui, tab: InspectorTab) {
    let heading = match tab {
        InspectorTab::Override => "Which model is the override for?",
        InspectorTab::Deuz => "What will Deuz send?",
        _ => "What will Eigent send?",
    };
    let sentence = "Type its platform and its name at the left. It doesn't need to be in the catalog.";
    EmptyState::new(Icon::ScanSearch, heading, sentence).show(ui);
}
