//! Problems, in the list and under their fields.

use egui::Ui;

use crate::base::report::Tone;
use crate::catalog::check::Problem;
use crate::window::state::{Action, Navigation, Session};
use crate::window::views::actions::Actions;
use crate::window::widgets::{
    Button, Callout, Icon, List, bright, caption, elided, icon, muted, name_label, sides, small_mono,
};

pub fn tone(problem: &Problem) -> Tone {
    problem.finding.code.severity().tone()
}

/// A problem's code, which opens what it means.
fn code(ui: &mut Ui, problem: &Problem, out: &Actions) {
    let code = problem.finding.code;
    let button =
        Button::new(code.as_str()).toned(Tone::Neutral).small().name(format!("About {}", code.as_str()));
    out.button(ui, button, || Action::Help(code));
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

pub fn list(ui: &mut Ui, session: &Session, out: &Actions) {
    let report = &session.checked.report;
    let problems: Vec<_> = report.by_severity().collect();
    let rest = format!("And {} more, which show as these are mended.", report.unlisted());
    let list = List::new("Problems list", problems.len() + usize::from(report.unlisted() > 0));
    let response = list.show(ui, |ui, index| match problems.get(index) {
        Some(problem) => row(ui, session, problem, out),
        None => {
            ui.label(caption(&rest));
            rest.clone()
        }
    });
    if let Some(problem) = response.activated.and_then(|index| problems.get(index)) {
        out.push(Navigation::Problem((*problem).clone()));
    }
}

fn row(ui: &mut Ui, session: &Session, problem: &Problem, out: &Actions) -> String {
    let (finding, position) = (&problem.finding, problem.position);
    let place = format!("{}:{}", position.line, position.column);
    let slots = session.document.slots();
    let slot = slots.get(slots.partition_point(|slot| slot.span.end <= problem.span().start));
    let scope = slot.filter(|slot| Some(slot.id) == problem.entry).and_then(|slot| slot.reading.scope());
    let left = |ui: &mut Ui| {
        icon(ui, tone(problem).icon(), tone(problem).color(ui));
        ui.label(small_mono(format!("{place:<7}")).weak());
        if let Some(scope) = scope.filter(|_| session.document.is_catalog()) {
            ui.scope(|ui| {
                ui.set_max_width(ui.available_width() * 0.35);
                name_label(ui, scope.shown(), bright);
            });
        }
        elided(ui, &*finding.message)
    };
    sides(ui, left, |ui| {
        if let Some(fix) = &finding.fix {
            out.button(ui, Button::link(&fix.label).name(format!("Fix: {}", fix.label)), || {
                Action::Fix(problem.clone())
            });
        }
        code(ui, problem, out);
    });
    format!("{} at {place}, {}: {}", finding.code.severity().as_str(), finding.code.as_str(), finding.message)
}
