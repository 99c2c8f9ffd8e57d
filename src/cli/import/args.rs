//! The arguments of `modelcap import`, which compares a catalog with *inventories*: the lists of a team's
//! deployments that Azure, LiteLLM and others print. Doc comments on the fields are the help text.

use std::path::PathBuf;

use crate::cli::writing::WriteFlags;

const AFTER_HELP: &str = "Without --write, it exits with 1 if a deployment is new, needs review, \
                          or has an entry that is wrong for the model that it runs.";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The catalog. If it doesn't exist, --write makes it from Eigent's built-in catalog
    pub file: PathBuf,
    /// The JSON of `az cognitiveservices account deployment list` or of Azure Resource Manager, LiteLLM's
    /// config.yaml, a /v1/models reply or Ollama's list [default: the inventories in modelcap.toml]
    #[arg(value_name = "INVENTORY")]
    pub inventories: Vec<PathBuf>,
    /// Add an entry for each new deployment
    #[arg(long)]
    pub write: bool,
    /// With --write: also update the entries that differ, and remove those whose deployment is gone or has no
    /// thinking efforts
    #[arg(long, requires = "write")]
    pub sync: bool,
    #[command(flatten)]
    pub flags: WriteFlags,
}
