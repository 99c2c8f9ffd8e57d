//! One changed entry in a *plan*, which is Modelcap's review of an edit to a catalog.
//!
//! A change can do two kinds of harm. New tasks on the entry's model may fail, and interrupted tasks may be
//! *blocked*: a task stores its entry's *digest* (a hash) when it starts, and resumes only if that is still
//! the same. For example, an edit that blocks two known tasks has a `blocked_task_count` of `Some(2)`, and is
//! rated [`ResumeRisk::Known`] and [`Safety::Harmful`]. `rating.rs` has the rules for that.

use std::sync::Arc;

use super::new_tasks::NewTaskImpact;
use crate::base::report::Tone;
use crate::catalog::impact::{ChangeKind, EntryChange};
use crate::upstream::eigent::Scope;
use crate::upstream::wire::TaskResult;

/// The verdict on one entry's change or on a whole plan. A greater value is worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Safety {
    /// Nothing that works today would stop, and that was checked.
    Safe,
    /// An effort or an entry would be lost, or something couldn't be checked.
    Caution,
    /// Something is known to fail, or a known task won't resume.
    Harmful,
}

impl Safety {
    pub fn label(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Caution => "caution",
            Self::Harmful => "harmful",
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Safe => Tone::Good,
            Self::Caution => Tone::Warn,
            Self::Harmful => Tone::Bad,
        }
    }
}

/// How likely a change is to block an interrupted task. A greater value is worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ResumeRisk {
    None,
    /// The entry is new, and its model may have interrupted tasks from before it had an entry.
    IfAlreadyUsed,
    /// The digest changes or the entry is removed, and the journals don't rule out interrupted tasks.
    IfThereAreAny,
    /// A journal, which is Eigent's database of tasks, shows a task that the change blocks.
    Known,
}

/// The change to one entry, with what it does to tasks and how safe it is.
#[derive(Clone, Debug)]
pub struct PlanEntry {
    /// The entry before and after the change.
    pub change: EntryChange,
    /// What the change does to tasks that start after it.
    pub new_tasks: Arc<NewTaskImpact>,
    /// How many interrupted tasks on this model the change blocks. `None` if no journal was read.
    pub blocked_task_count: Option<usize>,
    /// Whether Modelcap can't tell if the digest changes, because it doesn't know the old entry's real
    /// digest. That is so for a few of Eigent's built-in entries.
    pub is_digest_change_unknown: bool,
    /// Whether the entry is removed and the team's lists of deployments no longer have it.
    pub(super) is_deployment_gone: bool,
    /// Whether each machine gets the change through `modelcap use`, which waits for that machine's own tasks.
    pub(super) is_guarded_by_use: bool,
    /// Whether removing the entry would take nothing away, either because each machine then uses Eigent's
    /// built-in entry, or because Eigent couldn't load the earlier catalog anyway.
    pub(super) is_removal_harmless: bool,

    // The verdicts, which `rating.rs` draws from the facts above.
    pub resume_risk: ResumeRisk,
    pub safety: Safety,
    /// Whether the plan must stop unless somebody approves this change.
    pub needs_approval: bool,

    // Where the change was found.
    /// A sort key that puts changed and removed entries in their earlier order, and added ones after them.
    pub file_order: usize,
    /// The plan may compare with several earlier versions of the catalog. This is the index of the one
    /// against which this entry's change is worst.
    pub version_index: usize,
}

impl PlanEntry {
    /// The platform and model that the entry is for.
    pub fn scope(&self) -> &Scope {
        self.change.scope()
    }

    /// How a new task would end at each effort after the change. `None` if the entry behaves as it did.
    pub fn task_results(&self) -> Option<[TaskResult; 5]> {
        let results = self.new_tasks.task_results?;
        Some(results.map(|result| result.after))
    }

    pub(super) fn is_added(&self) -> bool {
        self.change.kind() == ChangeKind::Added
    }

    pub(super) fn is_removed(&self) -> bool {
        self.change.kind() == ChangeKind::Removed
    }
}
