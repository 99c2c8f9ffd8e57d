//! Gathers what is needed to judge a change to a catalog: the team's `modelcap.toml` (the *project*), the
//! Eigent releases in use, the team's lists of deployments (*inventories*), and Eigent's databases of tasks
//! (*journals*).
//!
//! The window and every command get their [`Plan`], which says whether a change is safe, from a [`Setup`].
//! That way they can't disagree:
//!
//! ```text
//! let plan = Setup::read(Some(path), &local).with_journals(&[]).review(before, after);
//! ```
//!
//! [`Setup::read`] in this file reads the project and the inventories. Then `journals.rs` adds the tasks:
//! those of the whole team with [`Setup::with_journals`], or those of one machine with
//! [`Setup::for_machine`].

mod baseline;
mod gaps;
mod journal_steps;
mod journals;
mod local;
mod local_journal;
mod local_use;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use baseline::FoundBaseline;
use gaps::MissingParts;
pub use local::LocalEigent;
use local::LocalUse;

use super::accepted::AcceptedFile;
use super::files;
use super::project::{OtherVersion, Project};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::catalog::check::{CheckedCatalog, Checker};
use crate::catalog::impact::ComparedFile;
use crate::catalog::plan::{AcceptedLines, Baseline, Journals, Plan, WhereUsed};
use crate::catalog::proposal::VettedProposal;
use crate::upstream::eigent::Rules;
use crate::upstream::eigent::resume::Task;
use crate::upstream::inventory::{self, Inventory};
use crate::upstream::models::Models;

/// Everything around one catalog that a review depends on.
///
/// Building one never fails. Whatever can't be read is recorded in its [`MissingParts`]. A plan calls those
/// its *gaps*, and is never safe with one. [`Self::require_complete`] turns a missing part into an error.
#[derive(Clone)]
pub struct Setup {
    /// The path of the catalog, if it has one.
    catalog: Option<PathBuf>,
    /// The Eigent on this machine.
    local: Arc<LocalEigent>,
    project: Arc<Project>,
    /// The rules of the one release that answers are given for. A review uses all of `releases`.
    rules: Rules,
    /// The rules of every release in use, including those on the machines whose journals were read.
    releases: Vec<Rules>,
    /// The table of models, with what the project and the inventories add to it.
    models: Models,
    inventories: Arc<[Inventory]>,
    journals: Journals,
    accepted: Option<Arc<Approvals>>,
    /// Whether this machine's Eigent reads the catalog: the file itself, the copy from `modelcap use`, or
    /// neither.
    local_use: LocalUse,
    /// Tasks on this machine that started under an earlier commit of this catalog, as `modelcap history`
    /// found.
    traced_tasks: Vec<Arc<Task>>,
    missing: MissingParts,
}

/// The changes that the team has agreed to although they keep interrupted tasks from resuming. They come from
/// the file that the project names as `accepted`.
struct Approvals {
    lines: AcceptedLines,
    /// The name that this setup's catalog has in those lines.
    catalog_name: String,
}

impl Approvals {
    fn read(path: &Path, catalog: &Path, baseline: Option<&OtherVersion>) -> Result<Self, ErrorMessage> {
        let file = AcceptedFile::new(path, baseline)?;
        let lines = file.parse(files::read(path))?;
        Ok(Self { lines, catalog_name: file.catalog_name(catalog) })
    }
}

impl Setup {
    /// Reads the catalog's project file and inventories. A review needs [`Self::with_journals`] too.
    pub fn read(catalog: Option<&Path>, local: &LocalEigent) -> Self {
        let mut project = Project::default();
        let mut missing = MissingParts::default();
        if let Some(catalog) = catalog {
            match Project::for_catalog(catalog) {
                Ok(catalogs_project) => project = catalogs_project,
                Err(error) => missing.project = Some(error),
            }
        }

        let no_tasks = None;
        let bare_setup = Self::from_facts(&local.rules_for(&project), &project.models, no_tasks);
        let mut setup = Self {
            catalog: catalog.map(Path::to_owned),
            local: Arc::new(local.clone()),
            releases: local.releases_for(&project),
            project: Arc::new(project),
            missing,
            ..bare_setup
        };

        match setup.project.read_inventories() {
            Ok(inventories) => setup = setup.with_inventories(inventories),
            Err(error) => setup.missing.inventories = Some(error),
        }
        setup
    }

    /// Reads what is needed from a catalog's project to put that catalog into effect on a machine.
    /// [`Self::for_machine`] then adds the machine.
    pub fn for_rollout(catalog: Option<&Path>) -> Self {
        // Without a baseline, every line of the accepted file counts.
        Self::read(catalog, &LocalEigent::default()).with_accepted(None)
    }

