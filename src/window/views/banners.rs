//! Messages that the window shows over any page. A banner is a strip at the top that stays until its cause is
//! dealt with. A notice, such as "Copied", floats at the bottom and goes away by itself.

use std::time::Duration;

use egui::accesskit::Live;
use egui::{Align2, Area, Frame, Id, Order, Panel, Ui};

use super::actions::Actions;
use super::commands::Command;
use super::menus;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::check::Code;
use crate::window::state::{Action, Disk, Scene, Session, Stamp};
use crate::window::theme::{CARD_RADIUS, NOTICE_OFFSET, colors, max_width, padding, space};
use crate::window::widgets::{Button, Icon, body, filled_frame, icon, wrapped, wrapping_left_and_right};

const HOW_TO_DEPLOY: &str = "Saved. Eigent doesn't read this file until you apply it. \
    Teammates open it in Modelcap and apply it too, or run modelcap use with its path.";

/// How long a notice stays.
const NOTICE_DURATION: Duration = Duration::from_secs(6);

/// Shows a tinted strip across the window. `buttons` are laid out from its right end.
pub fn banner(ui: &mut Ui, id: &'static str, tone: Tone, text: &str, buttons: impl FnOnce(&mut Ui)) {
    let fill = colors(ui).canvas.blend(tone.tint(ui));
    let frame = filled_frame(fill, padding(space::PANEL, space::TIGHT));
    Panel::top(id).resizable(false).frame(frame).show(ui, |ui| {
        wrapping_left_and_right(ui, |ui| show_banner_text(ui, tone, text), buttons);
    });
}

fn show_banner_text(ui: &mut Ui, tone: Tone, text: &str) {
    ui.add_space(space::TIGHT);
    ui.horizontal_top(|ui| {
        icon(ui, tone.icon(), tone.color(ui));
        wrapped(ui, body(text).color(colors(ui).strong));
    });
}

/// Shows the banner that follows a first save, while `is_shown` is true. This function clears the flag when
/// the user dismisses the banner, or when this machine's Eigent uses the open file.
pub fn how_to_deploy(ui: &mut Ui, scene: &Scene, is_shown: &mut bool, actions: &Actions) {
    if scene.session.use_here.is_open_file() {
        *is_shown = false;
    }
    if !*is_shown {
        return;
    }

    banner(ui, "how to deploy", Tone::Accent, HOW_TO_DEPLOY, |ui| {
        if Button::icon_only(Icon::X, "Dismiss").clicked(ui) {
            *is_shown = false;
        }
        menus::command_button(
            ui,
            scene,
            Command::ApplyHere,
            Button::new(Command::ApplyHere.label()),
            actions,
        );
    });
}

/// Something that has happened to the open file on disk, and the button that deals with it.
struct FileTrouble {
    text: String,
    button_label: &'static str,
    action: Action,
}

/// Shows a banner if the open file is missing, can't be read, or has a conflict.
pub fn file_trouble(ui: &mut Ui, session: &Session, actions: &Actions) {
    let Some(trouble) = find_file_trouble(session) else {
        return;
    };
    banner(ui, "disk", Tone::Warn, &trouble.text, |ui| {
        actions.button(ui, Button::new(trouble.button_label), || trouble.action);
    });
}

fn find_file_trouble(session: &Session) -> Option<FileTrouble> {
    match &session.disk {
        Disk::Same if has_git_conflict(session) => Some(FileTrouble {
            text: "Git left a merge conflict in this file.".to_owned(),
            button_label: "Choose sides…",
            action: Action::ReviewConflict,
        }),
        Disk::Same => None,
        Disk::Missing => Some(FileTrouble {
            text: "The file is gone from disk. Its text is still here.".to_owned(),
            button_label: "Save it again",
            action: Action::Save,
        }),
        Disk::Unreadable(reason) => Some(FileTrouble {
            text: format!("The file on disk can no longer be read. {reason}"),
            button_label: "Replace it…",
            action: Action::Save,
        }),
        Disk::Conflict(_) => Some(FileTrouble {
            text: "The file changed on disk where you have unsaved edits.".to_owned(),
            button_label: "Choose sides…",
            action: Action::ReviewConflict,
        }),
    }
}

fn has_git_conflict(session: &Session) -> bool {
    let problems = &session.checked.report.problems;
    problems.iter().any(|problem| problem.finding.code == Code::MergeConflict)
}

/// Keeps the latest notice until it is time for it to go.
#[derive(Default)]
pub struct NoticeTimer {
    latest: Option<TimedNotice>,
}

/// A notice, with what decides when it goes.
struct TimedNotice {
    text: Shown,
    /// The time at which it goes, in seconds on egui's clock.
    expires_at: f64,
    /// The version of the document that it is about.
    document_version: Stamp,
}

impl NoticeTimer {
    /// Returns the notice to show in this frame. `new_text` replaces any earlier one.
    ///
    /// A notice also goes as soon as the document changes, because "Saved" mustn't outlast the next edit.
    pub fn current(&mut self, ui: &Ui, new_text: Option<Shown>, document_version: Stamp) -> Option<&Shown> {
        /// The repaint that removes a notice comes a little late, so that the notice has surely expired by
        /// then.
        const REPAINT_SLACK_SECONDS: f64 = 0.05;

        let now = ui.input(|input| input.time);
        if let Some(text) = new_text {
            let expires_at = now + NOTICE_DURATION.as_secs_f64();
            self.latest = Some(TimedNotice { text, expires_at, document_version });
        }
        if let Some(latest) = &self.latest
            && (now >= latest.expires_at || latest.document_version != document_version)
        {
            self.latest = None;
        }

        let latest = self.latest.as_ref()?;
        ui.request_repaint_after(Duration::from_secs_f64(latest.expires_at - now + REPAINT_SLACK_SECONDS));
        Some(&latest.text)
    }
}

/// Shows a notice near the bottom of the window. It floats over the page, and lets clicks through.
pub fn notice(ui: &Ui, text: &Shown) {
    let area = Area::new(Id::unique(("notice", text)))
        .order(Order::Tooltip)
        .interactable(false)
        .fade_in(false)
        .anchor(Align2::CENTER_BOTTOM, [0.0, -NOTICE_OFFSET]);
    let frame = Frame::new()
        .fill(colors(ui).strong)
        .corner_radius(CARD_RADIUS)
        .inner_margin(padding(space::PANEL, space::SNUG));

    area.show(ui, |ui| {
        let room = ui.content_rect().width() - 2.0 * space::SECTION;
        ui.set_max_width(max_width::LOW_EMPTY_STATE.min(room));
        frame.show(ui, |ui| {
            let response = wrapped(ui, body(text).color(colors(ui).canvas));
            // A screen reader announces a live region, although it never gets the focus.
            ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(Live::Polite));
        });
    });
}
