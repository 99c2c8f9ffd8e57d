//! Whether an interrupted Run may resume.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::{
    Admission, Catalog, ModelChoice, PROVIDER_DEFAULT, Release, Rules, Scope, Source, Transport, names,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Resumes,
    /// The digest differs, but Eigent lets a model that ran unregistered gain an entry.
    ResumesByException,
    Blocked,
}

impl Verdict {
    pub fn label(self) -> &'static str {
        match self {
            Self::Resumes => "resumes",
            Self::ResumesByException => "resumes by exception",
            Self::Blocked => "blocked",
        }
    }
}

/// What an attempt stored when it was admitted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Attempt {
    /// Aliased and normalised.
    pub platform: String,
    /// As sent.
    pub model: String,
    pub source: Source,
    pub transport: Transport,
    pub provider_value: String,
    pub digest: String,
}

impl Attempt {
    pub fn new(selection: &ModelChoice, admission: &Admission) -> Self {
        let capability = &admission.capability;
        Self {
            platform: capability.scope.platform.to_string(),
            model: selection.model.clone(),
            source: capability.source,
            transport: capability.transport,
            provider_value: admission.provider_value().to_owned(),
            digest: capability.digest(),
        }
    }

    pub fn scope(&self) -> Scope {
        Scope::new(&self.platform, &self.model)
    }

    /// Eigent's check, given the provider settings as they are now.
    pub fn resume(&self, catalog: Option<&Catalog>, current: &ModelChoice, rules: &Rules) -> Verdict {
        let Ok(capability) = rules.resolve(catalog, current, true) else {
            return Verdict::Blocked;
        };
        if self.platform != names::lower(&current.platform) || self.model != current.model {
            return Verdict::Blocked;
        }
        if capability.digest() == self.digest {
            return Verdict::Resumes;
        }
        let unregistered = || rules.resolve(Some(&Catalog::default()), current, true);
        let excepted = rules.release().has_resume_exception
            && self.provider_value == PROVIDER_DEFAULT
            && self.source == Source::Unknown
            && capability.source == Source::Catalog
            && capability.transport == self.transport
            && unregistered().is_ok_and(|before| before.digest() == self.digest);
        if excepted { Verdict::ResumesByException } else { Verdict::Blocked }
    }

    /// The verdict if provider settings are unchanged. The journal keeps only their effect.
    pub fn predict(&self, catalog: Option<&Catalog>, rules: &Rules) -> Verdict {
        if catalog.is_some() && matches!(self.source, Source::Override | Source::Codex) {
            return Verdict::Resumes;
        }
        // An unknown model pins Chat Completions with or without `api_mode`; unset is the usual case.
        let unset = self.source == Source::Unknown && self.transport == Transport::Chat;
        self.resume_with(unset, catalog, rules)
    }

    /// Whether it is blocked only if its settings have no `api_mode`, which the journal does not say.
    pub fn depends_on_api_mode(&self, catalog: Option<&Catalog>, rules: &Rules) -> bool {
        self.predict(catalog, rules) == Verdict::Blocked
            && self.resume_with(false, catalog, rules) != Verdict::Blocked
    }

    fn resume_with(&self, unset: bool, catalog: Option<&Catalog>, rules: &Rules) -> Verdict {
        let current = ModelChoice {
            platform: self.platform.clone(),
            api_mode: if unset { Value::Null } else { self.transport.as_str().into() },
            cloud: true,
            ..ModelChoice::new("", &self.model)
        };
        self.resume(catalog, &current, rules)
    }
}

/// A Run in a journal that Resume may be asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub id: String,
    pub project: String,
    pub effort: Option<String>,
    /// Unix seconds.
    pub updated_at: Option<f64>,
    /// The file that it was read from.
    pub journal: Arc<Path>,
    /// A tool call was dispatched, timed out or ended unknown, and may not be one that can be replayed.
    pub unresolved_tool_call: bool,
    /// The journal has it as started and not yet interrupted.
    pub is_running: bool,
    pub pinned: Pinned,
    /// Of the machine that it is on, if that is known.
    pub release: Option<Release>,
    pub reported: Option<ReportedResume>,
}

