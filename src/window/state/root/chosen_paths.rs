//! Using the paths that the user typed, browsed for or dropped on the window.

use std::path::{Path, PathBuf};

use super::state::App;
use crate::system::paths;
use crate::window::state::dialog::Dialog;
use crate::window::state::prompt::{PromptKind, VersionKind};
use crate::window::state::scene::Page;

impl App {
    /// A purpose that needs one file takes the first.
    pub(super) fn use_paths(&mut self, purpose: PromptKind, chosen: Vec<PathBuf>) {
        let all: Vec<_> = chosen.into_iter().map(paths::absolute).collect();
        let Some(first) = all.first().cloned() else { return };
        match purpose {
            PromptKind::Open => self.open_file(first, None),
            PromptKind::CatalogFor(entry) => self.open_file(first, Some(entry)),
            PromptKind::SaveAs => self.save_as(first),
            PromptKind::Export { text, .. } => self.export(first, text),
            PromptKind::Compare(_) => self.fill_in_compare_prompt(&first),
            PromptKind::Reference => self.read_reference(first),
            PromptKind::EigentFolder(then) => self.locate_eigent(first, then),
            PromptKind::Journal => self.read_journals(all),
            PromptKind::Inventory => self.read_lists(all),
            PromptKind::Case => self.read_case_files(all),
        }
    }

    /// The prompt stays open, since the user has yet to say whether to compare or to take entries.
    fn fill_in_compare_prompt(&mut self, path: &Path) {
        let Some(Dialog::Prompt { prompt, .. }) = self.dialogs.last_mut() else { return };
        prompt.typed = path.display().to_string();
        if prompt.purpose != PromptKind::Compare(VersionKind::Eigents) {
            prompt.purpose = PromptKind::Compare(VersionKind::File);
        }
    }

    /// Dropped files answer the prompt that is showing, or else go to the page.
    pub(super) fn use_dropped_files(&mut self, dropped: Vec<PathBuf>) {
        let purpose = match (self.dialogs.last(), self.page) {
            (Some(Dialog::Prompt { prompt, .. }), _) => prompt.purpose.clone(),
            (Some(_), _) => return self.tell("Close the dialog first, and drop the file again."),
            (None, Page::Explain) => PromptKind::Case,
            (None, Page::Import) => PromptKind::Inventory,
            (None, _) => PromptKind::Open,
        };
        self.use_paths(purpose, dropped);
    }
}
