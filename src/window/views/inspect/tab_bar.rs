//! The bar at the top of the Inspect page: a title, the tabs, and the buttons that copy the answer.
//!
//! The page has a question about a model at the left, and the answer at the right. One tab answers for Deuz,
//! a TypeScript library that calls the same models as Eigent, so its call can be copied as TypeScript.

use egui::{Panel, Ui};

use crate::window::state::{Inspector, InspectorTab, Scene, Share};
use crate::window::theme::{TABS_HEIGHT, colors, ends, room_for, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::commands::Command;
use crate::window::views::menus;
use crate::window::widgets::{
    Button, Icon, Tab, copy_button, filled_frame, from_the_right, menu, row_of_height, strong, tabs,
};

/// Draws the bar. The tabs start after `question_width`, so that they stand over the answer.
pub fn show(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, question_width: f32, actions: &Actions) {
    let frame = filled_frame(colors(ui).panel, ends(space::PANEL, space::GROUP));
    let panel = Panel::top("answer tabs").exact_size(TABS_HEIGHT).resizable(false).frame(frame);
    panel.show(ui, |ui| {
        row_of_height(ui, ui.available_height(), |ui| {
            contents(ui, scene, inspector, question_width, actions)
        });
    });
}

fn contents(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, question_width: f32, actions: &Actions) {
    let shows_all_models = inspector.tab == InspectorTab::AllModels;
    let title = if shows_all_models { "Every model by effort" } else { "Ask about a model" };
    ui.label(strong(title));

    let tabs_left = ui.max_rect().left() + question_width - space::SNUG;
    ui.add_space((tabs_left - ui.cursor().left()).max(0.0));
    let all_tabs = InspectorTab::ALL.map(|tab| Tab::new(tab, tab.label(), tab.tooltip()));
    if let Some(clicked_tab) = tabs(ui, Some(inspector.tab), all_tabs) {
        inspector.show_tab(clicked_tab);
        redraw(ui);
    }

    let tab_has_answer = !matches!(inspector.tab, InspectorTab::AllModels | InspectorTab::Override);
    // The inspector is blank until a platform or a model is typed.
    let has_answer_to_copy = tab_has_answer && !inspector.is_blank();
    if has_answer_to_copy {
        from_the_right(ui, |ui| copy_buttons(ui, scene, inspector, actions));
    }
}

/// Draws the buttons from right to left.
fn copy_buttons(ui: &mut Ui, scene: &Scene, inspector: &Inspector, actions: &Actions) {
    let is_deuz = inspector.tab == InspectorTab::Deuz;
    let answer_as = |format: Share| inspector.text_to_share(format, scene).unwrap_or_default().to_string();
    ui.spacing_mut().item_spacing.x = 0.0;

    let first_format = if is_deuz { Share::TypeScript } else { Share::Markdown };
    let menu_commands = [Command::CopyAnswer(first_format), Command::CopyAnswer(Share::Json)];
    let more = Button::icon_only(Icon::ChevronDown, "More ways to copy");
    menu(ui, more, |ui| menus::command_items(ui, scene, &[&menu_commands], actions));

    let copy = Button::new("Copy").accessible_name("Copy the answer").quiet();
    copy_button(ui, copy, || answer_as(Share::Short));

    if is_deuz && ui.available_width() >= room_for::TYPESCRIPT_BUTTON {
        let copy_call = Button::new("TypeScript").accessible_name("Copy the call as TypeScript").quiet();
        copy_button(ui, copy_call, || answer_as(Share::TypeScript));
    }
}
