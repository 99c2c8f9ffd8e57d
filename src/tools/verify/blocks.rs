//! Lays out Verify's reports as blocks, which are then written as text or Markdown.
//! One deployment gets its whole grid of answers, and a run of many gets a table with a row for each.
//!
//! Each cell of the grid is one *probe*, or test request. Its row is the effort, and its column is how it was
//! sent, such as "Responses with tools".

use std::borrow::Borrow;

use jiff::civil::Date;

use super::accounts::model_rows;
use super::answer::ProbeVerdict;
use super::overview::tally;
use super::probe::{Probe, ProbeEffort};
use super::report::VerifyReport;
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup, Table};
use crate::upstream::eigent::Effort;

const GRID_LEGEND: &str = "* marks what Eigent sends with this catalog. Accepted means that the request \
                           wasn't rejected, not that the effort had an effect.";
const MODEL_ROWS_LEAD: &str = "Modelcap's table of models doesn't say this. \
                               In modelcap.toml, this makes it count in other commands:";
/// The overview's columns are padded to at most this width, so that one long name doesn't widen every row.
const MAX_OVERVIEW_PADDING: usize = 48;

/// The report on a run of many deployments.
pub fn overview_table(reports: &[impl Borrow<VerifyReport>]) -> Vec<Block> {
    let mut table = Table::new(["Deployment", "Result", "Note"]).pad_at_most(MAX_OVERVIEW_PADDING);
    for report in reports {
        let report = report.borrow();
        table = table.row([
            report.plan.target.scope().shown(),
            Shown::from(report.outcome_label()),
            report.outcome_note(),
        ]);
    }

    // The tally is one line that counts the results.
    let mut blocks = vec![Block::Table(table), Block::line(tally(reports))];
    if let Some(rows) = model_rows_block(reports) {
        blocks.push(rows);
    }
    blocks
}

/// The `[[model]]` tables to add to `modelcap.toml`, if the run has shown anything that Modelcap's own table
/// of models doesn't say.
pub fn model_rows_text(reports: &[impl Borrow<VerifyReport>]) -> Option<Shown> {
    let rows: Vec<_> = model_rows(reports).iter().map(|row| row.to_toml()).collect();
    if rows.is_empty() {
        return None;
    }
    Some(Shown::lines(rows.join("\n\n")))
}

fn model_rows_block(reports: &[impl Borrow<VerifyReport>]) -> Option<Block> {
    let text = model_rows_text(reports)?;
    Some(Block::Code { lead: Some(MODEL_ROWS_LEAD.into()), language: "toml", text })
}

impl VerifyReport {
    /// The report on this one deployment. Only Markdown shows the date.
    pub fn blocks(&self, markup: Markup, date: Date) -> Vec<Block> {
        if markup == Markup::Text { self.text_blocks() } else { self.markdown_blocks(date) }
    }

    fn text_blocks(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        let has_reached_model = self.findings.has_reached_model();
        if has_reached_model {
            blocks.push(Block::Table(self.grid_table()));
            blocks.push(Block::line(GRID_LEGEND));
        }

        let mut headline_and_notes = vec![self.headline()];
        headline_and_notes.extend(self.notes());
        blocks.push(Block::Lines(headline_and_notes));

        if has_reached_model && self.findings.is_complete() {
            let mut conclusion = vec![self.conclusion()];
            if let Some(entry) = self.changed_entry() {
                conclusion.push(Shown::pretty_json(&entry.to_value()));
            }
            blocks.push(Block::Lines(conclusion));
        }

        if let Some(rows) = model_rows_block(&[self]) {
            blocks.push(rows);
        }
        blocks
    }

    /// Markdown is meant for a pull request. It leaves out the host, which may be private.
    fn markdown_blocks(&self, date: Date) -> Vec<Block> {
        const HEADING_LEVEL: usize = 3;
        let target = &self.plan.target;
        let mut blocks = vec![
            Block::Title(HEADING_LEVEL, Shown::new(format!("{}, asked on {date}", target.scope()))),
            Block::line(self.headline()),
            Block::Table(self.grid_table()),
            Block::line(GRID_LEGEND),
            Block::List(self.notes()),
            Block::line(self.conclusion()),
        ];
        if let Some(entry) = &self.fitting_entry {
            blocks.push(Block::code("json", Shown::pretty_json(&entry.to_value())));
        }
        if let Some(rows) = model_rows_block(&[self]) {
            blocks.push(rows);
        }

        let mut versions = format!("Modelcap {}, for {}", env!("CARGO_PKG_VERSION"), self.rules);
        if let Some(api_version) = &target.api_version {
            versions += &format!(", API version {api_version}");
        }
        blocks.push(Block::line(versions + "."));
        blocks
    }

    /// The efforts that have a row in the grid. "No effort" has a row only if Verify sent a probe without an
    /// effort, or if Eigent sends no effort. The last row is for a made-up effort, which shows whether the
    /// endpoint reads the field at all.
    pub fn grid_rows(&self) -> Vec<ProbeEffort> {
        let asked_without_effort = self
            .findings
            .answers
            .iter()
            .any(|answer| answer.probe.effort == ProbeEffort::NoEffort);
        let sent_without_effort =
            self.probes_in_use.iter().any(|probe| probe.effort == ProbeEffort::NoEffort);

        let mut rows = Vec::from(Effort::ALL.map(ProbeEffort::Effort));
        if asked_without_effort || sent_without_effort {
            rows.push(ProbeEffort::NoEffort);
        }
        rows.push(ProbeEffort::Nonsense);
        rows
    }

    /// A row for each effort, and a column for each transport with and without tools.
    fn grid_table(&self) -> Table {
        let columns = self.plan.columns();
        let mut headings = vec!["Effort".to_owned()];
        headings.extend(columns.iter().map(|column| column.label()));

        let mut table = Table::new(headings);
        for row_effort in self.grid_rows() {
            let mut cells = vec![row_effort.as_str().to_owned()];
            for &column in &columns {
                cells.push(self.grid_cell(Probe { column, effort: row_effort }));
            }
            table = table.row(cells);
        }
        table
    }

    /// A cell such as "accepted" or "inconclusive (500)". It has a star if Eigent sends this probe.
    fn grid_cell(&self, probe: Probe) -> String {
        let mut text = match self.findings.answer(probe) {
            None => "not asked".to_owned(),
            Some(answer) => {
                let verdict = self.findings.verdict_on(answer);
                match answer.status {
                    Some(status) if verdict != ProbeVerdict::Accepted => {
                        format!("{} ({status})", verdict.as_str())
                    }
                    _ => verdict.as_str().to_owned(),
                }
            }
        };
        if self.probes_in_use.contains(&probe) {
            text += " *";
        }
        text
    }
}
