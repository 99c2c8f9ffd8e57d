//! The interrupted tasks that the edits affect, and the laptops that they are on.

use egui::Ui;

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::plan::{LaptopRow, ResumeImpact};
use crate::upstream::eigent::resume::Verdict;

use crate::window::theme::{padding, space};
use crate::window::widgets::{Column, List, TableView, badge, body, elided, muted, name_label, small_mono};

/// In the order of [`ResumeImpact::cells`].
const TASK_COLUMNS: [(&str, &str); 8] = [
    ("Task", "The task's id in Eigent's journal"),
    ("Project", "The project that the task is in"),
    ("Model", "The model that the task started on"),
    ("Effort", "The effort that the task asked for"),
    ("Age", "How long ago the task was last used"),
    ("Today", "Whether it resumes with the catalog that is deployed"),
    ("With these edits", "Whether it resumes with the open file"),
    ("Journal", "The file that lists the task"),
];

/// In the order of [`LaptopRow::COLUMNS`].
const LAPTOP_TOOLTIPS: [&str; 7] = [
    "The name of the laptop's report",
    "The version of Eigent that is installed there",
    "Whether it has the catalog that is deployed",
    "Changes that it holds back until its tasks finish",
    "What modelcap doctor found wrong there",
    "Its interrupted tasks, and what these edits do to them",
    "When the report was written",
];

pub fn show(ui: &mut Ui, runs: &ResumeImpact) {
    let affected = runs.affected();
    if affected.is_empty() {
        let frame = egui::Frame::new().inner_margin(padding(space::PANEL, space::HAIR));
        frame.show(ui, |ui| elided(ui, muted("This change affects no interrupted task.")));
        return;
    }
    let sample: Vec<_> = affected.iter().take(40).map(|run| runs.cells(run)).collect();
    let column = |(at, (title, tooltip)): (usize, &(&'static str, &'static str))| {
        Column::fitting(title, tooltip, sample.iter().map(|cells| cells[at].len() + 1))
    };
    let columns: Vec<_> = TASK_COLUMNS.iter().take(runs.columns().len()).enumerate().map(column).collect();
    TableView::new(List::new("Tasks list", affected.len()), &columns).show(ui, |row, index| {
        let run = &affected[index];
        let cells = runs.cells(run);
        let [id, project, model, effort, age, before, after, journal @ ..] = &cells[..] else {
            return String::new();
        };
        row.add(|ui| name_label(ui, id, small_mono));
        [project, model, effort]
            .into_iter()
            .for_each(|text| _ = row.add(|ui| name_label(ui, text, body)));
        row.text(muted(age));
        row.add(|ui| verdict(ui, run.before, before));
        row.add(|ui| verdict(ui, run.after, after));
        journal.iter().for_each(|text| _ = row.add(|ui| name_label(ui, text, body)));
        Shown::join(&cells, ", ").to_string()
    });
}

fn verdict(ui: &mut Ui, verdict: Option<Verdict>, text: &str) {
    match verdict {
        Some(Verdict::Blocked) => badge(ui, Tone::Bad, "won't resume"),
        Some(_) => badge(ui, Tone::Good, "resumes"),
        None => elided(ui, muted(text)),
    };
}

pub fn laptops(ui: &mut Ui, rows: &[LaptopRow]) {
    let sample: Vec<_> = rows.iter().take(40).map(LaptopRow::cells).collect();
    let column = |(at, title): (usize, &'static str)| {
        Column::fitting(title, LAPTOP_TOOLTIPS[at], sample.iter().map(|cells| cells[at].1.len() + 2))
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
