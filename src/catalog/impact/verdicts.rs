//! Works out the *verdict* on a change to a model's entry, which is whether an interrupted task resumes after
//! it. That depends on the *digest*, a hash of the entry that the task stored when it started.
//!
//! The verdict comes from `upstream::eigent`, by starting a task before the change and resuming it
//! afterwards. Computing the digests is slow, so it is done once for each class of change.

use std::sync::Arc;

use super::change::{BeforeAfter, ChangeKind, EntryVersions, is_never_matched, task_transport};
use crate::upstream::eigent::resume::{Attempt, ResumeVerdict};
use crate::upstream::eigent::{Catalog, Entry, ModelChoice, Rules, Scope, Transport, admit, is_legacy};

/// Everything that a verdict depends on, given that the digest differs. Changes of one class share a verdict.
#[derive(PartialEq)]
struct ChangeClass {
    kind: ChangeKind,
    /// Whether Eigent guesses the model's efforts from its name when it has no entry.
    is_legacy: bool,
    /// The API that carries a task's requests with this entry.
    transport: Transport,
}

/// Gives the verdicts for the changes in one comparison.
pub struct VerdictCache<'a> {
    /// The top-level revisions of the two catalogs, or `None` if the files are overrides.
    revisions: Option<&'a BeforeAfter<String>>,
    rules: &'a Rules,
    /// The verdicts so far. There are only a dozen classes, so a list is quick enough.
    verdicts: Vec<(ChangeClass, ResumeVerdict)>,
}

impl<'a> VerdictCache<'a> {
    pub fn new(revisions: Option<&'a BeforeAfter<String>>, rules: &'a Rules) -> Self {
        Self { revisions, rules, verdicts: Vec::new() }
    }

    /// The verdict for a task that started before the change. The digests of the two versions must differ.
    pub fn verdict(&mut self, versions: &EntryVersions) -> ResumeVerdict {
        let entry = versions.latest();
        // No task uses an entry whose platform is an alias, so no task is affected.
        if is_never_matched(&entry.scope) {
            return ResumeVerdict::Resumes;
        }

        let class = ChangeClass {
            kind: versions.kind(),
            is_legacy: is_legacy(&entry.scope),
            transport: task_transport(entry),
        };
        if let Some((_, verdict)) = self.verdicts.iter().find(|(known_class, _)| *known_class == class) {
            return *verdict;
        }

        let verdict = self.simulate_resume(versions);
        self.verdicts.push((class, verdict));
        verdict
    }

    /// Starts a task with the earlier version of the entry, and resumes it with the later one.
    fn simulate_resume(&self, versions: &EntryVersions) -> ResumeVerdict {
        let scope = &versions.latest().scope;
        let old_revision = self.revisions.map(|revisions| revisions.before.as_str());
        let new_revision = self.revisions.map(|revisions| revisions.after.as_str());
        let before = TaskInputs::new(scope, versions.before(), old_revision);
        let after = TaskInputs::new(scope, versions.after(), new_revision);

        // `admit` is Eigent's check before it starts a task, and the `Attempt` is what the task stores.
        let requested_effort = None;
        let Ok(admission) = admit(Some(&before.catalog), &before.choice, requested_effort, self.rules) else {
            return ResumeVerdict::Blocked;
        };
        let attempt = Attempt::new(&before.choice, &admission);
        attempt.resume(Some(&after.catalog), &after.choice, self.rules)
    }
}

/// What Eigent goes by when it starts or resumes a task.
struct TaskInputs {
    catalog: Catalog,
    /// The model that the task asks for, with its override if it has one.
    choice: ModelChoice,
}

impl TaskInputs {
    /// The inputs for a task on `scope`. With a `catalog_revision`, `entry` is the catalog's only entry.
    /// Without one, it is the task's override, and the catalog is empty.
    fn new(scope: &Scope, entry: Option<&Arc<Entry>>, catalog_revision: Option<&str>) -> Self {
        let mut choice = ModelChoice::of_scope(scope);
        if let Some(revision) = catalog_revision {
            let catalog = Catalog::new(revision.to_owned(), entry.cloned());
            return Self { catalog, choice };
        }

        choice.capability_override = entry.map(|entry| entry.to_value()).unwrap_or_default();
        Self { catalog: Catalog::default(), choice }
    }
}
