//! Eigent's check on Resume, which compares a model as it is now with what was stored when its task started.
//!
//! Eigent stores an [`Attempt`] in its *journal*, a database of tasks. That has the model's names and a
//! *digest*, a hash of the model's [`Capability`]: its efforts and its transport (Chat Completions or
//! Responses). For example, if a task starts and then `max` is added to its model's catalog entry, the digest
//! changes and the task is [`ResumeVerdict::Blocked`].
//!
//! Wherever `catalog` is an `Option`, `None` means that Eigent rejects the catalog file.

use serde::{Deserialize, Serialize};
use serde_json::Value;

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

        self.resume(catalog, &self.inferred_choice(self.likely_api_mode()), rules)
    }

    /// The likely value of `api_mode`, the provider setting that forces a transport.
    fn likely_api_mode(&self) -> Option<Transport> {
        match (self.source, self.transport) {
            // An unknown model gets Chat Completions with or without it, and having none is the usual case.
            (CapabilitySource::Unknown, Transport::Chat) => None,
            (_, transport) => Some(transport),
        }
    }

    /// Whether the verdict "blocked" rests on a guess about `api_mode`, which the journal doesn't record.
    ///
    /// Say that a task started on an unknown model, on Chat Completions, and the model then gains an entry on
    /// Responses. The task is blocked, unless its user's `api_mode` keeps it on Chat Completions.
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
        // The stored transport must come out again, whether or not the task ran on Eigent Cloud. On Cloud,
        // only `api_mode` decides it. Elsewhere, Eigent also moves some models to Responses by their name.
        ModelChoice { api_mode, cloud: true, ..ModelChoice::without_aliasing(&self.platform, &self.model) }
    }
}
