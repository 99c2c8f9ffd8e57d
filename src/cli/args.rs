//! The commands and their flags. These names are a contract: add to them, never rename them.

use clap::{Parser, Subcommand};

use super::{
    add, apply, change, check, diff, doctor, explain, history, import, inspect, merge, models, promote,
    query, verify,
};
use crate::upstream::eigent::Rules;

/// Check Eigent model catalogs, and see what Eigent and the Deuz SDK will do with a model.
///
/// Only verify uses the network. `-` stands for standard input. For the editor, run modelcap-gui.
#[derive(Parser)]
#[command(
    name = "modelcap",
    version,
    after_help = "Exit status: 0 nothing wrong, 1 a finding, 2 could not run."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: CliCommand,
    /// The Eigent release whose rules apply, such as 1.0.5 [default: modelcap.toml's, or else the installed one, or else the newest]
    #[arg(long, global = true, value_name = "VERSION", value_parser = Rules::of_version)]
    pub eigent: Option<Rules>,
}

#[derive(Subcommand)]
// Only the command that is run has its flags built, which is a good part of a short run.
#[command(defer = true)]
pub enum CliCommand {
    /// Validate catalogs and overrides exactly as Eigent does
    Check(check::Args),
    /// Show what Eigent and Deuz send for a model, and why
    Inspect(Box<inspect::Args>),
    /// Show what an edit does to new tasks and to interrupted Runs
    Diff(diff::Args),
    /// Register a deployment of a known model, or as a copy of an entry
    Add(add::Args),
    /// List the known models, and what each takes
    Models(models::Args),
    /// Compare deployment lists with a catalog, and add what is new
    Import(import::Args),
    /// Change every entry that a pattern matches
    Set(change::Set),
    /// Remove every entry that a pattern matches
    Remove(change::Remove),
    /// Give an entry another model name
    Rename(change::Rename),
    /// Take entries, and removals, from one catalog into another
    Promote(promote::Args),
    /// Put a catalog into effect on this machine, or take that back
    Use(apply::Args),
    /// Show what each commit of a catalog did, and which one blocked each Run
    History(history::Args),
    /// Merge catalogs by entry, as a git merge driver
    Merge(merge::Args),
    /// Ask a deployment which efforts it accepts. This uses the network, and may be billed
    Verify(verify::Args),
    /// Examine this machine's Eigent: its release, catalog, journal and log
    Doctor(doctor::Args),
    /// Explain an error, a log or Eigent's diagnostics zip
    Explain(explain::Args),
    /// Print the catalog's JSON Schema, for other editors
    Schema,
    /// For scripts: answer one JSON question a line from standard input
    Query { kind: query::QueryTopic },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}
