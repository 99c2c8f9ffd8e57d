//! Locks and replaces a file on Linux and macOS. `windows.rs` has the same items for Windows.
//!
//! The new file gets the old one's owner, permissions and extended attributes. Where that is impossible, or
//! where replacing would do other harm, the error says that the file needs to be written in place.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use atomic_write_file::unix::OpenOptionsExt as _;
use xattr::FileExt;

use super::error::{Obstacle, SaveError};

/// The extended attribute that holds a file's access control list on a local disk.
const POSIX_ACCESS_LIST: &str = "system.posix_acl_access";
/// The extended attribute that holds a file's access control list on NFS.
const NFS_ACCESS_LIST: &str = "system.nfs4_acl";
const PRIVATE_FILE_MODE: u32 = 0o600;
/// The index of the mount point among the fields on a line of `/proc/self/mountinfo`.
const MOUNT_POINT_FIELD: usize = 4;

/// A lock on a file and on its folder, which is held until it is dropped.
///
/// The folder's lock outlives a rename, covers a file that doesn't exist yet, and needs no lock file. The
/// file's own lock covers its hard links in other folders.
pub struct Lock {
    _locked_files: Vec<File>,
}

impl Lock {
    /// Returns `None` while somebody else has the lock.
    ///
    /// What can't be locked at all is skipped. Then the save is guarded only by reading the file again.
    pub fn try_take(target: &Path) -> Option<Self> {
        // Only a folder and a regular file are opened, since opening a pipe would wait for a writer.
        let mut paths = Vec::new();
        if let Some(folder) = target.parent()
            && folder.is_dir()
        {
            paths.push(folder);
        }
        if target.is_file() {
            paths.push(target);
        }

        let mut locked_files = Vec::new();
        for path in paths {
            let Ok(file) = File::open(path) else { continue };
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return None;
            }
            locked_files.push(file);
        }
        Some(Self { _locked_files: locked_files })
    }
}

pub fn open_to_write(target: &Path) -> Result<File, SaveError> {
    Ok(File::options().write(true).open(target)?)
}

/// A complete new file on disk that is ready to take the target's place. Dropping it leaves nothing behind.
pub struct Replacement {
    new_file: AtomicWriteFile,
}

impl Replacement {
    /// Writes `text` to a temporary file. `old_file` is the open target, if that exists.
    pub fn prepare(target: &Path, old_file: Option<&File>, text: &str) -> Result<Self, SaveError> {
        let mut options = AtomicWriteFile::options();
        // `copy_owner_and_permissions` copies these instead, and says when it can't.
        options.preserve_mode(false).preserve_owner(false);
        if let Some(old_file) = old_file {
            if old_file.metadata()?.nlink() > 1 {
                return Err(SaveError::NeedsInPlace(Obstacle::HardLink));
            }
            if is_mount_point(target) {
                return Err(SaveError::NeedsInPlace(Obstacle::Mount));
            }
            // The new file stays private until it gets the old one's permissions.
            options.mode(PRIVATE_FILE_MODE);
        }

        let mut new_file = options.open(target)?;
        if let Some(old_file) = old_file {
            copy_owner_and_permissions(old_file, new_file.as_file())?;
        }
        new_file.write_all(text.as_bytes())?;
        new_file.sync_all()?;
        Ok(Self { new_file })
    }

    /// Replaces the target if `is_unchanged` says that nobody else has written it. Returns whether it did.
    pub fn commit_if(self, is_unchanged: impl Fn() -> bool) -> Result<bool, SaveError> {
        if !is_unchanged() {
            return Ok(false);
        }
        self.new_file.commit()?;
        Ok(true)
    }
}

fn copy_owner_and_permissions(old_file: &File, new_file: &File) -> Result<(), SaveError> {
    let old_metadata = old_file.metadata()?;
    let new_metadata = new_file.metadata()?;
    if old_metadata.uid() != new_metadata.uid() || old_metadata.gid() != new_metadata.gid() {
        fchown(new_file, Some(old_metadata.uid()), Some(old_metadata.gid()))
            .map_err(|_| SaveError::NeedsInPlace(Obstacle::Owner))?;
    }

    copy_extended_attributes(old_file, new_file)?;

    // The mode is read again, since copying an access control list can change it.
    if new_file.metadata()?.mode() != old_metadata.mode() {
        new_file.set_permissions(old_metadata.permissions())?;
    }
    Ok(())
}

/// Copies as many attributes as it can. Only an access control list that can't be copied is an error.
fn copy_extended_attributes(old_file: &File, new_file: &File) -> Result<(), SaveError> {
    // The new file may have inherited a list from its folder that grants what the old file didn't.
    let _ = new_file.remove_xattr(POSIX_ACCESS_LIST);

    let Ok(names) = old_file.list_xattr() else {
        return Ok(());
    };
    for name in names {
        let copied = old_file
            .get_xattr(&name)
            .and_then(|value| new_file.set_xattr(&name, &value.unwrap_or_default()));
        let is_access_list = name == POSIX_ACCESS_LIST || name == NFS_ACCESS_LIST;
        if copied.is_err() && is_access_list {
            return Err(SaveError::NeedsInPlace(Obstacle::AccessList));
        }
    }
    Ok(())
}

/// Whether the file is mounted by itself, as it often is in a container. This goes by Linux's list of mounts.
///
/// Comparing the file's device number with its folder's wouldn't work. A bind-mounted file may have the same
/// number as its folder, and an ordinary file on an overlay file system may have a different one.
fn is_mount_point(target: &Path) -> bool {
    let escaped_target = escape_as_in_mountinfo(target);
    let mounts = fs::read("/proc/self/mountinfo").unwrap_or_default();
    for line in mounts.split(|&byte| byte == b'\n') {
        let mount_point = line.split(|&byte| byte == b' ').nth(MOUNT_POINT_FIELD);
        if mount_point == Some(&escaped_target) {
            return true;
        }
    }
    false
}

/// The list of mounts writes white space and backslashes in octal, such as `\040` for a space.
fn escape_as_in_mountinfo(path: &Path) -> Vec<u8> {
    let mut escaped = Vec::new();
    for &byte in path.as_os_str().as_bytes() {
        match byte {
            b' ' | b'\t' | b'\n' | b'\\' => escaped.extend_from_slice(format!("\\{byte:03o}").as_bytes()),
            _ => escaped.push(byte),
        }
    }
    escaped
}
