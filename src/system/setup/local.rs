//! The Eigent on this machine, and the choice of the release whose rules Modelcap answers by.
//!
//! Eigent's releases behave differently, and [`Rules`] holds one release's behaviour and its built-in
//! catalog. The user can choose a release, a project file (`modelcap.toml`) can list several, and otherwise
//! the installed release counts.

use std::path::Path;

use crate::system::installation::{EigentHome, Installation};
use crate::system::project::Project;
use crate::upstream::eigent::{Catalog, Rules};

/// This machine's Eigent, and any release that the user chose in its place.
#[derive(Clone, Default)]
pub struct LocalEigent {
    pub home: EigentHome,
    pub installation: Installation,
    /// The rules of the release that the user chose.
    pub chosen: Option<Rules>,
}

impl LocalEigent {
    /// Looks for Eigent in the usual places, or in `folder` if the user named one.
    pub fn find(home: EigentHome, folder: Option<&Path>, chosen: Option<Rules>) -> Self {
        let installation = home.find_installation(folder);
        Self { home, installation, chosen }
    }

    /// The rules of each release that a project's catalog has to work with, oldest first. There
    /// is at least one.
    pub(super) fn releases_for(&self, project: &Project) -> Vec<Rules> {
        if self.chosen.is_some() {
            return vec![self.machine_rules()];
        }

        if !project.releases.is_empty() {
            let mut releases: Vec<_> = project.releases.iter().map(|(_, rules)| rules.clone()).collect();
            releases.dedup_by_key(|rules| rules.release());
            // The installed release gets the built-in catalog that is on disk, in place of Modelcap's copy.
            return releases
                .into_iter()
                .map(|rules| self.installation.with_installed_catalog(rules))
                .collect();
        }

        let installed = self.installed_rules();
        if installed.release().reads_catalogs {
            return vec![installed];
        }
        // The installed release is so old that it ignores catalogs, so the catalog is judged for the newest.
        vec![Rules::newest().clone()]
    }

    /// The rules of the newest release that a project's catalog has to work with.
    pub fn rules_for(&self, project: &Project) -> Rules {
        self.releases_for(project).pop().unwrap_or_else(|| Rules::newest().clone())
    }

    /// The rules that this machine runs by, whatever a project says.
    pub fn machine_rules(&self) -> Rules {
        match &self.chosen {
            Some(chosen) => self.installation.with_installed_catalog(chosen.clone()),
            None => self.installed_rules(),
        }
    }

    /// The rules of the installed release, or of the newest if no installed release is known.
    fn installed_rules(&self) -> Rules {
        let chosen_release = None;
        self.installation.rules(chosen_release)
    }
}

/// How this machine's Eigent uses a catalog file.
#[derive(Clone)]
pub(super) enum LocalUse {
    Unused,
    /// Eigent reads the file itself.
    Direct,
    /// Eigent reads a copy, which Modelcap makes from the file and from other entries, such as personal ones.
    ThroughCopy {
        /// The file as it was when the copy was last made from it.
        source: Catalog,
        /// The copy that Eigent reads.
        copy: Catalog,
    },
}
