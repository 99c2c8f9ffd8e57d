//! Every version that a file has had on the current branch. One git lists them, and one more reads them all.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{BufRead, BufReader, Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use super::repository::{Repository, path_of, spelt_for_git};
use super::tree::{Tree, within_limit};
use super::{GitError, SplitPath};
use crate::system::files::{ReadError, Text};
use crate::system::paths;

#[derive(Clone, Debug, PartialEq)]
pub struct Commit {
    pub id: String,
    /// When it was committed, in Unix seconds.
    pub time: f64,
    pub author: String,
    pub subject: String,
}

impl Commit {
    /// Whether git worded it as `git pull` does. Its second parent is then the line that the team had been on.
    pub fn is_pull_merge(&self) -> bool {
        let is_from_address = self.subject.starts_with("Merge branch '") && self.subject.contains("' of ");
        is_from_address || self.subject.starts_with("Merge remote-tracking branch '")
    }

    pub fn short_id(&self) -> &str {
        self.id.get(..8).unwrap_or(&self.id)
    }
}

/// The file as one side of a change has it.
#[derive(Clone)]
struct Stored {
    mode: String,
    blob: String,
}

impl Stored {
    fn is_plain_file(&self) -> bool {
        matches!(&*self.mode, "100644" | "100755")
    }
}

/// What a commit did to the file, against one parent.
#[derive(Clone)]
struct Logged {
    commit: Commit,
    is_merge: bool,
    /// The file's path then.
    path: PathBuf,
    before: Stored,
    after: Stored,
}

/// A change that is not between two versions of the first-parent line.
pub struct SideChange<T> {
    pub commit: Commit,
    pub is_merge: bool,
    /// `None` if the parent has no such file.
    pub before: Option<T>,
    pub after: T,
}

const OPTIONS: &str = "log -m --root --raw --no-abbrev -z --no-show-signature --no-color --format=%x01%H%x00%ct%x00%an%x00%s%x00%P";

pub struct Log {
    repository: Repository,
    head: String,
    /// Oldest first.
    commits: Vec<Logged>,
    is_filtered: bool,
    /// The clone is shallow, and the file is older than its oldest commit.
    pub is_cut_short: bool,
}

impl Log {
    /// A merge counts as one change, since that is when its branch went live.
    pub fn of(path: &Path) -> Result<Self, GitError> {
        let place = SplitPath::of(&paths::real(path));
        let repository = Repository::around(&place.folder)?;
        let path = place
            .folder
            .strip_prefix(&repository.top)
            .map_err(|_| GitError::NoRepository)?
            .join(&place.rest);
        let Ok(head) = repository.resolve("HEAD") else {
            return Ok(Self {
                repository,
                head: String::new(),
                commits: Vec::new(),
                is_filtered: false,
                is_cut_short: false,
            });
        };
        let mut command = repository.command(&Vec::from_iter(OPTIONS.split(' ').chain([
            "--follow",
            "--first-parent",
            &head,
            "--",
        ])));
        let listed = repository.read(command.arg(spelt_for_git(&path)), &head)?;
        let commits: Vec<_> = listed.split(|&byte| byte == 1).rev().filter_map(logged).collect();
        let has_parent = |it: &Logged| repository.resolve(&format!("{}^", it.commit.id)).is_ok();
        let is_cut_short = repository.is_shallow() && !commits.first().is_some_and(has_parent);
        let is_filtered = Tree { repository: &repository, commit: &head }.filter(&path, None)?.is_some();
        Ok(Self { repository, head, commits, is_filtered, is_cut_short })
    }

    pub fn commits(&self) -> usize {
        self.commits.len()
    }

