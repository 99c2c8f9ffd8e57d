//! The answer on the Inspect page's Eigent and Deuz tabs, which says what is sent for one model. Deuz is a
//! TypeScript library that calls the same models as Eigent.
//!
//! Both tabs start with a row that has the verdict, and a headline. Eigent's then has a picture of what
//! becomes of each effort. The details under that are drawn by the `eigent` and `deuz` modules.

use egui::Ui;

use super::{caveats, deuz, eigent};
use crate::base::report::Tone;
use crate::tools::inspect::Answer;
use crate::upstream::eigent::Effort;
use crate::upstream::wire::EffortOutcome;
use crate::window::state::{Action, Inspector, InspectorTab, Scene, WordedAnswer};
use crate::window::theme::{self, CONTROL_HEIGHT, colors, max_width, space, text_size};
use crate::window::views::actions::Actions;
use crate::window::views::diagram;
use crate::window::widgets::{
    Button, Icon, badge, body, caption, left_and_right, menu, muted, name_label, prose, row_of_height,
    stable_ids,
};

pub fn show(
    ui: &mut Ui,
    scene: &Scene,
    inspector: &mut Inspector,
    worded_answer: &WordedAnswer,
    actions: &Actions,
) {
    let is_copy_clicked = verdict_row(ui, scene, inspector, worded_answer, actions);

    // This scope is the part of the window that "Copy as a picture" takes.
    let copied_part = ui.scope(|ui| {
        headline(ui, scene, inspector, &worded_answer.answer);
        if inspector.tab == InspectorTab::Eigent {
            eigent::picture_with_fixes(ui, scene, inspector, worded_answer, actions);
            picture_caption(ui, scene, &worded_answer.answer);
        }
    });
    if is_copy_clicked {
        diagram::copy_picture(ui, copied_part.response.rect.expand(space::TIGHT));
        actions.push(Action::Tell("Copied the picture"));
    }

    // Notes come and go, so they stand under the picture and the controls, which then stay where they are.
    caveats::unreliable_answer(ui, scene, inspector, actions);
    if inspector.tab != InspectorTab::Deuz {
        caveats::eigent_notes(ui, scene, inspector, worded_answer);
    }

    stable_ids(ui, "answer", |ui| match inspector.tab {
        InspectorTab::Deuz => deuz::show(ui, inspector, worded_answer),
        InspectorTab::Eigent => eigent::details(ui, inspector, worded_answer, actions),
        // A fix that was chosen above has just switched to the Override tab.
        _ => {}
    });
}

/// Draws the verdict, what was asked, and Eigent's buttons. Returns whether "Copy as a picture" was clicked.
fn verdict_row(
    ui: &mut Ui,
    scene: &Scene,
    inspector: &mut Inspector,
    worded_answer: &WordedAnswer,
    actions: &Actions,
) -> bool {
    let tab = inspector.tab;
    let mut is_copy_clicked = false;
    row_of_height(ui, CONTROL_HEIGHT, |ui| {
        let left = |ui: &mut Ui| verdict_and_subject(ui, tab, &worded_answer.answer);
        left_and_right(ui, left, |ui| {
            if tab == InspectorTab::Eigent {
                is_copy_clicked = Button::icon_only(Icon::Image, "Copy as a picture").clicked(ui);
                fix_menu(ui, scene, inspector, worded_answer, actions);
            }
        });
    });
    is_copy_clicked
}

fn verdict_and_subject(ui: &mut Ui, tab: InspectorTab, answer: &Answer) {
    if tab == InspectorTab::Deuz {
        deuz_badge(ui, answer);
        name_label(ui, answer.deuz_subject(), muted);
    } else {
        eigent_badge(ui, answer);
        name_label(ui, answer.subject(), muted);
    }
}

fn deuz_badge(ui: &mut Ui, answer: &Answer) {
    if !answer.deuz.is_built() {
        badge(ui, Tone::Bad, "Deuz rejects the call");
    } else if !answer.deuz.is_known() {
        badge(ui, Tone::Neutral, "Unknown to Deuz");
    } else if answer.deuz.has_warnings() {
        badge(ui, Tone::Warn, "Deuz changes the call");
    } else {
        badge(ui, Tone::Good, "Deuz accepts the call");
    }
}

fn eigent_badge(ui: &mut Ui, answer: &Answer) {
    // A simulation is what becomes of the effort, from Eigent's check up to the provider.
    let simulation = &answer.eigent.simulation;
    // If no effort was asked for, the model's default is sent. The simulation's own label would be "default".
    let sends_default_effort = simulation.outcome() == EffortOutcome::Default && !simulation.fails();
    let label = if sends_default_effort { "sent" } else { simulation.label() };
    badge(ui, simulation.tone(), label);
}

/// Draws the "Fix…" menu, if the effort that was asked about is stopped on its way.
fn fix_menu(
    ui: &mut Ui,
    scene: &Scene,
    inspector: &mut Inspector,
    worded_answer: &WordedAnswer,
    actions: &Actions,
) {
    let Some(effort) = stopped_effort(&worded_answer.answer) else { return };
    menu(ui, Button::new("Fix…").primary(), |ui| {
        eigent::fix_menu_items(ui, scene, inspector, &worded_answer.answer, effort, actions);
    });
}

fn stopped_effort(answer: &Answer) -> Option<Effort> {
    // The picture has one lane for each effort, in the order of the efforts.
    let effort = answer.chosen_effort()?;
    let lane = &answer.eigent.diagram.lanes[effort as usize];
    if lane.stop.is_some() { Some(effort) } else { None }
}

/// Draws the answer in one sentence. It is greyed out while something in the question can't be read.
fn headline(ui: &mut Ui, scene: &Scene, inspector: &Inspector, answer: &Answer) {
    let sentence =
        if inspector.tab == InspectorTab::Deuz { answer.deuz_summary() } else { answer.headline() };
    // While the form holds no valid question, `answer` is the one to an earlier question.
    let is_out_of_date = inspector.reading(scene).question.is_none();
    let color = if is_out_of_date { colors(ui).muted } else { colors(ui).strong };
    let size = if ui.available_width() < max_width::PROSE { text_size::HEADING } else { text_size::TITLE };

    ui.scope(|ui| {
        ui.set_min_height(theme::diagram::HEADLINE);
        prose(ui, body(&sentence).font(theme::semibold(size)).color(color));
    });
}

/// Says which release and catalog the picture is for. It names the model too, since nothing else in a copied
/// picture does.
fn picture_caption(ui: &mut Ui, scene: &Scene, answer: &Answer) {
    let model = &answer.eigent.diagram.subject;
    let release = &answer.rules;
    let catalog = scene.catalog_name();
    prose(ui, caption(format!("{model} on {release}, with {catalog}. {}.", answer.base_line())));
}
