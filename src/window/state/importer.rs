//! The Import page: lists of deployments, held against the open catalog.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::lists::{List, Lists};
use super::memo::{Memo, Stamp};
use super::scene::{ProposalPreview, Scene};
use crate::base::redact::Shown;
use crate::base::text::sentence;
use crate::catalog::plan::Plan;
use crate::catalog::proposal::{Base, Proposal, ProposalError};
use crate::tools::import::{
    CatalogSync, Choices, GroupKey, Import, ListGap, Renaming, Row, RowGroup, RowStatus,
};
use crate::upstream::eigent::Scope;
use crate::upstream::inventory::Inventory;

/// The deployments against one version of the catalog.
pub struct GroupedImport {
    pub import: Import,
    pub groups: Vec<RowGroup>,
    /// Positions in the rows: by status, and those of one base together.
    pub order: Vec<usize>,
    pub renamings: Vec<Renaming>,
    /// Why some deployments may be missing from the lists.
    pub gap: Option<ListGap>,
}

impl GroupedImport {
    pub fn is_settled(&self) -> bool {
        self.import
            .rows
            .iter()
            .all(|row| matches!(row.status(), RowStatus::Registered | RowStatus::Skipped))
    }
}

/// What the ticks would do.
pub struct Ticked {
    pub proposal: Proposal,
    /// Of every row that can be ticked.
    pub rows_plan: Plan,
    pub preview: Result<ProposalPreview, ProposalError>,
    pub sync: CatalogSync,
}

/// Filled in group by group, as they come into view.
type Suggestions = RefCell<HashMap<GroupKey, Rc<Vec<Base>>>>;

#[derive(Default)]
pub struct Importer {
    pub lists: Lists,
    choices: Choices,
    choices_stamp: Stamp,
    /// The row whose details are shown.
    pub selected: Option<Scope>,
    /// Why the last paste was no list.
    pub refusal: Option<Shown>,
    held: Memo<([Stamp; 2], Stamp), GroupedImport>,
    ticked: Memo<([Stamp; 2], [Stamp; 2]), Ticked>,
    suggestions: Memo<([Stamp; 2], Stamp), Suggestions>,
}

impl Importer {
    pub fn lists(&self) -> &[List] {
        self.lists.all()
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.lists().iter().filter_map(|list| list.path.clone()).collect()
    }

    pub fn add(&mut self, path: Option<PathBuf>, inventory: Inventory) {
        self.lists.add(path, inventory);
        self.refusal = None;
    }

    pub fn paste(&mut self, text: &str) {
        let mut include = |_: &Path| Err("a paste has no folder. Open the file instead".to_owned());
        match Inventory::read(Path::new("Pasted"), text, &mut include) {
            Ok(inventory) => self.add(None, inventory),
            Err(error) => {
                self.refusal = Some(Shown::new(format!("The paste wasn't used. {}", sentence(error))))
            }
        }
    }

    pub fn held(&self, scene: &Scene) -> Rc<GroupedImport> {
        self.held.get((scene.stamps(), self.lists.stamp), || {
            let project = scene.session.found.setup.project();
            let readable = self.lists().iter().filter(|list| list.fault.is_none());
            let inventories: Vec<_> = readable.map(|list| list.inventory.clone()).collect();
            let import = Import::new(&inventories, scene.catalog(), scene.rules(), &project.models)
                .without(&project.no_entry);
            let unread = self
                .lists()
                .iter()
                .find(|list| list.fault.is_some())
                .and_then(|list| list.path.clone());
            let gap = unread.map(ListGap::Unread).or_else(|| ListGap::find(&inventories, project));
            let mut order: Vec<_> = (0..import.rows.len()).collect();
            order.sort_by_key(|&index| (import.rows[index].status() as u8, import.rows[index].base()));
            let renamings = if gap.is_some() { Vec::new() } else { import.renamings() };
            GroupedImport { groups: import.groups(), order, renamings, gap, import }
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
        self.ticked.get((scene.stamps(), [self.lists.stamp, self.choices_stamp]), || {
            let held = self.held(scene);
            let import = &held.import;
            let sync = import.sync(&self.choices, held.gap.clone());
            let proposal = import.proposal(&self.choices);
            let rows_plan = import.review(&self.choices, scene.catalog(), &scene.session.found.setup);
            Ticked { preview: scene.preview_knowing(&proposal, &import.models), proposal, rows_plan, sync }
        })
    }

    /// Where a row's levels could come from.
    pub fn suggestions(&self, scene: &Scene, row: &Row) -> Rc<Vec<Base>> {
        let known = self.suggestions.get((scene.stamps(), self.lists.stamp), RefCell::default);
        let find = || Rc::new(self.held(scene).import.suggestions(row, scene.catalog()));
        known.borrow_mut().entry(row.group_key()).or_insert_with(find).clone()
    }
}
