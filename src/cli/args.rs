//! The commands and their flags. These names are a contract: add to them, never rename them.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};

use super::{add, check, diff, explain, inspect, query};

/// Check Eigent model catalogs, and see what Eigent and the Deuz SDK will do with a model.
///
/// Everything runs offline. `-` stands for standard input. For the editor, run modelcap-gui.
#[derive(Parser)]
#[command(
    name = "modelcap",
    version,
    after_help = "Exit status: 0 nothing wrong, 1 a finding, 2 could not run."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Validate catalogs and overrides exactly as Eigent does
    Check(check::Args),
    /// Show what Eigent and Deuz send for a model, and why
    Inspect(Box<inspect::Args>),
    /// Show which digests an edit changes, and whose Resume that blocks
    Diff(diff::Args),
    /// Register a deployment as a copy of an entry
    Add(add::Args),
    /// Explain a pasted error
    Explain(explain::Args),
    /// Print the catalog's JSON Schema, for other editors
    Schema,
    /// For scripts: answer one JSON question a line from standard input
    Query { kind: query::Kind },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Markdown,
}

#[derive(clap::Args)]
pub struct Sources {
    /// The catalog in force [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub catalog: Option<PathBuf>,
    /// An override, bare or inside model_capability or extra_params
    #[arg(long = "override", value_name = "FILE")]
    pub capability_override: Option<PathBuf>,
}
