//! Puts the top dialog on the screen, over a dimmed window. This file decides when the dialog takes the
//! keyboard focus, closes it on Escape, and calls the module that draws its content.

use egui::{Align2, Frame, Id, Key, Modal, Modifiers, ScrollArea, Ui, Vec2};

use super::shell::Shell;
use super::{
    apply, choose_model, conflict, doctor, info, palette, promote, prompt, register, restore, review, save,
    verify,
};
use crate::window::state::{Dialog, DialogOutcome, Scene};
use crate::window::theme::{DIALOG_RADIUS, colors, dialog_height, dialog_width, space};
use crate::window::views::actions::{Actions, redraw};

/// What the window needs to know once the top dialog has been drawn.
pub struct DialogResponse {
    /// False in the frames in which a dialog opens or closes. Typed keys wait until it is true.
    pub is_focus_settled: bool,
    /// What the user decided, if they have just ended the dialog.
    pub outcome: Option<DialogOutcome>,
}

/// What is kept in egui's memory about the top dialog from one frame to the next.
#[derive(Clone, Copy, Default)]
struct Remembered {
    /// The dialog's id, or `None` if no dialog was open.
    id: Option<Id>,
    has_taken_focus: bool,
}

/// Draws the top dialog, if there is one. `top` holds that dialog and the number of dialogs under it.
pub fn show(
    ui: &mut Ui,
    scene: &Scene,
    top: Option<(&mut Dialog, usize)>,
    actions: &Actions,
) -> DialogResponse {
    let memory_id = Id::unique("shown dialog");
    let previous: Remembered = ui.data(|data| data.get_temp(memory_id)).unwrap_or_default();
    let Some((dialog, depth)) = top else {
        ui.data_mut(|data| data.insert_temp(memory_id, Remembered::default()));
        return DialogResponse { is_focus_settled: previous.id.is_none(), outcome: None };
    };

    // Dialogs are told apart by their kind and their place in the stack.
    let id = Id::unique((std::mem::discriminant(dialog), depth));
    let mut has_taken_focus = previous.has_taken_focus && previous.id == Some(id);
    let response = modal(ui, id, dialog).show(ui, |ui| {
        let takes_focus = !has_taken_focus && can_take_focus(ui);
        if takes_focus {
            has_taken_focus = true;
        } else if !has_taken_focus {
            // Try again in the next pass.
            redraw(ui);
        }

        // The content draws its heading and buttons through the shell, which collects what the user decides.
        let shell = Shell::new(takes_focus, actions);
        scroll_area(ui).show(ui, |ui| content(ui, scene, dialog, &shell));
        shell.into_outcome()
    });
    ui.data_mut(|data| data.insert_temp(memory_id, Remembered { id: Some(id), has_taken_focus }));

    let is_escaped =
        !response.any_popup_open && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    let is_clicked_away = closes_on_click_outside(dialog) && response.backdrop_response.clicked();
    let mut outcome = response.inner;
    if outcome.is_none() && (is_escaped || is_clicked_away) {
        outcome = Some(DialogOutcome::Close);
    }
    DialogResponse { is_focus_settled: has_taken_focus, outcome }
}

/// Nothing can take the focus before egui knows that the dialog is on top, or in a pass that only measures.
fn can_take_focus(ui: &Ui) -> bool {
    let is_on_top = ui.memory(|memory| memory.top_modal_layer()) == Some(ui.layer_id());
    is_on_top && !ui.is_sizing_pass()
}

/// The dialog's frame, backdrop and position. Most dialogs are centred.
fn modal(ui: &Ui, id: Id, dialog: &Dialog) -> Modal {
    let frame = Frame::popup(ui.style()).inner_margin(space::PAGE).corner_radius(DIALOG_RADIUS);
    let modal = Modal::new(id).backdrop_color(colors(ui).backdrop).frame(frame);

    // These change in height as the user types. They hang from the top, so that their field stays put.
    if matches!(dialog, Dialog::Palette { .. } | Dialog::Prompt { .. }) {
        modal.area(Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, dialog_height::CLEARANCE]))
    } else {
        modal
    }
}

/// Scrolls the whole dialog, but only in a window that is too small for it.
fn scroll_area(ui: &Ui) -> ScrollArea {
    let room = ui.content_rect().size() - Vec2::splat(2.0 * space::SECTION);
    let room = room.max(Vec2::splat(dialog_height::LEAST_BODY));
    let scrolls_horizontally = room.x < dialog_width::NARROWED;
    let scrolls_vertically = room.y < dialog_height::UNSCROLLED;

    ScrollArea::new([scrolls_horizontally, scrolls_vertically])
        .max_width(room.x)
        .max_height(room.y)
        .min_scrolled_width(room.x)
        .min_scrolled_height(room.y)
}

/// Most dialogs ignore a click beside them, because a stray click must not throw away what was typed. A live
/// review is the Review dialog with no save waiting on it.
fn closes_on_click_outside(dialog: &Dialog) -> bool {
    matches!(dialog, Dialog::Palette { .. } | Dialog::About | Dialog::Help(_) | Dialog::Glossary)
        || dialog.is_live_review()
}

fn content(ui: &mut Ui, scene: &Scene, dialog: &mut Dialog, shell: &Shell) {
    match dialog {
        Dialog::Prompt { prompt, .. } => prompt::show(ui, scene, prompt, shell),
        Dialog::Unsaved(_) => save::unsaved_edits(ui, scene.session, shell),
        Dialog::Review { review, .. } => review::show(ui, scene, review, shell),
        Dialog::Recover(_, draft) => save::recover_draft(ui, draft, shell),
        Dialog::Conflict(resolution) => conflict::show(ui, resolution, shell),
        Dialog::Register(register) => register::show(ui, scene, register, shell),
        Dialog::ChooseModel(choose_dialog) => choose_model::show(ui, scene, choose_dialog, shell),
        Dialog::Promote(promote_dialog) => promote::show(ui, scene, promote_dialog, shell),
        Dialog::Verify(verification) => verify::show(ui, scene, verification, shell),
        Dialog::Doctor(doctor) => doctor::show(ui, scene, doctor, shell),
        Dialog::Apply(apply_dialog) => apply::show(ui, scene, apply_dialog, shell),
        Dialog::Restore(restoration) => restore::show(ui, scene, restoration, shell),
        Dialog::Palette { query, row } => palette::show(ui, scene, query, row, shell),
        Dialog::Help(code) => info::help(ui, *code, shell),
        Dialog::Glossary => info::glossary(ui, shell),
        Dialog::About => info::about(ui, shell),
        Dialog::Message(notice) => info::message(ui, &notice.title, &notice.text, shell),
    }
}
