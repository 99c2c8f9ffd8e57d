//! `modelcap doctor`.

use std::path::{Path, PathBuf};

use super::flags::Format;
use super::input;
use super::output::{CommandResult, Output, Status};
use crate::base::error::ErrorMessage;
use crate::catalog::check::Report;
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
    /// `json` serves as a journal, and has nothing of the tasks' content. `markdown` is for a ticket, and leaves your name out of the paths
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args, rules: &Rules, out: &mut Output) -> CommandResult {
    let chosen = (rules.basis() == Basis::Chosen).then(|| rules.release());
    let home = EigentHome::of_user();
    // As root, it must see only what the user's Eigent can.
    let mut examination = home.as_owner(|| Ok(Examination::of(&home, args.eigent_dir.as_deref(), chosen)))?;
    let is_as_expected = args.expect.as_deref().map_or(Ok(true), |file| {
        let (document, project) = home.as_owner_if_inside(file, || read_expected(file, rules))?;
        home.as_owner(|| Ok(examination.expect(file, &document, project)))
    });
    let report = examination.report();
    // The team needs the report most when the file is out of reach.
    if let Some(path) = &args.output {
        home.as_owner_if_inside(path, || {
            report.write(path).map_err(|error| ErrorMessage::cannot("write", path, error))
        })?;
    }
    let is_as_expected = is_as_expected?;
    match args.format {
        Format::Text => out.text(&report.text()),
        Format::Json => out.json(&serde_json::json!(report)),
        Format::Markdown => out.line(&report.ticket().fenced("text")),
    }
    Ok(Status::finding_if(examination.fails_models() || !is_as_expected))
}

fn read_expected(file: &Path, rules: &Rules) -> Result<(Document, Setup), ErrorMessage> {
    let document = input::document(file, Some(FileKind::Catalog))?;
    if Report::of(&document, rules).is_rejected_once_saved() {
        return Err(ErrorMessage::cannot(
            "expect",
            file,
            "Eigent rejects it. `modelcap check` says what to fix",
        ));
    }
    Ok((document, Setup::of_source(Some(file))))
}
