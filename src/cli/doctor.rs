//! `modelcap doctor`: examines the Eigent on this machine, and prints a report.
//!
//! It may run as root in a user's home. It then acts as that home's owner, so that it sees only what the
//! user's Eigent can see.

use std::path::{Path, PathBuf};

use super::flags::Format;
use super::input;
use super::output::{CommandResult, Output, Status};
use crate::base::error::ErrorMessage;
use crate::catalog::check::ProblemReport;
use crate::catalog::document::Document;
use crate::system::installation::EigentHome;
use crate::system::setup::Setup;
use crate::tools::doctor::Examination;
use crate::upstream::eigent::{Basis, FileKind, Rules};

#[derive(clap::Args)]
pub struct Args {
    /// Eigent's resources folder, or a source checkout [default: look in the usual places]
    #[arg(long, value_name = "DIR")]
    eigent_dir: Option<PathBuf>,
    /// Exit with 1 unless this machine has all that `modelcap use FILE` would give it
    #[arg(long, value_name = "FILE")]
    expect: Option<PathBuf>,
    /// Also write the JSON report to this file, whole or not at all, and readable by everybody
    #[arg(long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// `json` lists the interrupted tasks, without their content, so that `diff --journal` can read it.
    /// `markdown` is for a ticket, and leaves your name out of the paths
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args, rules: &Rules, out: &mut Output) -> CommandResult {
    // If `--eigent` names a release of Eigent, use that one. Otherwise the examination finds out which is
    // installed.
    let chosen_release = if rules.basis() == Basis::Chosen { Some(rules.release()) } else { None };
    let eigent_dir = args.eigent_dir.as_deref();
    let home = EigentHome::for_current_user();
    let mut examination = home.as_owner(|| Ok(Examination::of(&home, eigent_dir, chosen_release)))?;

    // An error here is returned only after `--output` is written. The team needs the report most when the
    // expected file is out of reach.
    let comparison = match &args.expect {
        Some(file) => has_expected_catalog(&mut examination, file, &home, rules),
        None => Ok(true),
    };
    let report = examination.report();
    if let Some(path) = &args.output {
        // The owner could have put a symlink in their home, so a path that leads through it is written as
        // them.
        home.as_owner_if_inside(path, || {
            report.write(path).map_err(|error| ErrorMessage::cannot("write", path, error))
        })?;
    }
    let is_as_expected = comparison?;

    match args.format {
        Format::Text => out.text(&report.text()),
        Format::Json => out.json(&report),
        Format::Markdown => out.line(&report.ticket_text().fenced("text")),
    }
    Ok(Status::finding_if(examination.has_errors() || !is_as_expected))
}

/// Whether this machine has all that `modelcap use FILE` would give it. The examination records the answer.
fn has_expected_catalog(
    examination: &mut Examination,
    file: &Path,
    home: &EigentHome,
    rules: &Rules,
) -> Result<bool, ErrorMessage> {
    let (document, setup) = home.as_owner_if_inside(file, || read_expected(file, rules))?;
    home.as_owner(|| Ok(examination.check_expected(file, &document, setup)))
}

/// Reads the catalog that `--expect` names, and the `Setup` from its project file, `modelcap.toml`.
fn read_expected(file: &Path, rules: &Rules) -> Result<(Document, Setup), ErrorMessage> {
    let document = input::read_document(file, Some(FileKind::Catalog))?;
    // An error in the encoding doesn't count, because Modelcap always writes plain UTF-8.
    if ProblemReport::of(&document, rules).is_rejected_once_saved() {
        let reason = "Eigent rejects it. `modelcap check` says what to fix";
        return Err(ErrorMessage::cannot("expect", file, reason));
    }
    Ok((document, Setup::for_rollout(Some(file))))
}
