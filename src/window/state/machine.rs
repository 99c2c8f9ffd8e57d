//! What the window knows about this machine: Modelcap's own settings, and the Eigent that is installed.

use std::path::{Path, PathBuf};

use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::system::installation::{Configuration, EigentHome, Installation, InstalledCatalog};
use crate::system::project::Project;
use crate::system::settings::Settings;
use crate::system::setup::LocalEigent;
use crate::system::{Folders, paths};
use crate::upstream::eigent::{Release, Rules};

/// The folders that the window uses. Tests point them at a temporary folder.
#[derive(Clone, Default)]
pub struct Host {
    /// Where settings and drafts go. With `None`, neither is kept.
    pub folders: Option<Folders>,
    /// Where to look for Eigent and its files.
    pub eigent: EigentHome,
    /// True on Wayland, where a file that is dropped on the window never arrives.
    pub loses_drops: bool,
}

impl Host {
    /// The settings on disk, or the defaults if none are kept.
    pub fn stored_settings(&self) -> Result<Settings, ErrorMessage> {
        match &self.folders {
            Some(folders) => Settings::load(folders),
            None => Ok(Settings::default()),
        }
    }
}

pub struct Machine {
    pub host: Host,
    pub settings: Settings,
    pub installation: Installation,
    /// What Eigent's `.env` files and the environment say.
    pub configuration: Configuration,
    /// The file that Eigent is set to read in place of its built-in catalog.
    pub catalog_in_use: Option<PathBuf>,
    /// Whether there is an "Apply to this machine", which changes the catalog that Eigent reads, to undo.
    pub can_undo_apply: bool,
    /// The other files that have been read since the start, for [`Self::name_of`].
    consulted: Vec<PathBuf>,
}

impl Machine {
    pub fn new(host: Host, settings: Settings) -> Self {
        Self::look_for_eigent(host, settings, Vec::new())
    }

    fn look_for_eigent(host: Host, settings: Settings, consulted: Vec<PathBuf>) -> Self {
        let installation = host.eigent.find_installation(settings.eigent_folder.as_deref());
        let configuration = host.eigent.configuration(&installation);
        let catalog_in_use = configuration.catalog_files().next();
        Self {
            can_undo_apply: host.eigent.can_undo(),
            host,
            settings,
            installation,
            configuration,
            catalog_in_use,
            consulted,
        }
    }

    /// Eigent may have been installed, upgraded or set to another catalog since it was last looked for.
    pub fn find_eigent_again(&mut self) {
        let consulted = std::mem::take(&mut self.consulted);
        *self = Self::look_for_eigent(self.host.clone(), self.settings.clone(), consulted);
    }

    /// Whether the built-in catalog that Modelcap goes by is an installed Eigent's own file, and not the copy
    /// that is compiled into Modelcap.
    pub fn has_eigents_catalog(&self) -> bool {
        match &self.installation.built_in {
            Some(InstalledCatalog::Valid { rules, .. }) => {
                rules.built_in_text() == self.rules().built_in_text()
            }
            _ => false,
        }
    }

    /// The Eigent release that the user picked in the status bar, if any.
    pub fn chosen_release(&self) -> Option<Release> {
        Release::of_version(self.settings.eigent_version.as_deref()?).ok()
    }

    /// This machine's Eigent, in the form that the code outside the window takes.
    pub fn local_eigent(&self) -> LocalEigent {
        LocalEigent {
            home: self.host.eigent.clone(),
            installation: self.installation.clone(),
            chosen: self.chosen_release().map(Rules::of),
        }
    }

    /// The rules (a release of Eigent with its built-in catalog) to use until the team's settings for the
    /// open file have been read from `modelcap.toml`.
    pub fn rules(&self) -> Rules {
        self.local_eigent().rules_for(&Project::default())
    }

    /// Changes the settings in memory and on disk. The stored ones are read again first, because another
    /// window may have changed them.
    pub fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        // Settings that can't be read are left as they are.
        if let Some(folders) = &self.host.folders
            && let Ok(mut stored) = Settings::load(folders)
        {
            change(&mut stored);
            // If this fails, only a theme or a recent file is forgotten, which isn't worth a dialog.
            let _ = stored.save(folders);
        }
    }

    /// Remembers a file, so that [`Self::name_of`] can tell it apart from other files of the same name.
    pub fn note_consulted(&mut self, path: &Path) {
        if !self.consulted.iter().any(|known| known == path) {
            self.consulted.push(path.to_owned());
        }
    }

    /// A file's name, with as many folders as it takes to tell it from the other known files of that name.
    pub fn name_of(&self, path: &Path) -> Shown {
        let mut all = vec![path];
        for other in self.settings.recent.iter().chain(&self.consulted) {
            if other != path {
                all.push(other);
            }
        }
        // The names come in the order of `all`, so the first is that of `path`.
        let mut names = paths::distinct_names(&all);
        Shown::id(names.swap_remove(0))
    }
}
