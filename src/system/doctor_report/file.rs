//! Writes the report of `modelcap doctor` as a JSON file, usually to a shared folder where a team collects
//! the reports of its laptops.

use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::report::DoctorReport;
use crate::base::redact::Shown;
use crate::system::files;
use crate::upstream::eigent::recognised_kind;

impl DoctorReport {
    /// The report's JSON, with every character outside ASCII escaped as `\uXXXX`. Every shell, network share
    /// and code page passes that on unchanged.
    pub fn file_text(&self) -> String {
        let json = Shown::pretty_json(&serde_json::json!(self));
        let mut text = String::new();
        for code_unit in json.encode_utf16() {
            match u8::try_from(code_unit) {
                Ok(byte) if byte.is_ascii() => text.push(char::from(byte)),
                _ => text += &format!("\\u{code_unit:04x}"),
            }
        }
        text + "\n"
    }

    /// Writes the report to `path`. Anybody on the team may have put a symbolic link there, so a link is
    /// replaced and not followed.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        if let Ok(existing) = path.symlink_metadata()
            && !existing.is_file()
            && !existing.is_symlink()
        {
            return Err(io::Error::other("a folder or a device has that name"));
        }
        // `recognised_kind` recognises a catalog or an override, which is a file with a single entry.
        if files::read(path).is_ok_and(|file| recognised_kind(&file.text).is_some()) {
            return Err(io::Error::other("that file is a catalog, and the report would replace it"));
        }

        let mut file = open_for_team(path)?;
        file.write_all(self.file_text().as_bytes())?;
        file.commit()
    }
}

/// Starts a file that everybody can read, whatever the mode and the owner of the one that it replaces.
#[cfg(unix)]
fn open_for_team(path: &Path) -> io::Result<AtomicWriteFile> {
    use std::fs::Permissions;
    use std::os::unix::fs::PermissionsExt;

    use atomic_write_file::unix::OpenOptionsExt;

    const READABLE_BY_ALL: u32 = 0o644;

    let mut options = atomic_write_file::OpenOptions::new();
    options.preserve_mode(false).preserve_owner(false);
    let file = options.open(path)?;
    // Some network shares have no modes and go by their own rules, so a failure is ignored.
    let _ = file.set_permissions(Permissions::from_mode(READABLE_BY_ALL));
    Ok(file)
}

#[cfg(not(unix))]
fn open_for_team(path: &Path) -> io::Result<AtomicWriteFile> {
    AtomicWriteFile::open(path)
}
