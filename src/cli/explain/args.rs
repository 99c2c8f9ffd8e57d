//! The arguments of `modelcap explain`. Doc comments on the fields are the help text.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::base::text::join;
use crate::cli::flags::{Format, Sources};
use crate::cli::input;
use crate::tools::explain::Symptom;
use crate::upstream::eigent::{Effort, Scope};

#[derive(clap::Args)]
pub struct Args {
    /// A ticket, logs, Eigent's diagnostics zip, its journal, a .env, a doctor report or a catalog
    /// [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub sources: Sources,
    /// The catalog as it was when a task started, to explain why it won't resume
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// The model, if the text names none
    #[arg(long, value_name = "PLATFORM/MODEL", value_parser = input::parse_scope)]
    pub model: Option<Scope>,
    /// What the customer sees go wrong [default: what the ticket says]
    #[arg(long, value_parser = symptom_parser())]
    pub symptom: Option<Symptom>,
    /// The same as --symptom no-effect, without reading standard input
    #[arg(long, conflicts_with = "symptom")]
    pub no_error: bool,
    /// The known model that their deployment runs
    #[arg(long, value_name = "MODEL")]
    pub base: Option<String>,
    /// The effort that they chose
    #[arg(long, value_parser = parse_effort)]
    pub effort: Option<Effort>,
    /// Their Model Parameters
    #[arg(long, value_name = "JSON")]
    pub config: Option<String>,
    /// Write the catalog that the reply announces, to attach to it. A different file of that name is left
    /// alone
    #[arg(long, value_name = "FILE")]
    pub save_catalog: Option<PathBuf>,
    /// `markdown` prints the reply alone
    #[arg(long, default_value = "text")]
    pub format: Format,
}

/// A parser that knows the symptoms' names, so that clap can list them in the help and in errors.
fn symptom_parser() -> impl TypedValueParser<Value = Symptom> {
    let names = Symptom::ALL.iter().map(<&str>::from);
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Symptom>())
}

/// Parses an effort in any case, and takes Eigent's aliases too.
fn parse_effort(name: &str) -> Result<Effort, String> {
    Effort::parse_lenient(&name.to_lowercase())
        .ok_or_else(|| format!("expected one of {}", join(Effort::ALL)))
}
