//! Prints what `modelcap verify` found out by sending requests to models: a full report for one model or an
//! overview of many, and then what `--write` did or would do.
//!
//! For example, an endpoint rejects an effort that the catalog's entry sends. The report then has a *fitting
//! entry*, one that matches the endpoint's answers. With `--write`, the output ends with the *plan*, which
//! says what that entry does to tasks, and "Wrote the entries that fit to FILE."

use serde::Serialize;

use super::args::Args;
use super::json::{OneOrMany, ReportJson};
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup};
use crate::cli::output::Output;
use crate::cli::plan_output::PlanJson;
use crate::cli::writing::{Ending, WriteOutcome};
use crate::tools::verify::{self, VerifyReport};

/// The last part of the output, which is about writing the entries that fit the answers.
pub enum WriteSection<'a> {
    /// `--write` was given, and this came of it.
    Outcome(&'a WriteOutcome),
    /// `--write` wasn't given, and this is the verdict that it would get.
    Preview(Shown),
    /// `--write` failed with an error, or it wasn't given and would change nothing.
    Nothing,
}

pub fn print(args: &Args, reports: &[VerifyReport], write_section: WriteSection, out: &mut Output) {
    match args.flags.format.markup() {
        Some(markup) => out.blocks(&blocks_for_people(args, reports, write_section, markup), markup),
        None => print_json(args, reports, write_section, out),
    }
}

fn blocks_for_people(
    args: &Args,
    reports: &[VerifyReport],
    write_section: WriteSection,
    markup: Markup,
) -> Vec<Block> {
    let mut blocks = match reports {
        [report] if !args.names_many_models() => report.blocks(markup, verify::today()),
        _ => verify::overview_table(reports),
    };
    if let Some(advice) = advice_on_clamped_efforts(reports) {
        blocks.push(Block::line(advice));
    }
    match write_section {
        WriteSection::Outcome(outcome) => blocks.extend(outcome_blocks(outcome, reports, markup)),
        WriteSection::Preview(verdict) => blocks.push(Block::line(verdict)),
        WriteSection::Nothing => {}
    }
    blocks
}

/// Says how to stop clamping efforts that a model accepts. An entry *clamps* an effort if it sends another in
/// its place, such as `high` for `xhigh`. Only the first such model gets the advice.
fn advice_on_clamped_efforts(reports: &[VerifyReport]) -> Option<String> {
    let clamped = reports
        .iter()
        .map(VerifyReport::needlessly_clamped_efforts)
        .find(|efforts| !efforts.is_empty())?;
    let names: Vec<_> = clamped.iter().map(|effort| effort.as_str()).collect();
    Some(format!("To send more as asked, use `modelcap set` with --add-effort {}.", names.join(",")))
}

/// The plan of `--write`, and whether the file was written.
fn outcome_blocks(outcome: &WriteOutcome, reports: &[VerifyReport], markup: Markup) -> Vec<Block> {
    let lines = last_lines(outcome, reports);
    let mut blocks = match outcome.ending {
        Ending::Unchanged => Vec::new(),
        _ => outcome.plan_output.blocks(markup),
    };
    blocks.push(Block::Lines(lines));
    blocks
}

/// Says whether the file was written. Mostly these are the lines that every writing command ends with.
fn last_lines(outcome: &WriteOutcome, reports: &[VerifyReport]) -> Vec<Shown> {
    let file = Shown::path(&outcome.path);
    let is_catalog_up_to_date = reports.iter().all(catalog_has_fitting_entry);
    match outcome.ending {
        Ending::Written => {
            let mut lines = vec![Shown::from("Wrote the entries that fit to ") + &file + "."];
            lines.extend(outcome.closing_lines());
            lines
        }
        // The usual line would be "FILE is like that already", which isn't true if no entry fits some model.
        Ending::Unchanged if !outcome.has_held_back() && !is_catalog_up_to_date => {
            vec![Shown::from("Nothing was written to ") + &file + "."]
        }
        Ending::Unchanged | Ending::Rejected | Ending::NeedsApproval | Ending::DryRun => {
            outcome.closing_lines()
        }
    }
}

/// Whether an entry fits this model, and the catalog has exactly that entry already.
fn catalog_has_fitting_entry(report: &VerifyReport) -> bool {
    report.fitting_entry.is_some() && report.changed_entry().is_none()
}

/// What `--format json` prints.
#[derive(Serialize)]
struct VerifyJson<'a> {
    #[serde(flatten)]
    reports: OneOrMany<ReportJson<'a>>,
    written: bool,
    /// The plan of `--write`.
    plan: Option<PlanJson<'a>>,
}

fn print_json(args: &Args, reports: &[VerifyReport], write_section: WriteSection, out: &mut Output) {
    let models = reports.iter().map(ReportJson::new).collect();
    let mut json = VerifyJson {
        reports: OneOrMany::new(args, models, verify::tally(reports)),
        written: false,
        plan: None,
    };

    match write_section {
        WriteSection::Outcome(outcome) => {
            json.written = outcome.is_written();
            json.plan = Some(outcome.plan_json());
        }
        WriteSection::Preview(verdict) => {
            // The form for many models has no place for the preview.
            if let OneOrMany::One(report) = &mut json.reports {
                report.notes.push(verdict);
            }
        }
        WriteSection::Nothing => {}
    }
    out.json(&json);
}
