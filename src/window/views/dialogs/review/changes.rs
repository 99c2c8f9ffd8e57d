//! The Changes tab of the Review sheet. It lists the file's errors, and then each changed entry with what the
//! change does to new and to interrupted tasks, the worst first.
//!
//! The [`Plan`] has those changes. It comes from comparing the file with its *baseline*, an earlier version.

use egui::Ui;

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::check::Problem;
use crate::catalog::impact::{ChangeKind, InvalidEntry};
use crate::catalog::plan::{Plan, PlanEntry};
use crate::catalog::proposal::Proposal;
use crate::upstream::eigent::Scope;
use crate::window::state::open::proposing::{reverting, reverting_revision};
use crate::window::state::{Navigation, Scene, Selected, Session};
use crate::window::theme::{TEXT_HEIGHT, colors, space};
use crate::window::views::actions::Actions;
use crate::window::views::{resume, strip};
use crate::window::widgets::{
    Button, EmptyState, Icon, List, badge, body, left_and_right, muted, name_label, row_of_height, strong,
    wrapped,
};

/// The most errors that are listed above the changes.
const MAX_ERRORS: usize = 20;

/// One row of the list.
enum Row<'a> {
    /// An error that makes Eigent reject the file.
    Error(&'a Problem),
    /// A change of the catalog's top-level revision.
    Revision,
    /// An entry that was added, changed or removed.
    Entry(&'a PlanEntry),
    /// An entry that can't be judged, because it is invalid in the file or in the baseline.
    Invalid(&'a InvalidEntry),
}

pub fn show(ui: &mut Ui, scene: &Scene, plan: &Plan, actions: &Actions) {
    let session = scene.session;
    let rows = rows(session, plan);
    if rows.is_empty() {
        let sentence = format!("Every entry is as it is in {}.", plan.baseline().first().label);
        EmptyState::new(Icon::FileText, "No entry has changed", &sentence).show(ui);
        return;
    }

    // Each of the functions that draw a row returns its accessible name.
    let list = List::new("Changed entries", rows.len()).wrapping();
    let response = list.show(ui, |ui, index| match rows[index] {
        Row::Error(error) => error_row(ui, error),
        Row::Revision => revision_row(ui, session, plan, actions),
        Row::Entry(entry) => entry_row(ui, session, plan, entry, actions),
        Row::Invalid(invalid) => invalid_row(ui, invalid),
    });

    // Only Enter goes to the row's place, since a click would close the sheet on someone who is reading it.
    // A click both picks and activates a row, and Enter only activates it.
    if let Some(index) = response.activated
        && response.picked.is_none()
    {
        actions.push(navigation_to_row(session, &rows[index]));
    }
}

fn rows<'a>(session: &'a Session, plan: &'a Plan) -> Vec<Row<'a>> {
    let problems = &session.checked.report.problems;
    // Errors in the encoding are left out, because saving the file ends them.
    let errors = problems
        .iter()
        .filter(|problem| problem.is_error() && !problem.finding.code.is_encoding());
    let mut rows: Vec<_> = errors.take(MAX_ERRORS).map(Row::Error).collect();

    if plan.comparison().changed_top_level_revision().is_some() {
        rows.push(Row::Revision);
    }
    rows.extend(plan.entries.iter().map(Row::Entry));
    rows.extend(plan.invalid.iter().map(Row::Invalid));
    rows
}

/// The request that shows a row's subject in the editor.
fn navigation_to_row(session: &Session, row: &Row) -> Navigation {
    match *row {
        Row::Error(error) => Navigation::Problem(error.clone()),
        Row::Revision => Navigation::Select(Selected::File),
        Row::Entry(entry) => navigation_to_entry(session, entry.scope()),
        Row::Invalid(invalid) => navigation_to_entry(session, &invalid.scope),
    }
}

fn navigation_to_entry(session: &Session, scope: &Scope) -> Navigation {
    match session.document.find(scope) {
        Some(written_entry) => Navigation::Select(Selected::Entry(written_entry.id)),
        None => Navigation::Select(Selected::Removed(scope.clone())),
    }
}

fn error_row(ui: &mut Ui, error: &Problem) -> String {
    let text = format!("Line {}: {}", error.position.line, error.finding.message);
    wrapped(ui, body(&text).color(colors(ui).bad));
    text
}

fn revision_row(ui: &mut Ui, session: &Session, plan: &Plan, actions: &Actions) -> String {
    title_line(ui, "changed", &Shown::from("The catalog's revision"), |ui| {
        if Button::link("Revert")
            .accessible_name("Revert the top-level revision")
            .clicked(ui)
        {
            actions.push(reverting_revision(session));
        }
    });
    if let Some(revision) = plan.comparison().changed_top_level_revision() {
        wrapped(ui, Shown::name(&revision.before) + " → " + &Shown::name(&revision.after));
    }
    "The catalog's revision: changed".to_owned()
}

fn invalid_row(ui: &mut Ui, invalid: &InvalidEntry) -> String {
    let name = invalid.scope.shown();
    title_line(ui, "invalid", &name, |_| ());
    wrapped(ui, muted(invalid.note()));
    format!("{name}: invalid")
}

fn entry_row(ui: &mut Ui, session: &Session, plan: &Plan, entry: &PlanEntry, actions: &Actions) -> String {
    let name = entry.scope().shown();
    let kind = entry.change.kind().as_str();
    title_line(ui, kind, &name, |ui| {
        ui.spacing_mut().item_spacing.x = space::HAIR;
        entry_links(ui, session, entry, &name, actions);
        effort_strip(ui, session, entry);
    });

    let (new_tone, new_text) = plan.new_tasks_text(entry);
    let (interrupted_tone, interrupted_text) = plan.interrupted_tasks_text(entry);
    effect_line(ui, "New tasks", new_tone, &new_text);
    effect_line(ui, "Interrupted tasks", interrupted_tone, &interrupted_text);

    // An entry may be listed only because the top-level revision changed, which has a row of its own.
    if entry.change.entry_itself_differs() {
        let changed_values = plan.comparison_of(entry).causes(&entry.change);
        resume::show_causes(ui, &changed_values);
    }
    format!("{name}: {kind}. {}. {}", Shown::new(new_text), Shown::new(interrupted_text))
}

/// Draws a row's first line: a badge with the kind of change, the name, and `controls` from the right edge.
fn title_line(ui: &mut Ui, kind: &str, name: &Shown, controls: impl FnOnce(&mut Ui)) {
    row_of_height(ui, TEXT_HEIGHT + space::TIGHT, |ui| {
        left_and_right(
            ui,
            |ui| {
                badge(ui, Tone::Neutral, kind);
                name_label(ui, name, strong);
            },
            controls,
        );
    });
}

/// Draws the links that take an entry's change back, show the entry, or clamp the efforts that it would
/// reject, such as by sending `max` as `high`.
fn entry_links(ui: &mut Ui, session: &Session, entry: &PlanEntry, name: &Shown, actions: &Actions) {
    if entry.change.entry_itself_differs() && revert_link(entry.change.kind(), name).clicked(ui) {
        actions.push(reverting(session, entry.scope()));
    }

    if Button::link("Show").accessible_name(format!("Show {name}")).clicked(ui) {
        actions.push(navigation_to_entry(session, entry.scope()));
    }

    if let Some(clamping) = Proposal::clamp_to_nearest(entry) {
        let clamp_link = Button::link("Clamp instead")
            .accessible_name(format!("Clamp instead on {name}"))
            .tooltip("Keep those efforts working, by sending each as the nearest one that's left");
        if clamp_link.clicked(ui) {
            actions.push(clamping);
        }
    }
}

fn revert_link(kind: ChangeKind, name: &Shown) -> Button {
    if kind == ChangeKind::Added {
        Button::link("Remove")
            .accessible_name(format!("Remove {name}"))
            .tooltip("Take this new entry out again")
    } else {
        Button::link("Revert")
            .accessible_name(format!("Revert {name}"))
            .tooltip("Put this entry back as it was")
    }
}

/// Draws five small boxes that show how a new task ends at each effort, and marks those that stop working.
fn effort_strip(ui: &mut Ui, session: &Session, entry: &PlanEntry) {
    // The plan has these results only if the entry behaves differently than in the baseline. Otherwise they
    // come from the check of the file.
    let mut task_results = entry.task_results();
    if task_results.is_none()
        && let Some(position) = session.document.position(entry.scope())
    {
        task_results = session.checked.report.task_results_of(position);
    }

    if let Some(task_results) = task_results {
        ui.add_space(space::GROUP);
        strip::show(ui, task_results, |effort| entry.new_tasks.stopped_efforts.contains(&effort));
    }
}

/// Says what the change does to one kind of task.
fn effect_line(ui: &mut Ui, which_tasks: &str, tone: Tone, effect: &str) {
    let color = if tone == Tone::Neutral { colors(ui).body } else { tone.color(ui) };
    wrapped(ui, body(format!("{which_tasks}: {effect}.")).color(color));
}
