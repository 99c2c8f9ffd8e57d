//! The arguments of `modelcap import`. Doc comments on the fields are the help text.

use std::path::PathBuf;

use crate::cli::writing::WriteFlags;

const AFTER_HELP: &str = "Without --write, it exits with 1 if a deployment is new, needs review, \
                          or has an entry that is wrong for its base.";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The catalog. With --write, a missing one starts from the built-in one
    pub file: PathBuf,
    /// The JSON of `az cognitiveservices account deployment list` or of ARM, LiteLLM's config.yaml,
    /// a /v1/models reply or Ollama's list [default: those of modelcap.toml]
    #[arg(value_name = "INVENTORY")]
    pub inventories: Vec<PathBuf>,
    /// Add an entry for each new deployment
    #[arg(long)]
    pub write: bool,
    /// With --write: also update the entries that differ, and remove those that are retired or take no effort
    #[arg(long, requires = "write")]
    pub sync: bool,
    #[command(flatten)]
    pub flags: WriteFlags,
}
