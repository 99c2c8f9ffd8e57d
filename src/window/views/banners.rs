//! What the window says over a page: banners that wait for an answer, and notices that pass.

use std::time::Duration;

use egui::{Align2, Area, Frame, Id, Order, Panel, Ui};

use super::actions::Actions;
use super::commands::Command;
use super::menus;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::check::Code;
use crate::window::state::{Action, Disk, Scene, Session, Stamp};
use crate::window::theme::{CARD_RADIUS, NOTICE_OFFSET, colors, max_width, padding, space};
use crate::window::widgets::{Button, Icon, body, icon, surface, wrapped, wrapping_sides};

/// A strip across the window, with `right` at its end.
pub fn banner(ui: &mut Ui, id: &'static str, tone: Tone, text: &str, right: impl FnOnce(&mut Ui)) {
    let frame = surface(colors(ui).canvas.blend(tone.tint(ui)), padding(space::PANEL, space::TIGHT));
    Panel::top(id).resizable(false).frame(frame).show(ui, |ui| {
        let left = |ui: &mut Ui| {
            ui.add_space(space::TIGHT);
            ui.horizontal_top(|ui| {
                icon(ui, tone.icon(), tone.color(ui));
                wrapped(ui, body(text).color(colors(ui).strong));
            });
        };
        wrapping_sides(ui, left, right);
    });
}

/// After a first save. `is_shown` goes off when the user has read it.
pub fn how_to_deploy(ui: &mut Ui, scene: &Scene, is_shown: &mut bool, out: &Actions) {
    *is_shown &= !scene.session.use_here.is_this();
    if !*is_shown {
        return;
    }
    let text = "Saved. Eigent doesn't read this file until you apply it. \
        Teammates open it in Modelcap and apply it too, or run modelcap use with its path.";
    banner(ui, "how to deploy", Tone::Accent, text, |ui| {
        *is_shown = !Button::icon_only(Icon::X, "Dismiss").clicked(ui);
        menus::button(ui, scene, Command::ApplyHere, Button::new(Command::ApplyHere.label()), out);
    });
}

/// What has happened to the file, while it needs an answer.
pub fn file_trouble(ui: &mut Ui, session: &Session, out: &Actions) {
    let has_markers = || {
        session
            .checked
            .report
            .problems
            .iter()
            .any(|p| p.finding.code == Code::MergeConflict)
    };
    let (text, label, action) = match &session.disk {
        Disk::Same if has_markers() => {
            ("Git left a merge conflict in this file.".to_owned(), "Choose sides…", Action::ReviewConflict)
        }
        Disk::Same => return,
        Disk::Missing => {
            ("The file is gone from disk. Its text is still here.".to_owned(), "Save it again", Action::Save)
        }
        Disk::Unreadable(why) => {
            (format!("The file on disk can no longer be read. {why}"), "Replace it…", Action::Save)
        }
        Disk::Conflict(_) => {
            let text = "The file changed on disk where you have unsaved edits.";
            (text.to_owned(), "Choose sides…", Action::ReviewConflict)
        }
    };
    banner(ui, "disk", Tone::Warn, &text, |ui| out.button(ui, Button::new(label), || action));
}

/// A passing word on what just happened.
#[derive(Default)]
pub struct PassingNotice {
    /// The text, the time at which it goes, and the version of the document that it is about.
    shown: Option<(Shown, f64, Stamp)>,
}

impl PassingNotice {
    /// "Saved" must not outlast the next edit.
    pub fn current(&mut self, ui: &Ui, fresh: Option<Shown>, version: Stamp) -> Option<&str> {
        const STAY: Duration = Duration::from_secs(6);
        let now = ui.input(|input| input.time);
        let latest = fresh
            .map(|text| (text, now + STAY.as_secs_f64(), version))
            .or(self.shown.take());
        self.shown = latest.filter(|(_, until, about)| now < *until && *about == version);
        let (text, until, _) = self.shown.as_ref()?;
        ui.request_repaint_after(Duration::from_secs_f64(until - now + 0.05));
        Some(text)
    }
}

/// It floats over the page, and lets clicks through.
pub fn notice(ui: &Ui, text: &str) {
    let area = Area::new(Id::unique(("notice", text)))
        .order(Order::Tooltip)
        .interactable(false)
        .fade_in(false);
    area.anchor(Align2::CENTER_BOTTOM, [0.0, -NOTICE_OFFSET]).show(ui, |ui| {
        ui.set_max_width(max_width::LOW_EMPTY_STATE.min(ui.content_rect().width() - 2.0 * space::SECTION));
        let frame = Frame::new().fill(colors(ui).strong).corner_radius(CARD_RADIUS);
        frame.inner_margin(padding(space::PANEL, space::SNUG)).show(ui, |ui| {
            let response = wrapped(ui, body(text).color(colors(ui).canvas));
            ui.ctx()
                .accesskit_node_builder(response.id, |node| node.set_live(egui::accesskit::Live::Polite));
        });
    });
}
