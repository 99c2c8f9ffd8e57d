//! Each changed entry with what the change does, the worst first.

use egui::Ui;

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::check::Problem;
use crate::catalog::impact::{ChangeKind, InvalidEntry};
use crate::catalog::plan::{Plan, PlanEntry};
use crate::catalog::proposal::Proposal;
use crate::upstream::eigent::Scope;
use crate::window::state::open::editing::{reverting, reverting_revision};
use crate::window::state::{Navigation, Scene, Selected, Session};
use crate::window::theme::{TEXT_HEIGHT, colors, space};
use crate::window::views::actions::Actions;
use crate::window::views::{resume, strip};
use crate::window::widgets::{
    Button, EmptyState, Icon, List, badge, body, line, muted, name_label, sides, strong, wrapped,
};

enum Row<'a> {
    Error(&'a Problem),
    Revision,
    Entry(&'a PlanEntry),
    Invalid(&'a InvalidEntry),
}

pub fn show(ui: &mut Ui, scene: &Scene, plan: &Plan, out: &Actions) {
    const MAX_ERRORS: usize = 20;
    let session = scene.session;
    let errors = session
        .checked
        .report
        .problems
        .iter()
        .filter(|it| it.is_error() && !it.finding.code.is_encoding());
    let mut rows: Vec<_> = errors.take(MAX_ERRORS).map(Row::Error).collect();
    rows.extend(plan.comparison().moved_revision().map(|_| Row::Revision));
    rows.extend(plan.entries.iter().map(Row::Entry).chain(plan.invalid.iter().map(Row::Invalid)));
    if rows.is_empty() {
        let sentence = format!("Every entry is as it is in {}.", plan.baseline().first().label);
        return EmptyState::new(Icon::FileText, "No entry has changed", &sentence).show(ui);
    }
    let list = List::new("Changed entries", rows.len()).wrapping();
    let shown = list.show(ui, |ui, at| match rows[at] {
        Row::Error(error) => {
            let text = format!("Line {}: {}", error.position.line, error.finding.message);
            wrapped(ui, body(&text).color(colors(ui).bad));
            text
        }
        Row::Revision => revision(ui, session, plan, out),
        Row::Entry(changed) => entry(ui, session, plan, changed, out),
        Row::Invalid(invalid) => {
            let name = invalid.scope.shown();
            title(ui, &name, "invalid", |_| ());
            wrapped(ui, muted(invalid.note()));
            format!("{name}: invalid")
        }
    });
    // A click only selects, or it would close the sheet on someone who is reading it.
    match shown.activated.filter(|_| shown.picked.is_none()).map(|at| &rows[at]) {
        Some(Row::Error(error)) => out.push(Navigation::Problem((*error).clone())),
        Some(Row::Revision) => out.push(Navigation::Select(Selected::File)),
        Some(Row::Entry(entry)) => out.push(going_to(session, entry.scope())),
        Some(Row::Invalid(invalid)) => out.push(going_to(session, &invalid.scope)),
        None => {}
    }
}

fn going_to(session: &Session, scope: &Scope) -> Navigation {
    let slot = session.document.find(scope);
    Navigation::Select(slot.map_or(Selected::Removed(scope.clone()), |slot| Selected::Entry(slot.id)))
}

fn title(ui: &mut Ui, name: &Shown, kind: &str, right: impl FnOnce(&mut Ui)) {
    let left = |ui: &mut Ui| {
        badge(ui, Tone::Neutral, kind);
        name_label(ui, name, strong);
    };
    line(ui, TEXT_HEIGHT + space::TIGHT, |ui| sides(ui, left, right));
}

fn revision(ui: &mut Ui, session: &Session, plan: &Plan, out: &Actions) -> String {
    title(ui, &"The catalog's revision".into(), "changed", |ui| {
        out.button(ui, Button::link("Revert").name("Revert the top-level revision"), || {
            reverting_revision(session)
        });
    });
    if let Some(moved) = plan.comparison().moved_revision() {
        wrapped(ui, Shown::name(&moved.before) + " → " + &Shown::name(&moved.after));
    }
    "The catalog's revision: changed".to_owned()
}

fn entry(ui: &mut Ui, session: &Session, plan: &Plan, entry: &PlanEntry, out: &Actions) -> String {
    let (name, kind) = (entry.scope().shown(), entry.change.kind().as_str());
    title(ui, &name, kind, |ui| {
        ui.spacing_mut().item_spacing.x = space::HAIR;
        if entry.change.is_own() {
            let (verb, tooltip) = match entry.change.kind() {
                ChangeKind::Added => ("Remove", "Take this new entry out again"),
                _ => ("Revert", "Put this entry back as it was"),
            };
            out.button(ui, Button::link(verb).name(format!("{verb} {name}")).tooltip(tooltip), || {
                reverting(session, entry.scope())
            });
        }
        out.button(ui, Button::link("Show").name(format!("Show {name}")), || {
            going_to(session, entry.scope())
        });
        if let Some(proposal) = Proposal::sending_nearest(entry) {
            let clamp = Button::link("Clamp instead").name(format!("Clamp instead on {name}"));
            out.button(
                ui,
                clamp.tooltip("Keep those efforts working, by sending each as the nearest one that's left"),
                || proposal,
            );
        }
        let as_it_is = || session.checked.report.arrivals_of(session.document.position(entry.scope())?);
        if let Some(arrivals) = entry.arrivals().or_else(as_it_is) {
            ui.add_space(space::GROUP);
            strip::show(ui, arrivals, |effort| entry.tasks.stops.contains(&effort));
        }
    });
    let effects = [
        ("New tasks", plan.new_tasks_text(entry)),
        ("Interrupted tasks", plan.interrupted_tasks_text(entry)),
    ];
    for (whose, (tone, text)) in &effects {
        let color = if *tone == Tone::Neutral { colors(ui).body } else { tone.color(ui) };
        wrapped(ui, body(format!("{whose}: {text}.")).color(color));
    }
    if entry.change.is_own() {
        resume::stacked(ui, &plan.comparison_of(entry).causes(&entry.change));
    }
    let [(_, (_, new)), (_, (_, interrupted))] = &effects;
    format!("{name}: {kind}. {}. {}", Shown::new(new), Shown::new(interrupted))
}
