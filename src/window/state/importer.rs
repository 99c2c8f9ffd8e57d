//! The state of the Import page, which compares lists of deployments ("inventories") with the open catalog.
//!
//! Each deployment is a row, and rows that run the same model, their *base*, form a group. The user ticks
//! rows to add, and says which model an unknown group runs.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::grouped_import::GroupedImport;
use super::lists::{List, Lists};
use super::memo::{Memo, Stamp};
use super::scene::{ProposalPreview, Scene, SceneStamps};
use crate::base::redact::Shown;
use crate::base::text::sentence;
use crate::catalog::plan::Plan;
use crate::catalog::proposal::{Proposal, ProposalError, StartingPoint};
use crate::tools::import::{CatalogSync, Choices, GroupKey, Row};
use crate::upstream::eigent::Scope;
use crate::upstream::inventory::Inventory;

/// What the page's buttons would do with the rows that are ticked.
pub struct Ticked {
    /// Adds the ticked rows.
    pub proposal: Proposal,
    /// What would change, and what would break, if every row that can be ticked were written. The table shows
    /// this for each row, so that the user sees it before ticking.
    pub rows_plan: Plan,
    /// What `proposal` would do to the open catalog.
    pub preview: Result<ProposalPreview, ProposalError>,
    /// Brings the whole catalog up to date with the lists, which may also remove entries.
    pub sync: CatalogSync,
}

/// The models that each group of rows might run. A group is looked up when it first comes into view.
type Suggestions = RefCell<HashMap<GroupKey, Rc<Vec<StartingPoint>>>>;

#[derive(Default)]
pub struct Importer {
    pub lists: Lists,
    /// The user's ticks, and the models that they chose for groups.
    choices: Choices,
    choices_stamp: Stamp,
    /// The platform and model of the row whose details are shown.
    pub selected: Option<Scope>,
    /// Why the last paste couldn't be read as a list.
    pub paste_error: Option<Shown>,

    // Each `Memo` caches a value until its key changes. The keys are the version numbers of the scene, of the
    // lists and, for `ticked`, of the choices.
    grouped: Memo<(SceneStamps, Stamp), GroupedImport>,
    ticked: Memo<(SceneStamps, Stamp, Stamp), Ticked>,
    suggestions: Memo<(SceneStamps, Stamp), Suggestions>,
}

impl Importer {
    pub fn lists(&self) -> &[List] {
        self.lists.all()
    }

    /// The files of the lists. A pasted list has none.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.lists().iter().filter_map(|list| list.path.clone()).collect()
    }

    pub fn add(&mut self, path: Option<PathBuf>, inventory: Inventory) {
        self.lists.add(path, inventory);
        self.paste_error = None;
    }

    pub fn paste(&mut self, text: &str) {
        // A list may include other files. This closure would read them, and for a paste it always fails.
        let mut include = |_: &Path| Err("a paste has no folder. Open the file instead".to_owned());
        match Inventory::read(Path::new("Pasted"), text, &mut include) {
            Ok(inventory) => self.add(None, inventory),
            Err(error) => {
                self.paste_error = Some(Shown::new(format!("The paste wasn't used. {}", sentence(error))))
            }
        }
    }

    /// The lists, compared with the open catalog as it is now.
    pub fn grouped(&self, scene: &Scene) -> Rc<GroupedImport> {
        self.grouped
            .get((scene.stamps(), self.lists.stamp), || GroupedImport::new(self.lists(), scene))
    }

    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    pub fn change_choices(&mut self, change: impl FnOnce(&mut Choices)) {
        change(&mut self.choices);
        // With a new stamp, `ticked` is worked out again.
        self.choices_stamp = Stamp::fresh();
    }

    /// Records which model the group with this key runs. `None` takes an earlier answer back.
    pub fn set_group_base(&mut self, scene: &Scene, key: &GroupKey, base: Option<StartingPoint>) {
        let grouped = self.grouped(scene);
        self.change_choices(|choices| choices.confirm(&grouped.import, key, base));
    }

    pub fn ticked(&self, scene: &Scene) -> Rc<Ticked> {
        let key = (scene.stamps(), self.lists.stamp, self.choices_stamp);
        self.ticked.get(key, || {
            let grouped = self.grouped(scene);
            let import = &grouped.import;
            let proposal = import.proposal(&self.choices);
            Ticked {
                sync: import.sync(&self.choices, grouped.gap.clone()),
                rows_plan: import.review(&self.choices, scene.catalog(), &scene.session.deployed.setup),
                preview: scene.preview_with_models(&proposal, &import.models),
                proposal,
            }
        })
    }

    /// The known models and entries that this row's deployment might run.
    pub fn suggestions(&self, scene: &Scene, row: &Row) -> Rc<Vec<StartingPoint>> {
        let cache = self.suggestions.get((scene.stamps(), self.lists.stamp), RefCell::default);
        let mut by_group = cache.borrow_mut();
        let suggestions = by_group
            .entry(row.group_key())
            .or_insert_with(|| Rc::new(self.grouped(scene).import.suggestions(row, scene.catalog())));
        suggestions.clone()
    }
}
