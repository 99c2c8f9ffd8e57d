//! The History tab of the Review sheet: a timeline of the file's commits, the newest first. Under each commit
//! are the interrupted tasks that it keeps from resuming. A `Milestone` is one version of the file, which is
//! either a commit or the uncommitted file on disk.

use egui::{Frame, Panel, Ui};

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::count;
use crate::tools::history::{CatalogHistory, Milestone};
use crate::upstream::eigent::resume::Task;
use crate::window::state::{Action, Review, Scene};
use crate::window::theme::{MARK, ROW_HEIGHT, colors, column, padding, space, stroke};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::commands::Command;
use crate::window::views::{menus, resume};
use crate::window::widgets::{
    Button, Cells, Column, EmptyState, Icon, List, Scroller, TableView, badge, body, bright, canvas_frame,
    elided, muted, note, progress, prose, row_of_height, small_mono, strong, wrapping_left_and_right,
};

/// The share of the height that the selected commit's details take.
const DETAILS_SHARE: f32 = 0.45;
/// The most changed entries that a commit's details list.
const MAX_LISTED_ENTRIES: usize = 50;
/// How many of the newest commits are measured to choose the columns' widths.
const MEASURED_COMMITS: usize = 20;

/// One row of the timeline: a commit, or a task that the commit blocks.
struct TimelineRow<'a> {
    /// The commit's position in `CatalogHistory::milestones`, where the oldest is first.
    milestone_index: usize,
    /// The blocked task, or `None` in the commit's own row.
    task: Option<&'a Task>,
}

pub fn show(ui: &mut Ui, scene: &Scene, review: &mut Review, actions: &Actions) {
    // The history that was read last stays on show while it is being read again.
    match (&scene.history.result, scene.history.progress()) {
        (Some(Ok(history)), _) => show_history(ui, scene, history, review, actions),
        (Some(Err(reason)), None) => no_history(ui, reason, actions),
        (_, percent) => reading_progress(ui, percent.unwrap_or_default(), actions),
    }
}

/// The margin around the tab's first lines.
fn header_frame() -> Frame {
    Frame::new().inner_margin(padding(space::PANEL, space::HAIR))
}

fn no_history(ui: &mut Ui, reason: &str, actions: &Actions) {
    EmptyState::new(Icon::GitCommitVertical, "No history", reason).show_with(ui, |ui| {
        if Button::new("Read it again").small().clicked(ui) {
            actions.push(Action::ReadHistory);
        }
    });
}

fn reading_progress(ui: &mut Ui, percent: u8, actions: &Actions) {
    header_frame().show(ui, |ui| {
        row_of_height(ui, ROW_HEIGHT, |ui| {
            if Button::link("Cancel").accessible_name("Cancel reading the history").clicked(ui) {
                actions.push(Action::CancelHistory);
            }
            progress(ui, &format!("Reading the history… {percent}%"));
        });
    });
}

fn show_history(
    ui: &mut Ui,
    scene: &Scene,
    history: &CatalogHistory,
    review: &mut Review,
    actions: &Actions,
) {
    header_frame().show(ui, |ui| summary(ui, scene, history, actions));

    // `review.commit` is the index of the selected milestone.
    if let Some(index) = review.commit
        && let Some(milestone) = history.milestones.get(index)
    {
        let height = (ui.available_height() * DETAILS_SHARE).round();
        // The panel's frame has no margin.
        let panel = Panel::bottom("commit")
            .exact_size(height)
            .resizable(false)
            .frame(canvas_frame(0));
        panel.show(ui, |ui| {
            Scroller::new(("commit", review.commit)).show(ui, |ui| commit_details(ui, milestone));
        });
    }

    if let Some(picked_index) = timeline(ui, history) {
        review.commit = Some(picked_index);
        redraw(ui);
    }
}

/// Draws the history's headline with the next step beside it, and notes on what the history lacks.
fn summary(ui: &mut Ui, scene: &Scene, history: &CatalogHistory, actions: &Actions) {
    let (tone, headline) = history.headline();
    ui.spacing_mut().item_spacing.y = space::TIGHT;
    ui.add_space(space::TIGHT);
    wrapping_left_and_right(
        ui,
        |ui| note(ui, tone, Shown::id(headline)),
        |ui| next_step_button(ui, scene, history, actions),
    );

    for text in history.notes() {
        prose(ui, muted(text));
    }
}

/// Offers to read a journal, which is Eigent's database of tasks, or else to restore what blocked tasks need.
fn next_step_button(ui: &mut Ui, scene: &Scene, history: &CatalogHistory, actions: &Actions) {
    if !history.has_journals() {
        menus::command_button(ui, scene, Command::ReadJournal, Button::link("Read a journal…"), actions);
    } else if history.blocked_task_count() > 0 {
        menus::command_button(
            ui,
            scene,
            Command::Restore,
            Button::new("Restore…").primary().small(),
            actions,
        );
    }
}

/// Shows the verdict on one commit, and what it changed in each entry.
fn commit_details(ui: &mut Ui, milestone: &Milestone) {
    ui.spacing_mut().item_spacing.y = space::TIGHT;
    prose(ui, strong(milestone.title()));
    // The plan says what the commit does to new and interrupted tasks, and the judgement is its verdict in
    // words. Both need the version before the commit, which a shallow clone may lack.
    let Some((plan, judgement)) = &milestone.plan else {
        note(ui, Tone::Neutral, "This clone lacks the commit before it.");
        return;
    };

    note(ui, judgement.tone, judgement.headline());
    for entry in plan.entries.iter().take(MAX_LISTED_ENTRIES) {
        resume::show_plan_entry(ui, plan, entry);
        let changed_values = plan.comparison_of(entry).causes(&entry.change);
        resume::show_causes(ui, &changed_values);
    }
    resume::show_omitted_count(ui, plan.entries.len(), MAX_LISTED_ENTRIES);
}

