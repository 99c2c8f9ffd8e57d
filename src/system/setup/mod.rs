//! Everything around one catalog that a verdict rests on, read in one way for every command and the window.

mod baseline;
mod journals;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use baseline::FoundBaseline;
use journals::LocalUse;

use super::accepted::AcceptedFile;
use super::files;
use super::installation::{EigentHome, Installation};
use super::project::{OtherVersion, Project};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::catalog::check::{Checked, Checker};
use crate::catalog::impact::ComparedFile;
use crate::catalog::plan::{Accepted, Baseline, Deployed, Journals, Plan};
use crate::catalog::proposal::Vetted;
use crate::upstream::eigent::Rules;
use crate::upstream::eigent::resume::Task;
use crate::upstream::inventory::{self, Inventory};
use crate::upstream::models::Models;

/// This machine's Eigent, and the release that the user chose in its place.
#[derive(Clone, Default)]
pub struct LocalEigent {
    pub home: EigentHome,
    pub installation: Installation,
    pub chosen: Option<Rules>,
}

impl LocalEigent {
    /// `folder` is where the user says that it is installed.
    pub fn find(home: EigentHome, folder: Option<&Path>, chosen: Option<Rules>) -> Self {
        Self { installation: home.find(folder), home, chosen }
    }

    /// Oldest first: the chosen release, or else the project's, or else the installed one if it reads catalogs, or else the newest.
    fn releases(&self, project: &Project) -> Vec<Rules> {
        let mut named: Vec<_> = match &self.chosen {
            Some(chosen) => vec![chosen.clone()],
            None => project.releases.iter().map(|(_, rules)| rules.clone()).collect(),
        };
        named.dedup_by_key(|rules| rules.release());
        if !named.is_empty() {
            return named
                .into_iter()
                .map(|rules| self.installation.with_own_catalog(rules))
                .collect();
        }
        let installed = self.installation.rules(None);
        vec![if installed.release().reads_catalogs { installed } else { Rules::newest().clone() }]
    }

    /// Those of the newest release that a project uses.
    pub fn rules_for(&self, project: &Project) -> Rules {
        self.releases(project).pop().unwrap_or_else(|| Rules::newest().clone())
    }

    /// Those that this machine runs by, whatever a project says.
    pub fn own_rules(&self) -> Rules {
        match &self.chosen {
            Some(chosen) => self.installation.with_own_catalog(chosen.clone()),
            None => self.installation.rules(None),
        }
    }
}

/// What could not be read. Each part has its own, so that a caller who replaces the part is rid of them.
#[derive(Clone, Default)]
struct Gaps {
    project: Option<ErrorMessage>,
    inventories: Option<ErrorMessage>,
    journals: Vec<ErrorMessage>,
    own_journal: Option<ErrorMessage>,
    accepted: Option<ErrorMessage>,
}

/// Nothing here fails. What can't be read is a gap, which [`Self::complete`] names and which no plan calls safe.
#[derive(Clone)]
pub struct Setup {
    catalog: Option<PathBuf>,
    local: Arc<LocalEigent>,
    project: Arc<Project>,
    /// The ones that answers are for.
    rules: Rules,
    /// With those of the machines whose journals were read.
    releases: Vec<Rules>,
    models: Models,
    inventories: Arc<[Inventory]>,
    journals: Journals,
    /// With what its lines call the catalog.
    accepted: Option<Arc<(Accepted, String)>>,
    use_here: LocalUse,
    /// This machine's tasks that count although no journal is named for them.
    own_tasks: Vec<Arc<Task>>,
    gaps: Gaps,
}

impl Setup {
    /// Reads the catalog's project and inventories. A review needs [`Self::with_journals`] too.
    pub fn read(catalog: Option<&Path>, local: &LocalEigent) -> Self {
        let (project, fault) = match catalog.map(Project::of).transpose() {
            Ok(project) => (project.unwrap_or_default(), None),
            Err(why) => (Project::default(), Some(why)),
        };
        let inventories = project.read_inventories();
        let mut setup = Self {
            catalog: catalog.map(Path::to_owned),
            local: Arc::new(local.clone()),
            releases: local.releases(&project),
            ..Self::of_case(&local.rules_for(&project), &project.models, None)
        };
        (setup.project, setup.gaps.project) = (Arc::new(project), fault);
        match inventories {
            Ok(inventories) => setup = setup.with_inventories(inventories),
            Err(why) => setup.gaps.inventories = Some(why),
        }
        setup
    }

