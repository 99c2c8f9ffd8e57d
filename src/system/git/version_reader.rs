//! Reads many versions of a file through one `git cat-file --batch` process.
//!
//! That process gives a *blob*, which is a file's content as git stores it. A symlink, or a file that is
//! stored through a filter such as Git LFS, needs more than its blob, so it is read the slower way through a
//! [`Tree`].

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use super::error::GitError;
use super::log_record::{FileVersion, LogRecord};
use super::repository::{Repository, check_size};
use super::tree::Tree;
use crate::system::files::{ReadError, Text};

/// How git stores the file whose versions are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    /// A blob is the file's text.
    Plain,
    /// A blob has to go through a filter to give the text.
    Filtered,
}

/// Owns the git process, which ends when this is dropped.
pub struct VersionReader<'a> {
    repository: &'a Repository,
    storage: Storage,
    git: Child,
    /// This is `Some` until the reader is dropped.
    pipes: Option<BatchPipes>,
}

impl<'a> VersionReader<'a> {
    pub fn start(repository: &'a Repository, storage: Storage) -> Result<Self, GitError> {
        let mut command = repository.command(&["cat-file", "--batch"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut git = command.spawn().map_err(GitError::NotStarted)?;
        let pipes = match (git.stdin.take(), git.stdout.take()) {
            (Some(requests), Some(answers)) => {
                Some(BatchPipes { requests, answers: BufReader::new(answers) })
            }
            _ => None,
        };
        Ok(Self { repository, storage, git, pipes })
    }

    /// Reads `version`, which is the file before or after the commit that `record` describes.
    ///
    /// The inner error is for a version that is missing or isn't text, which is no reason to stop reading
    /// others.
    pub fn read(
        &mut self,
        record: &LogRecord,
        version: &FileVersion,
    ) -> Result<Result<Text, ReadError>, GitError> {
        match self.read_text(record, version) {
            Ok(text) => Ok(Ok(text)),
            Err(GitError::Read(error)) => match error {
                ReadError::Missing | ReadError::Binary | ReadError::NotUtf8 { .. } => Ok(Err(error)),
                _ => Err(GitError::Read(error)),
            },
            Err(error) => Err(error),
        }
    }

    fn read_text(&mut self, record: &LogRecord, version: &FileVersion) -> Result<Text, GitError> {
        if version.is_absent() {
            return Err(ReadError::Missing.into());
        }
        let tree = Tree { repository: self.repository, commit: &record.commit.id };
        // A symlink or a submodule has no blob with the file's text. It is read as the commit has left it,
        // even if `version` is the one before.
        if !version.is_plain_file() {
            return tree.read(&record.path)?.ok_or(ReadError::Missing.into());
        }

        if self.storage == Storage::Plain
            && let Some(pipes) = &mut self.pipes
        {
            return match pipes.read_blob(&version.blob_id)? {
                Some(bytes) => Ok(Text::decode(bytes)?),
                None => Err(GitError::NotDownloaded(record.commit.short_id().to_owned())),
            };
        }
        tree.file_text(&version.blob_id, &record.path)
    }
}

impl Drop for VersionReader<'_> {
    fn drop(&mut self) {
        // Git ends when its input is closed.
        self.pipes = None;
        let _ = self.git.wait();
    }
}

/// The input and the output of `git cat-file --batch`.
struct BatchPipes {
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl BatchPipes {
    /// Returns `None` if this clone doesn't have the blob.
    fn read_blob(&mut self, blob_id: &str) -> Result<Option<Vec<u8>>, ReadError> {
        writeln!(self.requests, "{blob_id}")?;

        // The answer starts with the line "ID blob SIZE", or is only "ID missing".
        let mut header = String::new();
        self.answers.read_line(&mut header)?;
        let Some(size_word) = header.split_whitespace().nth(2) else { return Ok(None) };
        let Ok(size) = size_word.parse::<u64>() else { return Ok(None) };
        check_size(size)?;

        // The content follows, and then a line break that isn't part of it.
        let mut bytes = vec![0; size as usize + 1];
        self.answers.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(Some(bytes))
    }
}
