//! Puts the top dialog on the screen.

use egui::{Frame, Id, Key, Modal, Modifiers, ScrollArea, Ui};

use super::shell::Shell;
use super::{
    apply, conflict, doctor, info, palette, promote, prompt, register, restore, review, save, verify,
};
use crate::window::state::{Action, Dialog, Scene};
use crate::window::theme::{DIALOG_RADIUS, colors, dialog_height, dialog_width, space};
use crate::window::views::actions::{Actions, redraw};

/// `top` has how many dialogs are under it. Returns whether the keyboard is where it should be.
pub fn show(ui: &mut Ui, scene: &Scene, top: Option<(&mut Dialog, usize)>, out: &Actions) -> bool {
    let shown = Id::unique("shown dialog");
    let id = top.as_ref().map(|(dialog, depth)| Id::unique((std::mem::discriminant(&**dialog), depth)));
    let (last, is_ready) = ui.data(|data| data.get_temp::<(Option<Id>, bool)>(shown)).unwrap_or_default();
    let mut is_ready = is_ready && last == id;
    if let (Some((dialog, _)), Some(id)) = (top, id) {
        let frame = Frame::popup(ui.style()).inner_margin(space::PAGE).corner_radius(DIALOG_RADIUS);
        let mut modal = Modal::new(id).backdrop_color(colors(ui).backdrop).frame(frame);
        // These change in height as the user types, and their input must stay put.
        if matches!(dialog, Dialog::Palette { .. } | Dialog::Prompt { .. }) {
            modal = modal.area(
                Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, dialog_height::CLEARANCE]),
            );
        }
        let response = modal.show(ui, |ui| {
            // Nothing can take the focus in a pass that only measures, or before egui knows that this is on top.
            let is_on_top = ui.memory(|memory| memory.top_modal_layer()) == Some(ui.layer_id());
            let is_fresh = !is_ready && is_on_top && !ui.is_sizing_pass();
            is_ready |= is_fresh;
            if !is_ready {
                redraw(ui);
            }
            let room = (ui.content_rect().size() - egui::Vec2::splat(2.0 * space::SECTION))
                .max(egui::Vec2::splat(dialog_height::LEAST_BODY));
            let area = ScrollArea::new([room.x < dialog_width::NARROWED, room.y < dialog_height::UNSCROLLED])
                .max_width(room.x)
                .max_height(room.y);
            let area = area.min_scrolled_width(room.x).min_scrolled_height(room.y);
            area.show(ui, |ui| content(ui, scene, dialog, &Shell { is_fresh, out }));
        });
        // A stray click beside a dialog must not throw away what was typed into it.
        let is_light =
            matches!(dialog, Dialog::Palette { .. } | Dialog::About | Dialog::Help(_) | Dialog::Glossary)
                || dialog.is_live_review();
        let is_escaped =
            !response.any_popup_open && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        if is_escaped || (is_light && response.backdrop_response.clicked()) {
            out.push(Action::Dismiss);
        }
    }
    ui.data_mut(|data| data.insert_temp(shown, (id, is_ready)));
    if id.is_some() { is_ready } else { last.is_none() }
}

fn content(ui: &mut Ui, scene: &Scene, dialog: &mut Dialog, shell: &Shell) {
    match dialog {
        Dialog::Prompt { prompt, .. } => prompt::show(ui, scene, prompt, shell),
        Dialog::Unsaved(_) => save::unsaved(ui, scene.session, shell),
        Dialog::Review { review, .. } => review::show(ui, scene, review, shell),
        Dialog::Recover(_, draft) => save::recover(ui, draft, shell),
        Dialog::Conflict(resolution) => conflict::show(ui, resolution, shell),
        Dialog::Register(register) => register::show(ui, scene, register, shell),
        Dialog::ChooseModel(choice) => register::choose_model(ui, scene, choice, shell),
        Dialog::Promote(promoting) => promote::show(ui, scene, promoting, shell),
        Dialog::Verify(verification) => verify::show(ui, scene, verification, shell),
        Dialog::Doctor(doctor) => doctor::show(ui, scene, doctor, shell),
        Dialog::Apply(applying) => apply::show(ui, scene, applying, shell),
        Dialog::Restore(restoration) => restore::show(ui, scene, restoration, shell),
        Dialog::Palette { query, row } => palette::show(ui, scene, query, row, shell),
        Dialog::Help(code) => info::help(ui, *code, shell),
        Dialog::Glossary => info::glossary(ui, shell),
        Dialog::About => info::about(ui, shell),
        Dialog::Message(failure) => info::message(ui, &failure.title, &failure.text, shell),
    }
}
