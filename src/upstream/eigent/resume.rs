//! Whether an interrupted task can resume.
//!
//! When a task starts, Eigent stores a *digest* in the *journal*, its database of tasks. The digest is a hash
//! of the model's [`Capability`], which has its efforts and its transport. On Resume, Eigent looks the model
//! up again, and goes on only if the digest and the names are still the same. So adding an effort to an
//! entry, for example, blocks the tasks that started with it.
//!
//! Wherever `catalog` is an `Option`, `None` means that Eigent rejects the catalog file.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Admission, Capability, CapabilitySource, Catalog, ModelChoice, PROVIDER_DEFAULT, Release, Rules, Scope,
    Transport, names,
};

/// What happens when the user tries to resume a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ResumeVerdict {
    Resumes,
    /// The digest differs, but only because the model had no entry and has gained one. Eigent allows that.
    ResumesByException,
    Blocked,
}

impl ResumeVerdict {
    pub fn label(self) -> &'static str {
        match self {
            Self::Resumes => "resumes",
            Self::ResumesByException => "resumes by exception",
            Self::Blocked => "blocked",
        }
    }
}

/// What Eigent stored about the model when it started a task. Each start or Resume is an attempt to Eigent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Attempt {
    /// The platform with its alias replaced, trimmed and lowercased.
    pub platform: String,
    /// The model exactly as the request named it.
    pub model: String,
    /// Where the capability came from, such as a catalog entry.
    pub source: CapabilitySource,
    pub transport: Transport,
    /// The effort that is sent, or [`PROVIDER_DEFAULT`] if there is none.
    pub provider_value: String,
    pub digest: String,
}

impl Attempt {
    /// `admission` is what Eigent decided when it started the task.
    pub fn new(choice: &ModelChoice, admission: &Admission) -> Self {
        let capability = &admission.capability;
        Self {
            platform: capability.scope.platform.to_string(),
            model: choice.model.clone(),
            source: capability.source,
            transport: capability.transport,
            provider_value: admission.provider_value().to_owned(),
            digest: capability.digest(),
        }
    }

    pub fn scope(&self) -> Scope {
        Scope::new(&self.platform, &self.model)
    }

    /// Makes Eigent's check with the `current` provider settings.
    pub fn resume(&self, catalog: Option<&Catalog>, current: &ModelChoice, rules: &Rules) -> ResumeVerdict {
        let Ok(capability) = rules.resolve_for_task(catalog, current) else {
            return ResumeVerdict::Blocked;
        };
        // Here Eigent lowercases the platform without trimming it, and compares the model exactly.
        if self.platform != names::lower(&current.platform) || self.model != current.model {
            return ResumeVerdict::Blocked;
        }

        if capability.digest() == self.digest {
            ResumeVerdict::Resumes
        } else if self.gets_exception(&capability, current, rules) {
            ResumeVerdict::ResumesByException
        } else {
            ResumeVerdict::Blocked
        }
    }

    /// Whether the digest changed only because an unknown model gained an entry that keeps its transport.
    fn gets_exception(&self, capability: &Capability, current: &ModelChoice, rules: &Rules) -> bool {
        let started_unknown =
            self.source == CapabilitySource::Unknown && self.provider_value == PROVIDER_DEFAULT;
        let has_entry = capability.source == CapabilitySource::Catalog;
        let keeps_transport = capability.transport == self.transport;
        let gained_harmless_entry = started_unknown && has_entry && keeps_transport;
        if !rules.release().has_resume_exception || !gained_harmless_entry {
            return false;
        }

        // Nothing else may have changed: with an empty catalog, the digest must still be the stored one.
        let without_entry = rules.resolve_for_task(Some(&Catalog::default()), current);
        without_entry.is_ok_and(|capability| capability.digest() == self.digest)
    }

