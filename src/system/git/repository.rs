//! Finds the Git repository around a folder, and runs the `git` program in it.
//!
//! Git is always run so that it can't use the network, and so that the user's settings don't change its
//! output.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use super::error::GitError;
use crate::system::files::{MAX_BYTES, ReadError};
use crate::system::paths;

/// Git sets these for a hook, to describe the hook's own folder. They mislead a git that runs in any other.
const HOOK_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR"];
/// Matches the names of the settings that only a partial clone has.
const PARTIAL_CLONE_SETTINGS: &str = r"^(remote\..*\.promisor|extensions\.partialclone)$";
/// How much of a commit's id an error shows.
const ID_CHARS_IN_ERROR: usize = 12;

/// A repository that has a working tree.
pub struct Repository {
    /// The real path of the working tree's top folder.
    pub top: PathBuf,
    /// The real path of its `.git` folder.
    git_folder: PathBuf,
}

impl Repository {
    /// The repository that `folder` is in. Git finds it from the folder, or the environment names it.
    pub fn around(folder: &Path) -> Result<Self, GitError> {
        if std::env::var_os("GIT_WORK_TREE").is_some() {
            return Self::named_by_environment(folder).or_else(|_| Self::found_from(folder));
        }
        // `GIT_DIR` alone makes git take the current folder for the top, so it is only a last resort.
        if std::env::var_os("GIT_DIR").is_some() {
            return Self::found_from(folder).or_else(|_| Self::named_by_environment(folder));
        }
        Self::found_from(folder)
    }

    fn found_from(folder: &Path) -> Result<Self, GitError> {
        Self::located_by(git_without_hook_variables().current_dir(folder))
    }

    /// The repository that `GIT_DIR` and `GIT_WORK_TREE` name, if `folder` is inside it.
    fn named_by_environment(folder: &Path) -> Result<Self, GitError> {
        let repository = Self::located_by(&mut git())?;
        if folder.starts_with(&repository.top) { Ok(repository) } else { Err(GitError::NoRepository) }
    }

    /// Asks a git command which repository it would work in.
    fn located_by(command: &mut Command) -> Result<Self, GitError> {
        let output = run(command.args(["rev-parse", "--show-toplevel", "--absolute-git-dir"]))?;
        let mut lines = output.stdout.split(|&byte| byte == b'\n');
        if output.status.success()
            && let Some(top) = lines.next()
            && let Some(git_folder) = lines.next()
        {
            return Ok(Self {
                top: paths::real(&path_from_git(top)),
                git_folder: paths::real(&path_from_git(git_folder)),
            });
        }

        // If another user owns the repository, git prints the command that makes it trust them.
        let stderr = String::from_utf8_lossy(&output.stderr);
        match stderr.lines().find(|line| line.contains("safe.directory")) {
            Some(fix) => Err(GitError::NotTrusted(fix.trim().to_owned())),
            None => Err(GitError::NoRepository),
        }
    }

