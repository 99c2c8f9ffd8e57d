//! The arguments of `modelcap diff`, and which files they name as the edited ones and as the *baseline*, the
//! earlier version that an edited file is compared with. Doc comments on the fields are the help text.

use std::path::{Path, PathBuf};

use crate::base::error::ErrorMessage;
use crate::catalog::impact::Pattern;
use crate::cli::flags::{Format, JournalFlags, ReadAs};
use crate::cli::input;
use crate::system::project::{OtherVersion, Project};

// The indent lines the later forms up with the first, which follows "Usage: ".
const USAGE: &str = "\
modelcap diff [OPTIONS] <FILE>
       modelcap diff [OPTIONS] <OLD> <NEW>
       modelcap diff [OPTIONS] --against <REV> <FILE>...";

const NO_BASELINE: &str = "diff needs a baseline: OLD and NEW, --against REV, \
                           or another file or revision as `deployed` in modelcap.toml";

#[derive(clap::Args)]
#[command(override_usage = USAGE)]
pub struct Args {
    /// One file, to compare with `deployed` of modelcap.toml; or the baseline and the edited file; or, with
    /// --against, the files to compare with their own past
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take the baseline from this git revision. 'REV...' means the merge base of REV and HEAD
    #[arg(long, value_name = "REV")]
    against: Option<String>,
    /// Like --against, but `deployed` in modelcap.toml comes first
    #[arg(long, value_name = "REV", conflicts_with = "against")]
    fallback: Option<String>,
    #[command(flatten)]
    pub journals: JournalFlags,
    /// Also write the journals' tasks and their verdicts to this file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Report changes to these entries, and their tasks, without failing. PLATFORM/MODEL or base:MODEL,
    /// with * and ?
    #[arg(long, value_name = "PATTERN", value_parser = Pattern::parse)]
    pub accept: Vec<Pattern>,
    /// Accept exactly the changes that this file lists. A failing diff prints the lines to add
    #[arg(long, value_name = "FILE")]
    pub accepted: Option<PathBuf>,
    /// Add those lines to the accepted file
    #[arg(long)]
    pub record: bool,
    /// Read the edited file as this, whatever it looks like
    #[arg(long)]
    pub kind: Option<ReadAs>,
    #[arg(long, default_value = "text")]
    pub format: Format,
}

impl Args {
    /// The files to review. This fails if the arguments don't fit together.
    pub(super) fn edited_files(&self) -> Result<&[PathBuf], ErrorMessage> {
        self.check_standard_input()?;
        if let Some(csv) = &self.csv
            && !csv.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"))
        {
            return Err("--csv replaces its file, so that name must end in .csv".into());
        }

        if self.has_git_revision() {
            if self.csv.is_some() && self.files.len() > 1 {
                return Err("--csv takes the tasks of one catalog".into());
            }
            return Ok(&self.files);
        }
        match self.files.as_slice() {
            [edited] | [_, edited] => Ok(std::slice::from_ref(edited)),
            _ => Err("diff takes one file, or OLD and NEW, or else --against REV".into()),
        }
    }

    fn check_standard_input(&self) -> Result<(), ErrorMessage> {
        let files_from_stdin = self.files.iter().filter(|path| input::is_stdin(path)).count();
        let is_accepted_from_stdin = self.accepted.as_deref().is_some_and(input::is_stdin);

        let is_read_twice = files_from_stdin > 1 || (files_from_stdin == 1 && is_accepted_from_stdin);
        let needs_its_history = files_from_stdin > 0 && self.has_git_revision();
        if is_read_twice || needs_its_history {
            return Err("standard input can be only one side, and has no git history".into());
        }
        Ok(())
    }

    fn has_git_revision(&self) -> bool {
        self.against.is_some() || self.fallback.is_some()
    }

    /// The file OLD, if the command has the form `diff OLD NEW`.
    pub(super) fn old_file(&self) -> Option<&Path> {
        match self.files.as_slice() {
            [old, _new] if !self.has_git_revision() => Some(old),
            _ => None,
        }
    }

    /// Where the baseline of an edited file comes from. `project` is what that file's `modelcap.toml` says.
    pub(super) fn baseline_source(
        &self,
        edited: &Path,
        project: &Project,
    ) -> Result<OtherVersion, ErrorMessage> {
        if let Some(revision) = &self.against {
            Ok(OtherVersion::Git(revision.clone()))
        } else if let Some(old) = self.old_file() {
            Ok(OtherVersion::File(old.to_owned()))
        } else if let Some(deployed) = project.deployed_for(edited) {
            Ok(deployed)
        } else if let Some(revision) = &self.fallback {
            Ok(OtherVersion::Git(revision.clone()))
        } else {
            Err(NO_BASELINE.into())
        }
    }
}
