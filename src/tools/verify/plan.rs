//! The requests to try.

use std::time::Duration;

use serde_json::{Value, json};

use super::proxy::Proxy;
use super::reply::Answered;
use super::{KeyVariable, Target};
use crate::base::redact::Shown;
use crate::system::installation::ProxyVariables;
use crate::upstream::eigent::{Catalog, Effort, ModelChoice, Rules, Transport};
use crate::upstream::models::Models;
use crate::upstream::wire::{End, Grid, Trip};

/// Repeats count too.
pub const MAX_REQUESTS: usize = 30;
pub const MAX_REPLY_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Effort(Effort),
    /// A word that no endpoint knows. One that accepts it may not read the field at all.
    Nonsense,
    /// The request has no effort field, as for a model without an entry.
    NoEffort,
}

impl Level {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Effort(effort) => effort.as_str(),
            Self::Nonsense => "nonsense",
            Self::NoEffort => "no effort",
        }
    }

    pub fn is_effort(self) -> bool {
        matches!(self, Self::Effort(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProbeColumn {
    pub transport: Transport,
    pub tools: bool,
}

/// What Eigent sends with ordinary settings.
pub(super) fn claims(grid: &Grid) -> Vec<Probe> {
    let mut claims = Vec::new();
    for column in &grid.columns {
        let Ok(capability) = &column.capability else { continue };
        let asked = ProbeColumn { transport: capability.transport, tools: column.tools };
        let sent = || {
            column
                .trips()
                .iter()
                .filter(|trip| matches!(trip.end, End::Handed { .. }) && trip.client_failure().is_none())
                .map(Trip::sent)
        };
        claims.extend(
            Effort::ALL
                .into_iter()
                .filter(|effort| sent().any(|sent| sent == Some(effort.as_str())))
                .map(|effort| asked.at(effort)),
        );
        if sent().any(|sent| sent.is_none()) {
            claims.push(asked.without_effort());
        }
    }
    claims
}

impl ProbeColumn {
    /// Where Eigent's client leaves the conversation to the server.
    pub const CHAINED: Self = Self { transport: Transport::Responses, tools: true };

    pub fn at(self, effort: Effort) -> Probe {
        Probe { column: self, level: Level::Effort(effort) }
    }

    pub fn without_effort(self) -> Probe {
        Probe { column: self, level: Level::NoEffort }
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
    pub tokens: u32,
}

/// Room for the budget that a gateway makes of an effort, and for a first turn that must reach its end.
pub(super) const LARGE_CAP: u32 = 32_000;

const PROMPT: &str = "Hi";
/// Much longer than the second turn, so that a server which has forgotten it counts fewer input tokens.
const FIRST_PROMPT: &str = "This request checks whether the server keeps a conversation from one turn to the next. It \
    is the only one that is stored, and it needs no thought. Call the tool ping once, with the word hello, and when \
    its result arrives, answer with the single word done and nothing else at all.";

/// A request's place in a conversation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn<'a> {
    Only,
    /// The server is asked to keep it.
    First,
    /// It has only the first one's id, and the result of its tool call if it made one.
    Second(&'a Answered),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProbePlan {
    pub target: Target,
    /// For each request, from connecting to the last byte.
    pub timeout: Duration,
    /// If there are any, only these are asked unless one of them fails.
    pub first: Vec<Probe>,
    /// With those, the next effort that the entry doesn't send. It shows whether the endpoint reads the field, or takes more.
    pub next_effort: Option<Probe>,
    /// What Eigent sends without an effort today.
    pub without_effort: Vec<Probe>,
    pub proxy: Option<Proxy>,
}

impl ProbePlan {
    pub const TIMEOUT_SECONDS: u64 = 30;

    /// `catalog` is the one that the answers will be held against.
    pub fn new(target: Target, catalog: &Catalog, rules: &Rules, variables: &ProxyVariables) -> Self {
        // Loopback may be plain http, and a proxy would see the key.
        let proxy = if target.is_loopback {
            None
        } else {
            Proxy::chosen(target.is_encrypted, &target.authority, variables)
        };
        let timeout = Duration::from_secs(Self::TIMEOUT_SECONDS);
        let mut plan =
            Self { target, timeout, first: Vec::new(), next_effort: None, without_effort: Vec::new(), proxy };
        plan.without_effort = plan.claims(catalog, rules);
        plan.without_effort.retain(|probe| probe.level == Level::NoEffort);
        plan
    }

    fn claims(&self, catalog: &Catalog, rules: &Rules) -> Vec<Probe> {
        let mut claims = claims(&Grid::new(
            Some(catalog),
            &ModelChoice::of_scope(&self.target.scope()),
            rules,
            Models::built_in(),
        ));
        claims.retain(|probe| self.columns().contains(&probe.column));
        claims
    }

    /// In a run of many, a model with an entry is first asked only what Eigent would send.
    pub fn among_many(mut self, catalog: &Catalog, rules: &Rules) -> Self {
        let Some(entry) = catalog.get(&self.target.scope()) else { return self };
        let (claims, sent) = (self.claims(catalog, rules), entry.mapping.sent_levels());
        self.first = self.grid().into_iter().filter(|probe| claims.contains(probe)).collect();
        let higher = Effort::ALL.into_iter().find(|effort| Some(effort) > sent.last());
        let next = higher.or(Effort::ALL.into_iter().find(|effort| !sent.contains(effort)));
        self.next_effort = self.first.last().zip(next).map(|(last, effort)| last.column.at(effort));
        self
    }

    pub(super) fn has_second_turn(&self) -> bool {
        self.probes().iter().any(|probe| probe.column == ProbeColumn::CHAINED)
    }

    /// How many requests it takes if nothing goes wrong.
    pub fn usual_requests(&self) -> usize {
        self.probes().len() + usize::from(self.has_second_turn())
    }

    pub fn columns(&self) -> Vec<ProbeColumn> {
        let both = |transport| [false, true].map(|tools| ProbeColumn { transport, tools });
        self.target.transports().flat_map(both).collect()
    }

    /// Every effort in every column. Transports take turns, so that a dead one shows early.
    pub(super) fn grid(&self) -> Vec<Probe> {
        let mut columns = self.columns();
        columns.sort_by_key(|column| column.tools);
        Effort::ALL
            .into_iter()
            .flat_map(|effort| columns.iter().map(move |column| column.at(effort)))
            .collect()
    }

    /// What is asked in any case. A run moves the nonsense effort to the column where it tells most.
    pub fn probes(&self) -> Vec<Probe> {
        let mut probes = if self.first.is_empty() { self.grid() } else { self.first.clone() };
        probes.extend(
            self.next_effort
                .or(probes.first().map(|first| Probe { level: Level::Nonsense, ..*first })),
        );
        probes.extend(&self.without_effort);
        probes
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

    pub(super) fn body_with(&self, probe: Probe, cap: Cap, turn: Turn) -> Value {
        let (model, effort) = (&self.target.model, probe.level.as_str());
        let said = |text| json!([{"role": "user", "content": text}]);
        let input = match turn {
            Turn::Only => said(PROMPT),
            Turn::First => said(FIRST_PROMPT),
            Turn::Second(first) if first.calls.is_empty() => said("Go on"),
            Turn::Second(first) => first
                .calls
                .iter()
                .map(|id| json!({"type": "function_call_output", "call_id": id, "output": "ok"}))
                .collect(),
        };
        let word = json!({"type": "object", "properties": {"word": {"type": "string"}}, "required": ["word"], "additionalProperties": false});
        let mut tool = json!({"name": "ping", "description": "Ping", "parameters": word, "strict": true});
        let mut body = match probe.column.transport {
            Transport::Chat => {
                tool = json!({"function": tool});
                json!({"model": model, "messages": input, "reasoning_effort": effort})
            }
            Transport::Responses => {
                json!({"model": model, "input": input, "reasoning": {"effort": effort}, "store": turn == Turn::First})
            }
        };
        (body["stream"], body[cap.field], tool["type"]) = (true.into(), cap.tokens.into(), "function".into());
        if let Some(fields) = body.as_object_mut().filter(|_| probe.level == Level::NoEffort) {
            fields.retain(|field, _| field != "reasoning_effort" && field != "reasoning");
        }
        if probe.column.tools {
            body["tools"] = json!([tool]);
        }
        if let Turn::Second(first) = turn {
            body["previous_response_id"] = json!(first.id);
        }
        body
    }

    pub fn body(&self, probe: Probe) -> Value {
        self.body_with(probe, self.caps(probe.column.transport)[0], Turn::Only)
    }

    pub fn url(&self, probe: Probe) -> &str {
        &self.target.address(probe.column.transport).url
    }

    /// For a POSIX shell. The key stays in its variable.
    pub fn curl(&self, probe: Probe, variable: &KeyVariable) -> Shown {
        let quoted = |text: &str| format!("'{}'", text.replace('\'', r"'\''"));
        let mut command = Shown::from("curl -sS --globoff ") + &Shown::id(quoted(self.url(probe)));
        for (name, before_key) in self.target.address(probe.column.transport).key.headers() {
            command = command + " -H \"" + *name + ": " + *before_key + "$" + &variable.shown() + "\"";
        }
        command
            + " -H 'Content-Type: application/json' -d "
            + &Shown::id(quoted(&Shown::json(&self.body(probe))))
    }
}
