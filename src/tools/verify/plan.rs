//! The requests to try.

use std::time::Duration;

use serde_json::{Value, json};

use super::{KeyVariable, Target};
use crate::base::redact::Shown;
use crate::upstream::camel::KeyHeader;
use crate::upstream::eigent::{Effort, Transport};

/// Repeats count too.
pub const MAX_REQUESTS: usize = 30;
pub const MAX_REPLY_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Effort(Effort),
    /// A word that no endpoint knows. One that accepts it may not read the field at all.
    Nonsense,
}

impl Level {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Effort(effort) => effort.as_str(),
            Self::Nonsense => "nonsense",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProbeColumn {
    pub transport: Transport,
    pub tools: bool,
}

impl ProbeColumn {
    pub fn at(self, effort: Effort) -> Probe {
        Probe { column: self, level: Level::Effort(effort) }
    }

    pub fn label(self) -> String {
        format!("{}{}", self.transport.label(), if self.tools { " with tools" } else { "" })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    pub column: ProbeColumn,
    pub level: Level,
}

/// The limit on a reply's length. Endpoints differ in its name and in how small it may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cap {
    field: &'static str,
    tokens: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProbePlan {
    pub target: Target,
    /// For each request, from connecting to the last byte.
    pub timeout: Duration,
}

impl ProbePlan {
    pub const TIMEOUT_SECONDS: u64 = 30;

    pub fn new(target: Target) -> Self {
        Self { target, timeout: Duration::from_secs(Self::TIMEOUT_SECONDS) }
    }

    pub fn columns(&self) -> Vec<ProbeColumn> {
        let both = |transport| [false, true].map(|tools| ProbeColumn { transport, tools });
        self.target.transports().flat_map(both).collect()
    }

    /// In the order of sending: transports take turns, so that a dead one shows early.
    /// The last has the nonsense effort, and a run moves it to the column where it tells most.
    pub fn probes(&self) -> Vec<Probe> {
        let mut columns = self.columns();
        columns.sort_by_key(|column| column.tools);
        let efforts =
            Effort::ALL.into_iter().flat_map(|effort| columns.iter().map(move |column| column.at(effort)));
        efforts.chain([Probe { column: columns[0], level: Level::Nonsense }]).collect()
    }

    /// What to try in turn while the endpoint complains of the cap.
    pub(super) fn caps(&self, transport: Transport) -> Vec<Cap> {
        let fields: &[_] = match (transport, self.target.platform.as_str()) {
            (Transport::Responses, _) => &["max_output_tokens"],
            (_, "openai" | "azure" | "openai-compatible-model") => &["max_completion_tokens", "max_tokens"],
            _ => &["max_tokens", "max_completion_tokens"],
        };
        // Responses takes no less than 16.
        [16, 512]
            .into_iter()
            .flat_map(|tokens| fields.iter().map(move |&field| Cap { field, tokens }))
            .collect()
    }

    pub(super) fn body_with(&self, probe: Probe, cap: Cap) -> Value {
        let (model, effort) = (&self.target.model, probe.level.as_str());
        let prompt = json!([{"role": "user", "content": "Hi"}]);
        let parameters = json!({"type": "object", "properties": {}});
        let (mut body, tool) = match probe.column.transport {
            Transport::Chat => (
                json!({"model": model, "messages": prompt, "reasoning_effort": effort}),
                json!({"type": "function", "function": {"name": "ping", "description": "Ping", "parameters": parameters}}),
            ),
            Transport::Responses => (
                json!({"model": model, "input": prompt, "reasoning": {"effort": effort}, "store": false}),
                json!({"type": "function", "name": "ping", "description": "Ping", "parameters": parameters}),
            ),
        };
        body[cap.field] = cap.tokens.into();
        if probe.column.tools {
            body["tools"] = json!([tool]);
        }
        body
    }

    pub fn body(&self, probe: Probe) -> Value {
        self.body_with(probe, self.caps(probe.column.transport)[0])
    }

    pub fn url(&self, probe: Probe) -> &str {
        &self.target.address(probe.column.transport).url
    }

    /// For a POSIX shell. The key stays in its variable.
    pub fn curl(&self, probe: Probe, variable: &KeyVariable) -> Shown {
        let quoted = |text: &str| format!("'{}'", text.replace('\'', r"'\''"));
        let header = match self.target.address(probe.column.transport).key {
            KeyHeader::ApiKey => " -H \"api-key: $",
            KeyHeader::Bearer => " -H \"Authorization: Bearer $",
        };
        Shown::from("curl -sS --globoff ")
            + &Shown::id(quoted(self.url(probe)))
            + header
            + &variable.shown()
            + "\" -H 'Content-Type: application/json' -d "
            + &Shown::id(quoted(&Shown::json(&self.body(probe))))
    }
}
