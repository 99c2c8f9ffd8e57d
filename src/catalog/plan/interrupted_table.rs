//! The interrupted tasks as a table, for the command line, the window and a CSV file.
//!
//! Each row says whether one task resumes with the catalog before the edit ("Baseline") and after it. The
//! tasks come from *journals*, which are Eigent's databases of tasks and call a task a "Run".

use super::interrupted::{ResumeImpact, TaskImpact};
use crate::base::redact::Shown;
use crate::base::report::Table;
use crate::base::text::{now, time_ago};
use crate::upstream::eigent::resume::{ResumeVerdict, Task};

/// "Journal" must stay last, so that it can be left out.
const COLUMNS: [&str; 8] =
    ["Run", "Project", "Model", "Effort", "Age", "Baseline", "With this edit", "Journal"];
/// A longer cell doesn't make its column any wider.
const MAX_PADDED_WIDTH: usize = 48;
const UNKNOWN: &str = "unknown";

impl ResumeImpact {
    /// The titles of the columns. The journal has a column only if there are several journals.
    pub fn columns(&self) -> &'static [&'static str] {
        if self.journal_count > 1 { &COLUMNS } else { &COLUMNS[..COLUMNS.len() - 1] }
    }

    /// One task's text for each of [`Self::columns`].
    pub fn cells(&self, impact: &TaskImpact) -> Vec<Shown> {
        all_cells(impact).into_iter().take(self.columns().len()).collect()
    }

    /// A table of the tasks that the change affects.
    pub fn table(&self) -> Table {
        let rows = self.affected().iter().map(|impact| self.cells(impact));
        Table::new(self.columns()).rows(rows).pad_at_most(MAX_PADDED_WIDTH)
    }

    /// A file for a spreadsheet. It has every task, and always names the task's journal.
    pub fn csv(&self) -> String {
        Table::new(COLUMNS).rows(self.tasks.iter().map(all_cells)).csv()
    }
}

/// One task's text for each of [`COLUMNS`].
fn all_cells(impact: &TaskImpact) -> [Shown; 8] {
    let task = &impact.task;
    [
        Shown::id(&task.id),
        Shown::id(&task.project),
        model_cell(task),
        Shown::name(task.effort.as_deref().unwrap_or(UNKNOWN)),
        age_cell(task),
        verdict_cell(impact.before),
        with_notes(verdict_cell(impact.after), &impact.notes),
        Shown::path(&task.journal),
    ]
}

/// The task's platform and model. They are spelt as they were sent if the journal has an attempt, which is
/// Eigent's record of starting the task. Otherwise they come from the task's scope.
fn model_cell(task: &Task) -> Shown {
    if let Some(attempt) = task.attempt() {
        return Shown::name(&attempt.platform) + "/" + &Shown::name(&attempt.model);
    }
    match task.scope() {
        Some(scope) => scope.shown(),
        None => UNKNOWN.into(),
    }
}

fn age_cell(task: &Task) -> Shown {
    match task.updated_at {
        Some(time) => Shown::new(time_ago(now() - time)),
        None => UNKNOWN.into(),
    }
}

fn verdict_cell(verdict: Option<ResumeVerdict>) -> Shown {
    match verdict {
        Some(verdict) => verdict.label().into(),
        None => UNKNOWN.into(),
    }
}

/// Gives, for example, "blocked: The first note. The second note."
fn with_notes(mut cell: Shown, notes: &[&'static str]) -> Shown {
    if !notes.is_empty() {
        cell += ":";
    }
    for &note in notes {
        cell += " ";
        cell += note;
    }
    cell
}
