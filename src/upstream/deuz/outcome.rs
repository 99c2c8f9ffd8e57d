//! The result of a call through the Deuz SDK, a TypeScript library for calling models: the request that the
//! SDK builds, or why it rejects the call.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Reason, Setting, WarningKind};

/// What the SDK makes of one call.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "outcome", rename_all = "lowercase")]
pub enum CallOutcome {
    /// The SDK sends a request.
    Built {
        /// The request's body, without its model, messages, tools and streaming options. A JSON schema
        /// appears only as its type or as `true`. A call that asks for a JSON object rather than text also
        /// gets the field `structuredOutputStrategy`, which the SDK doesn't really send.
        fields: Map<String, Value>,
        warnings: BTreeSet<CallWarning>,
    },
    /// The SDK raises an error before it sends anything.
    Rejected { reason: Reason },
}

/// A warning that the SDK gives with a request. Warnings are sorted by kind, then by setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct CallWarning {
    #[serde(rename = "type")]
    pub kind: WarningKind,
    /// The option that the warning is about. The warning about an unknown model has none.
    pub setting: Option<Setting>,
}
