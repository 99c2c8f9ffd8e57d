//! The History tab: the commits on a timeline, the newest first, and under each the tasks that it keeps from resuming.

use egui::Ui;

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::count;
use crate::tools::history::{History, Milestone};
use crate::upstream::eigent::resume::Task;
use crate::window::state::{Action, Review, Scene};
use crate::window::theme::{MARK, ROW_HEIGHT, colors, column, padding, space, stroke};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::commands::Command;
use crate::window::views::{menus, resume};
use crate::window::widgets::{
    Button, Cells, Column, EmptyState, Icon, List, Scroller, TableView, badge, body, bright, canvas, elided,
    line, muted, note, progress, prose, small_mono, strong, wrapping_sides,
};

pub fn show(ui: &mut Ui, scene: &Scene, review: &mut Review, out: &Actions) {
    let frame = egui::Frame::new().inner_margin(padding(space::PANEL, space::HAIR));
    match (&scene.history.read, scene.history.progress()) {
        (Some(Ok(history)), _) => {
            frame.show(ui, |ui| headline(ui, scene, history, out));
            if let Some(milestone) = review.commit.and_then(|at| history.milestones.get(at)) {
                let panel = egui::Panel::bottom("commit").exact_size((ui.available_height() * 0.45).round());
                panel.resizable(false).frame(canvas(0)).show(ui, |ui| {
                    Scroller::new(("commit", review.commit)).show(ui, |ui| commit(ui, milestone));
                });
            }
            if let Some(at) = timeline(ui, history) {
                review.commit = Some(at);
                redraw(ui);
            }
        }
        (Some(Err(why)), None) => EmptyState::new(Icon::GitCommitVertical, "No history", why)
            .show_with(ui, |ui| out.button(ui, Button::new("Read it again").small(), || Action::ReadHistory)),
        (_, percent) => {
            frame.show(ui, |ui| {
                line(ui, ROW_HEIGHT, |ui| {
                    out.button(ui, Button::link("Cancel").name("Cancel reading the history"), || {
                        Action::CancelHistory
                    });
                    progress(ui, &format!("Reading the history… {}%", percent.unwrap_or_default()));
                })
            });
        }
    }
}

fn headline(ui: &mut Ui, scene: &Scene, history: &History, out: &Actions) {
    let (tone, text) = history.headline();
    let left = |ui: &mut Ui| note(ui, tone, Shown::id(text));
    let right = |ui: &mut Ui| match history.has_journals() {
        true if history.blocked() == 0 => {}
        true => menus::button(ui, scene, Command::Restore, Button::new("Restore…").primary().small(), out),
        false => menus::button(ui, scene, Command::ReadJournal, Button::link("Read a journal…"), out),
    };
    ui.spacing_mut().item_spacing.y = space::TIGHT;
    ui.add_space(space::TIGHT);
    wrapping_sides(ui, left, right);
    history.notes().iter().for_each(|text| _ = prose(ui, muted(text)));
}

fn commit(ui: &mut Ui, milestone: &Milestone) {
    const MAX_LISTED: usize = 50;
    ui.spacing_mut().item_spacing.y = space::TIGHT;
    prose(ui, strong(milestone.title()));
    let Some((plan, judgement)) = &milestone.plan else {
        return note(ui, Tone::Neutral, "This clone lacks the commit before it.");
    };
    note(ui, judgement.tone, judgement.headline());
    for entry in plan.entries.iter().take(MAX_LISTED) {
        resume::entry(ui, plan, entry);
        resume::stacked(ui, &plan.comparison_of(entry).causes(&entry.change));
    }
    resume::more(ui, plan.entries.len(), MAX_LISTED);
}

/// Returns the commit that was picked.
fn timeline(ui: &mut Ui, history: &History) -> Option<usize> {
    let milestones = history.milestones.iter().enumerate().rev();
    let rows: Vec<_> = milestones
        .flat_map(|(at, it)| [None].into_iter().chain(it.blocks.iter().map(Some)).map(move |run| (at, run)))
        .collect();
    let sample = || history.milestones.iter().rev().take(20);
    let columns = [
        Column::untitled(MARK),
        Column::fixed("When", "When it was committed", column::CHOICE),
        Column::fixed("Commit", "The start of the commit's id", column::BADGE),
        Column::fitting("Subject", "The commit's message and author", sample().map(|it| it.title().len())),
        Column::fixed(
            "Verdict",
            "Whether the commit was safe for new and interrupted tasks",
            column::SHORT_LABEL,
        ),
        Column::fitting("Changes", "The entries that it changed", sample().map(|it| it.changes().len())),
        Column::fixed(
            "Started under it",
            "The interrupted tasks that started with this version",
            column::CHOICE,
        ),
    ];
    let shown = TableView::new(List::new("Commits", rows.len()), &columns).show(ui, |cells, index| {
        let (milestone, run) = (&history.milestones[rows[index].0], rows[index].1);
        let tone = milestone.safety().map_or(Tone::Neutral, |safety| safety.tone());
        cells.add(|ui| rail(ui, tone, run.is_none(), [index > 0, rows[index].0 > 0]));
        match run {
            None => commit_row(cells, milestone),
            Some(run) => run_row(cells, run, milestone),
        }
    });
    shown.picked.or(shown.activated).map(|index| rows[index].0)
}

/// A commit is a dot on the line, and a task hangs from the commit above it. `goes_on` is upwards and downwards.
fn rail(ui: &mut Ui, tone: Tone, is_commit: bool, goes_on: [bool; 2]) {
    let (rect, painter) = (ui.max_rect(), ui.painter());
    for (end, _) in [rect.center_top(), rect.center_bottom()]
        .into_iter()
        .zip(goes_on)
        .filter(|(_, goes_on)| *goes_on)
    {
        painter.line_segment([rect.center(), end], (stroke::RING, colors(ui).edge));
    }
    if is_commit {
        painter.circle_filled(rect.center(), space::TIGHT, tone.color(ui));
    } else {
        painter.line(
            vec![rect.center_top(), rect.center(), rect.right_center()],
            (stroke::RING, tone.color(ui)),
        );
    }
}

fn commit_row(cells: &mut Cells, milestone: &Milestone) -> String {
    let (changes, started) =
        (Shown::new(milestone.changes()), count(milestone.started.len(), "task", "tasks"));
    cells.text(muted(milestone.when()));
    cells.text(small_mono(Shown::id(milestone.commit.as_ref().map_or("", |commit| commit.short_id()))));
    cells.text(bright(milestone.title()));
    cells.add(|ui| milestone.safety().map(|safety| badge(ui, safety.tone(), safety.label())));
    cells.text(muted(&changes));
    cells.text(muted(if milestone.started.is_empty() { "" } else { &started }));
    format!("{}: {changes}. {started} started under it", milestone.name())
}

fn run_row(cells: &mut Cells, run: &Task, milestone: &Milestone) -> String {
    let model = run.scope().map(|scope| scope.shown()).unwrap_or_default();
    cells.add(|ui| elided(ui, body("won't resume").color(colors(ui).bad)));
    cells.add(|_| ());
    cells.text(small_mono(Shown::id(&run.id)));
    cells.add(|_| ());
    cells.text(body(model.clone() + ", " + &Shown::id(&run.project)));
    format!("{} on {model} won't resume because of {}", Shown::id(&run.id), milestone.name())
}
