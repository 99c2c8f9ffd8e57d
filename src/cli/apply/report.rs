//! Prints what `modelcap use` did: a *plan*, which says what the change does to tasks, and then closing lines
//! that say what to do next. That command points this machine's Eigent at Modelcap's *copy* of a catalog.
//!
//! For example, a catalog changes two entries, and an interrupted task needs one of them as it is. That
//! change *waits*. The plan shows the other, and the closing lines say what waits, which file Eigent is now
//! set to, and how to undo that.
//!
//! The facts come from a [`Rollout`]. Its `requested_plan` covers all that was asked for, and its `plan` only
//! the part that needn't wait. If it has a `stop`, nothing at all was changed.

use std::path::Path;

use super::args::Args;
use super::closing::UseOutcome;
use super::closing::closing_lines;
use super::json::print_json;
use super::shown_plan::plan_output;
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup};
use crate::catalog::check::{CheckedCatalog, ProblemReport};
use crate::catalog::document::Document;
use crate::cli::excerpt;
use crate::cli::output::Output;
use crate::system::installation::EigentHome;
use crate::tools::apply::{ApplyRequest, Rollout, StopReason};

pub fn print(args: &Args, outcome: &UseOutcome, home: &EigentHome, out: &mut Output) {
    let closing = closing_lines(args, outcome, home);
    match args.format.markup() {
        Some(markup) => print_for_people(args, outcome, closing, markup, out),
        None => print_json(args, &outcome.rollout, closing, out),
    }
}

/// Prints the plan and the closing lines. As plain text, a rejected file gets its errors in place of a plan.
fn print_for_people(
    args: &Args,
    outcome: &UseOutcome,
    closing: Vec<Shown>,
    markup: Markup,
    out: &mut Output,
) {
    let rollout = &outcome.rollout;
    let mut blocks = Vec::new();
    if markup == Markup::Text
        && rollout.stop == Some(StopReason::Rejected)
        && let ApplyRequest::Catalog { source, text } = &outcome.request
    {
        let path = args.file.as_deref().or(source.path()).unwrap_or(Path::new("-"));
        print_errors(path, text, &rollout.report, out);
    } else {
        blocks.extend(plan_blocks(rollout, markup));
    }
    blocks.push(Block::Lines(closing));
    out.blocks(&blocks, markup);
}

/// Prints excerpts of a file that Eigent would reject. The rollout checked it as a catalog, but it may be an
/// invalid override (a file with one entry), whose own errors say more than that it isn't a catalog.
fn print_errors(path: &Path, text: &str, report_as_catalog: &ProblemReport, out: &mut Output) {
    let document = Document::new(text);
    let own_report = CheckedCatalog::on_any_release(&document).report;
    let report = if own_report.is_rejected() { &own_report } else { report_as_catalog };
    excerpt::print_problems(&Shown::path(path), &document, report, out);
}

/// The plan for what goes ahead, or for all that was stopped. It is empty if there was nothing to do.
fn plan_blocks(rollout: &Rollout, markup: Markup) -> Vec<Block> {
    let mut output = plan_output(rollout);
    if output.plan.entries.is_empty() && !output.plan.is_rejected {
        return Vec::new();
    }
    output.hides_revision_only_changes = true;
    output.blocks(markup)
}
