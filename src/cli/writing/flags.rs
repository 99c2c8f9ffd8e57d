//! The flags of every command that changes a catalog. Doc comments on the fields are the help text.

use std::path::Path;

use crate::base::error::ErrorMessage;
use crate::cli::flags::{Format, JournalFlags};
use crate::system::setup::Setup;

#[derive(clap::Args)]
#[command(next_help_heading = "Writing")]
pub struct WriteFlags {
    /// Write even a change that needs approval. It isn't recorded in the accepted file
    #[arg(long)]
    pub allow_breaking: bool,
    /// Write the changes that need no approval, and hold back the rest
    #[arg(long, conflicts_with = "allow_breaking")]
    pub only_safe: bool,
    #[command(flatten)]
    pub journals: JournalFlags,
    /// Say what would happen, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    #[arg(long, default_value = "text")]
    pub format: Format,
}

impl WriteFlags {
    /// Whether the user may be repeating a command, to write what `--only-safe` held back the first time.
    /// Part of the change may then be in the file already.
    pub fn may_be_second_run(&self) -> bool {
        self.only_safe || self.allow_breaking
    }

    /// Completes `setup`, so that it can judge a change to `catalog`. This reads the journals, which list the
    /// interrupted tasks, and the file of changes that the team has accepted. It fails if one can't be read.
    pub fn with_journals_and_accepted(&self, setup: &Setup, catalog: &Path) -> Result<Setup, ErrorMessage> {
        // If the deployed version is a git revision, only the changes that were accepted since then count.
        let deployed = setup.project().deployed_for(catalog);
        setup
            .clone()
            .with_journals(&self.journals.paths)
            .with_accepted(deployed.as_ref())
            .require_complete()
    }
}
