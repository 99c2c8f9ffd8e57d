//! `modelcap doctor`.

use std::path::PathBuf;

use super::flags::Format;
use super::output::{CommandResult, Output, Status};
use crate::system::installation::EigentHome;
use crate::tools::doctor::Examination;
use crate::upstream::eigent::{Basis, Rules};

#[derive(clap::Args)]
pub struct Args {
    /// Eigent's resources folder, or a source checkout [default: look in the usual places]
    #[arg(long, value_name = "DIR")]
    eigent_dir: Option<PathBuf>,
    /// `markdown` is for a ticket, and leaves your name out of the paths
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args, rules: &Rules, out: &mut Output) -> CommandResult {
    let chosen = (rules.basis() == Basis::Chosen).then(|| rules.release());
    let examination = Examination::of(&EigentHome::of_user(), args.eigent_dir.as_deref(), chosen);
    let report = examination.report();
    match args.format {
        Format::Text => out.text(&report.text()),
        Format::Json => out.json(&serde_json::json!(report)),
        Format::Markdown => out.line(&report.ticket().fenced("text")),
    }
    Ok(Status::finding_if(examination.fails_models()))
}
