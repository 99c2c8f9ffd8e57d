//! The Unix calls with which root acts as the owner of a home folder, and gives files back to that owner.

use std::fmt::Display;
use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;

use nix::unistd::{Gid, Uid, User, geteuid, seteuid};
use rustix::fs::{CWD, Dir, Mode, OFlags, openat};

use crate::base::error::ErrorMessage;

/// The id of the root user, and also of root's group.
const ROOT_ID: u32 = 0;

/// The user who owns a home folder.
pub struct Owner {
    user: Uid,
    group: Gid,
    other_groups: Vec<Gid>,
}

impl Owner {
    /// The owner of `home`. `None` unless the program runs as root and the folder belongs to somebody else.
    pub fn if_running_as_root(home: &Path) -> Option<Self> {
        let metadata = home.metadata().ok()?;
        let user = Uid::from_raw(metadata.uid());
        if !geteuid().is_root() || user.is_root() {
            return None;
        }
        if let Ok(Some(account)) = User::from_uid(user) {
            return Some(Self { user, group: account.gid, other_groups: groups_of(&account) });
        }

        // With no account to look up, the folder's group is used. Root's group would bring rights that the
        // owner lacks, so the group with the owner's id takes its place.
        let group = if metadata.gid() == ROOT_ID { metadata.uid() } else { metadata.gid() };
        Some(Self { user, group: Gid::from_raw(group), other_groups: Vec::new() })
    }

    /// Does `work` with the owner's user and groups. Afterwards the user is root again, and the groups stay.
    pub fn impersonate<T>(&self, work: impl FnOnce() -> Result<T, ErrorMessage>) -> Result<T, ErrorMessage> {
        let other_groups: Vec<_> = self.other_groups.iter().map(Gid::to_string).collect();
        // Only the groups are set here. The user is set with `seteuid`, which can be undone afterwards.
        privdrop::PrivDrop::default()
            .group(self.group.to_string())
            .group_list(&other_groups)
            .fallback_to_ids_if_names_are_numeric()
            .apply()
            .map_err(cannot_impersonate)?;
        seteuid(self.user).map_err(cannot_impersonate)?;

        let outcome = work();

        seteuid(Uid::from_raw(ROOT_ID)).map_err(|error| format!("can't become root again: {error}"))?;
        outcome
    }

    /// Gives the owner whichever of these belong to root: `~/.eigent`, its `.env`, its `modelcap` folder and
    /// the files in that folder. Nothing is done unless the `modelcap` folder belongs to root.
    pub fn take_over_roots_files(&self, eigent_path: &Path) -> io::Result<()> {
        let Ok(eigent_folder) = open_unless_symlink(CWD, eigent_path) else {
            return Ok(());
        };
        let Ok(modelcap_folder) = open_unless_symlink(&eigent_folder, "modelcap") else {
            return Ok(());
        };
        let metadata = modelcap_folder.metadata()?;
        if !metadata.is_dir() || metadata.uid() != ROOT_ID {
            return Ok(());
        }

        let mut files = Vec::new();
        if let Ok(env_file) = open_unless_symlink(&eigent_folder, ".env") {
            files.push(env_file);
        }
        for entry in Dir::read_from(&modelcap_folder)? {
            if let Ok(file) = open_unless_symlink(&modelcap_folder, entry?.file_name()) {
                files.push(file);
            }
        }

        for file in &files {
            // A hard link could make any of root's files look like one of these, so such a file is skipped.
            let metadata = file.metadata()?;
            if metadata.is_file() && metadata.nlink() == 1 {
                self.take_if_owned_by_root(file)?;
            }
        }
        self.take_if_owned_by_root(&eigent_folder)?;
        // This folder goes last. As long as root owns it, the next attempt knows that there is work left.
        self.take_if_owned_by_root(&modelcap_folder)
    }

    fn take_if_owned_by_root(&self, file: &File) -> io::Result<()> {
        if file.metadata()?.uid() != ROOT_ID {
            return Ok(());
        }
        fchown(file, Some(self.user.as_raw()), Some(self.group.as_raw()))
    }
}

fn cannot_impersonate(cause: impl Display) -> ErrorMessage {
    ErrorMessage::new(cause).context("can't act as the owner of the home folder")
}

/// Opens the file or folder `name` inside `folder`. Fails if it is a symlink, and doesn't
/// wait if it is a pipe.
fn open_unless_symlink(folder: impl AsFd, name: impl rustix::path::Arg) -> io::Result<File> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let descriptor = openat(folder, name, flags, Mode::empty())?;
    Ok(File::from(descriptor))
}

/// Every group that the account is in, or none if they can't be listed.
#[cfg(not(target_vendor = "apple"))]
fn groups_of(account: &User) -> Vec<Gid> {
    let Ok(name) = std::ffi::CString::new(account.name.as_str()) else {
        return Vec::new();
    };
    nix::unistd::getgrouplist(&name, account.gid).unwrap_or_default()
}

/// The `nix` crate has no `getgrouplist` on macOS, so the owner gets only the main group there.
#[cfg(target_vendor = "apple")]
fn groups_of(_account: &User) -> Vec<Gid> {
    Vec::new()
}
