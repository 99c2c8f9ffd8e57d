//! What `modelcap import` found when it compared the listed deployments with a catalog, and what it wrote.
//!
//! An *inventory* is one list of the team's deployments, such as Azure's.

use crate::catalog::plan::Plan;
use crate::catalog::proposal::Proposal;
use crate::cli::writing::WriteOutcome;
use crate::system::setup::Setup;
use crate::tools::import::{CatalogSync, Choices, Import, ListGap};
use crate::upstream::eigent::Catalog;

/// How the deployments differ from the catalog, as it was before anything was written.
pub struct Differences {
    /// A row for each deployment, and the entries that no inventory lists.
    pub import: Import,
    /// Says how safe it would be to write every row that could be written.
    pub plan: Plan,
    /// What `--sync` adds, updates and removes.
    pub sync: CatalogSync,
    /// The rows to add. In the window the user ticks them, and here all that can be added are ticked.
    choices: Choices,
}

impl Differences {
    /// Compares the inventories of `setup` with a catalog.
    pub fn find(catalog: &Catalog, setup: &Setup) -> Self {
        let project = setup.project();
        let inventories = setup.inventories();
        let import = Import::new(inventories, catalog, setup.rules(), &project.models)
            .with_no_entry_list(&project.no_entry);

        let mut choices = Choices::default();
        choices.tick_all(&import.rows);

        // A gap is a reason why the inventories may be incomplete. With a gap, the sync removes nothing.
        let sync = import.sync(&choices, ListGap::find(inventories, project));
        let plan = import.review(&choices, catalog, setup);
        Self { import, plan, sync, choices }
    }

    /// An empty value, which stands in until the real differences are found. It compares no deployments with
    /// no entries.
    pub fn none(setup: &Setup) -> Self {
        let no_tasks = None;
        let without_inventories = Setup::from_facts(setup.rules(), setup.models(), no_tasks);
        Self::find(&Catalog::default(), &without_inventories)
    }

    /// Proposes an entry for each new deployment.
    pub fn propose_additions(&self) -> Proposal {
        self.import.proposal(&self.choices)
    }
}

/// All that the command prints.
pub struct ImportOutcome {
    pub differences: Differences,
    /// Whether Eigent accepts the catalog.
    pub is_catalog_valid: bool,
    /// What came of `--write`. `None` without that flag.
    pub write: Option<WriteOutcome>,
}

impl ImportOutcome {
    /// What came of `--write`, unless Eigent rejects the catalog, which leaves no plan worth printing.
    pub fn planned_write(&self) -> Option<&WriteOutcome> {
        if self.is_catalog_valid { self.write.as_ref() } else { None }
    }

    pub fn is_written(&self) -> bool {
        self.write.as_ref().is_some_and(WriteOutcome::is_written)
    }
}
