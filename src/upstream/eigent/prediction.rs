//! Predicts whether a task will resume under a catalog, when all that is known of it is the [`Attempt`] that
//! Eigent stored.
//!
//! Eigent's own check also uses the user's settings for the model, a [`ModelChoice`]. Its database of tasks,
//! the *journal*, keeps only their effect, so they are inferred from that. `catalog` is `None` if Eigent
//! rejects the file.

use serde_json::Value;

use super::attempt::{Attempt, ResumeVerdict};
use super::{CapabilitySource, Catalog, ModelChoice, Rules, Transport};

impl Attempt {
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
        // The stored platform has had its alias replaced already.
        let choice = ModelChoice::without_aliasing(&self.platform, &self.model);
        // Pretend that the task ran on Eigent Cloud. There only `api_mode` picks the transport, so the stored
        // one comes out again.
        ModelChoice { api_mode, cloud: true, ..choice }
    }
}
