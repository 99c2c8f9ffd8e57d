//! What a command takes from `modelcap.toml`, where its flags do not say.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::catalog::plan::{Deployed, Journal, Version};
use crate::system::deployed::add_own_journal;
use crate::system::installation::EigentHome;
use crate::system::journal;
use crate::system::project::Project;
use crate::upstream::eigent::Rules;
use crate::upstream::models::Models;

#[derive(Default, clap::Args)]
pub struct Journals {
    /// Judge the Runs in this journal of Eigent's or JSON report of doctor's, or in a folder of them. Repeatable
    #[arg(long, value_name = "PATH")]
    journal: Vec<PathBuf>,
}

impl Journals {
    pub fn is_empty(&self) -> bool {
        self.journal.is_empty()
    }
}

pub struct Setup {
    pub project: Project,
    pub models: Models,
    /// Oldest first, and never empty.
    releases: Vec<Rules>,
}

impl Setup {
    /// `chosen` is from `--eigent`.
    pub fn of(catalog: Option<&Path>, chosen: Option<&Rules>) -> Result<Self, String> {
        let project = catalog.map(Project::of).transpose()?.unwrap_or_default();
        Ok(Self {
            models: project.read_models()?,
            releases: project.releases_in_use(chosen, Rules::newest()),
            project,
        })
    }

    pub fn knowing(&self, inventories: &[crate::upstream::inventory::Inventory]) -> Self {
        use crate::upstream::inventory::{gather, listings};
        let models = self
            .project
            .models
            .with_listings(listings(inventories, &gather(inventories, &self.project.models)));
        Self { models, project: self.project.clone(), releases: self.releases.clone() }
    }

    /// Of the newest release in use.
    pub fn rules(&self) -> &Rules {
        &self.releases[self.releases.len() - 1]
    }

    pub fn journals(&self, flags: &Journals) -> Result<Arc<[Journal]>, String> {
        let paths = if flags.journal.is_empty() { &self.project.journals } else { &flags.journal };
        Ok(journal::read_every(paths)?.into())
    }

    pub fn deployed(&self, catalog: &Path, version: Version, journals: &Arc<[Journal]>) -> Deployed {
        let (releases, home) = (self.releases.clone(), EigentHome::of_user());
        let mut deployed =
            Deployed { releases, models: self.models.clone(), ..Deployed::new(version, self.rules()) }
                .with_journals(journals.clone());
        add_own_journal(&mut deployed, catalog, &home.configuration(&home.find(None)));
        deployed
    }
}
