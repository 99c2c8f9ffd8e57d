//! `modelcap history` as text or Markdown: a table of the catalog's versions, and a table of the interrupted
//! tasks that won't resume. A [`Milestone`] is one version, which is a commit or the uncommitted file.
//!
//! Cells are made with `Shown::id`, which masks credentials but doesn't mask text for merely looking random,
//! as a commit's id does.

use super::report::HistoryReport;
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup, Table};
use crate::cli::writing::Ending;
use crate::tools::history::{CatalogHistory, Milestone};

/// The widest that a column of the commits' table is padded, so that one long cell doesn't widen every row.
const MAX_COLUMN_WIDTH: usize = 48;

pub fn blocks(report: &HistoryReport, markup: Markup) -> Vec<Block> {
    let mut blocks = vec![
        Block::Summary(report.opening_lines()),
        Block::Table(commits_table(&report.history)),
        Block::Table(blocked_tasks_table(&report.history)),
    ];
    // With `--restore`, also show what restoring does.
    if let Some(outcome) = &report.write_outcome
        && outcome.ending != Ending::Unchanged
    {
        blocks.extend(outcome.plan_output.blocks(markup));
    }
    blocks.push(Block::Lines(report.closing_lines()));
    blocks
}

/// One row for each version, the newest first.
fn commits_table(history: &CatalogHistory) -> Table {
    let columns = ["Commit", "When", "Plan", "Tasks started", "Won't resume", "Changes", "Subject"];
    let rows = history.milestones.iter().rev().map(commit_row);
    Table::new(columns).rows(rows).pad_at_most(MAX_COLUMN_WIDTH)
}

fn commit_row(milestone: &Milestone) -> [Shown; 7] {
    let commit_id = milestone.commit.as_ref().map(|commit| commit.short_id());
    let verdict = milestone.safety().map(|safety| safety.label());
    [
        Shown::id(commit_id.unwrap_or_default()),
        Shown::id(milestone.age_text()),
        Shown::id(verdict.unwrap_or_default()),
        number_or_blank(milestone.started_tasks.len()),
        number_or_blank(milestone.blocked_tasks.len()),
        Shown::id(milestone.changes_text()),
        milestone.title(),
    ]
}

fn number_or_blank(number: usize) -> Shown {
    if number == 0 { Shown::default() } else { Shown::id(number.to_string()) }
}

/// One row for each task that won't resume, with the version that is the reason.
fn blocked_tasks_table(history: &CatalogHistory) -> Table {
    let mut table = Table::new(["Won't resume", "Project", "Model", "Because of"]);
    for milestone in history.milestones.iter().rev() {
        for task in &milestone.blocked_tasks {
            let model = task.scope().map(|scope| scope.shown()).unwrap_or_default();
            table = table.row([
                Shown::id(&task.id),
                Shown::id(&task.project),
                model,
                Shown::id(milestone.name()),
            ]);
        }
    }
    table
}
