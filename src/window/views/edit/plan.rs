//! The Plan tab: one sentence, then the entries with the worst first.

use egui::Ui;

use super::runs;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::impact::InvalidEntry;
use crate::catalog::plan::{LaptopRow, Plan, PlanEntry};
use crate::catalog::proposal::Proposal;
use crate::window::state::open::editing::{reverting, reverting_revision};
use crate::window::state::{EditView, Navigation, PlanList, Scene, Selected, Session};
use crate::window::theme::{EFFORT_BOXES, ROW_HEIGHT, colors, column, padding, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::commands::Command;
use crate::window::views::{menus, strip};
use crate::window::widgets::{
    Button, Cells, Column, List, TableView, at_end, body, bright, elided, icon, line, menu, muted,
    name_label, segmented, sides, strong,
};

/// How many rows the tab would fill, with its sentences and titles.
pub fn rows(session: &Session, view: &EditView) -> usize {
    let plan = &session.plan;
    let listed = match &plan.runs {
        Some(runs) if view.plan_list == PlanList::Runs => runs.affected().len().max(1),
        _ if view.plan_list == PlanList::Laptops && has_laptops(plan) => plan.journals().all().len(),
        _ => plan.entries.len() + plan.invalid.len(),
    };
    listed + 2 + usize::from(details(session).is_some())
}

pub fn show(ui: &mut Ui, scene: &Scene, view: &mut EditView, out: &Actions) {
    let session = scene.session;
    egui::Frame::new()
        .inner_margin(padding(space::PANEL, space::HAIR))
        .show(ui, |ui| verdict(ui, scene, view, out));
    match &session.plan.runs {
        Some(runs) if view.plan_list == PlanList::Runs => runs::show(ui, runs),
        _ if view.plan_list == PlanList::Laptops && has_laptops(&session.plan) => runs::laptops(
            ui,
            &view.laptops.get(session.stamp, || LaptopRow::worst_first(session.plan.laptops())),
        ),
        _ if session.plan.entries.is_empty() && session.plan.invalid.is_empty() => {}
        _ => entries(ui, session, out),
    }
}

fn verdict(ui: &mut Ui, scene: &Scene, view: &mut EditView, out: &Actions) {
    let (plan, judgement) = (&scene.session.plan, &scene.session.judgement);
    let left = |ui: &mut Ui| {
        icon(ui, judgement.tone.icon(), judgement.tone.color(ui));
        elided(ui, strong(judgement.headline()))
    };
    let right = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = space::TIGHT;
        menu(ui, Button::new("More").name("More about the plan").quiet().small().opens(), |ui| {
            menus::groups(ui, scene, &[Command::OF_PLAN, Command::OF_JOURNALS], out);
        });
        if plan.comparison().moved_revision().is_some() {
            out.button(ui, Button::link("Revert the top-level revision"), || {
                reverting_revision(scene.session)
            });
        }
        let mut lists = vec![(PlanList::Entries, "Entries")];
        lists.extend(plan.runs.is_some().then_some((PlanList::Runs, "Tasks")));
        lists.extend(has_laptops(plan).then_some((PlanList::Laptops, "Laptops")));
        if lists.len() > 1 {
            if let Some(list) = segmented(ui, "List", &view.plan_list, &lists) {
                view.plan_list = list;
                redraw(ui);
            }
        } else if Command::ReadJournal.is_enabled(scene) && !plan.journals().is_all_by_use() {
            menus::button(ui, scene, Command::ReadJournal, Button::link("Read a journal…"), out);
        }
    };
    line(ui, ROW_HEIGHT, |ui| sides(ui, left, right));
    if let Some(details) = details(scene.session) {
        line(ui, ROW_HEIGHT - space::SNUG, |ui| elided(ui, muted(details)));
    }
}

fn has_laptops(plan: &Plan) -> bool {
    plan.journals().all().iter().any(|journal| journal.laptop.is_some())
}

