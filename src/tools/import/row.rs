//! One row of an import: a deployment from the team's lists, and what should become of its catalog entry.
//! `judge.rs` decides a row's detailed [`RowState`], and [`Row::status`] sums that up for the user.
//!
//! A deployment's *base* is the model that it runs. For example, if Azure lists `prod-eu` with the base
//! `gpt-6-luna` and the catalog has no entry for it, its state is `New` and the row proposes an entry. If it
//! later runs another model than that entry was made for, the deployment has *moved*.

use std::sync::Arc;

use super::drift::Drift;
use crate::catalog::proposal::{StartingPoint, starting_entry};
use crate::upstream::eigent::{Entry, Scope};
use crate::upstream::inventory::{ListedName, SkipReason};
use crate::upstream::models::{Models, Serving};
use crate::upstream::wire::ProviderFailure;

/// One deployment, compared with the catalog.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// What the team's lists of deployments, such as Azure's or LiteLLM's, say about it.
    pub listed: ListedName,
    /// What it runs, going by those lists, `modelcap.toml` and its entry together.
    pub serving: Serving,
    pub state: RowState,
    /// The entry to write, if the state is `New` or `Differs`.
    pub proposed: Option<Entry>,
    /// The entry that the catalog has for it.
    pub entry: Option<Arc<Entry>>,
    /// Whether Eigent has a built-in entry of this name.
    pub is_built_in: bool,
}

impl Row {
    /// Its platform and name, by which the catalog finds its entry.
    pub fn scope(&self) -> &Scope {
        &self.listed.scope
    }

    /// The name of the model that it runs, if exactly one is known.
    pub fn base(&self) -> Option<&str> {
        self.serving.base.as_ref().map(|base| &*base.name)
    }

    /// Which of the five statuses the user sees for this row's state.
    pub fn status(&self) -> RowStatus {
        match self.state {
            RowState::Registered => RowStatus::Registered,
            RowState::New { .. } => RowStatus::New,
            RowState::Differs(_) | RowState::SendsNeedlessEffort | RowState::UnwantedEntry => {
                RowStatus::Differs
            }
            RowState::NoTemplate
            | RowState::ConflictingTemplates
            | RowState::UnprovenEntry { .. }
            | RowState::ModelRowInDoubt { .. }
            | RowState::NoEntryWorks { works_without_entry: false, .. } => RowStatus::NeedsReview,
            RowState::Skipped(_)
            | RowState::UnusableName
            | RowState::NoEntryWorks { works_without_entry: true, .. } => RowStatus::Skipped,
        }
    }

    /// A new entry for this deployment, made from `template`.
    pub(super) fn fresh_entry(&self, template: &StartingPoint, models: &Models) -> Entry {
        // The names keep the upper and lower case that they were listed in.
        let (platform, model) = self.scope().written();
        starting_entry(template, platform, model, models).entry
    }

    /// Gives `entry` a revision that records this deployment's base, such as `runs_gpt-6-luna_1`. That is how
    /// a later import sees that the deployment has moved. If there is no base to record, nothing changes.
    pub(super) fn with_base_recorded(&self, entry: Entry, models: &Models) -> Entry {
        // Only a base that the lists state is recorded. `self.base()` may also come from `modelcap.toml` or
        // from the entry itself.
        let Some(listed_base) = self.listed.base() else {
            return entry;
        };
        match models.revision_for_base(listed_base) {
            Some(revision) => Entry { revision, ..entry },
            // The name doesn't fit into a revision, or looks like an API key.
            None => entry,
        }
    }
}

/// The reason behind a deployment's [`RowStatus`]. A *template* is a model or an entry from which a new entry
/// can be made.
#[derive(Clone, Debug, PartialEq)]
pub enum RowState {
    /// It has an entry, and nothing is known to be wrong with that.
    Registered,
    /// It has no entry. One can be made from `template`, which is a known model, or else the entry of its
    /// base or of another deployment of that base.
    New { template: StartingPoint },

    /// Its entry is wrong for what it runs, and can be updated.
    Differs(Drift),
    /// Its entry sends an effort to a model that takes none.
    SendsNeedlessEffort,
    /// Its entry can't be shown to work, and `modelcap.toml` says that it needs none.
    UnwantedEntry,

    /// It has no entry, and it has no base, several, or one whose efforts aren't known.
    NoTemplate,
    /// It has no entry. Its base has entries on other platforms only, and they disagree.
    ConflictingTemplates,
    /// Nothing shows that its entry suits what it runs now. If it is known to have moved, `earlier_base` is
    /// what it ran before.
    UnprovenEntry { earlier_base: Option<String> },
    /// It has moved, and its `[[model]]` row in `modelcap.toml` may still describe the earlier base.
    ModelRowInDoubt { earlier_base: String },
    /// Its tasks would fail with any entry. It is skipped if they work without one, and otherwise needs
    /// review.
    NoEntryWorks { failure: ProviderFailure, works_without_entry: bool },

    /// It needs no entry, or can't have one.
    Skipped(SkipReason),
    /// Its name is empty or too long for an entry, has a control character, or looks like a credential.
    UnusableName,
}

/// The status that the user sees for a deployment. The window sorts its rows in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowStatus {
    /// It has no entry, and Modelcap can make one.
    New,
    /// A person has to decide which entry it gets.
    NeedsReview,
    /// Its entry should be changed or removed.
    Differs,
    /// It has an entry, and nothing is known to be wrong with that.
    Registered,
    /// Import leaves it alone.
    Skipped,
}

impl RowStatus {
    pub const ALL: [Self; 5] = [Self::New, Self::NeedsReview, Self::Differs, Self::Registered, Self::Skipped];

    /// Its name in JSON output.
    pub fn code(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::NeedsReview => "needs_review",
            Self::Differs => "differs",
            Self::Registered => "registered",
            Self::Skipped => "skipped",
        }
    }

    /// Its name in text for people.
    pub fn label(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::NeedsReview => "needs review",
            Self::Differs => "differs",
            Self::Registered => "registered",
            Self::Skipped => "skipped",
        }
    }
}
