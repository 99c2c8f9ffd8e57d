//! Asking for a path, and using the paths that the user typed, browsed for or dropped on the window.
//!
//! A *prompt* is the dialog that asks for a path, and its *purpose* says what the path is for. For example, a
//! file that is dropped on the Import page is read as a list of deployments, as if a prompt had asked for
//! one.

use std::path::{Path, PathBuf};

use super::state::App;
use crate::system::paths;
use crate::window::state::dialog::{Dialog, NextDocument};
use crate::window::state::prompt::{Prompt, PromptKind, VersionKind};
use crate::window::state::scene::Page;

impl App {
    /// Opens a prompt. For "Save as", `then` is what follows the save: quitting, or opening another document.
    pub(super) fn open_prompt(&mut self, purpose: PromptKind, then: Option<NextDocument>) {
        let suggestion = self.suggestion_for(&purpose).display().to_string();
        self.dialogs
            .push(Dialog::Prompt { prompt: Prompt::new(purpose, suggestion), then });
    }

    /// What the prompt's field starts with.
    fn suggestion_for(&self, purpose: &PromptKind) -> PathBuf {
        let session = &self.document.session;
        let beside_open_file = |name: &str| match &session.path {
            Some(path) => path.with_file_name(name),
            None => std::path::absolute(name).unwrap_or_default(),
        };
        match purpose {
            PromptKind::Compare(VersionKind::Git) => "HEAD".into(),
            // A journal is Eigent's database of tasks.
            PromptKind::Journal => self
                .references
                .journals
                .last()
                .unwrap_or(&self.machine.configuration.journal)
                .clone(),
            PromptKind::SaveAs => match &session.path {
                Some(path) => path.clone(),
                None if session.document.is_catalog() => beside_open_file("model_capabilities.json"),
                None => beside_open_file("override.json"),
            },
            PromptKind::Export { name, .. } => beside_open_file(name),
            PromptKind::EigentFolder(_) => self.machine.settings.eigent_folder.clone().unwrap_or_default(),
            _ => PathBuf::new(),
        }
    }

    /// Does with the chosen paths what `purpose` asks for. A purpose that needs one file takes the first.
    pub(super) fn use_paths(&mut self, purpose: PromptKind, chosen: Vec<PathBuf>) {
        let all: Vec<_> = chosen.into_iter().map(paths::absolute).collect();
        let Some(first) = all.first().cloned() else { return };
        match purpose {
            // The second argument of `open_file` is an override to add to the catalog once it is open.
            PromptKind::Open => self.open_file(first, None),
            PromptKind::CatalogFor(entry) => self.open_file(first, Some(entry)),
            PromptKind::SaveAs => self.save_as(first),
            PromptKind::Export { text, .. } => self.export(first, text),
            PromptKind::Compare(_) => self.fill_in_compare_prompt(&first),
            // The reference is the catalog that an open override is compared with.
            PromptKind::Reference => self.read_reference(first),
            PromptKind::EigentFolder(needed_for) => self.locate_eigent(first, needed_for),
            PromptKind::Journal => self.read_journals(all),
            // An inventory is a list of deployments.
            PromptKind::Inventory => self.read_lists(all),
            // A case is all that a customer has sent to support, such as logs.
            PromptKind::Case => self.read_case_files(all),
        }
    }

    /// Puts the path into the prompt for another version of the catalog. The prompt stays open, since the
    /// user has yet to say whether to compare or to take entries.
    fn fill_in_compare_prompt(&mut self, path: &Path) {
        let Some(Dialog::Prompt { prompt, .. }) = self.dialogs.last_mut() else { return };
        prompt.typed = path.display().to_string();
        // The prompt has a tab for each `VersionKind`. It turns to the File tab, unless it is on the one for
        // Eigent's built-in catalog, which takes a file too.
        if prompt.purpose != PromptKind::Compare(VersionKind::BuiltIn) {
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
