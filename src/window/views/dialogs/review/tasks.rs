//! The Tasks tab of the Review sheet: a table of the interrupted tasks that the edits affect. It says for
//! each whether it resumes today, and whether it would with the edits.
//!
//! `ResumeImpact::cells` gives the texts of one task's row. The *journal* is Eigent's database of tasks.

use egui::{Frame, Ui};

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::plan::{ResumeImpact, TaskImpact};
use crate::upstream::eigent::resume::ResumeVerdict;
use crate::window::theme::{padding, space};
use crate::window::widgets::{
    Cells, Column, List, TableView, badge, body, elided, muted, name_label, small_mono,
};

/// How many of the first tasks are measured to choose the columns' widths.
const MEASURED_TASKS: usize = 40;

/// What is written at the top of a column.
struct Header {
    title: &'static str,
    tooltip: &'static str,
}

/// The headers, in the order of [`ResumeImpact::cells`]. The last is used only if there are several journals.
const HEADERS: [Header; 8] = [
    Header { title: "Task", tooltip: "The task's id in Eigent's journal" },
    Header { title: "Project", tooltip: "The project that the task is in" },
    Header { title: "Model", tooltip: "The model that the task started on" },
    Header { title: "Effort", tooltip: "The effort that the task asked for" },
    Header { title: "Age", tooltip: "How long ago the task was last used" },
    Header { title: "Today", tooltip: "Whether it resumes with the catalog that is deployed" },
    Header { title: "With these edits", tooltip: "Whether it resumes with the open file" },
    Header { title: "Journal", tooltip: "The file that lists the task" },
];

pub fn show(ui: &mut Ui, impact: &ResumeImpact) {
    let tasks = impact.affected();
    if tasks.is_empty() {
        let frame = Frame::new().inner_margin(padding(space::PANEL, space::HAIR));
        frame.show(ui, |ui| elided(ui, muted("This change affects no interrupted task.")));
        return;
    }

    let list = List::new("Tasks list", tasks.len());
    TableView::new(list, &columns(impact)).show(ui, |cells, index| task_row(cells, impact, &tasks[index]));
}

fn columns(impact: &ResumeImpact) -> Vec<Column<'static>> {
    let measured_rows: Vec<_> = impact
        .affected()
        .iter()
        .take(MEASURED_TASKS)
        .map(|task| impact.cells(task))
        .collect();

    let mut columns = Vec::new();
    for (index, header) in HEADERS.iter().take(impact.columns().len()).enumerate() {
        // Each text gets room for one character more than it has.
        let lengths = measured_rows.iter().map(|texts| texts[index].len() + 1);
        columns.push(Column::fitting(header.title, header.tooltip, lengths));
    }
    columns
}

/// Fills a task's row, and returns its accessible name.
fn task_row(cells: &mut Cells, impact: &ResumeImpact, task: &TaskImpact) -> String {
    let texts = impact.cells(task);
    let [id, project, model, effort, age, before, after, optional @ ..] = &texts[..] else {
        return String::new();
    };

    cells.add(|ui| name_label(ui, id, small_mono));
    cells.add(|ui| name_label(ui, project, body));
    cells.add(|ui| name_label(ui, model, body));
    cells.add(|ui| name_label(ui, effort, body));
    cells.text(muted(age));
    cells.add(|ui| verdict_cell(ui, task.before, before));
    cells.add(|ui| verdict_cell(ui, task.after, after));
    if let Some(journal) = optional.first() {
        cells.add(|ui| name_label(ui, journal, body));
    }

    Shown::join(&texts, ", ").to_string()
}

/// Draws a badge that says whether the task resumes, or `fallback_text` if that isn't known.
fn verdict_cell(ui: &mut Ui, verdict: Option<ResumeVerdict>, fallback_text: &str) {
    match verdict {
        Some(ResumeVerdict::Blocked) => badge(ui, Tone::Bad, "won't resume"),
        Some(_) => badge(ui, Tone::Good, "resumes"),
        None => elided(ui, muted(fallback_text)),
    };
}
