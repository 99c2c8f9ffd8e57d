//! A report as a file for the team.

use std::io::{self, Write};
use std::path::Path;

use super::DoctorReport;
use crate::base::redact::Shown;
use crate::system::files;
use crate::upstream::eigent::recognised_kind;

impl DoctorReport {
    /// JSON in ASCII, which every shell, share and code page passes on unchanged.
    pub fn file_text(&self) -> String {
        let mut text = String::new();
        for unit in Shown::pretty_json(&serde_json::json!(self)).encode_utf16() {
            match u8::try_from(unit) {
                Ok(byte) if byte.is_ascii() => text.push(char::from(byte)),
                _ => text += &format!("\\u{unit:04x}"),
            }
        }
        text + "\n"
    }

    /// Anybody on the team may have put a link in that place, so it is replaced and not followed.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        if path
            .symlink_metadata()
            .is_ok_and(|found| !found.is_file() && !found.is_symlink())
        {
            return Err(io::Error::other("a folder or a device has that name"));
        }
        if files::read(path).is_ok_and(|file| recognised_kind(&file.text).is_some()) {
            return Err(io::Error::other("that file is a catalog, and the report would replace it"));
        }
        #[cfg_attr(not(unix), allow(unused_mut))]
        let mut options = atomic_write_file::OpenOptions::new();
        #[cfg(unix)]
        {
            use atomic_write_file::unix::OpenOptionsExt;
            options.preserve_mode(false).preserve_owner(false);
        }
        let mut file = options.open(path)?;
        // Some shares have no modes, and go by their own rules.
        #[cfg(unix)]
        let _ = file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o644));
        file.write_all(self.file_text().as_bytes())?;
        file.commit()
    }
}