/// The sentences under the headline.
fn details(session: &Session) -> Option<Shown> {
    let accepted = session.plan.is_accepted().then(|| session.plan.gate_sentence()).flatten();
    let rest: Vec<_> = accepted
        .map(Shown::from)
        .into_iter()
        .chain(session.judgement.sentences[1..].iter().cloned())
        .collect();
    (!rest.is_empty()).then(|| Shown::join(rest, " "))
}

fn entries(ui: &mut Ui, session: &Session, out: &Actions) {
    let Plan { entries, invalid, .. } = &*session.plan;
    let scope_at =
        |at: usize| entries.get(at).map_or_else(|| &invalid[at - entries.len()].scope, PlanEntry::scope);
    let rows = entries.len() + invalid.len();
    let sample = || entries.iter().take(20);
    let columns = [
        Column::fitting(
            "Entry",
            (0..rows).map(scope_at).map(|scope| scope.platform.len() + scope.model.len() + 2),
        ),
        Column::fixed("", column::WORD),
        Column::fixed("New tasks", EFFORT_BOXES),
        Column::fitting("", sample().map(|entry| session.plan.tasks_text(entry).1.len())),
        Column::fitting("Interrupted tasks", sample().map(|entry| session.plan.runs_text(entry).1.len())),
        Column::fixed(
            "",
            if sample().any(|entry| Proposal::sending_nearest(entry).is_some()) {
                column::FIELD
            } else {
                column::WORD
            },
        ),
    ];
    let shown = TableView::new(List::new("Changed entries", rows), &columns).show(ui, |cells, at| {
        match entries.get(at) {
            Some(entry) => row(cells, session, entry, out),
            None => invalid_row(cells, &invalid[at - entries.len()]),
        }
    });
    if let Some(scope) = shown.activated.map(scope_at) {
        let slot = session.document.find(scope);
        out.push(Navigation::Select(
            slot.map_or(Selected::Removed(scope.clone()), |slot| Selected::Entry(slot.id)),
        ));
    }
}

fn row(cells: &mut Cells, session: &Session, entry: &PlanEntry, out: &Actions) -> String {
    let (name, kind) = (entry.scope().shown(), entry.change.kind().as_str());
    let texts = [session.plan.tasks_text(entry), session.plan.runs_text(entry)];
    cells.add(|ui| name_label(ui, &name, bright));
    cells.text(muted(kind));
    let as_it_is = || session.checked.report.arrivals_of(session.document.position(entry.scope())?);
    cells.add(|ui| {
        if let Some(arrivals) = entry.arrivals().or_else(as_it_is) {
            strip::show(ui, arrivals, |effort| entry.tasks.stops.contains(&effort));
        }
    });
    for (tone, text) in &texts {
        cells.add(|ui| {
            elided(
                ui,
                body(text).color(if *tone == Tone::Neutral { colors(ui).muted } else { tone.color(ui) }),
            )
        });
    }
    cells.add(|ui| {
        at_end(ui, |ui| {
            if entry.change.is_own() {
                out.button(ui, Button::link("Revert").name(format!("Revert {name}")), || {
                    reverting(session, entry.scope())
                });
            }
            if let Some(proposal) = Proposal::sending_nearest(entry) {
                out.button(
                    ui,
                    Button::link("Send as nearest").name(format!("Send as nearest on {name}")),
                    || proposal,
                );
            }
        });
    });
    format!("{name}: {kind}. {}. {}", Shown::new(&texts[0].1), Shown::new(&texts[1].1))
}

fn invalid_row(cells: &mut Cells, entry: &InvalidEntry) -> String {
    let name = entry.scope.shown();
    cells.add(|ui| name_label(ui, &name, bright));
    cells.text(muted("invalid"));
    cells.add(|_| ());
    cells.text(muted(entry.note()));
    format!("{name}: invalid")
}
