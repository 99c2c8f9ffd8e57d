//! Problems, in the list and under their fields.

use egui::Ui;

use crate::app::{Action, Session};
use crate::check::Problem;
use crate::gui::Actions;
use crate::gui::theme::Tone;
use crate::gui::widgets::{
    Button, Icon, List, callout, caption, elided, empty_state, icon, mono, muted, safe, sides,
};

fn tone(problem: &Problem) -> Tone {
    if problem.is_error() { Tone::Bad } else { Tone::Warn }
}

pub fn inline<'a>(ui: &mut Ui, mut problems: impl Iterator<Item = &'a Problem>, out: &Actions) {
    /// A form stays a form even if one entry has thousands.
    const MAX_SHOWN: usize = 6;
    for problem in problems.by_ref().take(MAX_SHOWN) {
        callout(ui, tone(problem), &problem.finding.message, |ui| {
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
    let problems: Vec<_> = session.checked.report.by_severity().collect();
    if problems.is_empty() {
        return empty_state(
            ui,
            Icon::CircleCheck,
            "No problems",
            "Eigent accepts this as it stands.",
            |_| {},
        );
    }
    let response = List::new("Problems list", problems.len())
        .show(ui, |ui, index| row(ui, session, problems[index], out));
    if let Some(index) = response.activated {
        out.push(Action::ShowProblem(problems[index].clone()));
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
        ui.label(mono(format!("{place:<7}")).weak().size(11.5));
        if let Some(scope) = scope.filter(|_| session.document.is_catalog()) {
            ui.scope(|ui| {
                ui.set_max_width(180.0);
                elided(ui, egui::RichText::new(safe(&scope.to_string())).strong());
            });
        }
        elided(ui, finding.message.as_str());
    };
    sides(ui, left, |ui| {
        if let Some(fix) = &finding.fix {
            out.button(ui, Button::link(&fix.label).name(format!("Fix: {}", fix.label)), || {
                Action::Fix(problem.clone())
            });
        }
        ui.label(caption(finding.code.as_str()));
    });
    format!("{} at {place}, {}: {}", finding.code.severity().as_str(), finding.code.as_str(), finding.message)
}
