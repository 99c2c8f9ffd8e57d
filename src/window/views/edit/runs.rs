//! The journals' Runs, under what is deployed and under the edit.

use egui::Ui;

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::plan::{LaptopRow, RunsImpact};
use crate::upstream::eigent::resume::Verdict;

use crate::window::theme::{padding, space};
use crate::window::widgets::{Column, List, TableView, badge, body, elided, muted, name_label, small_mono};

pub fn show(ui: &mut Ui, runs: &RunsImpact) {
    let affected = runs.affected();
    if affected.is_empty() {
        let frame = egui::Frame::new().inner_margin(padding(space::PANEL, space::HAIR));
        frame.show(ui, |ui| elided(ui, muted("This change affects no interrupted task.")));
        return;
    }
    let sample: Vec<_> = affected.iter().take(40).map(|run| runs.cells(run)).collect();
    let column = |(at, title): (usize, &&'static str)| {
        Column::fitting(title, sample.iter().map(|cells| cells[at].len() + 1))
    };
    let columns: Vec<_> = runs.columns().iter().enumerate().map(column).collect();
    TableView::new(List::new("Tasks list", affected.len()), &columns).show(ui, |row, index| {
        let run = &affected[index];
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

pub fn laptops(ui: &mut Ui, rows: &[LaptopRow]) {
    let sample: Vec<_> = rows.iter().take(40).map(LaptopRow::cells).collect();
    let column = |(at, title): (usize, &'static str)| {
        Column::fitting(title, sample.iter().map(|cells| cells[at].1.len() + 2))
    };
    let columns: Vec<_> = LaptopRow::COLUMNS.into_iter().enumerate().map(column).collect();
    TableView::new(List::new("Laptops list", rows.len()), &columns).show(ui, |cells, index| {
        let (row, texts) = (&rows[index], rows[index].cells());
        for ((tone, text), title) in texts.iter().zip(LaptopRow::COLUMNS) {
            cells.add(|ui| {
                let label = elided(ui, body(text).color(tone.color(ui)));
                if title == "Findings" && !text.is_empty() {
                    let messages = row.laptop.findings.iter().map(|finding| Shown::new(&finding.message));
                    label.on_hover_text(body(Shown::join(messages, " ")));
                }
            });
        }
        Shown::join(texts.iter().map(|(_, text)| text).filter(|text| !text.is_empty()), ", ").to_string()
    });
}
