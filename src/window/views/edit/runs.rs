//! The Runs tab: the journals' resumable Runs under the baseline and under the edit.

use egui::{Panel, Ui};

use super::impact;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::impact::JOURNAL_CAVEAT;
use crate::upstream::eigent::resume::Verdict;
use crate::window::state::Scene;
use crate::window::theme::{ROW_HEIGHT, padding, space};
use crate::window::views::actions::Actions;
use crate::window::views::commands::Command;
use crate::window::views::menus;
use crate::window::widgets::{
    Button, Column, EmptyState, Icon, List, TableView, badge, body, canvas, caption, elided, muted,
    name_label, small_mono,
};

/// What this many Runs need, with the headline, the column titles and the caveat.
pub fn height(runs: usize) -> f32 {
    (runs + 3) as f32 * ROW_HEIGHT
}

pub fn show(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let Some(runs) = scene.runs() else {
        let sentence = "Eigent's run journal says which Runs could resume. Read one, or a folder of them. They are never changed.";
        return EmptyState::new(Icon::Database, "See who is hit", sentence).show_with(ui, |ui| {
            menus::button(ui, scene, Command::ReadJournal, Button::new("Read the journal…"), out);
        });
    };
    impact::verdict(ui, if runs.stranded > 0 { Tone::Bad } else { Tone::Good }, &runs.headline(), None, out);
    let foot = Panel::bottom("journal caveat").resizable(false).exact_size(space::SECTION);
    foot.frame(canvas(padding(space::PANEL, space::TIGHT)))
        .show(ui, |ui| elided(ui, caption(JOURNAL_CAVEAT)));
    let sample: Vec<_> = runs.runs.iter().take(40).map(|run| runs.cells(run)).collect();
    let column = |(at, title): (usize, &&'static str)| {
        Column::fitting(title, sample.iter().map(|cells| cells[at].len() + 1))
    };
    let columns: Vec<_> = runs.columns().iter().enumerate().map(column).collect();
    TableView::new(List::new("Runs list", runs.runs.len()), &columns).show(ui, |row, index| {
        let run = &runs.runs[index];
        let cells = runs.cells(run);
        for (title, text) in runs.columns().iter().zip(&cells) {
            row.add(|ui| match *title {
                "Run" => _ = name_label(ui, text, small_mono),
                "Baseline" => verdict(ui, run.before, text),
                "With this edit" => verdict(ui, run.after, text),
                "Age" => _ = elided(ui, muted(text)),
                _ => _ = name_label(ui, text, body),
            });
        }
        Shown::join(&cells, ", ").to_string()
    });
}

fn verdict(ui: &mut Ui, verdict: Option<Verdict>, text: &str) {
    match verdict {
        Some(Verdict::Blocked) => badge(ui, Tone::Bad, text),
        Some(_) => badge(ui, Tone::Good, text),
        None => elided(ui, muted(text)),
    };
}
