//! The pin: the effort and the transport that Eigent decides on when a task starts.
//!
//! Eigent builds the task's agents from the pin, unless an agent has a model of its own.
//!
//! A transport is the API that carries a request: Chat Completions or Responses. An [`Admission`] is all that
//! Eigent decides for a task that it lets start, and the pin is a part of that.

use serde::Deserialize;

use crate::upstream::eigent::{Admission, PROVIDER_DEFAULT};

/// A task's pin. Its fields are text, since Eigent doesn't check them until it builds a request.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with parameter, value and transport")]
pub struct PinnedEffort {
    /// The request field for the effort, such as `reasoning_effort`. A model that Eigent doesn't know has
    /// none.
    pub(super) parameter: Option<String>,
    /// The effort to send, or [`PROVIDER_DEFAULT`] to send none.
    pub(super) value: String,
    pub(super) transport: Option<String>,
}

impl PinnedEffort {
    pub(super) fn has_effort(&self) -> bool {
        self.value != PROVIDER_DEFAULT
    }
}

impl From<&Admission> for PinnedEffort {
    fn from(admission: &Admission) -> Self {
        Self {
            parameter: admission.capability.parameter().map(str::to_owned),
            value: admission.provider_value().to_owned(),
            transport: Some(admission.capability.transport.to_string()),
        }
    }
}
