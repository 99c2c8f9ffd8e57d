//! Which changes must wait, so that none of this machine's interrupted tasks is lost.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::in_use::Origin;
use super::layers::replaced;
use crate::base::text::now;
use crate::catalog::plan::Plan;
use crate::system::doctor_report::ReportedWait;
use crate::upstream::eigent::resume::{Pinned, Task};
use crate::upstream::eigent::{Catalog, Effort, Rules, Scope, Source, UNCONFIRMED_REVISION};

pub const MAX_WAIT_DAYS: u32 = 30;

/// A task that nobody has touched for so long holds nothing up.
pub fn is_abandoned(run: &Task) -> bool {
    run.updated_at
        .is_some_and(|time| now() - time > f64::from(MAX_WAIT_DAYS * 24 * 3600))
}

#[derive(Clone, Debug, PartialEq)]
pub enum WaitReason {
    /// They would not resume after the change.
    Tasks(Vec<Arc<Task>>),
    /// They need Eigent's own entry, which can't be copied since Eigent's files weren't found.
    UnseenBuiltIn(Vec<Arc<Task>>),
    /// The new entry is known to fail, in these words.
    Fails(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Waits {
    pub entries: BTreeMap<Scope, WaitReason>,
    /// The tasks that the top-level revision waits for.
    pub revision: Vec<Arc<Task>>,
}

impl Waits {
    pub fn len(&self) -> usize {
        self.entries.len() + usize::from(!self.revision.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn holds(&self, scope: &Scope) -> bool {
        self.entries.contains_key(scope)
            || self.revision.iter().any(|run| run.scope().as_ref() == Some(scope))
    }

    /// One for each model that something waits on.
    pub fn reported(&self) -> Vec<ReportedWait> {
        let report = |scope: Option<&Scope>, reason: &str, runs: &[Arc<Task>]| {
            let scope = scope.map(Scope::masked);
            ReportedWait {
                platform: scope.as_ref().map(|scope| scope.platform.to_string()),
                model: scope.as_ref().map(|scope| scope.model.to_string()),
                reason: reason.to_owned(),
                runs: runs.iter().map(|run| run.id.clone()).collect(),
            }
        };
        let mut reported = Vec::new();
        for (scope, reason) in &self.entries {
            reported.push(match reason {
                WaitReason::Tasks(runs) => report(Some(scope), "tasks", runs),
                WaitReason::UnseenBuiltIn(runs) => report(Some(scope), "built_in_not_found", runs),
                WaitReason::Fails(_) => report(Some(scope), "fails", &[]),
            });
        }
        for (scope, runs) in by_scope(&self.revision) {
            if scope.as_ref().is_none_or(|scope| !self.entries.contains_key(scope)) {
                reported.push(report(scope.as_ref(), "revision", &runs));
            }
        }
        reported
    }
}

fn by_scope<'a>(runs: impl IntoIterator<Item = &'a Arc<Task>>) -> BTreeMap<Option<Scope>, Vec<Arc<Task>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for run in runs {
        groups.entry(run.scope()).or_default().push(run.clone());
    }
    groups
}

pub struct TaskGuard<'a> {
    pub origin: &'a Origin,
    /// What the tasks resume under today.
    pub current: &'a Catalog,
    pub rules: &'a Rules,
    /// From the catalog in use to all that was asked for, with the tasks that aren't abandoned.
    pub plan: &'a Plan,
    pub is_accepted: &'a dyn Fn(&Scope) -> bool,
}

impl TaskGuard<'_> {
    /// As much of `wanted` as blocks no task. What is left out is added to `waits`.
    pub fn safe_part(&self, wanted: &Catalog, waits: &mut Waits) -> Catalog {
        let current = self.current;
        let (unjudged, judged): (Vec<_>, Vec<_>) =
            self.guarded_tasks().partition(|run| run.pinned == Pinned::Unreadable);
        let (resumable, unseen): (Vec<_>, Vec<_>) =
            judged.into_iter().partition(|run| run.may_resume(current, self.rules));
        // A task whose model can't be told may be on any entry.
        let may_have_tasks = |scope: &Scope| !unjudged.is_empty() && !self.goes_now(scope, None);

        let mut result = wanted.clone();
        if wanted.revision != current.revision {
            let revision_alone = Catalog::new(wanted.revision.clone(), current.entries().iter().cloned());
            let needs_revision = |run: &&Arc<Task>| {
                !run.may_resume(wanted, self.rules) && !run.may_resume(&revision_alone, self.rules)
            };
            waits.revision.extend(resumable.iter().filter(needs_revision).cloned());
            if current.entries().iter().any(|entry| may_have_tasks(&entry.scope)) {
                waits.revision.extend(unjudged.iter().cloned());
            }
        }
        if !waits.revision.is_empty() {
            result = Catalog::new(current.revision.clone(), wanted.entries().iter().cloned());
        }

        let mut held = by_scope(resumable.iter().filter(|run| !run.may_resume(&result, self.rules)));
        for entry in current.entries() {
            if may_have_tasks(&entry.scope) && wanted.get(&entry.scope) != Some(entry) {
                held.entry(Some(entry.scope.clone()))
                    .or_default()
                    .extend(unjudged.iter().cloned());
            }
        }
        let held: Vec<_> = held.into_iter().filter_map(|(scope, runs)| Some((scope?, runs))).collect();
        result =
            replaced(&result, held.iter().map(|(scope, _)| (scope.clone(), current.get(scope).cloned())));
        waits
            .entries
            .extend(held.into_iter().map(|(scope, runs)| (scope, WaitReason::Tasks(runs))));

        for (scope, runs) in by_scope(unseen.iter().filter(|run| !run.may_resume(&result, self.rules))) {
            waits
                .entries
                .extend(scope.map(|scope| (scope, WaitReason::UnseenBuiltIn(runs))));
        }
        result
    }

    /// Those that resume today, or may, and that no change is allowed to block.
    fn guarded_tasks(&self) -> impl Iterator<Item = Arc<Task>> {
        let is_guarded = |run: &&Arc<Task>| {
            let effort = run.effort.as_deref().and_then(Effort::parse);
            let may_resume = run.may_resume(self.current, self.rules) || self.may_need_unseen_entry(run);
            may_resume && run.scope().is_none_or(|scope| !self.goes_now(&scope, effort))
        };
        self.plan.journals().runs().iter().filter(is_guarded).cloned()
    }

    /// A task on an entry that fails could never finish, so it can't hold up the change that mends it.
    /// One on a model with no entry shows that the model works, whatever was thought of it.
    fn goes_now(&self, scope: &Scope, effort: Option<Effort>) -> bool {
        let mends = self
            .plan
            .find(scope)
            .is_some_and(|entry| entry.change.before().is_some() && entry.tasks.mends(effort));
        mends || (self.is_accepted)(scope)
    }

    /// Modelcap's copy of the built-in catalog has a placeholder for Sol, and may lack a newer Eigent's entries.
    fn may_need_unseen_entry(&self, run: &Task) -> bool {
        let Some(attempt) = run.attempt() else { return false };
        if *self.origin != (Origin::BuiltIn { is_seen: false }) || attempt.source != Source::Catalog {
            return false;
        }
        let entry = self.current.get(&attempt.scope());
        entry.is_some_and(|entry| entry.revision == UNCONFIRMED_REVISION) || self.rules.caveat().is_some()
    }
}
