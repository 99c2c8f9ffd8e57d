//! Writes a text other than the open document to the path that the user has typed in a prompt.
//!
//! For example, an override is exported to `override.json`. If that file exists, the prompt asks before it is
//! replaced. "Save as" shares the check of the path and the closing of the prompt.

use std::path::{Path, PathBuf};

use super::state::App;
use crate::system::save::{self, InPlace};
use crate::window::state::dialog::{Dialog, NextDocument};
use crate::window::state::notice::Notice;

impl App {
    /// Writes `text` to the prompt's path. If a file is there already, the prompt asks before replacing it.
    pub(super) fn export(&mut self, path: PathBuf, text: String) {
        if let Some(Dialog::Prompt { prompt, .. }) = self.dialogs.last_mut()
            && path.exists()
            && !path.is_dir()
        {
            prompt.in_the_way = Some(path);
        } else if self.check_destination(&path) {
            self.close_prompt();
            self.write_export(&path, &text);
        }
    }

    /// Writes `text` to `path` without asking, and tells the user how that went.
    pub(super) fn write_export(&mut self, path: &Path, text: &str) {
        let name = self.machine.name_of(path);
        match save::write(path, text, InPlace::Allow) {
            Ok(_) => self.tell(format!("Saved {name}")),
            Err(error) => self.fail(Notice::new(format!("Can't save {name}"), error.to_string())),
        }
    }

    /// Whether a file can be at this path. If not, it tells the user why.
    pub(super) fn check_destination(&mut self, path: &Path) -> bool {
        let why = if path.is_dir() {
            "that is a folder. Add a file name"
        } else if !path.parent().is_some_and(Path::is_dir) {
            "its folder doesn't exist"
        } else {
            return true;
        };
        self.fail(Notice::new(format!("Can't save {}", self.machine.name_of(path)), why));
        false
    }

    /// Closes the prompt if one is showing, and returns what was to follow it.
    pub(super) fn close_prompt(&mut self) -> Option<NextDocument> {
        match self.dialogs.pop_if(|dialog| matches!(dialog, Dialog::Prompt { .. })) {
            Some(Dialog::Prompt { then, .. }) => then,
            _ => None,
        }
    }
}
