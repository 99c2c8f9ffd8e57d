//! The Import page: lists of deployments, held against the open catalog.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::loading::Loads;
use super::memo::{Memo, Stamp};
use super::scene::{ProposalPreview, Scene};
use crate::base::redact::Shown;
use crate::base::text::sentence;
use crate::catalog::plan::Plan;
use crate::catalog::proposal::{Base, Proposal, ProposalError};
use crate::tools::import::{Choices, GroupKey, Import, Row, RowGroup, RowStatus};
use crate::upstream::eigent::Scope;
use crate::upstream::inventory::Inventory;

/// The deployments against one version of the catalog.
pub struct GroupedImport {
    pub import: Import,
    pub groups: Vec<RowGroup>,
    /// Positions in the rows: by status, and those of one base together.
    pub order: Vec<usize>,
}

impl GroupedImport {
    pub fn is_settled(&self) -> bool {
        self.import.rows.iter().all(|row| matches!(row.status(), RowStatus::Registered | RowStatus::Skipped))
    }
}

/// What the ticks would do.
pub struct Ticked {
    pub proposal: Proposal,
    /// Of every row that can be ticked.
    pub rows_plan: Plan,
    pub preview: Result<ProposalPreview, ProposalError>,
}

/// Filled in group by group, as they come into view.
type Suggestions = RefCell<HashMap<GroupKey, Rc<Vec<Base>>>>;

#[derive(Default)]
pub struct Importer {
    inventories: Vec<Inventory>,
    /// One for each inventory. A paste has none.
    paths: Vec<Option<PathBuf>>,
    inventories_stamp: Stamp,
    choices: Choices,
    choices_stamp: Stamp,
    /// The row whose details are shown.
    pub selected: Option<Scope>,
    /// Why the last paste was no list.
    pub refusal: Option<Shown>,
    pub loads: Loads,
    held: Memo<([Stamp; 2], Stamp), GroupedImport>,
    ticked: Memo<([Stamp; 2], [Stamp; 2]), Ticked>,
    suggestions: Memo<([Stamp; 2], Stamp), Suggestions>,
}

impl Importer {
    pub fn inventories(&self) -> &[Inventory] {
        &self.inventories
    }

    pub fn paths(&self) -> &[Option<PathBuf>] {
        &self.paths
    }

    /// A file that was read before is replaced.
    pub fn add(&mut self, path: Option<PathBuf>, inventory: Inventory) {
        if let Some(index) = self.paths.iter().position(|known| known.is_some() && *known == path) {
            self.remove(index);
        }
        self.inventories.push(inventory);
        self.paths.push(path);
        (self.inventories_stamp, self.refusal) = (Stamp::default(), None);
    }

    pub fn paste(&mut self, text: &str) {
        let mut include = |_: &Path| Err("a paste has no folder. Open the file instead".to_owned());
        match Inventory::read(Path::new("Pasted"), text, &mut include) {
            Ok(inventory) => self.add(None, inventory),
            Err(error) => {
                self.refusal = Some(Shown::new(format!("The paste was not used. {}", sentence(error))))
            }
        }
    }

    pub fn remove(&mut self, index: usize) {
        self.inventories.remove(index);
        self.paths.remove(index);
        self.inventories_stamp = Stamp::default();
    }

    pub fn held(&self, scene: &Scene) -> Rc<GroupedImport> {
        self.held.get((scene.stamps(), self.inventories_stamp), || {
            let import = Import::new(
                &self.inventories,
                scene.catalog(),
                scene.rules(),
                &scene.session.found.setup.project().models,
            )
            .without(&scene.session.found.setup.project().no_entry);
            let mut order: Vec<_> = (0..import.rows.len()).collect();
            order.sort_by_key(|&index| (import.rows[index].status() as u8, import.rows[index].base()));
            GroupedImport { groups: import.groups(), order, import }
        })
    }

    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    pub fn choose(&mut self, change: impl FnOnce(&mut Choices)) {
        change(&mut self.choices);
        self.choices_stamp = Stamp::default();
    }

    pub fn confirm(&mut self, scene: &Scene, key: &GroupKey, template: Option<Base>) {
        let held = self.held(scene);
        self.choose(|choices| choices.confirm(&held.import, key, template));
    }

    pub fn ticked(&self, scene: &Scene) -> Rc<Ticked> {
        self.ticked.get((scene.stamps(), [self.inventories_stamp, self.choices_stamp]), || {
            let import = &self.held(scene).import;
            let proposal = import.proposal(&self.choices);
            let rows_plan = import.review(&self.choices, scene.catalog(), &scene.session.found.setup);
            Ticked { preview: scene.preview_knowing(&proposal, &import.models), proposal, rows_plan }
        })
    }

    /// Where a row's levels could come from.
    pub fn suggestions(&self, scene: &Scene, row: &Row) -> Rc<Vec<Base>> {
        let known = self.suggestions.get((scene.stamps(), self.inventories_stamp), RefCell::default);
        let find = || Rc::new(self.held(scene).import.suggestions(row, scene.catalog()));
        known.borrow_mut().entry(row.group_key()).or_insert_with(find).clone()
    }
}
