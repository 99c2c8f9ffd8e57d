//! This machine: the settings that are remembered, and the Eigent that is installed.

use std::path::{Path, PathBuf};

use crate::base::redact::Shown;
use crate::system::installation::{Configuration, EigentHome, Installation, InstalledCatalog};
use crate::system::project::Project;
use crate::system::settings::Settings;
use crate::system::setup::LocalEigent;
use crate::system::{Folders, paths};
use crate::upstream::eigent::{Release, Rules};

/// The places on this machine that the window uses.
#[derive(Clone, Default)]
pub struct Host {
    /// Without them nothing is remembered, and no draft is kept.
    pub folders: Option<Folders>,
    pub eigent: EigentHome,
    /// On Wayland a file that is dropped on the window never arrives.
    pub loses_drops: bool,
}

pub struct Machine {
    pub host: Host,
    pub settings: Settings,
    pub installation: Installation,
    pub configuration: Configuration,
    /// The replacement catalog that Eigent is set to read.
    pub catalog_in_use: Option<PathBuf>,
    pub can_undo_apply: bool,
    /// The files that have been read since the start. With the recent ones, they decide how a file is named.
    consulted: Vec<PathBuf>,
}

impl Machine {
    pub fn new(host: Host) -> Self {
        let settings = host.folders.as_ref().map(Settings::load).unwrap_or_default();
        Self::found(host, settings, Vec::new())
    }

    fn found(host: Host, settings: Settings, consulted: Vec<PathBuf>) -> Self {
        let installation = host.eigent.find(settings.eigent_folder.as_deref());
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
        *self = Self::found(self.host.clone(), self.settings.clone(), std::mem::take(&mut self.consulted));
    }

    /// Whether the built-in catalog in use is an installed Eigent's own file, and not Modelcap's copy.
    pub fn has_eigents_catalog(&self) -> bool {
        matches!(&self.installation.built_in,
            Some(InstalledCatalog::Valid { rules, .. }) if rules.built_in_text() == self.rules().built_in_text())
    }

    pub fn chosen_release(&self) -> Option<Release> {
        Release::of_version(self.settings.eigent_version.as_deref()?).ok()
    }

    pub fn local(&self) -> LocalEigent {
        LocalEigent {
            home: self.host.eigent.clone(),
            installation: self.installation.clone(),
            chosen: self.chosen_release().map(Rules::of),
        }
    }

    /// For a file whose project has not been read.
    pub fn rules(&self) -> Rules {
        self.local().rules_for(&Project::default())
    }

    /// Changes the stored settings, which another window may have changed since they were read.
    pub fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        if let Some(folders) = &self.host.folders {
            let mut stored = Settings::load(folders);
            change(&mut stored);
            // A forgotten theme or recent file is not worth an interruption.
            let _ = stored.save(folders);
        }
    }

    pub fn note_consulted(&mut self, path: &Path) {
        if !self.consulted.iter().any(|known| known == path) {
            self.consulted.push(path.to_owned());
        }
    }

    /// Enough of a path to tell it from every other known file of the same name.
    pub fn name_of(&self, path: &Path) -> Shown {
        let known = self.settings.recent.iter().chain(&self.consulted).map(PathBuf::as_path);
        let all: Vec<_> = [path].into_iter().chain(known.filter(|other| *other != path)).collect();
        Shown::id(paths::distinct_names(&all).swap_remove(0))
    }
}
