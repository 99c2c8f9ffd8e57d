//! Reads and extends a team's "accepted file".
//!
//! A *digest* is a hash of a catalog entry, and an interrupted task resumes only while its digest stays the
//! same. Each line of the accepted file names one change of a digest that the team has agreed to anyway.
//! Lines that were already there at the baseline (the version that a catalog is compared with) belong to past
//! changes and don't count.

use std::path::{Path, PathBuf};

use super::files::{ReadError, Text};
use super::git::{self, CommittedFile, GitError};
use super::paths;
use super::project::OtherVersion;
use super::save::{self, Decision, InPlace};
use crate::base::error::ErrorMessage;
use crate::catalog::plan::{AcceptLine, AcceptedLines};

/// An accepted file, which need not exist yet.
pub struct AcceptedFile {
    pub path: PathBuf,
    /// The file's text at the baseline. It is empty unless the baseline is a git revision that has the file.
    baseline_text: String,
}

impl AcceptedFile {
    /// Reads the file's earlier text from git, if `baseline` is a revision. The file on disk isn't read yet.
    pub fn new(path: &Path, baseline: Option<&OtherVersion>) -> Result<Self, ErrorMessage> {
        let baseline_text = match baseline {
            Some(OtherVersion::Git(revision)) => text_at_revision(path, revision)?,
            _ => String::new(),
        };
        Ok(Self { path: path.to_owned(), baseline_text })
    }

    /// The name that a catalog has in this file's lines, which is its path from this file's folder.
    pub fn catalog_name(&self, catalog: &Path) -> String {
        let folder = self.path.parent().unwrap_or(&self.path);
        paths::relative(catalog, folder)
    }

    /// Parses the result of reading the file. A missing file is no error, and accepts nothing.
    pub fn parse(&self, contents: Result<Text, ReadError>) -> Result<AcceptedLines, ErrorMessage> {
        let text = match contents {
            Ok(file) => file.text,
            Err(ReadError::Missing) => String::new(),
            Err(error) => return Err(ErrorMessage::cannot("read", &self.path, error)),
        };
        AcceptedLines::new(text, &self.baseline_text)
            .map_err(|error| ErrorMessage::cannot("read", &self.path, error))
    }

    /// Adds each of `lines` that the file lacks, and returns how many were added.
    pub fn record(&self, lines: &[AcceptLine]) -> Result<usize, ErrorMessage> {
        // `update` locks and reads the file, and does what the closure decides. `InPlace::Allow` lets it
        // overwrite a file that can't be replaced, such as one with a hard link.
        let updated = save::update(&self.path, InPlace::Allow, |contents| self.add_missing(contents, lines))
            .map_err(|error| ErrorMessage::cannot("save", &self.path, error))?;
        updated.outcome
    }

    /// Decides what [`Self::record`] writes, given the file's current contents. The `Result` in the decision
    /// is what `record` returns.
    fn add_missing(
        &self,
        contents: Result<Text, ReadError>,
        lines: &[AcceptLine],
    ) -> Decision<Result<usize, ErrorMessage>> {
        let accepted = match self.parse(contents) {
            Ok(accepted) => accepted,
            Err(error) => return Decision::leave(Err(error)),
        };

        let missing: Vec<_> = lines.iter().filter(|line| !accepted.has(line)).cloned().collect();
        if missing.is_empty() {
            return Decision::leave(Ok(0));
        }
        Decision::write(accepted.text_with(&missing), Ok(missing.len()))
    }
}

/// A file's text at a git revision. It is empty if the file didn't exist then, or isn't in a repository.
fn text_at_revision(path: &Path, revision: &str) -> Result<String, ErrorMessage> {
    match git::baseline(path, revision) {
        Ok(CommittedFile::File { text: file, .. }) => Ok(file.text),
        Ok(CommittedFile::Absent) | Err(GitError::NoRepository) => Ok(String::new()),
        Err(error) => {
            let context = format!("can't read {} at {revision}", path.display());
            Err(ErrorMessage::new(error).context(context))
        }
    }
}
