//! Entries whose first request is sent, and whose tools the server then refuses or forgets.

use super::code::{Code, Help};
use super::finding::Finding;
use crate::base::json::{Object, Splice};
use crate::catalog::document::{Edit, EntryText};
use crate::upstream::eigent::{Entry, Field, Transport};
use crate::upstream::wire::{Bases, ToolsTrouble};

pub const HELP: &[Help] = &[
    Help {
        code: Code::ToolsNeedResponses,
        explanation: "The model refuses tools on Chat Completions, and the entry sends them there. It is known by its name, or by the inventories in modelcap.toml.",
        example: r#""model_type": "gpt-6-luna-east", "tools_transport": "chat_completions""#,
        fix: "Send tools on Responses.",
    },
    Help {
        code: Code::ResponsesNotStored,
        explanation: "On Responses, Eigent leaves the conversation to the server. This one keeps none, so a task is lost after its first tool call.",
        example: r#""model_platform": "ollama", "model_type": "qwen3""#,
        fix: "Keep tools on Chat Completions, or set \"store\": false in Model Parameters.",
    },
];

pub fn trouble(entry: &Entry, bases: &Bases) -> Option<ToolsTrouble> {
    ToolsTrouble::of(&entry.scope, bases.get(&entry.scope), entry.transport(true, None), true)
}

pub fn check(object: &Object, trouble: &ToolsTrouble) -> Finding {
    let code = match trouble.transport {
        Transport::Chat => Code::ToolsNeedResponses,
        Transport::Responses => Code::ResponsesNotStored,
    };
    let fields = [Field::ToolsTransport, Field::DefaultTransport, Field::Model];
    let span = fields.iter().find_map(|field| object.get(field.key())).map_or(0..1, |node| node.span());
    let finding = Finding::new(code, span, trouble.to_string()).under(Some(Field::ToolsTransport));
    let Some(transport) = trouble.cure() else { return finding };
    let mut text = EntryText(object.node.text.to_owned());
    Edit::using(Field::ToolsTransport, transport).iter().for_each(|edit| text.edit(edit, &[]));
    finding.fix(format!("Send tools on {}", transport.label()), Splice::between(object.node.text, &text.0))
}
