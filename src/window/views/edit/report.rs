//! The panel under the editor: problems, the plan and the changes to the text.

use egui::{Panel, Ui};

use super::{changes, history, plan, problems};
use crate::base::report::Tone;
use crate::window::state::{EditView, Navigation, PlanList, ReportTab, Scene};
use crate::window::theme::{REPORT_TABS_HEIGHT, ROW_HEIGHT, colors, ends, room_for, space};
use crate::window::views::actions::Actions;
use crate::window::views::commands::Command;
use crate::window::views::menus;
use crate::window::widgets::{Button, Icon, Tab, at_end, canvas, caption, elided, line, surface, tabs};

pub fn show(ui: &mut Ui, scene: &Scene, view: &mut EditView, out: &Actions) {
    let (frame, height) = (canvas(0), ui.available_height());
    let Some(tab) = scene.open_report() else {
        let panel = Panel::bottom("folded report").exact_size(REPORT_TABS_HEIGHT).resizable(false);
        panel.frame(frame).show(ui, |ui| header(ui, scene, out));
        return;
    };
    // A short list takes no more than it needs, and neither leaves the form too little.
    let (id, least, most) = match tab {
        ReportTab::Problems => {
            let needed = REPORT_TABS_HEIGHT
                + ROW_HEIGHT * scene.session.checked.report.problems.len() as f32
                + space::TIGHT;
            ("problems report", needed.min(REPORT_TABS_HEIGHT + 2.0 * ROW_HEIGHT + space::TIGHT), needed)
        }
        ReportTab::Plan => {
            let height_of = |rows: usize| REPORT_TABS_HEIGHT + rows as f32 * ROW_HEIGHT + space::TIGHT;
            let needed = height_of(plan::rows(scene.session, view));
            // In a low window, a few rows leave room for the form's five efforts.
            let least = (height - room_for::EFFORTS).clamp(0.0, height * 0.35);
            (
                "plan report",
                needed.min(least.max(height_of(if view.plan_list == PlanList::Entries { 4 } else { 5 }))),
                needed,
            )
        }
        ReportTab::History => {
            ("history report", (REPORT_TABS_HEIGHT + 7.0 * ROW_HEIGHT).min(height * 0.5), height)
        }
        _ => ("report", REPORT_TABS_HEIGHT + 3.0 * ROW_HEIGHT + space::SNUG, height),
    };
    let panel = Panel::bottom(id).resizable(true).default_size((ui.content_rect().height() * 0.2).round());
    panel.size_range(least.round()..=most.min(height * 0.7).max(least).round()).frame(frame).show(ui, |ui| {
        ui.take_available_space();
        let top = Panel::top("report tabs").exact_size(REPORT_TABS_HEIGHT).resizable(false).frame(frame);
        top.show(ui, |ui| header(ui, scene, out));
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(ui.available_rect_before_wrap()));
        ui.shrink_clip_rect(ui.max_rect());
        ui.spacing_mut().item_spacing.y = 0.0;
        match tab {
            ReportTab::Problems => problems::list(ui, scene.session, out),
            ReportTab::Plan => plan::show(ui, scene, view, out),
            ReportTab::History => history::show(ui, scene, out),
            ReportTab::Changes => changes::show(ui, scene.session, view),
        }
    });
}

fn header(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let session = scene.session;
    let (report, judgement) = (&session.checked.report, &session.judgement);
    let problems = report.errors + report.warnings();
    let all = [
        Tab::new(ReportTab::Problems, "Problems")
            .count(problems, if report.is_refused() { Tone::Bad } else { Tone::Warn }),
        Tab::new(ReportTab::Plan, "Plan").count(session.plan.entries.len(), judgement.tone),
        Tab::new(ReportTab::History, "History"),
        Tab::new(ReportTab::Changes, "Changes"),
    ];
    let open = scene.open_report();
    surface(colors(ui).panel, ends(space::HAIR, space::GROUP)).show(ui, |ui| {
        ui.take_available_width();
        line(ui, ui.available_height(), |ui| {
            if let Some(tab) = tabs(ui, open, all) {
                out.push(Navigation::Report(Some(tab)));
            }
            at_end(ui, |ui| {
                let icon = if open.is_some() { Icon::ChevronDown } else { Icon::ChevronUp };
                menus::icon_button(ui, scene, Command::ToggleReport, icon, out);
                ui.spacing_mut().item_spacing.x = space::HAIR;
                match open {
                    Some(ReportTab::Problems) if Command::FixAll.is_enabled(scene) => {
                        menus::button(ui, scene, Command::FixAll, Button::link(Command::FixAll.label()), out);
                    }
                    Some(ReportTab::Plan) => _ = elided(ui, caption(session.plan.basis())),
                    None if problems == 0 => _ = ui.label(caption("No problems")),
                    _ => {}
                }
            });
        });
    });
}
