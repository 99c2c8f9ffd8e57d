//! The Runs tab: the journal's resumable Runs under the baseline and under the edit.

use egui::{Align, Layout, Margin, Panel, Ui};
use egui_extras::{Column, TableBuilder};

use crate::app::App;
use crate::eigent::resume::Verdict;
use crate::gui::commands::Command;
use crate::gui::theme::Tone;
use crate::gui::widgets::{Button, Icon, badge, canvas, caption, elided, empty_state, mono, muted, safe};
use crate::gui::{Actions, menus};
use crate::impact::{JOURNAL_CAVEAT, RunImpact};

const ROW: f32 = 24.0;

/// What this many Runs need, with the headline, the column titles and the caveat.
pub fn height(runs: usize) -> f32 {
    (runs as f32 + 3.5) * ROW
}

pub fn show(ui: &mut Ui, app: &App, out: &Actions) {
    let Some(runs) = app.runs() else {
        let sentence = "Eigent's run journal says which Runs could resume. It is only ever read.";
        return empty_state(ui, Icon::Database, "See who is hit", sentence, |ui| {
            menus::button(ui, app, Command::ReadJournal, Button::new("Read the journal…"), out);
        });
    };
    let tone = if runs.stranded > 0 { Tone::Bad } else { Tone::Good };
    super::impact::verdict(ui, tone, &runs.headline(), |_| {});
    let foot = Panel::bottom("journal caveat").resizable(false).exact_size(ROW);
    foot.frame(canvas(Margin::symmetric(12, 5))).show(ui, |ui| elided(ui, caption(JOURNAL_CAVEAT)));
    egui::Frame::new().inner_margin(Margin::symmetric(8, 0)).show(ui, |ui| {
        let width = ui.available_width();
        let mut table = TableBuilder::new(ui)
            .id_salt("runs")
            .cell_layout(Layout::left_to_right(Align::Center))
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        for share in [0.15, 0.12, 0.2, 0.07, 0.09, 0.15] {
            table = table.column(Column::exact(width * share).clip(true));
        }
        let header = |mut row: egui_extras::TableRow| {
            for title in RunImpact::COLUMNS {
                row.col(|ui| drop(ui.label(caption(title))));
            }
        };
        table.column(Column::remainder().clip(true)).header(22.0, header).body(|body| {
            body.rows(ROW, runs.runs.len(), |mut row| {
                let run = &runs.runs[row.index()];
                let [id, project, model, effort, age, before, after] = run.cells().map(|cell| safe(&cell));
                for text in
                    [mono(id).size(11.5), project.into(), model.into(), mono(effort).size(11.5), muted(age)]
                {
                    row.col(|ui| drop(elided(ui, text)));
                }
                row.col(|ui| verdict(ui, run.before, &before));
                row.col(|ui| verdict(ui, run.after, &after));
            });
        });
    });
}

fn verdict(ui: &mut Ui, verdict: Option<Verdict>, text: &str) {
    match verdict {
        Some(Verdict::Blocked) => badge(ui, Tone::Bad, text),
        Some(_) => badge(ui, Tone::Good, text),
        None => elided(ui, muted(text)),
    };
}
