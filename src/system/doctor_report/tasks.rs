//! Converts an interrupted task to the form that it has in the JSON report of `modelcap doctor`, and back.
//! The report lets someone on another machine judge the task without Eigent's journal, its database of tasks.
//!
//! The report has what it takes to tell whether the task will resume, and nothing of the task's content. That
//! is mostly its [`StoredModel`]: the model, the transport and the digest (a hash of the model's entry) that
//! Eigent stored when the task started.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::redact::MASK;
use crate::upstream::eigent::resume::{Attempt, ReportedResume, ResumeVerdict, StoredModel, Task};
use crate::upstream::eigent::{CapabilitySource, Release, Scope, Transport};

/// A task in doctor's report. The field names are the JSON's keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportedTask {
    #[serde(rename = "run_id")]
    id: String,
    /// When the task last changed, in Unix seconds.
    updated_at: Option<u64>,
    kind: StoredModelKind,
    platform: Option<String>,
    model: Option<String>,
    // These four are the rest of an `Attempt`, and are `None` for every other kind.
    source: Option<CapabilitySource>,
    transport: Option<Transport>,
    /// The effort that is sent to the provider.
    provider_value: Option<String>,
    digest: Option<String>,
    /// The effort that the task asked for.
    effort: Option<String>,
    running: bool,
    unresolved_tool_call: bool,
    /// Whether the task resumes under the catalog that its machine uses.
    resume: Option<ResumeVerdict>,
}

/// Which variant of [`StoredModel`] a task has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredModelKind {
    /// The usual kind, which has everything that Eigent compares when the task resumes.
    Attempt,
    /// Eigent 1.0.3 or 1.0.4 started the task, with a digest in an older format.
    OlderDigest,
    /// The task belongs to a managed agent, which resumes from a snapshot of its own.
    Managed,
    /// Modelcap can't read what was stored. A kind that this Modelcap doesn't know is read as this one too.
    #[serde(other)]
    Unreadable,
}

/// What all the tasks of one report have in common.
pub(super) struct TaskOrigin<'a> {
    pub laptop_name: &'a str,
    pub report_path: Arc<Path>,
    /// The Eigent release on the laptop, if it is known.
    pub release: Option<Release>,
    /// The fingerprint of the catalog that the laptop uses.
    pub catalog_fingerprint: Option<Arc<str>>,
}

impl ReportedTask {
    /// `resume` is the task's verdict under the catalog that this machine uses, if that is known.
    pub fn new(task: &Task, resume: Option<ResumeVerdict>) -> Self {
        let kind = match task.stored_model {
            StoredModel::Attempt(_) => StoredModelKind::Attempt,
            StoredModel::OlderDigest { .. } => StoredModelKind::OlderDigest,
            StoredModel::Managed { .. } => StoredModelKind::Managed,
            StoredModel::Unreadable => StoredModelKind::Unreadable,
        };
        let attempt = task.attempt();
        let scope = task.scope();
        // An attempt has the model exactly as the request named it, which is the spelling to report.
        let names: Option<(&str, &str)> = match attempt {
            Some(attempt) => Some((&attempt.platform, &attempt.model)),
            None => scope.as_ref().map(Scope::written),
        };

        Self {
            id: task.id.clone(),
            updated_at: task.updated_at.map(|time| time as u64),
            kind,
            platform: names.map(|(platform, _)| platform.to_owned()),
            model: names.map(|(_, model)| model.to_owned()),
            source: attempt.map(|attempt| attempt.source),
            transport: attempt.map(|attempt| attempt.transport),
            provider_value: attempt.map(|attempt| attempt.provider_value.clone()),
            digest: attempt.map(|attempt| attempt.digest.clone()),
            effort: task.effort.clone(),
            running: task.is_running,
            unresolved_tool_call: task.unresolved_tool_call,
            resume,
        }
    }

    /// The task as a journal would give it. The laptop's name takes the place of the task's project.
    pub(super) fn to_task(&self, origin: &TaskOrigin) -> Task {
        let reported = self
            .resume
            .map(|verdict| ReportedResume { verdict, fingerprint: origin.catalog_fingerprint.clone() });
        Task {
            id: self.id.clone(),
            project: origin.laptop_name.to_owned(),
            effort: self.effort.clone(),
            updated_at: self.updated_at.map(|time| time as f64),
            journal: origin.report_path.clone(),
            unresolved_tool_call: self.unresolved_tool_call,
            is_running: self.running,
            stored_model: self.stored_model(),
            release: origin.release,
            reported,
        }
    }

    fn stored_model(&self) -> StoredModel {
        match self.kind {
            StoredModelKind::Attempt => match self.attempt() {
                Some(attempt) => StoredModel::Attempt(attempt),
                None => StoredModel::Unreadable,
            },
            StoredModelKind::OlderDigest => StoredModel::OlderDigest { scope: self.scope() },
            StoredModelKind::Managed => StoredModel::Managed { scope: self.scope() },
            StoredModelKind::Unreadable => StoredModel::Unreadable,
        }
    }

    /// Returns `None` if the report lacks any part of the attempt.
    fn attempt(&self) -> Option<Attempt> {
        Some(Attempt {
            platform: unless_masked(&self.platform)?.to_owned(),
            model: unless_masked(&self.model)?.to_owned(),
            source: self.source?,
            transport: self.transport?,
            provider_value: self.provider_value.clone()?,
            digest: self.digest.clone()?,
        })
    }

    fn scope(&self) -> Option<Scope> {
        Some(Scope::new(unless_masked(&self.platform)?, unless_masked(&self.model)?))
    }
}

/// A name that was masked when the report was written identifies nothing, so it counts as missing.
fn unless_masked(name: &Option<String>) -> Option<&str> {
    name.as_deref().filter(|name| !name.contains(MASK))
}