    /// The verdict if the provider settings haven't changed.
    ///
    /// The journal keeps only the effect of those settings, so they have to be inferred from it.
    pub fn predict(&self, catalog: Option<&Catalog>, rules: &Rules) -> ResumeVerdict {
        // An override in the request or a Codex subscription gives the capability without the catalog's
        // entries. A catalog file that Eigent rejects still blocks the task.
        let is_catalog_accepted = catalog.is_some();
        let ignores_entries = matches!(self.source, CapabilitySource::Override | CapabilitySource::Codex);
        if ignores_entries && is_catalog_accepted {
            return ResumeVerdict::Resumes;
        }

        // `api_mode` is the setting that forces a transport. An unknown model gets Chat Completions with or
        // without it, and having none is the usual case.
        let probably_had_no_api_mode =
            self.source == CapabilitySource::Unknown && self.transport == Transport::Chat;
        let api_mode = if probably_had_no_api_mode { None } else { Some(self.transport) };
        self.resume(catalog, &self.inferred_choice(api_mode), rules)
    }

    /// Whether the task is blocked only if its settings have no `api_mode`, which the journal doesn't say.
    pub fn depends_on_api_mode(&self, catalog: Option<&Catalog>, rules: &Rules) -> bool {
        if self.predict(catalog, rules) != ResumeVerdict::Blocked {
            return false;
        }
        let with_api_mode = self.inferred_choice(Some(self.transport));
        self.resume(catalog, &with_api_mode, rules) != ResumeVerdict::Blocked
    }

    /// Provider settings that could have led to this attempt.
    fn inferred_choice(&self, api_mode: Option<Transport>) -> ModelChoice {
        let api_mode = match api_mode {
            Some(transport) => Value::from(transport.as_str()),
            None => Value::Null,
        };
        // Eigent may move a legacy model (one that it knows only by its name, such as `o3`) to Responses, but
        // never on Eigent Cloud. So `cloud: true` leaves `api_mode` alone to decide the transport.
        ModelChoice { api_mode, cloud: true, ..ModelChoice::without_aliasing(&self.platform, &self.model) }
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

impl StoredModel {
    /// The verdict if the provider settings haven't changed, or `None` if the journal doesn't say enough.
    pub fn predict(&self, catalog: Option<&Catalog>, rules: &Rules) -> Option<ResumeVerdict> {
        // The newer format of digests came together with catalogs.
        let reads_catalogs = rules.release().reads_catalogs;
        let is_catalog_rejected = reads_catalogs && catalog.is_none();
        let verdict = match self {
            Self::Attempt(attempt) if reads_catalogs => attempt.predict(catalog, rules),
            Self::Attempt(_) => ResumeVerdict::Blocked,
            Self::OlderDigest { .. } if reads_catalogs => ResumeVerdict::Blocked,
            Self::OlderDigest { .. } => ResumeVerdict::Resumes,
            // A managed agent has its own snapshot, so only a rejected catalog file stops it.
            Self::Managed { .. } if is_catalog_rejected => ResumeVerdict::Blocked,
            Self::Managed { .. } => ResumeVerdict::Resumes,
            Self::Unreadable => return None,
        };
        Some(verdict)
    }

    /// Explains a verdict that doesn't come from comparing digests.
    fn note(&self, rules: &Rules) -> Option<&'static str> {
        let reads_catalogs = rules.release().reads_catalogs;
        let note = match self {
            Self::Attempt(_) if reads_catalogs => return None,
            Self::Attempt(_) => "A newer Eigent started it, with a digest that this one doesn't compute.",
            Self::OlderDigest { .. } if reads_catalogs => {
                "An older Eigent started it, and Resume rejects that digest format with any catalog."
            }
            Self::OlderDigest { .. } => "It resumes until Eigent is upgraded to 1.0.5 or later.",
            Self::Managed { .. } => {
                "A managed agent restores its model from its own snapshot, so no valid catalog affects it."
            }
            Self::Unreadable => "Its stored environment has a layout that Modelcap can't read.",
        };
        Some(note)
    }
}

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

/// The verdict that a machine's report gives for a task, under the catalog that the machine uses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReportedResume {
    pub verdict: ResumeVerdict,
    /// A short hash of all the digests in that catalog.
    pub fingerprint: Option<Arc<str>>,
}

impl Task {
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
