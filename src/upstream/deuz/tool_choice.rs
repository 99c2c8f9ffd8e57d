//! Spells a call's choice of tool for each protocol, or provider's API, as the Deuz SDK does. For example,
//! `Required` is `"required"` on Chat Completions, and `{"type": "any"}` for Anthropic. `Native` is Gemini's
//! protocol.

use serde_json::{Value, json};

use super::{Protocol, ToolChoice};

/// A tool choice as a protocol spells it. It is null if the protocol leaves the field out.
pub(super) fn tool_choice_json(protocol: Protocol, choice: ToolChoice, tool_name: &str) -> Value {
    match protocol {
        Protocol::Anthropic => match choice {
            ToolChoice::Auto => json!({"type": "auto"}),
            ToolChoice::None => json!({"type": "none"}),
            ToolChoice::Required => json!({"type": "any"}),
            ToolChoice::Named => json!({"type": "tool", "name": tool_name}),
        },
        Protocol::Native => match choice {
            ToolChoice::Auto => json!({"mode": "AUTO"}),
            ToolChoice::None => json!({"mode": "NONE"}),
            ToolChoice::Required => json!({"mode": "ANY"}),
            ToolChoice::Named => json!({"mode": "ANY", "allowedFunctionNames": [tool_name]}),
        },
        Protocol::Chat | Protocol::Responses => match choice {
            ToolChoice::Auto => Value::Null,
            ToolChoice::None => json!("none"),
            ToolChoice::Required => json!("required"),
            ToolChoice::Named if protocol == Protocol::Chat => {
                json!({"type": "function", "function": {"name": tool_name}})
            }
            ToolChoice::Named => json!({"type": "function", "name": tool_name}),
        },
    }
}
