//! The History tab: the commits on a timeline, the newest first, and under each the Runs that it blocks.

use egui::Ui;

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::count;
use crate::tools::history::{History, Milestone};
use crate::upstream::eigent::resume::Run;
use crate::window::state::{Action, Scene};
use crate::window::theme::{MARK, ROW_HEIGHT, colors, column, padding, space, stroke};
use crate::window::views::actions::Actions;
use crate::window::views::commands::Command;
use crate::window::views::menus;
use crate::window::widgets::{
    Button, Cells, Column, EmptyState, Icon, List, TableView, badge, body, bright, elided, icon, line, muted,
    progress, sides, small_mono, strong,
};

pub fn show(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let frame = egui::Frame::new().inner_margin(padding(space::PANEL, space::HAIR));
    match (&scene.history.read, scene.history.progress()) {
        (Some(Ok(history)), _) => {
            frame.show(ui, |ui| headline(ui, scene, history, out));
            timeline(ui, history, out);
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
    let left = |ui: &mut Ui| {
        icon(ui, tone.icon(), tone.color(ui));
        elided(ui, strong(Shown::id(text)))
    };
    let right = |ui: &mut Ui| match history.has_journals() {
        true if history.blocked() == 0 => {}
        true => menus::button(ui, scene, Command::Restore, Button::new("Restore…").primary().small(), out),
        false => menus::button(ui, scene, Command::ReadJournal, Button::link("Read a journal…"), out),
    };
    line(ui, ROW_HEIGHT, |ui| sides(ui, left, right));
    if let notes @ [_, ..] = &history.notes()[..] {
        line(ui, ROW_HEIGHT - space::SNUG, |ui| elided(ui, muted(Shown::id(notes.join(" ")))));
    }
}

fn timeline(ui: &mut Ui, history: &History, out: &Actions) {
    let milestones = history.milestones.iter().enumerate().rev();
    let rows: Vec<_> = milestones
        .flat_map(|(at, it)| [None].into_iter().chain(it.blocks.iter().map(Some)).map(move |run| (at, run)))
        .collect();
    let sample = || history.milestones.iter().rev().take(20);
    let columns = [
        Column::fixed("", MARK),
        Column::fixed("When", column::BADGE),
        Column::fixed("Commit", column::BADGE),
        Column::fitting("Subject", sample().map(|it| it.title().len())),
        Column::fixed("Plan", column::SHORT_LABEL),
        Column::fitting("Changes", sample().map(|it| it.changes().len())),
        Column::fixed("Started under it", column::CHOICE),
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
    shown.activated.into_iter().for_each(|index| out.push(Action::ShowMilestone(rows[index].0)));
}

/// A commit is a dot on the line, and a Run hangs from the commit above it. `goes_on` is upwards and downwards.
fn rail(ui: &mut Ui, tone: Tone, is_commit: bool, goes_on: [bool; 2]) {
    let (rect, painter) = (ui.max_rect(), ui.painter());
    for (end, _) in
        [rect.center_top(), rect.center_bottom()].into_iter().zip(goes_on).filter(|(_, goes_on)| *goes_on)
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
    let (changes, started) = (Shown::new(milestone.changes()), count(milestone.started.len(), "Run", "Runs"));
    cells.text(muted(milestone.when()));
    cells.text(small_mono(Shown::id(milestone.commit.as_ref().map_or("", |commit| commit.short_id()))));
    cells.text(bright(milestone.title()));
    cells.add(|ui| milestone.safety().map(|safety| badge(ui, safety.tone(), safety.label())));
    cells.text(muted(&changes));
    cells.text(muted(if milestone.started.is_empty() { "" } else { &started }));
    format!("{}: {changes}. {started} started under it", milestone.name())
}

fn run_row(cells: &mut Cells, run: &Run, milestone: &Milestone) -> String {
    let model = run.scope().map(|scope| scope.shown()).unwrap_or_default();
    cells.add(|ui| elided(ui, body("blocks").color(colors(ui).bad)));
    cells.add(|_| ());
    cells.text(small_mono(Shown::id(&run.id)));
    cells.add(|_| ());
    cells.text(body(model.clone() + ", " + &Shown::id(&run.project)));
    format!("{} on {model} is blocked by {}", Shown::id(&run.id), milestone.name())
}
