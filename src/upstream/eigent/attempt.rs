//! Eigent's check on Resume, which compares a model as it is now with what was stored when its task started.
//!
//! Eigent stores an [`Attempt`] in its *journal*, a database of tasks. That has the model's names and a
//! *digest*, a hash of the model's [`Capability`]: its efforts and its transport (Chat Completions or
//! Responses). For example, if a task starts and then `max` is added to its model's catalog entry, the digest
//! changes and the task is [`ResumeVerdict::Blocked`].
//!
//! Wherever `catalog` is an `Option`, `None` means that Eigent rejects the catalog file.

use serde::{Deserialize, Serialize};

use super::{
    Admission, Capability, CapabilitySource, Catalog, ModelChoice, PROVIDER_DEFAULT, Rules, Scope, Transport,
    names,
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

    /// The platform and the model, as a catalog looks them up.
    pub fn scope(&self) -> Scope {
        Scope::new(&self.platform, &self.model)
    }

    /// Makes Eigent's check with the `current` provider settings.
    pub fn resume(&self, catalog: Option<&Catalog>, current: &ModelChoice, rules: &Rules) -> ResumeVerdict {
        // This looks the model up again, and fails if Eigent would now reject it.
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
        let gained_entry = started_unknown && capability.source == CapabilitySource::Catalog;
        let keeps_transport = capability.transport == self.transport;
        let may_get_exception = rules.release().has_resume_exception && gained_entry && keeps_transport;
        if !may_get_exception {
            return false;
        }

        // Nothing else may have changed: with an empty catalog, the digest must still be the stored one.
        let without_entry = rules.resolve_for_task(Some(&Catalog::default()), current);
        without_entry.is_ok_and(|capability| capability.digest() == self.digest)
    }
}
