//! What the user can choose to restore from the catalog's git history: earlier values, each with its effect
//! on Eigent's interrupted tasks. A task is *blocked* if it can't resume with the catalog.

use std::sync::Arc;

use crate::system::git::Commit;
use crate::upstream::eigent::{Entry, Scope};

/// A value that the catalog once had, and what going back to it would do.
#[derive(Clone, Debug)]
pub struct EarlierValue<T> {
    pub value: T,
    /// The last commit that had this value. `None` for the built-in catalog, which comes before the first
    /// commit.
    pub commit: Option<Commit>,
    /// How many tasks that are blocked today would resume again.
    pub unblocks: usize,
    /// How many tasks that resume today would be blocked.
    pub blocks: usize,
}

/// An earlier version of one model's entry. Its value is `None` if the model had no entry then.
pub type EarlierEntry = EarlierValue<Option<Arc<Entry>>>;

/// The earlier versions of one model's entry that are worth restoring, and which of them is chosen.
#[derive(Clone, Debug)]
pub struct EntryChoice {
    pub scope: Scope,
    /// How many tasks on this model are blocked today.
    pub blocked_task_count: usize,
    /// The versions on offer. Those that unblock the most tasks come first.
    pub versions: Vec<EarlierEntry>,
    /// The index of the version to restore, or `None` to leave the entry alone. The search
    /// preselects the best version that does no harm, and the user may choose another.
    pub chosen_index: Option<usize>,
}

impl EntryChoice {
    /// The version to restore. `None` if the entry is left alone.
    pub fn chosen_version(&self) -> Option<&EarlierEntry> {
        self.versions.get(self.chosen_index?)
    }
}
