//! The rows of the Import page, which compares the team's lists of deployments ("inventories") with the open
//! catalog.
//!
//! Each deployment is a row, and rows that run the same unknown model, their *base*, form a group. The
//! [`Scene`] is a read-only view of the window's state.

use super::lists::List;
use super::scene::Scene;
use crate::tools::import::{Import, ListGap, Renaming, RowGroup, RowStatus};

/// The listed deployments, compared with one version of the catalog.
pub struct GroupedImport {
    pub import: Import,
    pub groups: Vec<RowGroup>,
    /// The indexes of the rows in the order in which they are shown: by status, and then by base model.
    pub order: Vec<usize>,
    /// The deployments that seem to have a new name.
    pub renamings: Vec<Renaming>,
    /// Why some deployments may be missing from the lists.
    pub gap: Option<ListGap>,
}

impl GroupedImport {
    pub(super) fn new(lists: &[List], scene: &Scene) -> Self {
        let project = scene.session.deployed.setup.project();
        // A list has a fault if its file can no longer be read.
        let readable = lists.iter().filter(|list| list.fault.is_none());
        let inventories: Vec<_> = readable.map(|list| list.inventory.clone()).collect();
        // `no_entry` in the team's `modelcap.toml` names the deployments that need no entry.
        let import = Import::new(&inventories, scene.catalog(), scene.rules(), &project.models)
            .with_no_entry_list(&project.no_entry);

        let unreadable = lists.iter().find(|list| list.fault.is_some());
        let gap = match unreadable.and_then(|list| list.path.clone()) {
            Some(path) => Some(ListGap::Unread(path)),
            None => ListGap::find(&inventories, project),
        };
        // With a gap, a deployment that seems to have been renamed may only be missing from the lists.
        let renamings = if gap.is_some() { Vec::new() } else { import.renamings() };

        let mut order: Vec<_> = (0..import.rows.len()).collect();
        order.sort_by_key(|&index| {
            let row = &import.rows[index];
            // The statuses are declared in the order in which they are shown.
            (row.status() as u8, row.base())
        });
        Self { groups: import.groups(), order, renamings, gap, import }
    }

    /// Whether no row needs anything done.
    pub fn is_settled(&self) -> bool {
        let rows = &self.import.rows;
        rows.iter()
            .all(|row| matches!(row.status(), RowStatus::Registered | RowStatus::Skipped))
    }
}
