//! Compares the team's new catalog file with the one that this machine last took, to find the changes that
//! need approval. This machine's tasks play no part in it.
//!
//! For example, if the new file changes `azure/prod-luna-eu` in a way that is known to fail, and nobody has
//! approved that, the change has to wait. Such a pair of platform and model is a [`Scope`].

use std::sync::Arc;

use super::approval::EntryApproval;
use super::built_in::BuiltIn;
use super::waiting::{WaitReason, Waits};
use crate::catalog::plan::{Baseline, BaselineVersion, Plan};
use crate::system::setup::Setup;
use crate::upstream::eigent::{Catalog, Entry, Scope};

/// The step from the team's old file to its new one.
pub struct TeamUpdate<'a> {
    old_team: &'a Catalog,
    new_team: &'a Catalog,
    built_in: &'a BuiltIn,
    approval: &'a EntryApproval<'a>,
    /// What changes between the two files, once each has Eigent's built-in entries added.
    plan: Plan,
}

impl<'a> TeamUpdate<'a> {
    pub fn new(
        old_team: &'a Catalog,
        new_team: &'a Catalog,
        built_in: &'a BuiltIn,
        setup: &Setup,
        approval: &'a EntryApproval<'a>,
    ) -> Self {
        let no_personal_entries: &[Entry] = &[];
        let before = built_in.merged_with(old_team, no_personal_entries);
        let after = built_in.merged_with(new_team, no_personal_entries);
        // `review` compares the two catalogs, and says what each changed entry does to new tasks.
        let setup_without_tasks = setup.narrowed_to(&[]);
        let baseline = Baseline::deployed(BaselineVersion::of_catalog(&before));
        let plan = setup_without_tasks.review(baseline, &after);
        Self { old_team, new_team, built_in, approval, plan }
    }

    /// The new or changed entries in the new file that are known to fail, and that nobody has approved.
    pub fn failing_changes(&self) -> Waits {
        let mut held_back = Waits::default();
        for change in &self.plan.entries {
            let scope = change.scope();
            let is_in_file = self.new_team.get(scope).is_some();
            if is_in_file && change.breaks_new_tasks() && !self.is_approved(scope) {
                let (_tone, why) = self.plan.new_tasks_text(change);
                held_back.entries.insert(scope.clone(), WaitReason::Fails(why));
            }
        }
        held_back
    }

    /// Whether the change to this entry is approved, by the user or in the team's file of accepted changes.
    pub fn is_approved(&self, scope: &Scope) -> bool {
        self.approval.may_fail_new_tasks(scope) || self.plan.consent_to(scope).is_some()
    }

    /// The old file's entries that the machine would lose. Such an entry is in use today, and the new file
    /// lacks it. It isn't lost if a built-in entry takes its place, or one that the user keeps on this
    /// machine (`personal`).
    pub fn left_behind(&self, in_use: &Catalog, personal: &[Entry]) -> Vec<Arc<Entry>> {
        let mut left_behind = Vec::new();
        for entry in self.old_team.entries() {
            let scope = &entry.scope;
            let is_dropped = self.new_team.get(scope).is_none() && in_use.get(scope).is_some();
            if !is_dropped {
                continue;
            }
            let is_personal = personal.iter().any(|personal_entry| personal_entry.scope == *scope);
            if !is_personal && !self.built_in.has_substitute_for(entry) {
                left_behind.push(entry.clone());
            }
        }
        left_behind
    }
}
