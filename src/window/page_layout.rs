//! Draws all that lies under the dialogs: the toolbar, the status bar, the banners and the current page.
//!
//! The views may only read the [`Scene`], and may change the [`Inputs`], such as the text in a form. For any
//! other change they add a request to [`Actions`]. For example, the "Save now" button adds `Action::Save`.

use egui::Ui;

use super::theme::LEAST_LAYOUT;
use super::widgets::Button;
use crate::base::report::Tone;
use crate::window::state::{Action, Explainer, Inputs, Page, Scene, WordedAnswer};
use crate::window::views::actions::Actions;
use crate::window::views::{banners, catalog, explain, import, inspect, start, status_bar, toolbar};

/// `draft_trouble` is why the recovery draft of the unsaved edits can't be written, if it can't.
pub fn show(ui: &mut Ui, scene: &Scene, inputs: &mut Inputs, draft_trouble: Option<&str>, actions: &Actions) {
    scroll_if_too_small(ui, |ui| {
        toolbar::show(ui, scene, actions);
        show_status_bar(ui, scene, &inputs.pages.explainer, actions);
        show_banners(ui, scene, inputs, draft_trouble, actions);
        show_page(ui, scene, inputs, actions);
    });
}

/// In a window that is zoomed in too far for the layout, everything scrolls instead of being crushed.
fn scroll_if_too_small(ui: &mut Ui, draw: impl FnOnce(&mut Ui)) {
    let least = egui::Vec2::from(LEAST_LAYOUT);
    let size = ui.available_size();
    if size.x >= least.x && size.y >= least.y {
        return draw(ui);
    }
    egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let (_, rect) = ui.allocate_space(size.max(least));
        draw(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)));
    });
}

/// The status bar is about the open file, unless the page shows a customer's catalog and release of Eigent.
/// Explain shows those of the selected error, and Inspect shows them when it was opened from Explain.
fn show_status_bar(ui: &mut Ui, scene: &Scene, explainer: &Explainer, actions: &Actions) {
    if scene.page != Page::Explain {
        return status_bar::show(ui, scene, scene.customer_setup(), actions);
    }
    let explanations = explainer.explanations(scene);
    let selected = explanations.get(explainer.selected).or(explanations.first());
    status_bar::show(ui, scene, selected.map(|explanation| &explanation.setup), actions);
}

fn show_banners(
    ui: &mut Ui,
    scene: &Scene,
    inputs: &mut Inputs,
    draft_trouble: Option<&str>,
    actions: &Actions,
) {
    if scene.customer_setup().is_some() {
        let release = scene.rules().release().label;
        let text = format!("This is the customer's setup: {} on Eigent {release}.", scene.catalog_name());
        banners::banner(ui, "theirs", Tone::Accent, &text, |ui| {
            actions.button(ui, Button::new("Back to the open file"), || Action::InspectCustomerSetup(None))
        });
    }
    banners::file_trouble(ui, scene.session, actions);
    if let Some(why) = draft_trouble {
        let text = format!("A crash would lose your edits, because no recovery draft can be written: {why}");
        banners::banner(ui, "draft", Tone::Warn, &text, |ui| {
            actions.button(ui, Button::new("Save now"), || Action::Save)
        });
    }
    if scene.page.tab() == Some(Page::Catalog) {
        banners::how_to_deploy(ui, scene, &mut inputs.edit.shows_how_to_deploy, actions);
    }
}

fn show_page(ui: &mut Ui, scene: &Scene, inputs: &mut Inputs, actions: &Actions) {
    match scene.page {
        Page::Start => start::show(ui, scene, actions),
        Page::Catalog => {
            // If the open file is an override (a single entry) and not a catalog, the page shows what it
            // does. That answer is cached until anything that the window shows has changed.
            let answer_cache = &inputs.pages.open_override;
            let cached = answer_cache.get(scene.stamps(), || WordedAnswer::of_open_override(scene));
            let override_answer: Option<&WordedAnswer> = Option::as_ref(&cached);
            catalog::show(ui, scene, inputs.edit, override_answer, actions);
        }
        Page::Inspect => inspect::show(ui, scene, &mut inputs.pages.inspector, actions),
        Page::Explain => explain::show(ui, scene, &mut inputs.pages.explainer, actions),
        Page::Import => import::show(ui, scene, &mut inputs.pages.importer, actions),
    }
}
