//! `modelcap verify`: sends small requests, called *probes*, to find out which efforts a deployment accepts.
//! It is the only command that uses the network.
//!
//! Each model's answers make a [`VerifyReport`], which compares them with the catalog and names the entry
//! that fits them. `--write` puts those entries into the catalog.
//!
//! The exit status is `Clean`, `Finding` or `CouldNotRun`, from best to worst, so `max` picks the worst.

mod args;
mod dry_run;
mod json;
mod probing;
mod results;
mod saving;

pub use args::Args;
use results::WriteSection;

use super::input;
use super::output::{CommandResult, Output, Status, print_stderr};
use super::writing::{CatalogWriter, WriteOutcome};
use crate::system::setup::Setup;
use crate::tools::verify::{self, NoFitReason, ProbePlan, StopReason, VerifyReport};
use crate::upstream::eigent::Catalog;

pub fn run(args: &Args, setup: &Setup, out: &mut Output) -> CommandResult {
    // This is the environment variable that holds the API key, if the user named one.
    let key_variable = args.key_variable()?;
    let checked = input::read_catalog(args.catalog.as_deref(), setup.rules())?;
    let catalog = checked
        .accepted()
        .ok_or("Eigent rejects the catalog, so nothing was sent. `modelcap check` says what to fix")?;
    let plans = probing::plan_probes(args, catalog, setup)?;
    let notice = verify::notice_before_sending(&plans.iter().collect::<Vec<&ProbePlan>>());
    if args.flags.dry_run {
        dry_run::print(args, &plans, notice, &key_variable.unwrap_or_default(), out);
        return Ok(Status::Clean);
    }

    // Requests may be billed, so whatever can fail without them fails first.
    if !verify::AVAILABLE {
        return Err(StopReason::NoNetworkCode.message().into());
    }
    let key = match key_variable {
        Some(variable) => Some(variable.read()?),
        None => None,
    };
    if let Some(writer) = args.writer(setup) {
        writer.check_ready()?;
    }

    print_stderr(&notice);
    let reports = probing::send_probes(args, &plans, key.as_ref(), catalog, setup);
    let setup = with_observed_models(setup, &reports);
    // There is a writer only with `--write`. It is made anew here, so that it has the updated setup.
    match args.writer(&setup) {
        Some(writer) => write_and_print(args, &writer, &reports, catalog, out),
        None => Ok(preview_and_print(args, &reports, catalog, &setup, out)),
    }
}

/// Adds what the answers have shown to the known models, so that the new entries are judged by what was
/// observed.
fn with_observed_models(setup: &Setup, reports: &[VerifyReport]) -> Setup {
    let mut models = setup.models().clone();
    for report in reports {
        models = report.add_observed_row_to(models);
    }
    setup.with_models(models)
}

/// Prints the results when `--write` isn't given, along with the verdict on how safe writing would be.
fn preview_and_print(
    args: &Args,
    reports: &[VerifyReport],
    catalog: &Catalog,
    setup: &Setup,
    out: &mut Output,
) -> Status {
    let write_section = match saving::preview(args, reports, catalog, setup) {
        Some(verdict) => WriteSection::Preview(verdict),
        None => WriteSection::Nothing,
    };
    results::print(args, reports, write_section, out);
    reports.iter().map(status_of_report).max().unwrap_or(Status::Clean)
}

/// Does `--write`, and prints the results. `catalog` is the file as it was before the probes were sent.
fn write_and_print(
    args: &Args,
    writer: &CatalogWriter,
    reports: &[VerifyReport],
    catalog: &Catalog,
    out: &mut Output,
) -> CommandResult {
    let attempt = saving::write_entries(args, writer, reports, catalog);

    // The answers were paid for, so they are printed before a failure to write is returned.
    let write_section = match &attempt.result {
        Ok(outcome) => WriteSection::Outcome(outcome),
        Err(_) => WriteSection::Nothing,
    };
    results::print(args, reports, write_section, out);
    out.flush()?;
    saving::print_skipped_entries(args, reports, &attempt.edited_meanwhile);
    let outcome = attempt.result?;

    // What was observed also goes into `modelcap.toml`, so that later commands go by it.
    saving::record_in_project(reports, &outcome)?;

    // It is a finding if part of the change was stopped or held back, or if an entry was skipped because
    // somebody edited it meanwhile.
    let mut status = Status::finding_if(outcome.falls_short() || !attempt.edited_meanwhile.is_empty());
    for report in reports {
        status = status.max(status_after_writing(report, &outcome));
    }
    Ok(status)
}

/// `Finding` if tasks on the report's model fail, `Clean` if they don't, and `CouldNotRun` if the answers
/// don't settle it.
fn status_of_report(report: &VerifyReport) -> Status {
    match report.tasks_fail() {
        Some(fails) => Status::finding_if(fails),
        None => Status::CouldNotRun,
    }
}

/// Like [`status_of_report`], for the catalog as it is after `--write`.
fn status_after_writing(report: &VerifyReport, outcome: &WriteOutcome) -> Status {
    let is_entry_written = outcome.is_written() && outcome.plan().find(&report.plan.target.scope()).is_some();
    let status = if is_entry_written {
        status_of_report(&report.with_fitting_entry())
    } else {
        status_of_report(report)
    };

    // The user asked for an entry, and none can be made because a request got no answer.
    if status == Status::Clean && report.no_fit == Some(NoFitReason::Unanswered) {
        return Status::CouldNotRun;
    }
    status
}
