//! Problems, in the list and under their fields.

use egui::{Panel, Ui};

use crate::base::report::Tone;
use crate::base::text::count;
use crate::catalog::check::Problem;
use crate::window::state::{Action, Navigation, Scene, Session};
use crate::window::theme::{PROBLEMS_HEAD_HEIGHT, colors, ends, space};
use crate::window::views::actions::Actions;
use crate::window::views::commands::Command;
use crate::window::views::menus;
use crate::window::widgets::{
    Button, Callout, Icon, List, at_end, canvas, caption, icon, line, muted, strong, surface, tab_here_last,
    wrapped, wrapping_sides,
};

pub fn tone(problem: &Problem) -> Tone {
    problem.finding.code.severity().tone()
}

pub fn inline<'a>(ui: &mut Ui, mut problems: impl Iterator<Item = &'a Problem>, out: &Actions) {
    /// A form stays a form even if one entry has thousands.
    const MAX_SHOWN: usize = 6;
    for problem in problems.by_ref().take(MAX_SHOWN) {
        Callout::new(tone(problem), &problem.finding.message).show_with(ui, |ui| {
            if let Some(fix) = &problem.finding.fix {
                out.button(ui, Button::new(&fix.label).icon(Icon::Wrench).small(), || {
                    Action::Fix(problem.clone())
                });
            }
        });
    }
    if problems.next().is_some() {
        ui.label(muted("There are more in the Problems list."));
    }
}

/// Under the page, while there are any.
pub fn panel(ui: &mut Ui, scene: &Scene, out: &Actions) {
    /// Of the page's height. A longer list scrolls.
    const MAX_SHARE: f32 = 0.35;
    let report = &scene.session.checked.report;
    if report.problems.is_empty() {
        return;
    }
    let problems: Vec<_> = report.by_severity().collect();
    let list = List::new("Problems list", problems.len() + usize::from(report.unlisted() > 0)).wrapping();
    let list_height =
        if scene.place.shows_problems { list.height(ui).min(ui.available_height() * MAX_SHARE) } else { 0.0 };
    let panel =
        Panel::bottom("problems").exact_size((PROBLEMS_HEAD_HEIGHT + list_height).ceil() + space::HAIR);
    panel.resizable(false).frame(canvas(0)).show(ui, |ui| {
        tab_here_last(ui);
        ui.spacing_mut().item_spacing.y = 0.0;
        header(ui, scene, out);
        if !scene.place.shows_problems {
            return;
        }
        let rest = format!("And {} more, which show once these are fixed.", report.unlisted());
        let response = list.show(ui, |ui, index| match problems.get(index) {
            Some(problem) => row(ui, scene.session, problem, out),
            None => {
                ui.label(caption(&rest));
                rest.clone()
            }
        });
        if let Some(problem) = response.activated.and_then(|index| problems.get(index)) {
            out.push(Navigation::Problem((*problem).clone()));
        }
    });
}

fn header(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let report = &scene.session.checked.report;
    surface(colors(ui).panel, ends(space::PANEL, space::GROUP)).show(ui, |ui| {
        ui.take_available_width();
        line(ui, PROBLEMS_HEAD_HEIGHT, |ui| {
            ui.label(strong(count(report.errors + report.warnings(), "problem", "problems")));
            at_end(ui, |ui| {
                let icon = if scene.place.shows_problems { Icon::ChevronDown } else { Icon::ChevronUp };
                menus::icon_button(ui, scene, Command::ToggleProblems, icon, out);
                if Command::FixAll.is_enabled(scene) {
                    menus::button(ui, scene, Command::FixAll, Button::link(Command::FixAll.label()), out);
                }
            });
        });
    });
}

fn row(ui: &mut Ui, session: &Session, problem: &Problem, out: &Actions) -> String {
    let (finding, position, code) = (&problem.finding, problem.position, problem.finding.code.as_str());
    let slots = session.document.slots();
    let slot = slots.get(slots.partition_point(|slot| slot.span.end <= problem.span().start));
    let scope = slot
        .filter(|slot| Some(slot.id) == problem.entry)
        .and_then(|slot| slot.reading.scope());
    let place = match scope.filter(|_| session.document.is_catalog()) {
        Some(scope) => format!("Line {}, {scope}", position.line),
        None => format!("Line {}", position.line),
    };
    let left = |ui: &mut Ui| {
        ui.add_space(space::HAIR);
        ui.horizontal_top(|ui| {
            icon(ui, tone(problem).icon(), tone(problem).color(ui));
            wrapped(ui, format!("{place}: {}", finding.message));
        });
    };
    wrapping_sides(ui, left, |ui| {
        ui.spacing_mut().item_spacing.x = space::HAIR;
        let help = Button::icon_only(Icon::CircleQuestionMark, "More about this problem")
            .name(format!("About {code}"));
        out.button(ui, help.small(), || Action::Help(finding.code));
        if let Some(fix) = &finding.fix {
            let button = Button::link(&fix.label).name(format!("Fix: {}", fix.label));
            out.button(ui, button, || Action::Fix(problem.clone()));
        }
    });
    format!(
        "{} at {}:{}, {code}: {}",
        finding.code.severity().as_str(),
        position.line,
        position.column,
        finding.message
    )
}
