//! Brings a catalog up to date with the team's lists of deployments ("inventories") in one proposal, which
//! adds, updates and removes entries. Nothing is removed while the lists may be incomplete.
//!
//! For example, a deployment that is new in a list gets an entry, and an *orphan*, which is an entry that no
//! list has, is removed.

use std::path::{Path, PathBuf};

use super::choices::Choices;
use super::comparison::Import;
use super::row::{Row, RowState};
use crate::base::error::ErrorMessage;
use crate::catalog::proposal::{Proposal, ProposalStep};
use crate::system::paths;
use crate::system::project::Project;
use crate::upstream::eigent::Scope;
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
        for inventory in inventories {
            if inventory.notices.iter().any(InventoryNotice::may_hide_deployments) {
                return Some(Self::Partial { list_name: inventory.name.clone() });
            }
            if inventory.has_empty_list {
                return Some(Self::Empty { list_name: inventory.name.clone() });
            }
        }

        let project_files = match project.inventory_files() {
            Ok(files) => files,
            Err(why) => return Some(Self::Project(why)),
        };
        let read_files: Vec<_> = inventories
            .iter()
            .map(|inventory| paths::real(Path::new(&inventory.name)))
            .collect();
        let unread_file = project_files.into_iter().find(|file| !read_files.contains(&paths::real(file)));
        unread_file.map(Self::Unread)
    }
}

/// Why a sync removes an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemovalReason {
    /// No list has its deployment.
    Retired,
    /// Its deployment runs a model that takes no effort.
    TakesNoEffort,
    /// `modelcap.toml` says that its deployment needs no entry.
    NeedsNoEntry,
}

/// The proposal that brings a catalog up to date, and the entries that it touches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CatalogSync {
    pub proposal: Proposal,
    pub added: Vec<Scope>,
    pub updated: Vec<Scope>,
    pub removed: Vec<(Scope, RemovalReason)>,
    /// The gap because of which nothing is removed. `None` if there is no gap, or nothing to remove.
    pub removals_prevented_by: Option<ListGap>,
}

impl Import {
    /// A sync with every change that needs no choice by the user, and those that `choices` has confirmed.
    pub fn sync(&self, choices: &Choices, gap: Option<ListGap>) -> CatalogSync {
        let mut sync = CatalogSync::default();
        sync.proposal.label = "Sync with the lists".to_owned();

        let mut removals = Vec::new();
        for row in &self.rows {
            let entry_to_write = choices.entry(row, &self.models);
            let entry_in_catalog = &row.entry;
            match (entry_to_write, entry_in_catalog) {
                (Some(new), None) => {
                    sync.added.push(new.scope.clone());
                    sync.proposal.steps.push(ProposalStep::Add(new));
                }
                (Some(new), Some(old)) if new != **old => {
                    sync.updated.push(new.scope.clone());
                    sync.proposal.steps.push(ProposalStep::Put(new));
                }
                _ => {
                    if let Some(reason) = removal_reason(row) {
                        removals.push((row.scope().clone(), reason));
                    }
                }
            }
        }

        // With a gap, every orphan is collected. That removes none of them, but gets the gap reported below.
        let collects_every_orphan = gap.is_some();
        for orphan in &self.orphans {
            // A deployment is gone only if the lists name every deployment of its platform. A wildcard, for
            // example, may serve any name.
            if collects_every_orphan || self.models.is_gone(&orphan.scope) {
                removals.push((orphan.scope.clone(), RemovalReason::Retired));
            }
        }

        if gap.is_some() && !removals.is_empty() {
            sync.removals_prevented_by = gap;
            return sync;
        }
        for (scope, _reason) in &removals {
            sync.proposal.steps.push(ProposalStep::Remove(scope.clone().into()));
        }
        sync.removed = removals;
        sync
    }
}

/// Why the entry of a listed deployment should be removed. A built-in entry always stays.
fn removal_reason(row: &Row) -> Option<RemovalReason> {
    if row.is_built_in {
        return None;
    }
    match row.state {
        RowState::SendsNeedlessEffort => Some(RemovalReason::TakesNoEffort),
        RowState::UnwantedEntry => Some(RemovalReason::NeedsNoEntry),
        _ => None,
    }
}
