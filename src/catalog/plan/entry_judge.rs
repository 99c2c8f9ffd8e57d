//! Gathers the facts about each changed entry of a catalog. `rating.rs` then calls it safe, risky or harmful.
//!
//! The edited file is compared with each version of the *baseline*, such as the last commit and the file on
//! disk. If `azure/east` differs from both, it is judged twice, and the worse result is kept. A [`Scope`] is
//! an entry's platform and model.
//!
//! The [`Planner`] has those `comparisons`. Its `where_used` describes the team: their releases of Eigent,
//! their deployments, and their interrupted tasks. It may be limited to some scopes, which are those that it
//! `covers`.

use std::cmp::Reverse;

use super::entry::{PlanEntry, ResumeRisk, Safety};
use super::interrupted::ResumeImpact;
use super::new_task_judge::NewTaskJudge;
use super::planner::Planner;
use super::worst_per_scope::WorstPerScope;
use crate::catalog::impact::EntryChange;
use crate::upstream::eigent::Field;

impl Planner<'_> {
    /// Judges every changed entry, and returns them with the worst first.
    pub(super) fn judge_entries(&self, interrupted: Option<&ResumeImpact>) -> Vec<PlanEntry> {
        let mut new_task_judge = NewTaskJudge::new(self.where_used, self.baseline);
        let mut worst = WorstPerScope::default();

        for (version_index, comparison) in self.comparisons.iter().enumerate() {
            for change in comparison.changes() {
                if !self.covers(change.scope()) {
                    continue;
                }
                worst.add(self.judge_change(change, version_index, interrupted, &mut new_task_judge));
            }
        }

        let mut entries = worst.entries;
        entries.sort_by_key(|entry| (Reverse(entry.safety), entry.change.kind()));
        entries
    }

    /// Judges how one entry differs from one version of the baseline.
    fn judge_change(
        &self,
        change: &EntryChange,
        version_index: usize,
        interrupted: Option<&ResumeImpact>,
        new_task_judge: &mut NewTaskJudge,
    ) -> PlanEntry {
        let scope = change.scope();
        let is_guarded_by_use = self.is_guarded_by_use();

        // `modelcap use` sees each machine's real built-in entries, so nothing is left unknown there.
        let is_digest_change_unknown =
            !is_guarded_by_use && self.only_replaces_placeholder(change, version_index);

        // Nobody misses an entry that a built-in one replaces, or one in a catalog that Eigent couldn't load.
        let is_removal_harmless = new_task_judge.always_has_fallback(scope) || self.baseline.fails_to_load;

        let unrated = PlanEntry {
            change: change.clone(),
            new_tasks: new_task_judge.judge(change),
            blocked_task_count: interrupted.map(|impact| impact.newly_blocked_count_on(scope)),
            is_digest_change_unknown,
            is_deployment_gone: change.after().is_none() && self.where_used.models.is_gone(scope),
            is_guarded_by_use,
            is_removal_harmless,
            version_index,
            // `WorstPerScope::add` sets this.
            file_order: 0,
            // `rated` works out these three.
            resume_risk: ResumeRisk::None,
            safety: Safety::Safe,
            needs_approval: false,
        };
        unrated.rated(self.blind_spot)
    }

    /// Whether every machine gets the change through `modelcap use`, which waits for that machine's tasks.
    /// That command handles catalogs, and not overrides.
    fn is_guarded_by_use(&self) -> bool {
        !self.baseline.is_override() && self.where_used.journals.is_every_machine_guarded()
    }

    /// Whether all that changes is that a revision replaces the *placeholder*, which Modelcap makes up for a
    /// built-in entry whose real revision isn't public. The new revision may be the real one, so it isn't
    /// known whether the digest changes, which is the hash that a task needs unchanged to resume.
    fn only_replaces_placeholder(&self, change: &EntryChange, version_index: usize) -> bool {
        self.baseline.versions[version_index].is_built_in
            && change.replaces_placeholder()
            && change.fields == [Field::Revision]
            // The catalog's top-level revision, which is part of every digest, is unchanged too.
            && self.comparisons[version_index].changed_top_level_revision().is_none()
    }
}
