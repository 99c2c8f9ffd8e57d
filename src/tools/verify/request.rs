//! Builds the JSON body of each of Verify's requests, and the curl command that a dry run prints for it.
//! The requests may be billed, so each has a short prompt and a small cap on its output.
//!
//! A *probe* is one such request, which tests whether the endpoint accepts an effort. Its `column` says
//! whether it offers a tool, and which transport it takes: the Chat Completions API or the Responses API.

use serde_json::{Value, json};

use super::key::KeyVariable;
use super::plan::ProbePlan;
use super::probe::{Probe, ProbeEffort};
use super::reply::ResponseSummary;
use crate::base::redact::Shown;
use crate::upstream::eigent::Transport;

/// The caps to try, in tokens. Responses takes no less than 16.
const SMALL_CAP_TOKENS: [u32; 2] = [16, 512];
/// A cap with room for the thinking budget that a gateway makes of an effort, and for a turn that must reach
/// its end.
pub(super) const LARGE_CAP_TOKENS: u32 = 32_000;

const PROMPT: &str = "Hi";
/// This prompt is much longer than the second turn, so that a server which has forgotten the first turn
/// reports fewer input tokens.
const FIRST_TURN_PROMPT: &str = "This request checks whether the server keeps a conversation from one turn \
    to the next. It is the only one that is stored, and it needs no thought. Call the tool ping once, with \
    the word hello, and when its result arrives, answer with the single word done and nothing else at all.";
/// The second turn says this if the model called no tool in the first.
const SECOND_TURN_PROMPT: &str = "Go on";

/// The limit on a reply's length. Endpoints differ in the field's name, and in how small the limit may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct OutputCap {
    field: &'static str,
    pub tokens: u32,
}

/// A request's place in a conversation. Verify sends two turns, on Responses only, to learn whether the
/// server remembers the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn<'a> {
    /// The request stands alone, and isn't stored.
    Only,
    /// The server is asked to store the response.
    First,
    /// The request has only the id of this first response, and the results of any tool calls in it.
    Second(&'a ResponseSummary),
}

impl ProbePlan {
    /// The caps to try in turn while the endpoint complains of them: each field name with the smallest size,
    /// then each with the next size. The list is never empty.
    pub(super) fn output_caps(&self, transport: Transport) -> Vec<OutputCap> {
        let fields: &[&str] = match (transport, self.target.platform.as_str()) {
            (Transport::Responses, _) => &["max_output_tokens"],
            (Transport::Chat, "openai" | "azure" | "openai-compatible-model") => {
                &["max_completion_tokens", "max_tokens"]
            }
            (Transport::Chat, _) => &["max_tokens", "max_completion_tokens"],
        };

        let mut caps = Vec::new();
        for tokens in SMALL_CAP_TOKENS {
            for &field in fields {
                caps.push(OutputCap { field, tokens });
            }
        }
        caps
    }

    /// The probe's body as a dry run shows it, with the first cap and outside any conversation.
    pub fn body(&self, probe: Probe) -> Value {
        let first_cap = self.output_caps(probe.column.transport)[0];
        self.body_with(probe, first_cap, Turn::Only)
    }

    pub(super) fn body_with(&self, probe: Probe, cap: OutputCap, turn: Turn) -> Value {
        let transport = probe.column.transport;
        let has_effort_field = probe.effort != ProbeEffort::NoEffort;

        let mut body = json!({"model": self.target.model});
        match transport {
            Transport::Chat => {
                body["messages"] = input_for(turn);
                if has_effort_field {
                    body["reasoning_effort"] = json!(probe.effort.as_str());
                }
            }
            Transport::Responses => {
                body["input"] = input_for(turn);
                if has_effort_field {
                    body["reasoning"] = json!({"effort": probe.effort.as_str()});
                }
                body["store"] = json!(turn == Turn::First);
            }
        }

        body["stream"] = json!(true);
        body[cap.field] = json!(cap.tokens);
        if probe.column.tools {
            body["tools"] = json!([ping_tool(transport)]);
        }
        if let Turn::Second(first_response) = turn {
            body["previous_response_id"] = json!(first_response.id);
        }
        body
    }

    pub fn url(&self, probe: Probe) -> &str {
        &self.target.address(probe.column.transport).url
    }

    /// The probe as a command for a POSIX shell. The command names the key's variable, and never holds the
    /// key.
    pub fn curl(&self, probe: Probe, key_variable: &KeyVariable) -> Shown {
        let address = self.target.address(probe.column.transport);
        // `Shown` is text whose secrets are masked. `Shown::id` doesn't mask text just for looking random.
        let mut command = Shown::from("curl -sS --globoff ") + &Shown::id(shell_quoted(&address.url));

        // Each header looks like `-H "Authorization: Bearer $API_KEY"`.
        let variable = key_variable.shown();
        for &(name, value_prefix) in address.key.headers() {
            command = command + " -H \"" + name + ": " + value_prefix + "$" + &variable + "\"";
        }

        let body = Shown::json(&self.body(probe));
        command + " -H 'Content-Type: application/json' -d " + &Shown::id(shell_quoted(&body))
    }
}

/// The list of messages or tool results that a turn sends.
fn input_for(turn: Turn) -> Value {
    let prompt = match turn {
        Turn::Only => PROMPT,
        Turn::First => FIRST_TURN_PROMPT,
        Turn::Second(first_response) if first_response.tool_call_ids.is_empty() => SECOND_TURN_PROMPT,
        Turn::Second(first_response) => return tool_results(&first_response.tool_call_ids),
    };
    json!([{"role": "user", "content": prompt}])
}

fn tool_results(call_ids: &[String]) -> Value {
    call_ids
        .iter()
        .map(|id| json!({"type": "function_call_output", "call_id": id, "output": "ok"}))
        .collect()
}

/// A small strict tool, in the shape that the transport expects.
fn ping_tool(transport: Transport) -> Value {
    let parameters = json!({
        "type": "object",
        "properties": {"word": {"type": "string"}},
        "required": ["word"],
        "additionalProperties": false,
    });
    let function = json!({"name": "ping", "description": "Ping", "parameters": parameters, "strict": true});

    let mut tool = match transport {
        Transport::Chat => json!({"function": function}),
        Transport::Responses => function,
    };
    tool["type"] = json!("function");
    tool
}

fn shell_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
