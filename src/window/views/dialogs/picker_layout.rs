//! What the "Add a deployment" and "Choose the model" dialogs share. Both have two columns: the user picks a
//! model at the left, and sees a preview of the resulting entry at the right.

use egui::{Align, Frame, Layout, Ui, vec2};

use super::shell::Shell;
use crate::tools::verify;
use crate::upstream::eigent::Scope;
use crate::window::state::Action;
use crate::window::theme::{dialog_height, ends, space};
use crate::window::widgets::{Button, EmptyState, Icon, Scroller};

/// The share of the dialog's width that the left column takes.
const LEFT_COLUMN_SHARE: f32 = 0.45;

/// The height of both columns. They get the dialog's whole body, with no height reserved for anything else.
pub fn column_height(ui: &Ui, shell: &Shell) -> f32 {
    shell.body_height(ui, 0.0).max(dialog_height::LEAST_COLUMNS)
}

/// Draws the left column inside a horizontal layout, and returns what `content` returns.
pub fn left_column<R>(ui: &mut Ui, height: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2((ui.available_width() * LEFT_COLUMN_SHARE).round(), height);
    let column = ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
        ui.set_min_size(size);
        content(ui)
    });
    column.inner
}

/// Draws the right column after [`left_column`]. It takes the rest of the width, and scrolls.
pub fn right_column(ui: &mut Ui, height: f32, content: impl FnOnce(&mut Ui)) {
    ui.add_space(space::GROUP);
    let size = vec2(ui.available_width(), height);
    // `ends` takes the left margin and the right one.
    let room_for_scroll_bar = Frame::new().inner_margin(ends(0.0, space::PANEL));
    ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
        Scroller::new("preview")
            .margin(0.0)
            .show(ui, |ui| room_for_scroll_bar.show(ui, content));
    });
}

/// Fills the right column until a model is chosen.
pub fn no_model_chosen(ui: &mut Ui) {
    let sentence = "Modelcap fills in the efforts from it. \
        If yours isn't listed, choose Custom model at the end of the list.";
    EmptyState::new(Icon::Layers, "Choose the model that it runs", sentence).show(ui);
}

/// Draws the button that opens Verify, which asks the deployment itself and so needs no chosen model.
/// `scope` is the deployment's platform and name. The button is disabled without it.
pub fn verify_button(ui: &mut Ui, scope: Option<Scope>, shell: &Shell) {
    // A build can leave Verify out.
    if !verify::AVAILABLE {
        return;
    }

    let button = Button::new("Verify…")
        .tooltip("Ask the deployment itself which efforts it takes. This needs its address and a key.")
        .icon(Icon::PlugZap)
        .quiet()
        .enabled(scope.is_some());
    if button.clicked(ui)
        && let Some(scope) = scope
    {
        shell.actions.push(Action::VerifyName(scope));
    }
}
