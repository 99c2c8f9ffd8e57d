//! Every version that a file has had on the current branch. One git lists them, and one more reads them all.

use std::io::{BufRead, BufReader, Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::Stdio;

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
    pub fn short_id(&self) -> &str {
        self.id.get(..8).unwrap_or(&self.id)
    }
}

struct Logged {
    commit: Commit,
    /// The file's path then, its mode and its blob.
    path: PathBuf,
    mode: String,
    blob: String,
}

pub struct Log {
    repository: Repository,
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
        let path =
            place.folder.strip_prefix(&repository.top).map_err(|_| GitError::NoRepository)?.join(&place.rest);
        let Ok(head) = repository.resolve("HEAD") else {
            return Ok(Self { repository, commits: Vec::new(), is_filtered: false, is_cut_short: false });
        };
        let options = "log --follow --first-parent -m --root --raw --no-abbrev -z --no-show-signature --no-color \
                       --format=%x01%H%x00%ct%x00%an%x00%s";
        let mut command = repository.command(&Vec::from_iter(options.split(' ').chain([&*head, "--"])));
        let listed = repository.read(command.arg(spelt_for_git(&path)), &head)?;
        let commits: Vec<_> = listed.split(|&byte| byte == 1).rev().filter_map(logged).collect();
        let has_parent = |it: &Logged| repository.resolve(&format!("{}^", it.commit.id)).is_ok();
        let is_cut_short = repository.is_shallow() && !commits.first().is_some_and(has_parent);
        let is_filtered = Tree { repository: &repository, commit: &head }.filter(&path, None)?.is_some();
        Ok(Self { repository, commits, is_filtered, is_cut_short })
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
        let mut command = self.repository.command(&["cat-file", "--batch"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut git = command.spawn().map_err(GitError::NotStarted)?;
        let mut pipes = git.stdin.take().zip(git.stdout.take().map(BufReader::new));
        let mut text_of = |it: &Logged| match (&*it.mode, &mut pipes) {
            ("000000", _) => Err(ReadError::Missing.into()),
            ("100644" | "100755", Some((asks, answers))) if !self.is_filtered => {
                let lacking = || GitError::NotDownloaded(it.commit.short_id().to_owned());
                Ok(Text::decode(blob(&it.blob, asks, answers)?.ok_or_else(lacking)?)?)
            }
            _ => Tree { repository: &self.repository, commit: &it.commit.id }
                .read(&it.path)?
                .ok_or(ReadError::Missing.into()),
        };
        let mut outcome = Ok(());
        for logged in &self.commits {
            let text = match text_of(logged) {
                Ok(text) => Ok(text),
                Err(GitError::Read(
                    error @ (ReadError::Missing | ReadError::Binary | ReadError::NotUtf8 { .. }),
                )) => Err(error),
                Err(error) => {
                    outcome = Err(error);
                    break;
                }
            };
            if each(&logged.commit, text).is_break() {
                break;
            }
        }
        drop(pipes);
        let _ = git.wait();
        outcome
    }
}

fn logged(record: &[u8]) -> Option<Logged> {
    let mut fields = record.split(|&byte| byte == 0).filter(|field| *field != b"\n");
    let mut next = || Some(String::from_utf8_lossy(fields.next()?).into_owned());
    let commit = Commit { id: next()?, time: next()?.parse().ok()?, author: next()?, subject: next()? };
    // ":MODE MODE BLOB BLOB STATUS", and then the path, or both paths of a renaming.
    let change = next()?;
    let [_, mode, _, blob, _] = <[_; 5]>::try_from(Vec::from_iter(change.trim().split(' '))).ok()?;
    let path = path_of(fields.rfind(|field| !field.is_empty())?);
    Some(Logged { commit, path, mode: mode.to_owned(), blob: blob.to_owned() })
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