    /// A git command that will run at the top of this repository.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = git_without_hook_variables();
        command
            .current_dir(&self.top)
            .env("GIT_DIR", &self.git_folder)
            .env("GIT_WORK_TREE", &self.top);
        command.args(arguments);
        command
    }

    /// Runs git, and returns what it prints, trimmed. Returns `None` if it exits with a failure.
    pub fn ask(&self, arguments: &[&str]) -> Result<Option<String>, GitError> {
        let output = run(&mut self.command(arguments))?;
        if !output.status.success() {
            return Ok(None);
        }
        Ok(Some(String::from_utf8_lossy(&output.stdout).trim().to_owned()))
    }

    /// Runs a command that reads the objects of `commit`, and returns what it prints. In a partial clone, a
    /// failure is put down to those objects not being downloaded.
    pub fn read_objects(&self, command: &mut Command, commit: &str) -> Result<Vec<u8>, GitError> {
        let output = run(command)?;
        if output.status.success() {
            return Ok(output.stdout);
        }

        let is_partial_clone = self.ask(&["config", "--get-regexp", PARTIAL_CLONE_SETTINGS])?.is_some();
        if is_partial_clone {
            return Err(GitError::NotDownloaded(commit.chars().take(ID_CHARS_IN_ERROR).collect()));
        }
        let stderr = String::from_utf8_lossy(&output.stderr);
        let last_line = stderr.lines().last().unwrap_or_default();
        Err(GitError::Failed(last_line.to_owned()))
    }

    /// Turns a revision into the id of an object that this clone has, so that later commands never see what
    /// the user typed. `A...B` stands for the merge base of both sides, and an empty side is `HEAD`.
    pub fn resolve(&self, revision: &str) -> Result<String, GitError> {
        let Some((left, right)) = revision.split_once("...") else { return self.object_id(revision) };
        let left = if left.is_empty() { "HEAD" } else { left };
        let right = if right.is_empty() { "HEAD" } else { right };
        self.merge_base(left, right)
    }

    fn merge_base(&self, left: &str, right: &str) -> Result<String, GitError> {
        let mut commits = vec![self.object_id(left)?, self.object_id(right)?];
        // While a merge is being committed, the files already have what its other side brings.
        if right == "HEAD"
            && let Some(merged_commit) = self.ask(&["rev-parse", "--verify", "--quiet", "MERGE_HEAD"])?
        {
            commits.push(merged_commit);
        }

        let mut arguments = vec!["merge-base"];
        arguments.extend(commits.iter().map(String::as_str));
        if let Some(base) = self.ask(&arguments)? {
            return Ok(base);
        }
        Err(if self.is_shallow() { GitError::Shallow } else { GitError::NoMergeBase })
    }

    fn object_id(&self, revision: &str) -> Result<String, GitError> {
        let looks_like_option = revision.starts_with('-');
        if looks_like_option {
            return Err(GitError::NoRevision);
        }
        // A full id passes `--verify` whether or not the clone has the object, so `cat-file` checks that.
        if let Some(id) = self.ask(&["rev-parse", "--verify", "--quiet", "--end-of-options", revision])?
            && self.ask(&["cat-file", "-e", &id])?.is_some()
        {
            return Ok(id);
        }
        Err(if self.is_shallow() { GitError::Shallow } else { GitError::NoRevision })
    }

    /// Whether the clone has only the newest part of the history.
    pub fn is_shallow(&self) -> bool {
        matches!(self.ask(&["rev-parse", "--is-shallow-repository"]), Ok(Some(answer)) if answer == "true")
    }
}

/// Runs a command to its end. It is an error only if git can't be started.
pub fn run(command: &mut Command) -> Result<Output, GitError> {
    command.output().map_err(GitError::NotStarted)
}

/// The start of every git command.
fn git() -> Command {
    let mut command = Command::new("git");

    // A partial clone would fetch what it lacks. Older gits don't know the first variable, so the second
    // forbids every protocol. Git LFS would fetch too, so it gets an address that leads nowhere.
    command.env("GIT_NO_LAZY_FETCH", "1");
    command.env("GIT_ALLOW_PROTOCOL", "none");
    command.args(["-c", "lfs.url=offline://"]);

    // The user's own values for these settings would change what a log lists, and how.
    for setting in ["log.diffMerges=separate", "log.follow=false", "i18n.logOutputEncoding=UTF-8"] {
        command.args(["-c", setting]);
    }

    // Git takes no lock that it can do without, prints in English, and doesn't read paths as patterns.
    command.env("GIT_OPTIONAL_LOCKS", "0");
    command.env("LC_ALL", "C");
    command.arg("--literal-pathspecs");
    command.stdin(Stdio::null());

    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

fn git_without_hook_variables() -> Command {
    let mut command = git();
    for name in HOOK_VARIABLES {
        command.env_remove(name);
    }
    command
}

/// Turns the bytes of a path that git printed into a path.
#[cfg(unix)]
pub fn path_from_git(printed: &[u8]) -> PathBuf {
    use std::os::unix::ffi::OsStrExt;
    PathBuf::from(OsStr::from_bytes(printed))
}

/// Turns the bytes of a path that git printed into a path.
#[cfg(not(unix))]
pub fn path_from_git(printed: &[u8]) -> PathBuf {
    PathBuf::from(String::from_utf8_lossy(printed).into_owned())
}

/// Writes a relative path with the forward slashes that git uses on every system.
pub fn path_for_git(path: &Path) -> OsString {
    let names: Vec<&OsStr> = path.iter().collect();
    names.join(OsStr::new("/"))
}

/// Holds a file from git to the same size limit as a file on disk.
pub fn check_size(byte_count: u64) -> Result<(), ReadError> {
    if byte_count > MAX_BYTES { Err(ReadError::TooLarge { limit_bytes: MAX_BYTES }) } else { Ok(()) }
}
