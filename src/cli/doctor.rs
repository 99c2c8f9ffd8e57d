//! `modelcap doctor`.

use std::path::PathBuf;

use super::flags::Format;
use super::input;
use super::output::{CommandResult, Output, Status};
use crate::system::installation::EigentHome;
use crate::tools::doctor::Examination;
use crate::upstream::eigent::{Basis, Rules};

#[derive(clap::Args)]
pub struct Args {
    /// Eigent's resources folder, or a source checkout [default: look in the usual places]
    #[arg(long, value_name = "DIR")]
    eigent_dir: Option<PathBuf>,
    /// Give 1 unless the catalog in use has this file's digests
    #[arg(long, value_name = "FILE")]
    expect: Option<PathBuf>,
    /// `json` serves as a journal, and has nothing of the Runs' content. `markdown` is for a ticket, and leaves your name out of the paths
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args, rules: &Rules, out: &mut Output) -> CommandResult {
    let chosen = (rules.basis() == Basis::Chosen).then(|| rules.release());
    let mut examination = Examination::of(&EigentHome::of_user(), args.eigent_dir.as_deref(), chosen);
    let mut is_as_expected = true;
    if let Some(file) = &args.expect {
        let expected = input::catalog(Some(file), rules)?;
        if expected.report.is_refused_once_saved() {
            return Err(input::cannot(
                "expect",
                file,
                "Eigent refuses it. `modelcap check` says what to mend",
            ));
        }
        is_as_expected = examination.expect(file, &expected.preview);
    }
    let report = examination.report();
    match args.format {
        Format::Text => out.text(&report.text()),
        Format::Json => out.json(&serde_json::json!(report)),
        Format::Markdown => out.line(&report.ticket().fenced("text")),
    }
    Ok(Status::finding_if(examination.fails_models() || !is_as_expected))
}