/// What a machine's report says of a task, under the catalog that the machine uses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReportedResume {
    pub verdict: Verdict,
    /// Of that catalog.
    pub fingerprint: Option<Arc<str>>,
}

/// What a Run's latest environment says about its model.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pinned {
    Attempt(Attempt),
    /// Eigent 1.0.3 or 1.0.4 started it.
    OlderDigest {
        scope: Option<Scope>,
    },
    /// It restores its capability from its own snapshot.
    Managed {
        scope: Option<Scope>,
    },
    Unreadable,
}

impl Pinned {
    /// `None` if the journal does not say enough.
    pub fn predict(&self, catalog: Option<&Catalog>, rules: &Rules) -> Option<Verdict> {
        let resumes_if = |yes| if yes { Verdict::Resumes } else { Verdict::Blocked };
        let has_new_digests = rules.release().reads_catalogs;
        Some(match self {
            Self::Attempt(attempt) if has_new_digests => attempt.predict(catalog, rules),
            Self::Attempt(_) => Verdict::Blocked,
            Self::OlderDigest { .. } => resumes_if(!has_new_digests),
            Self::Managed { .. } => resumes_if(catalog.is_some() || !has_new_digests),
            Self::Unreadable => return None,
        })
    }

    fn note(&self, rules: &Rules) -> Option<&'static str> {
        Some(match (self, rules.release().reads_catalogs) {
            (Self::Attempt(_), true) => return None,
            (Self::Attempt(_), false) => {
                "A newer Eigent started it, with a digest that this one doesn't compute."
            }
            (Self::OlderDigest { .. }, true) => {
                "An older Eigent started it, and Resume rejects that digest format with any catalog."
            }
            (Self::OlderDigest { .. }, false) => "It resumes until Eigent is upgraded to 1.0.5 or later.",
            (Self::Managed { .. }, _) => {
                "A managed agent restores its model from its own snapshot, so no valid catalog affects it."
            }
            (Self::Unreadable, _) => "Its stored environment has a layout that Modelcap can't read.",
        })
    }
}

impl Task {
    pub fn attempt(&self) -> Option<&Attempt> {
        match &self.pinned {
            Pinned::Attempt(attempt) => Some(attempt),
            _ => None,
        }
    }

    pub fn scope(&self) -> Option<Scope> {
        match &self.pinned {
            Pinned::Attempt(attempt) => Some(attempt.scope()),
            Pinned::OlderDigest { scope } | Pinned::Managed { scope } => scope.clone(),
            Pinned::Unreadable => None,
        }
    }

    /// What the catalog does to it. `None` if the journal does not say enough.
    pub fn predict(&self, catalog: Option<&Catalog>, rules: &Rules) -> Option<Verdict> {
        self.pinned.predict(catalog, rules)
    }

    /// Whether it resumes under a catalog that Eigent accepts, or cannot be judged.
    pub fn may_resume(&self, catalog: &Catalog, rules: &Rules) -> bool {
        self.predict(Some(catalog), rules) != Some(Verdict::Blocked)
    }

    /// What holds whatever the catalog says.
    pub fn notes(&self, rules: &Rules) -> Vec<&'static str> {
        let tool_call = "It has an unresolved tool call, so it may not resume anyway.";
        self.pinned
            .note(rules)
            .into_iter()
            .chain(self.unresolved_tool_call.then_some(tool_call))
            .collect()
    }
}

/// A `run.failed` event of Eigent's journal.
#[derive(Clone, Debug, PartialEq)]
pub struct FailedTask {
    pub id: String,
    /// Unix seconds.
    pub at: Option<f64>,
    pub message: String,
    pub platform: Option<String>,
    pub model: Option<String>,
}
