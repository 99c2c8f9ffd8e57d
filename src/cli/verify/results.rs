//! Prints what `modelcap verify` found: a full report for one model or an overview of many, and then what
//! `--write` did or would do.
//!
//! A report's *fitting entry* is the catalog entry that matches the endpoint's answers. An entry *clamps* an
//! effort if it sends another effort in its place. A *plan* says what writing the entries does to tasks.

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
    // Only `--format json` has no markup.
    let Some(markup) = args.flags.format.markup() else {
        print_json(args, reports, write_section, out);
        return;
    };

    let mut blocks = match reports {
        [report] if !args.names_many_models() => report.blocks(markup, verify::today()),
        _ => verify::overview(reports),
    };
    if let Some(advice) = unclamping_advice(reports) {
        blocks.push(Block::line(advice));
    }
    match write_section {
        WriteSection::Outcome(outcome) => blocks.extend(outcome_blocks(outcome, reports, markup)),
        WriteSection::Preview(verdict) => blocks.push(Block::line(verdict)),
        WriteSection::Nothing => {}
    }
    out.blocks(&blocks, markup);
}

/// Says how to send efforts as asked. It is about the first model that accepts efforts which its fitting
/// entry still clamps.
fn unclamping_advice(reports: &[VerifyReport]) -> Option<String> {
    let clamped = reports
        .iter()
        .map(VerifyReport::needlessly_clamped_efforts)
        .find(|efforts| !efforts.is_empty())?;
    let names: Vec<_> = clamped.iter().map(|effort| effort.as_str()).collect();
    Some(format!("To send more as asked, use `modelcap set` with --add-effort {}.", names.join(",")))
}

/// The plan of `--write`, and whether the file was written.
fn outcome_blocks(outcome: &WriteOutcome, reports: &[VerifyReport], markup: Markup) -> Vec<Block> {
    let file = Shown::path(&outcome.path);
    let is_unchanged = outcome.ending == Ending::Unchanged;

    let mut lines = Vec::new();
    if outcome.is_written() {
        lines.push(Shown::from("Wrote the entries that fit to ") + &file + ".");
    }
    if are_closing_lines_true(outcome, reports) {
        lines.extend(outcome.closing_lines());
    } else {
        lines.push(Shown::from("Nothing was written to ") + &file + ".");
    }

    let mut blocks = if is_unchanged { Vec::new() } else { outcome.plan_output.blocks(markup) };
    blocks.push(Block::Lines(lines));
    blocks
}

/// Whether the outcome's usual closing lines can be shown. Of an unchanged file they say that it "is like
/// that already", unless `--only-safe` held something back. That would be wrong if, say, no entry fits.
fn are_closing_lines_true(outcome: &WriteOutcome, reports: &[VerifyReport]) -> bool {
    let has_fitting_entry_already =
        |report: &VerifyReport| report.fitting_entry.is_some() && report.changed_entry().is_none();
    match outcome.ending {
        Ending::Unchanged => outcome.has_held_back() || reports.iter().all(has_fitting_entry_already),
        _ => true,
    }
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