/// Draws the table of commits. Returns the position in `history.milestones` of the one that the user picked.
fn timeline(ui: &mut Ui, history: &CatalogHistory) -> Option<usize> {
    let rows = timeline_rows(history);
    let columns = timeline_columns(history);
    let response = TableView::new(List::new("Commits", rows.len()), &columns).show(ui, |cells, row_index| {
        let row = &rows[row_index];
        let milestone = &history.milestones[row.milestone_index];
        cells.add(|ui| paint_graph(ui, row, row_index, milestone));
        match row.task {
            Some(task) => task_cells(cells, task, milestone),
            None => commit_cells(cells, milestone),
        }
    });

    // A click or an arrow key picks a row, and Enter activates it.
    let row_index = response.picked.or(response.activated)?;
    Some(rows[row_index].milestone_index)
}

fn timeline_rows(history: &CatalogHistory) -> Vec<TimelineRow<'_>> {
    let mut rows = Vec::new();
    for (milestone_index, milestone) in history.milestones.iter().enumerate().rev() {
        rows.push(TimelineRow { milestone_index, task: None });
        for task in &milestone.blocked_tasks {
            rows.push(TimelineRow { milestone_index, task: Some(task) });
        }
    }
    rows
}

fn timeline_columns(history: &CatalogHistory) -> [Column<'static>; 7] {
    let newest = history.milestones.iter().rev().take(MEASURED_COMMITS);
    let subject_lengths = newest.clone().map(|milestone| milestone.title().len());
    let change_lengths = newest.map(|milestone| milestone.changes_text().len());
    [
        Column::untitled(MARK),
        Column::fixed("When", "When it was committed", column::CHOICE),
        Column::fixed("Commit", "The start of the commit's id", column::BADGE),
        Column::fitting("Subject", "The commit's message and author", subject_lengths),
        Column::fixed(
            "Verdict",
            "Whether the commit was safe for new and interrupted tasks",
            column::SHORT_LABEL,
        ),
        Column::fitting("Changes", "The entries that it changed", change_lengths),
        Column::fixed(
            "Started under it",
            "The interrupted tasks that started with this version",
            column::CHOICE,
        ),
    ]
}

/// Paints a row's piece of the vertical line that joins the commits. A commit is a dot on the line, and a
/// task is a branch that hangs from the commit above it. Both have the colour of the commit's verdict.
fn paint_graph(ui: &Ui, row: &TimelineRow, row_index: usize, milestone: &Milestone) {
    let rect = ui.max_rect();
    let painter = ui.painter();

    let line_stroke = (stroke::RING, colors(ui).edge);
    let has_row_above = row_index > 0;
    if has_row_above {
        painter.line_segment([rect.center(), rect.center_top()], line_stroke);
    }
    let has_older_commit = row.milestone_index > 0;
    if has_older_commit {
        painter.line_segment([rect.center(), rect.center_bottom()], line_stroke);
    }

    let tone = match milestone.safety() {
        Some(safety) => safety.tone(),
        None => Tone::Neutral,
    };
    if row.task.is_some() {
        let branch = vec![rect.center_top(), rect.center(), rect.right_center()];
        painter.line(branch, (stroke::RING, tone.color(ui)));
    } else {
        painter.circle_filled(rect.center(), space::TIGHT, tone.color(ui));
    }
}

/// Fills a commit's row, and returns its accessible name.
fn commit_cells(cells: &mut Cells, milestone: &Milestone) -> String {
    let commit_id = match &milestone.commit {
        Some(commit) => commit.short_id(),
        None => "",
    };
    let changes = Shown::new(milestone.changes_text());
    let started_tasks = count(milestone.started_tasks.len(), "task", "tasks");

    cells.text(muted(milestone.age_text()));
    cells.text(small_mono(Shown::id(commit_id)));
    cells.text(bright(milestone.title()));
    cells.add(|ui| {
        if let Some(safety) = milestone.safety() {
            badge(ui, safety.tone(), safety.label());
        }
    });
    cells.text(muted(&changes));
    cells.text(muted(if milestone.started_tasks.is_empty() { "" } else { &started_tasks }));

    format!("{}: {changes}. {started_tasks} started under it", milestone.name())
}

/// Fills the row of a task that `milestone` blocks, and returns its accessible name.
fn task_cells(cells: &mut Cells, task: &Task, milestone: &Milestone) -> String {
    let task_id = Shown::id(&task.id);
    let model = task.scope().map(|scope| scope.shown()).unwrap_or_default();

    // The cells are When, Commit (empty), Subject, Verdict (empty) and Changes.
    cells.add(|ui| elided(ui, body("won't resume").color(colors(ui).bad)));
    cells.add(|_| ());
    cells.text(small_mono(&task_id));
    cells.add(|_| ());
    cells.text(body(model.clone() + ", " + &Shown::id(&task.project)));

    format!("{task_id} on {model} won't resume because of {}", milestone.name())
}
