//! The accepted file on disk and in git.

use std::path::{Path, PathBuf};

use super::files::{ReadError, Text};
use super::git::{self, CommittedFile, GitError};
use super::paths;
use super::project::OtherVersion;
use super::save::{self, Decision, InPlace};
use crate::base::error::ErrorMessage;
use crate::catalog::plan::{AcceptLine, Accepted};

pub struct AcceptedFile {
    pub path: PathBuf,
    /// Its text at the baseline, if that is in git.
    earlier: String,
}

impl AcceptedFile {
    pub fn new(path: &Path, baseline: Option<&OtherVersion>) -> Result<Self, ErrorMessage> {
        let mut file = Self { path: path.to_owned(), earlier: String::new() };
        if let Some(OtherVersion::Git(revision)) = baseline {
            match git::baseline(path, revision) {
                Ok(CommittedFile::File { text, .. }) => file.earlier = text.text,
                Ok(CommittedFile::Absent) | Err(GitError::NoRepository) => {}
                Err(error) => {
                    return Err(format!("can't read {} at {revision}: {error}", path.display()).into());
                }
            }
        }
        Ok(file)
    }

    /// What its lines call a catalog.
    pub fn name_of(&self, catalog: &Path) -> String {
        paths::relative(catalog, self.path.parent().unwrap_or(&self.path))
    }

    /// A missing file accepts nothing.
    pub fn parse(&self, read: Result<Text, ReadError>) -> Result<Accepted, ErrorMessage> {
        let text = match read {
            Err(ReadError::Missing) => Ok(String::new()),
            read => read.map(|file| file.text).map_err(ErrorMessage::new),
        };
        let accepted = text.and_then(|text| Ok(Accepted::new(text, &self.earlier)?));
        accepted.map_err(|why| why.for_file("read", &self.path))
    }

    /// Adds those of the lines that it lacks, and says how many they were.
    pub fn record(&self, lines: &[AcceptLine]) -> Result<usize, ErrorMessage> {
        let decide = |now| {
            let accepted = match self.parse(now) {
                Ok(accepted) => accepted,
                Err(why) => return Decision::leave(Err(why)),
            };
            match Vec::from_iter(lines.iter().filter(|line| !accepted.has(line)).cloned()) {
                missing if missing.is_empty() => Decision::leave(Ok(0)),
                missing => Decision::write(accepted.with(&missing), Ok(missing.len())),
            }
        };
        let updated = save::update(&self.path, InPlace::Allow, decide);
        updated
            .map_err(|error| ErrorMessage::cannot("save", &self.path, error))?
            .outcome
    }
}
