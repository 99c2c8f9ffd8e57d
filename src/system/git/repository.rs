//! Finding the repository around a folder, and running git in it without the network.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use super::error::GitError;
use crate::system::paths;

/// What git tells a hook about the hook's own folder. In any other folder it misleads.
const HOOK_VARIABLES: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR"];

pub struct Repository {
    pub top: PathBuf,
    git_folder: PathBuf,
}

impl Repository {
    pub fn around(folder: &Path) -> Result<Self, GitError> {
        let found = || Self::located_by(without_hook_variables().current_dir(folder));
        let named = || {
            let named = Self::located_by(&mut git())?;
            if folder.starts_with(&named.top) { Ok(named) } else { Err(GitError::NoRepository) }
        };
        // `GIT_DIR` alone makes git take the current folder for the top, so it is only a last resort.
        match ["GIT_DIR", "GIT_WORK_TREE"].map(|name| std::env::var_os(name).is_some()) {
            [_, true] => named().or_else(|_| found()),
            [true, false] => found().or_else(|_| named()),
            [false, false] => found(),
        }
    }

    fn located_by(command: &mut Command) -> Result<Self, GitError> {
        let output = run(command.args(["rev-parse", "--show-toplevel", "--absolute-git-dir"]))?;
        let mut lines = output
            .stdout
            .split(|&byte| byte == b'\n')
            .map(|line| paths::real(&path_of(line)));
        match (lines.next(), lines.next()) {
            (Some(top), Some(git_folder)) if output.status.success() => Ok(Self { top, git_folder }),
            _ => {
                let said = String::from_utf8_lossy(&output.stderr);
                let cure = said.lines().map(str::trim).find(|line| line.contains("safe.directory"));
                Err(cure.map_or(GitError::NoRepository, |cure| GitError::NotTrusted(cure.to_owned())))
            }
        }
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = without_hook_variables();
        command
            .current_dir(&self.top)
            .env("GIT_DIR", &self.git_folder)
            .env("GIT_WORK_TREE", &self.top);
        command.args(arguments);
        command
    }

    /// What git prints, trimmed. `None` if it says no.
    pub fn ask(&self, arguments: &[&str]) -> Result<Option<String>, GitError> {
        let output = run(&mut self.command(arguments))?;
        Ok(output
            .status
            .success()
            .then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned()))
    }

    /// The id of an object that this clone has. From then on git sees only that, never what the user typed.
    pub fn resolve(&self, revision: &str) -> Result<String, GitError> {
        let Some(sides) = revision.split_once("...") else { return self.object(revision) };
        let [theirs, ours] = <[_; 2]>::from(sides).map(|side| if side.is_empty() { "HEAD" } else { side });
        let mut commits = vec![self.object(theirs)?, self.object(ours)?];
        // While a merge is being committed, the files already have what the other side brings.
        if ours == "HEAD" {
            commits.extend(self.ask(&["rev-parse", "--verify", "--quiet", "MERGE_HEAD"])?);
        }
        let base =
            self.ask(&Vec::from_iter(["merge-base"].into_iter().chain(commits.iter().map(String::as_str))))?;
        base.ok_or_else(|| if self.is_shallow() { GitError::Shallow } else { GitError::NoMergeBase })
    }

    fn object(&self, revision: &str) -> Result<String, GitError> {
        if revision.starts_with('-') {
            return Err(GitError::NoRevision);
        }
        // A full id passes `--verify` whether or not the object is here.
        match self.ask(&["rev-parse", "--verify", "--quiet", "--end-of-options", revision])? {
            Some(id) if self.ask(&["cat-file", "-e", &id])?.is_some() => Ok(id),
            _ if self.is_shallow() => Err(GitError::Shallow),
            _ => Err(GitError::NoRevision),
        }
    }

    pub fn is_shallow(&self) -> bool {
        matches!(self.ask(&["rev-parse", "--is-shallow-repository"]), Ok(Some(answer)) if answer == "true")
    }

    /// Runs a command that reads the objects of `commit`, and says why if it cannot.
    pub fn read(&self, command: &mut Command, commit: &str) -> Result<Vec<u8>, GitError> {
        let output = run(command)?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let partial = r"^(remote\..*\.promisor|extensions\.partialclone)$";
        Err(match self.ask(&["config", "--get-regexp", partial])? {
            Some(_) => GitError::NotDownloaded(commit.chars().take(12).collect()),
            None => GitError::Failed(
                String::from_utf8_lossy(&output.stderr)
                    .lines()
                    .last()
                    .unwrap_or_default()
                    .into(),
            ),
        })
    }
}

pub fn run(command: &mut Command) -> Result<Output, GitError> {
    command.output().map_err(GitError::NotStarted)
}

fn git() -> Command {
    let mut command = Command::new("git");
    // A partial clone would fetch what it lacks, and Git LFS would too. Older gits know only the second variable.
    command
        .env("GIT_NO_LAZY_FETCH", "1")
        .env("GIT_OPTIONAL_LOCKS", "0")
        .env("GIT_ALLOW_PROTOCOL", "none")
        .args(["-c", "lfs.url=offline://"]);
    // These settings of the user's would change what a log lists, and how.
    for setting in ["log.diffMerges=separate", "log.follow=false", "i18n.logOutputEncoding=UTF-8"] {
        command.args(["-c", setting]);
    }
    command.env("LC_ALL", "C").arg("--literal-pathspecs").stdin(Stdio::null());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

fn without_hook_variables() -> Command {
    let mut command = git();
    for name in HOOK_VARIABLES {
        command.env_remove(name);
    }
    command
}

pub fn path_of(printed: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(printed).into();
    #[cfg(not(unix))]
    OsStr::new(&*String::from_utf8_lossy(printed)).into()
}

/// A relative path with the slashes that git uses on every system.
pub fn spelt_for_git(path: &Path) -> std::ffi::OsString {
    path.iter().collect::<Vec<_>>().join(OsStr::new("/"))
}
