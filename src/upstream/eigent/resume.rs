//! The tasks in a *journal*, Eigent's database of tasks, and whether each can resume after an interruption.
//!
//! When a task starts, Eigent stores a *digest*, a hash of its model's efforts and API. It resumes the task
//! only if the digest is still the same, which [`Attempt`] checks. This file adds the tasks for which there
//! is nothing to compare. For example, one that Eigent 1.0.4 started has a digest in an older format, so on
//! 1.0.5 [`Task::predict`] gives `Blocked` with any catalog, and [`Task::notes`] says why.
//!
//! Wherever `catalog` is an `Option`, `None` means that Eigent rejects the catalog file.

use std::path::Path;
use std::sync::Arc;

pub use super::attempt::{Attempt, ResumeVerdict};
use super::{Catalog, Release, Rules, Scope};

/// A task in a journal that the user may want to resume.
#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub id: String,
    pub project: String,
    pub effort: Option<String>,
    /// The time of its last change, in Unix seconds.
    pub updated_at: Option<f64>,
    /// The file that it was read from.
    pub journal: Arc<Path>,
    /// Whether a tool call was dispatched, timed out or ended unknown. Eigent may be unable to replay it.
    pub unresolved_tool_call: bool,
    /// Whether the journal has the task as started and not yet interrupted.
    pub is_running: bool,
    pub stored_model: StoredModel,
    /// The release on the task's machine, if that is known.
    pub release: Option<Release>,
    /// What that machine's `modelcap doctor` report says about the task, if the task came from a report.
    pub reported: Option<ReportedResume>,
}

impl Task {
    /// The verdict under this catalog, or `None` if the journal doesn't say enough.
    pub fn predict(&self, catalog: Option<&Catalog>, rules: &Rules) -> Option<ResumeVerdict> {
        self.stored_model.predict(catalog, rules)
    }

    /// Whether the task resumes under this valid catalog, or can't be judged.
    pub fn may_resume(&self, catalog: &Catalog, rules: &Rules) -> bool {
        self.predict(Some(catalog), rules) != Some(ResumeVerdict::Blocked)
    }

    /// Remarks about the task that hold whatever the catalog says.
    pub fn notes(&self, rules: &Rules) -> Vec<&'static str> {
        let mut notes = Vec::new();
        if let Some(note) = self.stored_model.note(rules) {
            notes.push(note);
        }
        if self.unresolved_tool_call {
            notes.push("It has an unresolved tool call, so it may not resume anyway.");
        }
        notes
    }

    /// What Resume compares, if the journal has it.
    pub fn attempt(&self) -> Option<&Attempt> {
        match &self.stored_model {
            StoredModel::Attempt(attempt) => Some(attempt),
            _ => None,
        }
    }

    /// The task's platform and model, if the journal names them.
    pub fn scope(&self) -> Option<Scope> {
        match &self.stored_model {
            StoredModel::Attempt(attempt) => Some(attempt.scope()),
            StoredModel::OlderDigest { scope } | StoredModel::Managed { scope } => scope.clone(),
            StoredModel::Unreadable => None,
        }
    }
}

/// What the journal has stored about a task's model.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum StoredModel {
    /// The usual case: everything that Resume compares.
    Attempt(Attempt),
    /// Eigent 1.0.3 or 1.0.4 started the task, with a digest in an older format.
    OlderDigest { scope: Option<Scope> },
    /// The task belongs to a managed agent, a kind that restores its capability from a snapshot of its own.
    Managed { scope: Option<Scope> },
    /// The stored data has a layout that Modelcap can't read.
    Unreadable,
}

/// What decides a task's verdict, given what was stored and the release that is to resume it.
enum ResumeCase<'a> {
    /// The digest is in the current format, and the release computes that, so the two are compared.
    Comparable(&'a Attempt),
    /// The digest is in the current format, but the release computes the older one.
    DigestTooNew,
    /// The digest is in the older format, but the release computes the current one.
    DigestTooOld,
    /// The digest and the release are both from before catalogs.
    BothOld,
    Managed,
    Unreadable,
}

impl StoredModel {
    /// The verdict if the provider settings haven't changed, or `None` if the journal doesn't say enough.
    pub fn predict(&self, catalog: Option<&Catalog>, rules: &Rules) -> Option<ResumeVerdict> {
        let is_catalog_rejected = rules.release().reads_catalogs && catalog.is_none();
        match self.resume_case(rules) {
            ResumeCase::Comparable(attempt) => Some(attempt.predict(catalog, rules)),
            ResumeCase::DigestTooNew | ResumeCase::DigestTooOld => Some(ResumeVerdict::Blocked),
            // A managed agent has its own snapshot, so only a rejected catalog file stops it.
            ResumeCase::Managed if is_catalog_rejected => Some(ResumeVerdict::Blocked),
            ResumeCase::Managed | ResumeCase::BothOld => Some(ResumeVerdict::Resumes),
            ResumeCase::Unreadable => None,
        }
    }

    /// Explains a verdict that doesn't come from comparing digests.
    fn note(&self, rules: &Rules) -> Option<&'static str> {
        let note = match self.resume_case(rules) {
            ResumeCase::Comparable(_) => return None,
            ResumeCase::DigestTooNew => {
                "A newer Eigent started it, with a digest that this one doesn't compute."
            }
            ResumeCase::DigestTooOld => {
                "An older Eigent started it, and Resume rejects that digest format with any catalog."
            }
            ResumeCase::BothOld => "It resumes until Eigent is upgraded to 1.0.5 or later.",
            ResumeCase::Managed => {
                "A managed agent restores its model from its own snapshot, so no valid catalog affects it."
            }
            ResumeCase::Unreadable => "Its stored environment has a layout that Modelcap can't read.",
        };
        Some(note)
    }

    fn resume_case(&self, rules: &Rules) -> ResumeCase<'_> {
        // The current format of digests came together with catalogs.
        let computes_current_format = rules.release().reads_catalogs;
        match self {
            Self::Attempt(attempt) if computes_current_format => ResumeCase::Comparable(attempt),
            Self::Attempt(_) => ResumeCase::DigestTooNew,
            Self::OlderDigest { .. } if computes_current_format => ResumeCase::DigestTooOld,
            Self::OlderDigest { .. } => ResumeCase::BothOld,
            Self::Managed { .. } => ResumeCase::Managed,
            Self::Unreadable => ResumeCase::Unreadable,
        }
    }
}

/// The verdict that a machine's report gives for a task, under the catalog that the machine uses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReportedResume {
    pub verdict: ResumeVerdict,
    /// A short hash of all the digests in that catalog.
    pub fingerprint: Option<Arc<str>>,
}

/// A task that failed, from a `run.failed` event in the journal.
#[derive(Clone, Debug, PartialEq)]
pub struct FailedTask {
    pub id: String,
    /// The time of the failure, in Unix seconds.
    pub failed_at: Option<f64>,
    pub message: String,
    pub platform: Option<String>,
    pub model: Option<String>,
}
