//! Finds a reason to doubt that the team's lists of deployments ("inventories") are complete.
//!
//! For example, if the project names `east.json` and `west.json` and only the first was read, the gap is
//! `Unread("west.json")`. A sync then removes no entry, since its deployment may be in the unread list.

use std::path::{Path, PathBuf};

use crate::base::error::ErrorMessage;
use crate::system::paths;
use crate::system::project::Project;
use crate::upstream::inventory::{Inventory, InventoryNotice};

/// Why the lists may be incomplete, so that a deployment which they lack may exist all the same.
#[derive(Clone, Debug, PartialEq)]
pub enum ListGap {
    /// Only part of this list was read.
    Partial { list_name: String },
    /// This file has an empty list in it.
    Empty { list_name: String },
    /// This list wasn't read.
    Unread(PathBuf),
    /// The lists that the project names can't be found, for this reason.
    Project(ErrorMessage),
}

impl ListGap {
    /// The first gap in `inventories`, or else a list of the project's that isn't among them.
    pub fn find(inventories: &[Inventory], project: &Project) -> Option<Self> {
        if let Some(gap) = inventories.iter().find_map(Self::within_list) {
            return Some(gap);
        }
        match project.inventory_files() {
            Ok(project_files) => first_unread(project_files, inventories).map(Self::Unread),
            Err(why) => Some(Self::Project(why)),
        }
    }

    /// The gap in a list that was read, such as a link to a further page.
    fn within_list(inventory: &Inventory) -> Option<Self> {
        if inventory.notices.iter().any(InventoryNotice::may_hide_deployments) {
            return Some(Self::Partial { list_name: inventory.name.clone() });
        }
        if inventory.has_empty_list {
            return Some(Self::Empty { list_name: inventory.name.clone() });
        }
        None
    }
}

/// The first of `files` that no inventory was read from, however the two paths are spelled.
fn first_unread(files: impl IntoIterator<Item = PathBuf>, inventories: &[Inventory]) -> Option<PathBuf> {
    let read_files: Vec<_> = inventories
        .iter()
        .map(|inventory| paths::real(Path::new(&inventory.name)))
        .collect();
    files.into_iter().find(|file| !read_files.contains(&paths::real(file)))
}
