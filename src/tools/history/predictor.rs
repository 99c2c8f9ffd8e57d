//! Predicts whether tasks resume, for many tasks under many versions of a catalog.
//!
//! A task resumes if the catalog still gives the *digest* that it stored, which is a hash of its model's
//! entry and of the catalog's top-level revision. Computing a digest is slow, so this file avoids it where it
//! can. For example, once a task is known to have started under the revision `team-1`, every version with
//! `team-2` blocks it, whatever its entries are.

use std::sync::Arc;

use foldhash::HashMap;

use super::milestone::Milestone;
use super::versions::Snapshot;
use crate::upstream::eigent::resume::{ResumeVerdict, Task};
use crate::upstream::eigent::{CapabilitySource, Catalog, Entry, Rules};

/// Predicts verdicts, and learns on the way which top-level revision each task started under.
pub struct ResumePredictor {
    /// The rules of the Eigent release in use under which the fewest tasks resume. They apply to a task whose
    /// machine's release isn't known.
    strictest_rules: Rules,
    /// The top-level revision that is part of each digest, once a version has given that digest.
    revision_by_digest: HashMap<String, String>,
}

/// The parts of a catalog that one task's verdict depends on.
#[derive(PartialEq)]
struct VerdictInputs<'a> {
    /// The entry for the task's model.
    entry: Option<&'a Arc<Entry>>,
    /// The top-level revision. `None` if it isn't part of the task's digest.
    revision: Option<&'a str>,
}

impl ResumePredictor {
    pub fn new(strictest_rules: &Rules) -> Self {
        Self { strictest_rules: strictest_rules.clone(), revision_by_digest: HashMap::default() }
    }

    /// The top-level revision that a task started under, if a version has shown it.
    pub fn starting_revision(&self, task: &Task) -> Option<&str> {
        let digest = digest_from_catalog(task)?;
        self.revision_by_digest.get(digest).map(String::as_str)
    }

    /// Whether the task is known to have started under another top-level revision, so that `revision` blocks
    /// it.
    pub fn needs_other_revision(&self, task: &Task, revision: &str) -> bool {
        self.starting_revision(task)
            .is_some_and(|starting_revision| starting_revision != revision)
    }

    pub fn is_blocked(&self, task: &Task, catalog: &Catalog) -> bool {
        self.predict(task, catalog) == Some(ResumeVerdict::Blocked)
    }

    /// `None` if too little is stored about the task to tell whether it resumes.
    fn predict(&self, task: &Task, catalog: &Catalog) -> Option<ResumeVerdict> {
        if self.needs_other_revision(task, &catalog.revision) {
            return Some(ResumeVerdict::Blocked);
        }
        match task.release {
            Some(release) => task.predict(Some(catalog), &Rules::of(release)),
            None => task.predict(Some(catalog), &self.strictest_rules),
        }
    }

    /// The task's verdict under one version. If that version gives the task's digest, its revision is
    /// remembered.
    pub fn verdict_under(&mut self, task: &Task, snapshot: &Snapshot) -> Option<ResumeVerdict> {
        let catalog = snapshot.catalog();
        let verdict = self.predict(task, catalog);
        if verdict == Some(ResumeVerdict::Resumes)
            && let Some(digest) = digest_from_catalog(task)
        {
            self.revision_by_digest.insert(digest.to_owned(), catalog.revision.clone());
        }

        // If the version has git's conflict markers, `catalog` is only our side of them. The version also
        // takes the blame for a task that their side blocks, so that the later commit that resolves the
        // conflict doesn't.
        if let Some(their_side) = &snapshot.their_side
            && self.is_blocked(task, their_side)
        {
            return Some(ResumeVerdict::Blocked);
        }
        verdict
    }

    /// The task's verdict under each milestone (each version in the file's history), in the same order.
    pub fn verdict_per_milestone(
        &mut self,
        task: &Task,
        milestones: &[Milestone],
    ) -> Vec<Option<ResumeVerdict>> {
        let scope = task.scope();
        let depends_on_revision = digest_from_catalog(task).is_some();
        let mut verdicts = vec![None; milestones.len()];
        // Most commits leave the task's entry alone, so the last verdict is reused until its inputs change.
        let mut last_inputs = None;
        let mut last_verdict = None;

        for index in likeliest_start_first(task, milestones) {
            let snapshot = &milestones[index].snapshot;
            // `VerdictInputs` doesn't cover the other side of a conflict, so no verdict is reused here.
            if snapshot.has_conflict_markers() {
                verdicts[index] = self.verdict_under(task, snapshot);
                continue;
            }

            let catalog = snapshot.catalog();
            let inputs = VerdictInputs {
                entry: scope.as_ref().and_then(|scope| catalog.get(scope)),
                revision: if depends_on_revision { Some(&catalog.revision) } else { None },
            };
            if last_inputs.as_ref() != Some(&inputs) {
                last_inputs = Some(inputs);
                last_verdict = self.verdict_under(task, snapshot);
            }
            verdicts[index] = last_verdict;
        }
        verdicts
    }
}

/// The task's digest, if it came from a catalog's entry. Any other digest has no top-level revision in it.
fn digest_from_catalog(task: &Task) -> Option<&str> {
    let attempt = task.attempt()?;
    if attempt.source == CapabilitySource::Catalog { Some(&attempt.digest) } else { None }
}

/// The indices of all milestones, in an order that finds the task's starting revision early.
///
/// A task mostly started shortly before its last update. So the milestones up to that time come first and the
/// later ones after them, each from the newest to the oldest.
fn likeliest_start_first(task: &Task, milestones: &[Milestone]) -> impl Iterator<Item = usize> {
    let first_later = match milestones.iter().rposition(|milestone| milestone.predates(task)) {
        Some(last_earlier) => last_earlier + 1,
        None => 0,
    };
    let earlier = 0..first_later;
    let later = first_later..milestones.len();
    earlier.rev().chain(later.rev())
}
