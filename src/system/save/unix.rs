//! Locking and replacing a file on Linux and macOS.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use atomic_write_file::unix::OpenOptionsExt as _;
use xattr::FileExt;

use super::error::{Obstacle, SaveError};

const ACCESS_LISTS: [&str; 2] = ["system.posix_acl_access", "system.nfs4_acl"];

/// The folder's lock outlives a rename and covers a file that is not there yet, and needs no lock file.
/// The file's own lock covers its other names, in other folders.
pub struct Lock {
    _held: Vec<File>,
}

impl Lock {
    /// `None` while someone else has it. What cannot be locked at all is guarded by the reread alone.
    pub fn try_take(target: &Path) -> Option<Self> {
        let mut held = Vec::new();
        // Opening a pipe would wait for a writer.
        let folder = target.parent().filter(|folder| folder.is_dir());
        for path in folder.into_iter().chain(target.is_file().then_some(target)) {
            let Ok(file) = File::open(path) else { continue };
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return None;
            }
            held.push(file);
        }
        Some(Self { _held: held })
    }
}

pub fn open_to_write(target: &Path) -> Result<File, SaveError> {
    Ok(File::options().write(true).open(target)?)
}

/// The new file, whole and on disk. Dropping it leaves nothing behind.
pub struct Replacement(AtomicWriteFile);

impl Replacement {
    pub fn prepare(target: &Path, old: Option<&File>, text: &str) -> Result<Self, SaveError> {
        let mut options = AtomicWriteFile::options();
        options.preserve_mode(false).preserve_owner(false);
        if let Some(old) = old {
            if old.metadata()?.nlink() > 1 {
                return Err(SaveError::NeedsInPlace(Obstacle::HardLink));
            }
            if is_mount_point(target) {
                return Err(SaveError::NeedsInPlace(Obstacle::Mount));
            }
            options.mode(0o600);
        }
        let mut new = options.open(target)?;
        if let Some(old) = old {
            copy_identity(old, new.as_file())?;
        }
        new.write_all(text.as_bytes())?;
        new.sync_all()?;
        Ok(Self(new))
    }

    pub fn commit_if(self, is_wanted: impl Fn() -> bool) -> Result<bool, SaveError> {
        Ok(is_wanted() && self.0.commit().map(|()| true)?)
    }
}

fn copy_identity(old: &File, new: &File) -> Result<(), SaveError> {
    let (was, is) = (old.metadata()?, new.metadata()?);
    if (was.uid(), was.gid()) != (is.uid(), is.gid()) {
        fchown(new, Some(was.uid()), Some(was.gid()))
            .map_err(|_| SaveError::NeedsInPlace(Obstacle::Owner))?;
    }
    // The folder's default list may grant what the old file did not.
    let _ = new.remove_xattr(ACCESS_LISTS[0]);
    for name in old.list_xattr().into_iter().flatten() {
        let copied = old
            .get_xattr(&name)
            .and_then(|value| new.set_xattr(&name, &value.unwrap_or_default()));
        if copied.is_err() && ACCESS_LISTS.map(OsStr::new).contains(&&*name) {
            return Err(SaveError::NeedsInPlace(Obstacle::AccessList));
        }
    }
    if new.metadata()?.mode() != was.mode() {
        new.set_permissions(was.permissions())?;
    }
    Ok(())
}

/// Device numbers cannot tell: a bind mount may share its folder's, and an overlay's files do not.
fn is_mount_point(target: &Path) -> bool {
    let escape = |&byte: &u8| match byte {
        b' ' | b'\t' | b'\n' | b'\\' => format!("\\{byte:03o}").into_bytes(),
        _ => vec![byte],
    };
    let listed: Vec<u8> = target.as_os_str().as_bytes().iter().flat_map(escape).collect();
    let mounts = fs::read("/proc/self/mountinfo").unwrap_or_default();
    mounts
        .split(|&byte| byte == b'\n')
        .any(|line| line.split(|&byte| byte == b' ').nth(4) == Some(&listed))
}