    /// Oldest first, and one at a time, since they may not fit in memory together. A commit that deleted the file
    /// gives [`ReadError::Missing`].
    pub fn read(
        &self,
        mut each: impl FnMut(&Commit, Result<Text, ReadError>) -> ControlFlow<()>,
    ) -> Result<(), GitError> {
        let mut blobs = Blobs::start(self)?;
        for logged in &self.commits {
            if each(&logged.commit, blobs.text(logged, &logged.after)?).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The changes on every merged branch, the newest first. `parse` is asked once for each version.
    pub fn side_changes<T: Clone>(
        &self,
        mut parse: impl FnMut(&Commit, Result<Text, ReadError>) -> T,
    ) -> Result<Vec<SideChange<T>>, GitError> {
        let paths: BTreeSet<_> = self.commits.iter().map(|logged| spelt_for_git(&logged.path)).collect();
        if paths.is_empty() {
            return Ok(Vec::new());
        }
        let options =
            OPTIONS
                .split(' ')
                .chain(["--full-history", "--topo-order", "--no-renames", &self.head, "--"]);
        let listed = self
            .repository
            .read(self.repository.command(&Vec::from_iter(options)).args(paths), &self.head)?;
        let own: HashSet<_> = self
            .commits
            .iter()
            .map(|logged| (&logged.commit.id, &logged.before.blob))
            .collect();

        let (mut blobs, mut parsed, mut changes) =
            (Blobs::start(self)?, HashMap::<String, T>::new(), Vec::new());
        for logged in listed.split(|&byte| byte == 1).filter_map(logged) {
            if !logged.after.is_plain_file() || own.contains(&(&logged.commit.id, &logged.before.blob)) {
                continue;
            }
            let mut version = |stored: &Stored| -> Result<T, GitError> {
                if let Some(known) = parsed.get(&stored.blob) {
                    return Ok(known.clone());
                }
                let version = parse(&logged.commit, blobs.text(&logged, stored)?);
                parsed.insert(stored.blob.clone(), version.clone());
                Ok(version)
            };
            let after = version(&logged.after)?;
            let before = if logged.before.is_plain_file() { Some(version(&logged.before)?) } else { None };
            changes.push(SideChange { commit: logged.commit, is_merge: logged.is_merge, before, after });
        }
        Ok(changes)
    }
}

/// One git that reads any number of versions.
struct Blobs<'a> {
    log: &'a Log,
    git: Child,
    pipes: Option<(ChildStdin, BufReader<ChildStdout>)>,
}

impl<'a> Blobs<'a> {
    fn start(log: &'a Log) -> Result<Self, GitError> {
        let mut command = log.repository.command(&["cat-file", "--batch"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut git = command.spawn().map_err(GitError::NotStarted)?;
        let pipes = git.stdin.take().zip(git.stdout.take().map(BufReader::new));
        Ok(Self { log, git, pipes })
    }

    /// The inner error is for a version that is missing or no text, which is no reason to stop.
    fn text(&mut self, logged: &Logged, stored: &Stored) -> Result<Result<Text, ReadError>, GitError> {
        match self.read(logged, stored) {
            Ok(text) => Ok(Ok(text)),
            Err(GitError::Read(
                error @ (ReadError::Missing | ReadError::Binary | ReadError::NotUtf8 { .. }),
            )) => Ok(Err(error)),
            Err(error) => Err(error),
        }
    }

    fn read(&mut self, logged: &Logged, stored: &Stored) -> Result<Text, GitError> {
        let tree = Tree { repository: &self.log.repository, commit: &logged.commit.id };
        match &mut self.pipes {
            _ if stored.mode == "000000" => Err(ReadError::Missing.into()),
            _ if !stored.is_plain_file() => tree.read(&logged.path)?.ok_or(ReadError::Missing.into()),
            Some((asks, answers)) if !self.log.is_filtered => {
                let lacking = || GitError::NotDownloaded(logged.commit.short_id().to_owned());
                Ok(Text::decode(blob(&stored.blob, asks, answers)?.ok_or_else(lacking)?)?)
            }
            _ => tree.text(&stored.blob, &logged.path),
        }
    }
}

impl Drop for Blobs<'_> {
    fn drop(&mut self) {
        // Git ends when its input does.
        self.pipes = None;
        let _ = self.git.wait();
    }
}

fn logged(record: &[u8]) -> Option<Logged> {
    let mut fields = record.split(|&byte| byte == 0).filter(|field| *field != b"\n");
    let mut next = || Some(String::from_utf8_lossy(fields.next()?).into_owned());
    let commit = Commit { id: next()?, time: next()?.parse().ok()?, author: next()?, subject: next()? };
    let is_merge = next()?.contains(' ');
    // ":MODE MODE BLOB BLOB STATUS", and then the path, or both paths of a renaming.
    let change = next()?;
    let [old_mode, mode, old_blob, blob, status] =
        <[_; 5]>::try_from(Vec::from_iter(change.trim().trim_start_matches(':').split(' '))).ok()?;
    let path = path_of(fields.nth(usize::from(status.starts_with(['R', 'C'])))?);
    let stored = |mode: &str, blob: &str| Stored { mode: mode.to_owned(), blob: blob.to_owned() };
    Some(Logged { commit, is_merge, path, before: stored(old_mode, old_blob), after: stored(mode, blob) })
}

/// `None` if this clone does not have it.
fn blob(id: &str, asks: &mut impl Write, answers: &mut impl BufRead) -> Result<Option<Vec<u8>>, ReadError> {
    let mut header = String::new();
    writeln!(asks, "{id}")?;
    answers.read_line(&mut header)?;
    let Some(size) = header.split_whitespace().nth(2).and_then(|size| size.parse().ok()) else {
        return Ok(None);
    };
    within_limit(size)?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    answers.take(size + 1).read_to_end(&mut bytes)?;
    Ok(bytes.pop().map(|_| bytes))
}
