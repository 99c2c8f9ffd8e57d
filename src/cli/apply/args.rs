//! The arguments of `modelcap use`. Doc comments on the fields are the help text.
//!
//! The command makes this machine's Eigent use a catalog. A change that would stop an interrupted task from
//! resuming waits for a later `use`. A *personal entry* is one of the user's own, kept on top of the team's
//! catalog.

use std::path::PathBuf;

use crate::catalog::impact::Pattern;
use crate::cli::flags::Format;
use crate::cli::input;
use crate::upstream::eigent::Scope;

#[derive(clap::Args)]
pub struct Args {
    /// The team's catalog, or an override to keep as a personal entry
    /// [default: the catalog that was named last]
    #[arg(conflicts_with_all = ["undo", "drop"])]
    pub file: Option<PathBuf>,
    /// The team has reviewed this file: take every change, and wait only for tasks
    #[arg(long, conflicts_with = "undo")]
    pub reviewed: bool,
    /// Change these entries now, even if a task won't resume. Repeatable
    #[arg(long, value_name = "PATTERN", value_parser = Pattern::parse, conflicts_with = "undo")]
    pub accept: Vec<Pattern>,
    /// Take a personal entry back
    #[arg(long, value_name = "PLATFORM/MODEL", value_parser = input::parse_scope, conflicts_with = "undo")]
    pub drop: Option<Scope>,
    /// Go back to what this machine used before the last change
    #[arg(long)]
    pub undo: bool,
    /// Change everything now, even if tasks won't resume
    #[arg(long)]
    pub allow_breaking: bool,
    /// Say what would happen, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Eigent's resources folder, or a source checkout [default: look in the usual places]
    #[arg(long, value_name = "DIR")]
    pub eigent_dir: Option<PathBuf>,
    #[arg(long, default_value = "text")]
    pub format: Format,
}
