//! What surrounds every page: the toolbar, the status bar and the banner.

use std::time::Duration;

use egui::{Frame, Margin, Panel, RichText, Ui, vec2};

use super::commands::Command;
use super::theme::{Tone, colors};
use super::widgets::{
    Button, Icon, Tab, at_end, badge, elided, icon, line, muted, safe, sides, strong, surface, tabs,
};
use super::{Actions, menus};
use crate::app::{Action, App, Disk, Page, ReportTab, Session};
use crate::escape::count;

pub fn toolbar(ui: &mut Ui, app: &App, out: &Actions) {
    let frame = surface(colors(ui).panel, Margin { left: 4, right: 12, top: 0, bottom: 0 });
    Panel::top("toolbar").exact_size(40.0).resizable(false).frame(frame).show(ui, |ui| {
        line(ui, ui.available_height(), |ui| {
            menus::bar(ui, app, out);
            ui.add_space((ui.max_rect().center().x - 135.0 - ui.cursor().left()).max(0.0).round());
            let pages = [
                Tab::new(Page::Edit, "Edit").icon(Icon::Pencil),
                Tab::new(Page::Inspect, "Inspect").icon(Icon::ScanSearch),
                Tab::new(Page::Explain, "Explain").icon(Icon::LifeBuoy),
            ];
            if let Some(page) = tabs(ui, Some(app.page), pages) {
                out.push(Action::Show(page));
            }
            ui.add_space(12.0);
            at_end(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                let is_due = app.session.is_unsaved() && app.page == Page::Edit;
                let label = if app.session.path.is_none() { "Save a copy…" } else { "Save" };
                menus::button(ui, app, Command::Save, Button::new(label).primary_if(is_due), out);
                ui.add_space(6.0);
                menus::icon_button(ui, app, Command::Redo, Icon::Redo2, out);
                menus::icon_button(ui, app, Command::Undo, Icon::Undo2, out);
                menus::icon_button(ui, app, Command::Palette, Icon::Search, out);
                ui.spacing_mut().item_spacing.x = 8.0;
                ui.add_space(12.0);
                file_name(ui, &app.session);
            });
        });
    });
}

fn file_name(ui: &mut Ui, session: &Session) {
    if session.is_unsaved() {
        badge(ui, Tone::Accent, "edited");
    }
    let response = elided(ui, strong(&session.name));
    if let Some(path) = &session.path {
        response.on_hover_text(safe(&path.to_string_lossy()));
    }
}

/// Eigent's verdict on the open document.
fn verdict(session: &Session) -> (Tone, &'static str) {
    match (session.checked.report.is_refused(), session.document.is_catalog()) {
        (false, true) => (Tone::Good, "Eigent accepts this file"),
        (false, false) => (Tone::Good, "Eigent accepts this override"),
        (true, true) => (Tone::Bad, "Eigent refuses this file, so every model fails"),
        (true, false) => (Tone::Bad, "Eigent refuses this override"),
    }
}

