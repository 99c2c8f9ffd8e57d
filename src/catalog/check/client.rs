//! Entries that Eigent accepts, and that their platform's client then fails on or ignores.

use super::code::{Code, Help};
use super::finding::{Finding, Remedy};
use crate::base::json::{Object, Splice};
use crate::catalog::document::EntryText;
use crate::upstream::eigent::{Entry, Field};
use crate::upstream::models::Models;
use crate::upstream::wire::{self, ClientTrouble};

pub const HELP: &[Help] = &[
    Help {
        code: Code::ClientFails,
        explanation: "The platform's client raises an error before anything is sent. Several clients have no Responses, and Mistral's takes no effort.",
        example: r#""model_platform": "gemini", "tools_transport": "responses""#,
        fix: "Use only Chat Completions. On anthropic and mistral no entry helps, so remove it.",
    },
    Help {
        code: Code::EffortDropped,
        explanation: "Tasks run, but the platform's client leaves the effort out of the request.",
        example: r#""model_platform": "aws-bedrock-converse", "tools_transport": "responses""#,
        fix: "Use only Chat Completions. On anthropic, set output_config in Model Parameters instead.",
    },
    Help {
        code: Code::UnknownPlatform,
        explanation: "Eigent has no client of this name, so no working task uses the entry.",
        example: r#""model_platform": "google""#,
        fix: "Use the nearest real name, here gemini.",
    },
];

pub fn check(
    object: &Object,
    entry: &Entry,
    trouble: &ClientTrouble,
    is_in_catalog: bool,
    models: &Models,
) -> Option<Finding> {
    let reason = trouble.reason(&entry.scope.masked().platform);
    let who = |every_task| if every_task { "every task" } else { "an agent without tools" };
    let (code, every_task, message) = match trouble {
        ClientTrouble::UnknownPlatform { nearest } => {
            let finding =
                Finding::new(Code::UnknownPlatform, object.get(Field::Platform.key())?.span(), reason);
            let finding = finding.under(Some(Field::Platform));
            return Some(if let Some(nearest) = nearest { finding.change_to(*nearest) } else { finding });
        }
        ClientTrouble::Fails { every_task, failure, .. } => {
            let message = format!(
                "With this entry, {} fails. {reason} The error is: {}.",
                who(*every_task),
                failure.error()
            );
            (Code::ClientFails, *every_task, message)
        }
        ClientTrouble::EffortDropped { every_task, .. } => (
            Code::EffortDropped,
            *every_task,
            format!("With this entry, {} runs without its effort. {reason}", who(*every_task)),
        ),
    };
    let hopeless = wire::no_entry_helps(&entry.scope.platform);
    let field = match hopeless {
        Some(_) => Field::Platform,
        None if every_task && entry.tools_transport.is_some() => Field::ToolsTransport,
        None => Field::DefaultTransport,
    };
    let span = object.get(field.key()).map_or(0..1, |node| node.span());
    let mut finding = Finding::new(code, span, message).under(Some(field));

    finding.message.extend(hopeless.into_iter().flat_map(|advice| [" ", advice]));

    Some(if hopeless.is_none() {
        let mut text = EntryText(object.node.text.to_owned());
        text.become_entry(&wire::fitted(entry, models).entry);
        finding.fix("Use only Chat Completions", Splice::between(object.node.text, &text.0))
    } else if is_in_catalog {
        finding.fix("Remove this entry", Remedy::RemoveEntry)
    } else {
        finding
    })
}