    /// Reads only a catalog's project, for a caller that just needs to know where the project's files are.
    pub fn read_project(catalog: &Path) -> Result<Project, ErrorMessage> {
        Project::for_catalog(catalog)
    }

    /// A setup that reads nothing from the disk. It is for a machine of which only these facts are known,
    /// such as a customer's. `tasks` are that machine's interrupted tasks, or `None` if they aren't known.
    pub fn from_facts(rules: &Rules, models: &Models, tasks: Option<&[Arc<Task>]>) -> Self {
        Self {
            catalog: None,
            local: Arc::default(),
            project: Arc::default(),
            rules: rules.clone(),
            releases: vec![rules.clone()],
            models: models.clone(),
            inventories: Arc::default(),
            journals: tasks.map(Journals::of_machine).unwrap_or_default(),
            accepted: None,
            local_use: LocalUse::Unused,
            traced_tasks: Vec::new(),
            missing: MissingParts::default(),
        }
    }

    /// Uses these inventories in place of the project's.
    pub fn with_inventories(mut self, inventories: Vec<Inventory>) -> Self {
        let project_models = &self.project.models;
        let listed_models = inventory::gather(&inventories, project_models);
        let listings = inventory::listings(&inventories, &listed_models, project_models);

        self.models = project_models.with_listings(listings);
        self.inventories = inventories.into();
        self.missing.inventories = None;
        self
    }

    /// Uses another table of models, such as one with what Import or Verify has learnt.
    pub fn with_models(&self, models: Models) -> Self {
        Self { models, ..self.clone() }
    }

    /// Reads the project's accepted file. If `baseline` is a git revision, only the lines added since count.
    pub fn with_accepted(mut self, baseline: Option<&OtherVersion>) -> Self {
        if let Some(path) = &self.project.accepted
            && let Some(catalog) = &self.catalog
        {
            match Approvals::read(path, catalog, baseline) {
                Ok(accepted) => self.accepted = Some(Arc::new(accepted)),
                Err(error) => self.missing.accepted = Some(error),
            }
        }
        self
    }

    /// Fails with the error of the first missing part, since a command can't go on without it. The exception
    /// is this machine's own journal, which may be unreadable.
    pub fn require_complete(self) -> Result<Self, ErrorMessage> {
        if let Some(&error) = self.missing.fatal().first() {
            return Err(error.clone());
        }
        Ok(self)
    }

    /// A sentence for each thing that couldn't be read.
    pub fn gaps(&self) -> Vec<Shown> {
        self.missing.sentences()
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

    /// A checker that knows the team's models, and whether the catalog may leave out the built-in entries.
    pub fn checker(&self) -> Checker {
        // `modelcap use` adds Eigent's built-in entries on each machine, so the catalog needn't have them.
        // That doesn't help a machine whose Eigent reads the file itself.
        let is_read_directly = self.journals.counted().any(|journal| journal.reads_file_directly);
        let is_built_in_supplied = self.project.rolls_out_by_use && !is_read_directly;
        let checker = Checker::with_models(&self.models);
        if is_built_in_supplied { checker.with_built_in_supplied() } else { checker }
    }

    /// The rules of the release in use under which the fewest tasks resume.
    pub fn strictest_rules(&self) -> Rules {
        self.where_used().strictest_release().clone()
    }

    /// Judges the change from `before` to `after`. A plan can only be had from a setup.
    pub fn review<'a>(&self, before: Baseline, after: impl Into<ComparedFile<'a>>) -> Plan {
        let all_models = None;
        let plan = self.where_used().plan(before, after.into(), all_models);
        self.mark_accepted_changes(plan)
    }

    /// Like [`Self::review`], but for the result of a proposal, and only for the entries that it affects. A
    /// proposal is an edit that Modelcap suggests, and it is *vetted* once it is known to apply to `current`.
    pub fn review_proposal(
        &self,
        before: Baseline,
        proposal: &VettedProposal,
        current: &CheckedCatalog,
    ) -> Plan {
        let plan = proposal.plan(self.where_used(), before, current);
        self.mark_accepted_changes(plan)
    }

    /// What the planner needs to know about the machines that use the catalog.
    fn where_used(&self) -> WhereUsed {
        WhereUsed::new(self.releases.clone(), self.models.clone(), self.journals.clone(), self.gaps())
    }

    fn mark_accepted_changes(&self, mut plan: Plan) -> Plan {
        if let Some(accepted) = &self.accepted {
            plan.apply_accepted_file(&accepted.lines, &accepted.catalog_name);
        }
        plan
    }
}
