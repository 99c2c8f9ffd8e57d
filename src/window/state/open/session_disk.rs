//! How the open document stands to its file. A [`Session`] has three fields for that:
//!
//! | Field     | What it is                                                 |
//! | --------- | ---------------------------------------------------------- |
//! | `saved`   | The file's text as Modelcap last read or wrote it          |
//! | `on_disk` | That same text, parsed and checked                         |
//! | `disk`    | Whether the real file still has that text                  |
//!
//! The document is *edited* if its text differs from `saved`. After any change, `derive` checks the document
//! again, calls `compare_with_saved`, and judges the edits. `set_text` calls `derive` if the text is new.

use std::path::PathBuf;
use std::sync::Arc;

use super::disk::Disk;
use super::session::Session;
use crate::base::redact::Shown;
use crate::base::text::Encoding;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::catalog::plan::BaselineVersion;
use crate::system::files::Text;

impl Session {
    /// Notes whether the text is edited. If it isn't, its check also serves for the file on disk.
    pub(super) fn compare_with_saved(&mut self) {
        self.is_edited = self.document.text() != *self.saved;
        if !self.is_edited {
            self.note_on_disk(self.document.clone(), Some(self.checked.clone()));
        }
    }

    /// Records what the file on disk holds. Passing `checked` saves checking the document again.
    fn note_on_disk(&mut self, document: Document, checked: Option<CheckedCatalog>) {
        const LABEL: &str = "the file on disk";
        let version = match checked {
            Some(checked) if !document.is_broken() => {
                BaselineVersion::already_checked(LABEL, document, checked)
            }
            // `new` checks the document itself, and first repairs a slip such as a stray comma.
            _ => BaselineVersion::new(LABEL, document, &self.rules),
        };
        self.on_disk = Arc::new(version);
    }

    /// Takes in a `file` that another program has written. `window_text` is the file's text, or a merge of it
    /// with the edits. Returns whether the window's text changed.
    pub(super) fn take_from_disk(&mut self, file: &Text, window_text: &str) -> bool {
        self.saved = file.text.clone().into();
        self.disk = Disk::Same;
        self.document.encoding = file.encoding;

        // Without edits, `compare_with_saved` does this more cheaply.
        let has_edits = window_text != file.text;
        if has_edits {
            let not_checked_yet = None;
            self.note_on_disk(Document::from_shared_text(&self.saved), not_checked_yet);
        }

        let has_changed = self.set_text(window_text, "Take a change from disk");
        if has_changed {
            self.history.mark_last_step_external();
        } else {
            // The window's text is the same, but it is now compared with another saved text.
            self.derive();
        }
        has_changed
    }

    /// Records that the text has been written to `path`, which is always done in plain UTF-8.
    pub fn mark_saved(&mut self, path: PathBuf, name: Shown) {
        self.path = Some(path);
        self.name = name;
        self.disk = Disk::Same;
        self.saved = self.document.shared_text().clone();
        self.document.encoding = Encoding::Utf8;
        self.history.end_typing();
        self.derive();
    }

    /// Whether closing would lose text.
    pub fn is_unsaved(&self) -> bool {
        self.is_edited || matches!(self.disk, Disk::Missing | Disk::Unreadable(_))
    }

    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    /// Whether saving would do anything. It also converts a file to plain UTF-8.
    pub fn can_save(&self) -> bool {
        self.is_unsaved() || self.path.is_none() || self.document.encoding != Encoding::Utf8
    }
}
