//! What a command takes from `modelcap.toml`, where its flags do not say.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::catalog::impact::Pattern;
use crate::catalog::plan::{Deployed, Journal, Version};
use crate::system::deployed::add_own_journal;
use crate::system::installation::EigentHome;
use crate::system::journal;
use crate::system::project::Project;
use crate::tools::import::{Import, known_bases};
use crate::upstream::eigent::{Catalog, Rules};
use crate::upstream::wire::Bases;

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
    /// Oldest first, and never empty.
    releases: Vec<Rules>,
}

impl Setup {
    /// `chosen` is from `--eigent`.
    pub fn of(catalog: Option<&Path>, chosen: Option<&Rules>) -> Result<Self, String> {
        let project = catalog.map(Project::of).transpose()?.unwrap_or_default();
        Ok(Self { releases: project.releases_in_use(chosen, Rules::newest()), project })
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
        let mut deployed = Deployed {
            releases,
            bases: known_bases(&self.project, self.rules()),
            ..Deployed::new(version, self.rules())
        }
        .with_journals(journals.clone());
        add_own_journal(&mut deployed, catalog, &home.configuration(&home.find(None)));
        deployed
    }

    /// The inventories are read only if a pattern needs them.
    pub fn bases(&self, patterns: &[Pattern]) -> Result<Bases, String> {
        match patterns.iter().find(|pattern| pattern.is_of_base()) {
            None => Ok(Bases::default()),
            Some(pattern) if self.project.inventories.is_empty() => Err(format!(
                "{pattern} needs `inventories` in modelcap.toml, which say what each deployment runs"
            )),
            Some(pattern) => {
                let import =
                    Import::new(&self.project.read_inventories()?, &Catalog::default(), self.rules());
                let partial =
                    || format!("{pattern} could miss entries, since an inventory lacks an include or a page");
                (!import.is_partial).then(|| import.bases()).ok_or_else(partial)
            }
        }
    }
}
