//! The panel under the editor: problems, Resume impact, Runs and changes.

use egui::{Margin, Panel, Ui};

use super::{changes, impact, problems, runs};
use crate::app::{Action, App, ReportTab};
use crate::gui::commands::Command;
use crate::gui::theme::{Tone, colors};
use crate::gui::widgets::{Button, Icon, Tab, at_end, canvas, line, surface, tabs};
use crate::gui::{Actions, menus};

const TABS_HEIGHT: f32 = 34.0;

#[derive(Default)]
pub struct State {
    changes: changes::State,
    has_made_room: bool,
}

pub fn show(ui: &mut Ui, app: &App, state: &mut State, out: &Actions) {
    let (frame, height) = (canvas(0), ui.available_height());
    let Some(tab) = app.report_tab else {
        Panel::bottom("folded report")
            .exact_size(TABS_HEIGHT)
            .resizable(false)
            .frame(frame)
            .show(ui, |ui| header(ui, app, out));
        return;
    };
    let panel = Panel::bottom("report")
        .resizable(true)
        .default_size((ui.content_rect().height() * 0.2).max(124.0).round());
    // The table of Runs needs more room than the other tabs. It gets it once, and then the user decides.
    let table = (tab == ReportTab::Runs && !state.has_made_room).then(|| app.runs()).flatten();
    state.has_made_room |= table.is_some();
    let wanted = table.map_or(0.0, |table| TABS_HEIGHT + runs::height(table.runs.len()));
    let [least, most] = [wanted.min(height * 0.5), height * 0.7].map(|size| size.max(110.0).round());
    panel.size_range(least..=most).frame(frame).show(ui, |ui| {
        ui.take_available_space();
        let top = Panel::top("report tabs").exact_size(TABS_HEIGHT).resizable(false).frame(frame);
        top.show(ui, |ui| header(ui, app, out));
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(ui.available_rect_before_wrap()));
        ui.shrink_clip_rect(ui.max_rect());
        ui.spacing_mut().item_spacing.y = 0.0;
        match tab {
            ReportTab::Problems => problems::list(ui, &app.session, out),
            ReportTab::Impact => impact::show(ui, app, out),
            ReportTab::Runs => runs::show(ui, app, out),
            ReportTab::Changes => changes::show(ui, &app.session, &mut state.changes),
        }
    });
}

fn header(ui: &mut Ui, app: &App, out: &Actions) {
    let (report, impact) = (&app.session.checked.report, &app.session.impact);
    let mut all = vec![
        Tab::new(ReportTab::Problems, "Problems")
            .count(report.problems.len(), if report.is_refused() { Tone::Bad } else { Tone::Warn }),
        match impact.flagged {
            0 => Tab::new(ReportTab::Impact, "Resume impact").count(impact.changes.len(), Tone::Accent),
            flagged => Tab::new(ReportTab::Impact, "Resume impact").count(flagged, Tone::Bad),
        },
        Tab::new(ReportTab::Runs, "Runs").count(app.runs().map_or(0, |runs| runs.stranded), Tone::Bad),
        Tab::new(ReportTab::Changes, "Changes"),
    ];
    all.retain(|tab| tab.value != ReportTab::Runs || app.session.document.is_catalog());
    surface(colors(ui).panel, Margin { left: 2, right: 8, top: 0, bottom: 0 }).show(ui, |ui| {
        ui.take_available_width();
        line(ui, ui.available_height(), |ui| {
            if let Some(tab) = tabs(ui, app.report_tab, all) {
                out.push(Action::ShowReport(Some(tab)));
            }
            at_end(ui, |ui| {
                let icon = if app.report_tab.is_some() { Icon::ChevronDown } else { Icon::ChevronUp };
                menus::icon_button(ui, app, Command::ToggleReport, icon, out);
                let offer = match app.report_tab {
                    Some(ReportTab::Problems) => Command::FixAll,
                    Some(ReportTab::Impact) => Command::RevertCosmetic,
                    Some(ReportTab::Runs) if app.journal.is_some() => Command::ReadJournal,
                    _ => return,
                };
                if offer.is_enabled(app) {
                    menus::button(ui, app, offer, Button::link(offer.label()), out);
                }
            });
        });
    });
}