    /// What a rollout needs of the catalog's project. It goes on with [`Self::for_machine`].
    pub fn of_source(catalog: Option<&Path>) -> Self {
        Self::read(catalog, &LocalEigent::default()).with_accepted(None)
    }

    /// The project alone, for a caller that only needs to know where its files are.
    pub fn project_of(catalog: &Path) -> Result<Project, ErrorMessage> {
        Project::of(catalog)
    }

    /// For a machine of which nothing is known but this, such as a customer's.
    pub fn of_case(rules: &Rules, models: &Models, runs: Option<&[Arc<Task>]>) -> Self {
        Self {
            catalog: None,
            local: Arc::default(),
            project: Arc::default(),
            rules: rules.clone(),
            releases: vec![rules.clone()],
            models: models.clone(),
            inventories: Arc::default(),
            journals: runs.map(Journals::of_machine).unwrap_or_default(),
            accepted: None,
            use_here: LocalUse::None,
            own_tasks: Vec::new(),
            gaps: Gaps::default(),
        }
    }

    /// With these in place of the project's.
    pub fn with_inventories(mut self, inventories: Vec<Inventory>) -> Self {
        let listed = inventory::gather(&inventories, &self.project.models);
        self.models = self.project.models.with_listings(inventory::listings(
            &inventories,
            &listed,
            &self.project.models,
        ));
        (self.inventories, self.gaps.inventories) = (inventories.into(), None);
        self
    }

    /// With what Import or Verify has learnt.
    pub fn with_models(&self, models: Models) -> Self {
        Self { models, ..self.clone() }
    }

    /// With the project's accepted file. Against a `baseline` in git, only the lines that were added since then count.
    pub fn with_accepted(mut self, baseline: Option<&OtherVersion>) -> Self {
        let (Some(path), Some(catalog)) = (&self.project.accepted, &self.catalog) else { return self };
        let read = |file: AcceptedFile| Ok((file.parse(files::read(path))?, file.name_of(catalog)));
        match AcceptedFile::new(path, baseline).and_then(read) {
            Ok(accepted) => self.accepted = Some(Arc::new(accepted)),
            Err(why) => self.gaps.accepted = Some(why),
        }
        self
    }

    /// For a command, which cannot go on with a gap. Only this machine's own journal can be done without.
    pub fn complete(self) -> Result<Self, ErrorMessage> {
        let gap = self.fatal_gaps().next().cloned();
        gap.map_or(Ok(self), Err)
    }

    fn fatal_gaps(&self) -> impl Iterator<Item = &ErrorMessage> {
        let gaps = &self.gaps;
        gaps.project
            .iter()
            .chain(&gaps.inventories)
            .chain(&gaps.journals)
            .chain(&gaps.accepted)
    }

    /// Each as a sentence.
    pub fn gaps(&self) -> Vec<Shown> {
        let all = self.fatal_gaps().chain(&self.gaps.own_journal);
        all.map(ErrorMessage::to_sentence).collect()
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn local(&self) -> &LocalEigent {
        &self.local
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn models(&self) -> &Models {
        &self.models
    }

    pub fn inventories(&self) -> &[Inventory] {
        &self.inventories
    }

    /// Knows the team's models, and whether `use` supplies the built-in entries.
    pub fn checker(&self) -> Checker {
        let is_by_use = self.project.rolls_out_by_use
            && self.journals.counted().all(|journal| !journal.reads_file_directly);
        Checker::knowing(&self.models).with_built_in_supplied(is_by_use)
    }

    /// The release in use under which fewest tasks resume.
    pub fn strictest(&self) -> Rules {
        self.deployed().strictest().clone()
    }

    /// The only way to a plan.
    pub fn review<'a>(&self, before: Baseline, after: impl Into<ComparedFile<'a>>) -> Plan {
        self.honouring(self.deployed().plan(before, after.into(), None))
    }

    /// The part of the review that a proposal would have a hand in. `now` is the document that it was vetted against.
    pub fn review_proposal(&self, before: Baseline, proposal: &Vetted, now: &Checked) -> Plan {
        self.honouring(proposal.plan(self.deployed(), before, now))
    }

    fn deployed(&self) -> Deployed {
        Deployed::new(self.releases.clone(), self.models.clone(), self.journals.clone(), self.gaps())
    }

    fn honouring(&self, mut plan: Plan) -> Plan {
        if let Some((accepted, catalog)) = self.accepted.as_deref() {
            plan.honour(accepted, catalog);
        }
        plan
    }
}
