//! Entries whose request is sent, and which the provider is known to reject or to lose.

use serde_json::Value;

use super::code::{Code, Help};
use super::finding::{Finding, Remedy};
use crate::base::json::{Object, Splice};
use crate::base::text::join;
use crate::catalog::document::{Edit, EntryText};
use crate::upstream::eigent::{Effort, Entry, Field, Mapping, Transport};
use crate::upstream::models::Model;
use crate::upstream::platforms::Client;
use crate::upstream::wire::{EntryTrips, ProviderFailure};

pub const HELP: &[Help] = &[
    Help {
        code: Code::TakesNoEffort,
        explanation: "The model takes no effort, and an entry always sends one, so the provider rejects every task.",
        example: r#""model_type": "gpt-4o""#,
        fix: "Remove the entry.",
    },
    Help {
        code: Code::EffortNotAccepted,
        explanation: "The entry sends an effort that the model doesn't have, and this provider rejects it.",
        example: r#""model_type": "o3", "supported_efforts": ["medium", "max"], "provider_mapping": {"medium": "medium", "max": "max"}"#,
        fix: "Send the nearest effort that the model takes.",
    },
    Help {
        code: Code::ModelNeedsResponses,
        explanation: "The model is available only on Responses, and the entry uses Chat Completions.",
        example: r#""model_type": "gpt-5.3-codex", "default_transport": "chat_completions""#,
        fix: "Use Responses for everything.",
    },
    Help {
        code: Code::ToolsNeedResponses,
        explanation: "The model rejects tools on Chat Completions, and the entry sends them there.",
        example: r#""model_type": "gpt-6-luna", "tools_transport": "chat_completions""#,
        fix: "Send tools on Responses.",
    },
    Help {
        code: Code::ResponsesUnavailable,
        explanation: "The entry uses Responses, and Azure's list in modelcap.toml says that the deployment has none.",
        example: r#""responses": "false""#,
        fix: "Use only Chat Completions.",
    },
    Help {
        code: Code::ResponsesNotStored,
        explanation: "On Responses, Eigent leaves the conversation to the server. This one keeps none, so a task is lost after its first tool call.",
        example: r#""model_platform": "ollama", "model_type": "qwen3""#,
        fix: "Keep tools on Chat Completions, or set \"store\": false in Model Parameters.",
    },
];

/// Edits to an entry that end one failure at the provider.
pub struct ProviderFix {
    pub label: String,
    pub edits: Vec<Edit>,
}

/// `None` where no edit to the entry helps.
pub fn provider_fix(entry: &Entry, failure: &ProviderFailure) -> Option<ProviderFix> {
    let has_responses = Client::of(&entry.scope.platform).has_responses();
    let (label, edits) = match failure {
        ProviderFailure::EffortNotAccepted(model, _) => return clamping(entry, model),
        ProviderFailure::NeedsResponses(_) if has_responses => {
            let mut edits = Edit::using(Field::DefaultTransport, Transport::Responses).to_vec();
            if entry.tools_transport.is_some() {
                edits.extend(Edit::using(Field::ToolsTransport, Transport::Responses));
            }
            ("Use Responses for everything", edits)
        }
        ProviderFailure::ToolsNeedResponses(_) if has_responses => {
            ("Send tools on Responses", Edit::using(Field::ToolsTransport, Transport::Responses).to_vec())
        }
        ProviderFailure::NoResponses => {
            let mut edits = Edit::using(Field::DefaultTransport, Transport::Chat).to_vec();
            edits.extend([
                Edit::Set(Field::ToolsTransport, Value::Null),
                Edit::Transport(Transport::Responses, false),
            ]);
            ("Use only Chat Completions", edits)
        }
        ProviderFailure::TaskLost(None) => {
            ("Send tools on Chat Completions", Edit::using(Field::ToolsTransport, Transport::Chat).to_vec())
        }
        _ => return None,
    };
    Some(ProviderFix { label: label.to_owned(), edits })
}

/// The pairs of asked and sent effort in which the model lacks the second.
fn not_accepted<'a>(entry: &'a Entry, model: &'a Model) -> impl Iterator<Item = (Effort, Effort)> + 'a {
    entry
        .mapping
        .iter()
        .filter(|(_, sent)| !model.certain_efforts().contains(sent) && !model.disputed.contains(sent))
}

fn clamping(entry: &Entry, model: &Model) -> Option<ProviderFix> {
    let nearest = Mapping::onto(model.certain_efforts());
    let (mut moves, mut edits) = (Vec::new(), Vec::new());
    for (asked, sent) in not_accepted(entry, model) {
        let instead = nearest.get(sent)?;
        moves.push(format!("{asked} as {instead}"));
        edits.push(Edit::Map(asked, instead));
    }
    Some(ProviderFix { label: format!("Send {}", join(moves)), edits })
}

pub fn check(object: &Object, entry: &Entry, trips: &EntryTrips, is_in_catalog: bool) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for failure in &trips.provider {
        let (code, field) = match failure {
            ProviderFailure::TakesNoEffort(_) => (Code::TakesNoEffort, Field::Model),
            ProviderFailure::EffortNotAccepted(..) => (Code::EffortNotAccepted, Field::Mapping),
            ProviderFailure::NeedsResponses(_) => (Code::ModelNeedsResponses, Field::DefaultTransport),
            ProviderFailure::ToolsNeedResponses(_) => (Code::ToolsNeedResponses, Field::ToolsTransport),
            ProviderFailure::NoResponses => (Code::ResponsesUnavailable, Field::ToolsTransport),
            ProviderFailure::TaskLost(_) => (Code::ResponsesNotStored, Field::ToolsTransport),
            // An entry has no Model Parameters.
            ProviderFailure::Settings(..) => continue,
        };
        if findings.iter().any(|finding| finding.code == code) {
            continue;
        }
        let places = [field, Field::DefaultTransport, Field::Model];
        let span = places
            .iter()
            .find_map(|field| object.get(field.key()))
            .map_or(0..1, |node| node.span());
        let finding = Finding::new(code, span, message(entry, failure)).under(Some(field));
        findings.push(match provider_fix(entry, failure) {
            Some(ProviderFix { label, edits }) => {
                let mut text = EntryText(object.node.text.to_owned());
                edits.iter().for_each(|edit| text.edit(edit, &[]));
                finding.fix(label, Splice::between(object.node.text, &text.0))
            }
            None if code == Code::TakesNoEffort && is_in_catalog => {
                finding.fix("Remove this entry", Remedy::RemoveEntry)
            }
            None => finding,
        });
    }
    findings
}

/// One warning covers all the efforts that the model lacks.
fn message(entry: &Entry, failure: &ProviderFailure) -> String {
    let ProviderFailure::EffortNotAccepted(model, _) = failure else { return failure.to_string() };
    let lacking: Mapping = not_accepted(entry, model).collect();
    format!(
        "{} takes only {}, so the provider rejects {}.",
        model.name,
        join(model.certain_efforts()),
        join(lacking.sent_levels())
    )
}
