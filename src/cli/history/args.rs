//! The arguments of `modelcap history`.

use std::path::PathBuf;

use crate::catalog::impact::Pattern;
use crate::cli::writing::WriteFlags;

#[derive(clap::Args)]
// `--only-safe` comes with `WriteFlags`, but isn't offered here: without `--take` or `--revision`, only safe
// versions are chosen.
#[command(mut_arg("only_safe", |flag| flag.hide(true)))]
pub struct Args {
    /// A catalog in a git repository
    pub file: PathBuf,
    /// Restore the entries that let the most tasks resume
    #[arg(long)]
    pub(super) restore: bool,
    /// With --restore: take the earlier top-level revision too
    #[arg(long, requires = "restore")]
    pub(super) revision: bool,
    /// With --restore: for these entries, take the version that lets the most tasks resume, even if others
    /// then won't
    #[arg(long, value_name = "PATTERN", value_parser = Pattern::parse, requires = "restore")]
    pub(super) take: Vec<Pattern>,
    #[command(flatten)]
    pub(super) flags: WriteFlags,
}
