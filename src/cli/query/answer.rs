//! One answer of `modelcap query`, as the line of JSON that is printed. For example:
//!
//! ```json
//! {"outcome": "rejected", "code": "unsupported_thinking_effort", "reason": null}
//! ```
//!
//! Scripts rely on the keys and codes. Anything in words goes under `notes`.

use serde::Serialize;
use serde_json::{Value, json};

use crate::upstream::camel::Endpoint;
use crate::upstream::eigent::{CapabilitySource, Effort, Mapping, NO_CATALOGS, Rejection, Rules, Transport};

/// Eigent's code for a malformed request.
pub(super) const FORM_ERROR: &str = "form_error";

/// A JSON object, and the sentences that go into it as `notes`.
pub struct Answer {
    pub(super) object: Value,
    pub(super) notes: Vec<String>,
}

impl Answer {
    pub(super) fn new(object: Value) -> Self {
        Self { object, notes: Vec::new() }
    }

    pub(super) fn of_outcome(outcome: Outcome) -> Self {
        Self::new(json!(outcome))
    }

    pub(super) fn rejected(rejection: &Rejection) -> Self {
        Self::of_outcome(Outcome::Rejected { code: rejection.code(), reason: rejection.reason() })
    }

    pub(super) fn malformed() -> Self {
        Self::of_outcome(Outcome::Rejected { code: FORM_ERROR, reason: None })
    }

    /// Adds what a script should know about the release that answered.
    pub fn with_release_notes(mut self, rules: &Rules) -> Self {
        if !rules.release().reads_catalogs {
            self.notes.push(NO_CATALOGS.to_owned());
        }
        if let Some(caveat) = rules.caveat() {
            self.notes.push(caveat.to_owned());
        }
        self
    }

    /// The object, with `notes` as its last key if there are any.
    pub fn into_json(mut self) -> Value {
        if !self.notes.is_empty() {
            self.object["notes"] = Value::from(self.notes);
        }
        self.object
    }
}

/// How a task ends. The variant's name is the value of the key `outcome`, and its fields are the other keys.
#[derive(Serialize)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub(super) enum Outcome<'a> {
    /// Eigent takes the task. The fields are those of its [`Admission`].
    Admitted {
        source: CapabilitySource,
        /// The hash that the task needs unchanged to resume. `None` for a release that reads no catalogs.
        digest: Option<String>,
        transport: Transport,
        parameter: Option<&'static str>,
        supported_efforts: &'a [Effort],
        provider_mapping: Mapping,
        /// The effort that the task asks for, or else the model's default.
        requested: Effort,
        /// The effort that Eigent settles on.
        effective: Effort,
        /// What goes into the request for `effective`, which an entry may send as another effort.
        provider_value: &'static str,
        /// Whether the model lacks the requested effort, so that Eigent took the nearest. An entry's own
        /// mapping doesn't count.
        remapped: bool,
    },
    /// Eigent doesn't start the task: `{"outcome": "rejected", "code": …, "reason": …}`.
    Rejected { code: &'static str, reason: Option<&'static str> },
    /// Eigent builds no request: `{"outcome": "rejected", "reason": …}`, without a `code`.
    #[serde(rename = "rejected")]
    NotBuilt { reason: &'static str },
    /// It isn't known what the platform's client does with the request.
    NotEstablished,
    /// The client fails before it sends.
    Fails { stage: String },
    /// The client sends a request.
    Sent {
        endpoint: Endpoint,
        effort_field: Option<&'static str>,
        effort: Option<&'a str>,
        /// The keys of the configuration that the client leaves out.
        dropped: &'a [String],
    },
}
