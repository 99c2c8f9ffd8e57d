//! Dialogs. Only the top one shows; Escape dismisses it.

mod conflict;
mod info;
mod palette;
mod path;
mod register;
mod save;
mod update;

use std::path::PathBuf;

use egui::{Frame, Id, Key, Modal, Modifiers, Response, ScrollArea, Ui};

use super::Actions;
use super::theme::{self, Tone, colors};
use super::widgets::{Button, is_submitted, line, sides};
use crate::app::{Action, App, Dialog, Risk};

/// A dialog narrows to this, and then scrolls.
const MIN_WIDTH: f32 = 640.0;

pub fn risk_tone(risk: Risk) -> Tone {
    match risk {
        Risk::None => Tone::Good,
        Risk::Possible => Tone::Neutral,
        Risk::Blocks => Tone::Bad,
    }
}

/// A file that is dropped on a prompt for a path answers it. Otherwise the path comes back.
pub fn dropped(app: &App, path: PathBuf) -> Result<Action, PathBuf> {
    match app.dialogs.last() {
        Some(Dialog::Path(prompt)) => Ok(Action::Chosen(prompt.purpose.clone(), path)),
        _ => Err(path),
    }
}

pub fn show(ui: &mut Ui, app: &mut App, out: &Actions) {
    let shown = Id::unique("shown dialog");
    // Lent out, so that a dialog's inputs can change while it reads the rest of the app.
    let mut top = app.dialogs.pop();
    let id = top.as_ref().map(|dialog| Id::unique((std::mem::discriminant(dialog), app.dialogs.len())));
    let (last, is_ready) = ui.data(|data| data.get_temp::<(Option<Id>, bool)>(shown)).unwrap_or_default();
    let mut is_ready = is_ready && last == id;
    if let (Some(dialog), Some(id)) = (&mut top, id) {
        let mut modal = Modal::new(id)
            .backdrop_color(colors(ui).backdrop)
            .frame(Frame::popup(ui.style()).inner_margin(16).corner_radius(10));
        if matches!(dialog, Dialog::Palette { .. }) {
            modal = modal.area(Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 64.0]));
        }
        let response = modal.show(ui, |ui| {
            // Nothing can take the focus in a pass that only measures, or before egui knows that this is on top.
            let is_on_top = ui.memory(|memory| memory.top_modal_layer()) == Some(ui.layer_id());
            let is_fresh = !is_ready && is_on_top && !ui.is_sizing_pass();
            is_ready |= is_fresh;
            if !is_ready {
                ui.request_discard("a dialog is opening");
                ui.request_repaint();
            }
            let room = (ui.content_rect().size() - egui::Vec2::splat(48.0)).max(egui::Vec2::splat(64.0));
            let area = ScrollArea::new([room.x < MIN_WIDTH, room.y < 400.0])
                .min_scrolled_width(room.x)
                .min_scrolled_height(room.y);
            area.max_width(room.x)
                .max_height(room.y)
                .show(ui, |ui| content(ui, dialog, app, &Shell { is_fresh, out }));
        });
        // A stray click beside a dialog must not throw away what was typed into it.
        let is_light = matches!(dialog, Dialog::Palette { .. } | Dialog::About);
        let is_escaped =
            !response.any_popup_open && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        if is_escaped || (is_light && response.backdrop_response.clicked()) {
            out.push(Action::Dismiss);
        }
    }
    ui.data_mut(|data| data.insert_temp(shown, (id, is_ready)));
    app.dialogs.extend(top);
}

fn content(ui: &mut Ui, dialog: &mut Dialog, app: &mut App, shell: &Shell) {
    match dialog {
        Dialog::Path(prompt) => path::show(ui, prompt, app, shell),
        Dialog::Git { typed, error } => path::git(ui, typed, error.as_deref(), shell),
        Dialog::Unsaved(_) => save::unsaved(ui, &app.session, shell),
        Dialog::ConfirmSave(save) => save::confirm(ui, save, app, shell),
        Dialog::Recover(_, draft) => save::recover(ui, draft, shell),
        Dialog::Conflict(resolution) => conflict::show(ui, resolution, shell),
        Dialog::Register(register) => register::show(ui, register, app, shell),
        Dialog::Update(update) => update::show(ui, update, shell),
        Dialog::Propose(entry, forecast) => update::propose(ui, entry, forecast, &app.session, shell),
        Dialog::UseInEigent => info::use_in_eigent(ui, app, shell),
        Dialog::Palette { query, row } => palette::show(ui, query, row, app, shell),
        Dialog::About => info::about(ui, shell),
        Dialog::Message { title, text } => info::message(ui, title, text, shell),
    }
}

/// What every dialog is built with.
struct Shell<'a> {
    /// It has just opened, so something should take the focus.
    is_fresh: bool,
    out: &'a Actions,
}

impl Shell<'_> {
    fn set_width(&self, ui: &mut Ui, width: f32) {
        ui.set_width(width.min((ui.content_rect().width() - 64.0).max(MIN_WIDTH)));
    }

    fn heading(&self, ui: &mut Ui, width: f32, text: &str) {
        self.set_width(ui, width);
        ui.add(egui::Label::new(egui::RichText::new(text).font(theme::semibold(16.0)).strong()).wrap());
        ui.add_space(2.0);
    }

    /// A body that scrolls where the window is too low for it.
    fn body(&self, ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
        let height = (ui.content_rect().height() - 190.0).clamp(80.0, 560.0);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show(ui, content);
    }

    /// The row of buttons, from the right.
    fn footer(&self, ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
        ui.add_space(8.0);
        line(ui, 26.0, |ui| sides(ui, left, right));
    }

    fn button(&self, ui: &mut Ui, button: Button, action: Action) -> Response {
        let response = button.show(ui);
        if response.clicked() {
            self.out.push(action);
        }
        response
    }

    /// The button that Enter presses until the focus moves.
    fn default_button(&self, ui: &mut Ui, button: Button, action: Action) {
        let response = self.button(ui, button, action);
        if self.is_fresh {
            response.request_focus();
        }
    }

    fn cancel(&self, ui: &mut Ui) {
        self.button(ui, Button::new("Cancel"), Action::Dismiss);
    }
}