pub fn status(ui: &mut Ui, app: &App, passing: Option<&str>, out: &Actions) {
    let session = &app.session;
    let left = |ui: &mut Ui| {
        let (tone, text) = verdict(session);
        let show = |tab| move || Action::ShowReport(Some(tab));
        out.button(ui, Button::new(text).icon(tone.icon()).toned(tone).small(), show(ReportTab::Problems));
        let warnings = session.checked.report.warnings();
        if warnings > 0 {
            let text = count(warnings, "warning", "warnings");
            out.button(ui, Button::new(&text).toned(Tone::Warn).small(), show(ReportTab::Problems));
        }
        if session.impact.flagged > 0 {
            let text = count(session.impact.flagged, "existing digest changes", "existing digests change");
            out.button(
                ui,
                Button::new(&text).icon(Icon::Ban).toned(Tone::Bad).small(),
                show(ReportTab::Impact),
            );
        }
        if !session.since_saved.is_empty() {
            let text = count(session.since_saved.len(), "saved digest changes", "saved digests change");
            out.button(
                ui,
                Button::new(&text).icon(Icon::Ban).toned(Tone::Bad).small(),
                show(ReportTab::Impact),
            );
        }
        if let Some(runs) = app.runs().filter(|runs| runs.stranded > 0) {
            let text = count(runs.stranded, "Run blocked", "Runs blocked");
            out.button(ui, Button::new(&text).toned(Tone::Bad).small(), show(ReportTab::Runs));
        }
    };
    let right = |ui: &mut Ui| match (app.jobs.progress(), passing) {
        (Some(label), _) => {
            elided(ui, muted(format!("{label}…")).size(12.0));
            ui.add(egui::Spinner::new().size(12.0));
        }
        (None, Some(text)) => notice(ui, text),
        (None, None) => menus::baseline(ui, app, out),
    };
    Panel::bottom("status")
        .exact_size(25.0)
        .resizable(false)
        .frame(surface(colors(ui).panel, Margin::symmetric(6, 0)))
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            line(ui, ui.available_height(), |ui| {
                left(ui);
                at_end(ui, right);
            });
        });
}

/// A strip across the window, with `right` at its end.
pub fn banner(ui: &mut Ui, id: &str, tone: Tone, text: &str, right: impl FnOnce(&mut Ui)) {
    let frame = surface(colors(ui).canvas.blend(tone.tint(ui)), Margin::symmetric(12, 0));
    Panel::top(id).exact_size(36.0).resizable(false).frame(frame).show(ui, |ui| {
        let left = |ui: &mut Ui| {
            icon(ui, tone.icon(), tone.color(ui));
            elided(ui, RichText::new(text).color(colors(ui).strong));
        };
        line(ui, ui.available_height(), |ui| sides(ui, left, right));
    });
}

pub fn disk_banner(ui: &mut Ui, session: &Session, out: &Actions) {
    let (text, label, action) = match &session.disk {
        Disk::Same => return,
        Disk::Missing => {
            ("The file is gone from disk. Its text is still here.".to_owned(), "Save it again", Action::Save)
        }
        Disk::Unreadable(why) => {
            (format!("The file on disk can no longer be read. {why}"), "Replace it…", Action::Save)
        }
        Disk::Conflict(_) => (
            "The file changed on disk where you have unsaved edits.".to_owned(),
            "Choose sides…",
            Action::ReviewConflict,
        ),
    };
    banner(ui, "disk", Tone::Warn, &text, |ui| out.button(ui, Button::new(label), || action));
}

/// A passing word in the status bar, where it covers nothing.
#[derive(Default)]
pub struct Notice {
    /// The text, and the time at which it goes.
    shown: Option<(String, f64)>,
}

impl Notice {
    pub fn current(&mut self, ui: &Ui, fresh: Option<String>) -> Option<&str> {
        const SECONDS: f64 = 6.0;
        let now = ui.input(|input| input.time);
        self.shown =
            fresh.map(|text| (text, now + SECONDS)).or(self.shown.take()).filter(|(_, until)| now < *until);
        let (text, until) = self.shown.as_ref()?;
        ui.request_repaint_after(Duration::from_secs_f64(until - now + 0.05));
        Some(text)
    }
}

fn notice(ui: &mut Ui, text: &str) {
    let frame = Frame::new().fill(colors(ui).accent).corner_radius(4).inner_margin(Margin::symmetric(8, 2));
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 19.0),
        egui::Layout::right_to_left(egui::Align::Center),
        |ui| {
            frame.show(ui, |ui| {
                let response = elided(ui, RichText::new(text).size(12.0).color(colors(ui).canvas));
                ui.ctx()
                    .accesskit_node_builder(response.id, |node| node.set_live(egui::accesskit::Live::Polite));
            });
        },
    );
}
