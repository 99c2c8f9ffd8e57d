//! What the window does when another program changes the open file.
//!
//! The document reloads or merges the change by itself. Here the user is told, or asked about a conflict.

use std::path::Path;

use super::state::App;
use crate::system::files;
use crate::window::state::dialog::Dialog;
use crate::window::state::notice::Notice;
use crate::window::state::open::disk::Disk;
use crate::window::state::open::outside::{self, DiskChange};
use crate::window::state::open::resolution::Resolution;
use crate::window::state::scene::Page;

const JUST_CHANGED: &str =
    "the file has just changed on disk, and that change is now in the editor. Look it over and save again";
const CHANGED_OUTSIDE_EDITOR: &str =
    "the file has just changed on disk, and your edits are as they were. Save again";

const CANNOT_MERGE: &str =
    "the two sides aren't whole catalogs, so they can't be merged by entry. Fix it on the JSON tab";

impl App {
    /// Takes in a change that the file's watcher has seen. This runs before every frame.
    pub(super) fn take_in_disk_change(&mut self) {
        let Some(disk_change) = self.document.follow_disk(&self.jobs) else { return };
        if let Some(notice) = disk_change.notice() {
            self.tell(notice);
        }

        // The conflict dialog and the question before a save are about the file as it was, so they can't
        // stay.
        let is_outdated =
            |dialog: &Dialog| matches!(dialog, Dialog::Conflict(_)) || dialog.is_asking_to_save();
        if !self.dialogs.iter().any(is_outdated) {
            return;
        }
        let was_saving = self.dialogs.iter().any(Dialog::is_asking_to_save);
        self.dialogs.retain(|dialog| !is_outdated(dialog));
        let is_in_conflict = matches!(self.document.session.disk, Disk::Conflict(_));
        if was_saving && disk_change != DiskChange::TextUnchanged {
            self.fail(Notice::new("Not saved yet", JUST_CHANGED));
        } else if was_saving && !is_in_conflict && self.document.session.can_save() {
            // The file has vanished, for example, which leaves the editor's text as it was.
            self.fail(Notice::new("Not saved yet", CHANGED_OUTSIDE_EDITOR));
        } else {
            self.review_conflict();
        }
    }

    /// Reads the open file just before a save, since the watcher can be late. Returns whether the save may go
    /// on. If not, the user has been told why.
    pub(super) fn check_unchanged_on_disk(&mut self, path: &Path) -> bool {
        let read = files::read(path);
        let mut has_text_changed = false;
        if outside::is_news(&self.document.session, &read) {
            let disk_change = self.document.change(|session| outside::follow(session, read));
            has_text_changed = disk_change != DiskChange::TextUnchanged;
        }

        if matches!(self.document.session.disk, Disk::Conflict(_)) {
            self.review_conflict();
            return false;
        }
        if has_text_changed {
            self.fail(Notice::new("Not saved yet", JUST_CHANGED));
            return false;
        }
        true
    }

    /// Opens the dialog for a conflict with the file on disk, or for git's conflict markers in it. A merge
    /// that leaves nothing to choose is applied at once. Broken syntax that can't be merged gets a message.
    pub(super) fn review_conflict(&mut self) {
        match Resolution::of(&self.document.session) {
            Some(resolution) if resolution.choices.is_empty() => self.resolve(&resolution),
            Some(resolution) => self.dialogs.push(Dialog::Conflict(resolution)),
            // The syntax is broken, and no two sides could be read from git's markers.
            None if self.document.session.document.is_broken() => {
                self.fail(Notice::new("Can't resolve this conflict", CANNOT_MERGE));
            }
            // There is no conflict any more.
            None => {}
        }
    }

    pub(super) fn resolve(&mut self, resolution: &Resolution) {
        self.document.change(|session| resolution.apply(session));
        self.page = Page::Catalog;
        self.tell(resolution.summary() + " Nothing is saved yet.");
    }
}
