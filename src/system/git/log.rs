//! Gives every version that a file has had on the current branch. One git process lists them, and one more
//! reads them all.
//!
//! The *main line* is the history that follows each merge's first parent. A merge counts there as one change,
//! since that is when its branch went live. The commits of the merged branches are *side changes*.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::Path;

use super::error::GitError;
use super::filters::{Attributes, filter_name};
use super::log_record::{Commit, FileVersion, LogRecord, read_log};
use super::repository::{Repository, path_for_git};
use super::split_path::SplitPath;
use super::version_reader::{Storage, VersionReader};
use crate::system::files::{ReadError, Text};
use crate::system::paths;

/// The commits that changed one file.
pub struct FileLog {
    repository: Repository,
    /// The id of the commit that is checked out. It is empty if the repository has no commit.
    head: String,
    /// The changes on the main line, oldest first.
    main_line: Vec<LogRecord>,
    /// Whether a stored version has to go through a git filter to give its text.
    storage: Storage,
    /// Whether older changes may be missing: the clone is shallow, and the file is older than its oldest
    /// commit.
    pub is_cut_short: bool,
}

/// A change to the file that isn't between two versions of the main line. `T` is a parsed version.
pub struct SideChange<T> {
    pub commit: Commit,
    pub is_merge: bool,
    /// The parent's version, or `None` if the parent has no such file.
    pub before: Option<T>,
    pub after: T,
}

impl FileLog {
    /// Lists the changes to the file at `path` on the main line, also from before it was renamed.
    pub fn of_file(path: &Path) -> Result<Self, GitError> {
        let split_path = SplitPath::new(&paths::real(path));
        let repository = Repository::around(&split_path.folder)?;
        let path = split_path.inside(&repository)?;
        let Ok(head) = repository.resolve("HEAD") else { return Ok(Self::without_commits(repository)) };

        let mut main_line =
            read_log(&repository, &["--follow", "--first-parent"], &head, [path_for_git(&path)])?;
        main_line.reverse();

        let is_cut_short = repository.is_shallow() && !has_commit_before(&repository, &main_line);
        let storage = match filter_name(&repository, &path, Attributes::InWorkingTree)? {
            Some(_) => Storage::Filtered,
            None => Storage::Plain,
        };
        Ok(Self { repository, head, main_line, storage, is_cut_short })
    }

    fn without_commits(repository: Repository) -> Self {
        Self {
            repository,
            head: String::new(),
            main_line: Vec::new(),
            storage: Storage::Plain,
            is_cut_short: false,
        }
    }

    /// How many commits on the main line changed the file.
    pub fn commit_count(&self) -> usize {
        self.main_line.len()
    }

    /// Calls `visit` with each version on the main line, oldest first, until it asks to stop. The versions
    /// come one at a time, since they may not fit in memory together. A commit that deleted the file gives
    /// [`ReadError::Missing`].
    pub fn for_each_version(
        &self,
        mut visit: impl FnMut(&Commit, Result<Text, ReadError>) -> ControlFlow<()>,
    ) -> Result<(), GitError> {
        let mut reader = VersionReader::start(&self.repository, self.storage)?;
        for record in &self.main_line {
            let text = reader.read(record, &record.after)?;
            if visit(&record.commit, text).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Returns the changes on every merged branch, newest first. `parse` is called once for each distinct
    /// version.
    pub fn side_changes<T: Clone>(
        &self,
        parse: impl FnMut(&Commit, Result<Text, ReadError>) -> T,
    ) -> Result<Vec<SideChange<T>>, GitError> {
        if self.main_line.is_empty() {
            return Ok(Vec::new());
        }
        let records = self.side_records()?;
        let reader = VersionReader::start(&self.repository, self.storage)?;
        let mut versions = ParsedVersions { reader, parse, by_blob_id: HashMap::new() };

        let mut changes = Vec::new();
        for record in records {
            let after = versions.get(&record, &record.after)?;
            let before = if record.before.is_plain_file() {
                Some(versions.get(&record, &record.before)?)
            } else {
                None
            };
            changes.push(SideChange { commit: record.commit, is_merge: record.is_merge, before, after });
        }
        Ok(changes)
    }

    /// Lists the changes off the main line, under any path that the file has had. Only a change that leaves a
    /// plain file counts, so a deletion doesn't.
    fn side_records(&self) -> Result<Vec<LogRecord>, GitError> {
        let paths: BTreeSet<_> = self.main_line.iter().map(|record| path_for_git(&record.path)).collect();
        // Without `--full-history`, git may skip a merged branch whose changes didn't survive the merge.
        let options = ["--full-history", "--topo-order", "--no-renames"];
        let mut records = read_log(&self.repository, &options, &self.head, paths)?;

        let main_line_changes: HashSet<_> = self.main_line.iter().map(change_id).collect();
        records
            .retain(|record| record.after.is_plain_file() && !main_line_changes.contains(&change_id(record)));
        Ok(records)
    }
}

/// Identifies a change by its commit and the version before it. A merge has one change for each parent, so
/// the commit alone isn't enough.
fn change_id(record: &LogRecord) -> (&str, &str) {
    (&record.commit.id, &record.before.blob_id)
}

/// Whether the clone has the parent of the main line's oldest commit.
fn has_commit_before(repository: &Repository, main_line: &[LogRecord]) -> bool {
    let Some(oldest) = main_line.first() else { return false };
    repository.resolve(&format!("{}^", oldest.commit.id)).is_ok()
}

/// Reads and parses versions of the file, each distinct content only once.
struct ParsedVersions<'a, T, Parse> {
    reader: VersionReader<'a>,
    parse: Parse,
    by_blob_id: HashMap<String, T>,
}

impl<T: Clone, Parse: FnMut(&Commit, Result<Text, ReadError>) -> T> ParsedVersions<'_, T, Parse> {
    /// Returns the parsed `version`, which is one side of `record`.
    fn get(&mut self, record: &LogRecord, version: &FileVersion) -> Result<T, GitError> {
        if let Some(parsed) = self.by_blob_id.get(&version.blob_id) {
            return Ok(parsed.clone());
        }
        let text = self.reader.read(record, version)?;
        let parsed = (self.parse)(&record.commit, text);
        self.by_blob_id.insert(version.blob_id.clone(), parsed.clone());
        Ok(parsed)
    }
}
