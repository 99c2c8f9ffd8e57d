//! The rules for an entry whose request is sent, but which the provider is known to reject or to lose.
//!
//! `upstream::wire` finds those failures by simulating requests, and this file turns them into warnings and
//! fixes. For example, an entry that sends `max` to a model which stops at `high` gets a warning with the fix
//! "Send max as high". A *transport* is the API that carries a request: Chat Completions or Responses.

use std::ops::Range;

use serde_json::Value;

use super::code::{Code, Help};
use super::finding::{Finding, opening_brace};
use crate::base::json::{Object, Splice};
use crate::base::text::join;
use crate::catalog::document::{Edit, EntryText};
use crate::upstream::eigent::{Effort, Entry, Field, FileKind, Mapping, Transport};
use crate::upstream::models::ModelFacts;
use crate::upstream::platforms::Client;
use crate::upstream::wire::{EntrySimulations, ProviderFailure};

/// The help for the codes that this file reports.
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

/// One warning for each kind of failure in the `simulations` of `entry`. `object` is that entry's JSON.
pub fn check(
    object: &Object,
    entry: &Entry,
    simulations: &EntrySimulations,
    file_kind: FileKind,
) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for failure in &simulations.provider_failures {
        let Some((code, field)) = code_and_field(failure) else { continue };
        if findings.iter().any(|finding| finding.code == code) {
            continue;
        }

        let mut finding =
            Finding::new(code, span_of(object, field), message(entry, failure)).under_field(field);
        if let Some(fix) = provider_fix(entry, failure) {
            finding = finding.with_fix(fix.label, splice_for(object, &fix.edits));
        } else if code == Code::TakesNoEffort && file_kind == FileKind::Catalog {
            // The other kind of file, an override, is a single entry, so that entry can't be removed.
            finding = finding.with_fix_removing_entry();
        }
        findings.push(finding);
    }
    findings
}

/// The code for a failure, and the entry's field that is to blame for it.
fn code_and_field(failure: &ProviderFailure) -> Option<(Code, Field)> {
    match failure {
        ProviderFailure::TakesNoEffort(_) => Some((Code::TakesNoEffort, Field::Model)),
        ProviderFailure::EffortNotAccepted(..) => Some((Code::EffortNotAccepted, Field::Mapping)),
        ProviderFailure::NeedsResponses(_) => Some((Code::ModelNeedsResponses, Field::DefaultTransport)),
        ProviderFailure::ToolsNeedResponses(_) => Some((Code::ToolsNeedResponses, Field::ToolsTransport)),
        ProviderFailure::NoResponses => Some((Code::ResponsesUnavailable, Field::ToolsTransport)),
        ProviderFailure::TaskLost(_) => Some((Code::ResponsesNotStored, Field::ToolsTransport)),
        // This failure comes from the Model Parameters box in Eigent's settings, and not from the entry.
        ProviderFailure::Settings(..) => None,
    }
}

/// Where to mark a warning about `field`. The transport keys are optional, so if the entry lacks the field,
/// its default transport or its model is marked.
fn span_of(object: &Object, field: Field) -> Range<usize> {
    for candidate in [field, Field::DefaultTransport, Field::Model] {
        if let Some(value) = object.get(candidate.key()) {
            return value.span();
        }
    }
    opening_brace(object.node)
}

fn message(entry: &Entry, failure: &ProviderFailure) -> String {
    let ProviderFailure::EffortNotAccepted(model, _) = failure else { return failure.to_string() };

    // The failure names one effort, but the one warning has to cover all that the model lacks.
    let accepted = join(model.certain_efforts());
    let rejected = join(rejected_mapping(entry, model).sent_efforts());
    format!("{} takes only {accepted}, so the provider rejects {rejected}.", model.name)
}

/// The change to an entry's text that makes these edits.
fn splice_for(object: &Object, edits: &[Edit]) -> Splice {
    let mut fixed = EntryText(object.node.text.to_owned());
    let no_earlier_versions: &[EntryText] = &[];
    for edit in edits {
        fixed.edit(edit, no_earlier_versions);
    }
    Splice::between(object.node.text, &fixed.0)
}

/// The edits to an entry that end one failure at the provider.
pub struct ProviderFix {
    /// What the fix is called, such as "Send tools on Responses".
    pub label: String,
    pub edits: Vec<Edit>,
}

/// The fix for a failure of `entry`, or `None` if no edit to the entry helps.
pub fn provider_fix(entry: &Entry, failure: &ProviderFailure) -> Option<ProviderFix> {
    let client_has_responses = Client::of_platform(&entry.scope.platform).has_responses();
    let mut edits = Vec::new();
    let label = match failure {
        ProviderFailure::EffortNotAccepted(model, _) => return clamping_fix(entry, model),
        ProviderFailure::NeedsResponses(_) if client_has_responses => {
            edits.extend(Edit::declare_and_select(Field::DefaultTransport, Transport::Responses));
            if entry.tools_transport.is_some() {
                edits.extend(Edit::declare_and_select(Field::ToolsTransport, Transport::Responses));
            }
            "Use Responses for everything"
        }
        ProviderFailure::ToolsNeedResponses(_) if client_has_responses => {
            edits.extend(Edit::declare_and_select(Field::ToolsTransport, Transport::Responses));
            "Send tools on Responses"
        }
        ProviderFailure::NoResponses => {
            let stop_declaring_responses = Edit::RemoveTransport(Transport::Responses);
            edits.extend(Edit::declare_and_select(Field::DefaultTransport, Transport::Chat));
            edits.push(Edit::Set(Field::ToolsTransport, Value::Null));
            edits.push(stop_declaring_responses);
            "Use only Chat Completions"
        }
        // The server keeps no responses, so Chat Completions is the way out. `TaskLost(Some(model))` has no
        // fix, because that model needs Responses.
        ProviderFailure::TaskLost(None) => {
            edits.extend(Edit::declare_and_select(Field::ToolsTransport, Transport::Chat));
            "Send tools on Chat Completions"
        }
        _ => return None,
    };
    Some(ProviderFix { label: label.to_owned(), edits })
}

/// The fix that sends each rejected effort as one that the model takes, such as "Send max as high".
fn clamping_fix(entry: &Entry, model: &ModelFacts) -> Option<ProviderFix> {
    let onto_accepted = Mapping::clamping_to(model.certain_efforts());
    let mut descriptions = Vec::new();
    let mut edits = Vec::new();
    for (asked, sent) in rejected_mapping(entry, model).iter() {
        let accepted = onto_accepted.get(sent)?;
        descriptions.push(format!("{asked} as {accepted}"));
        edits.push(Edit::SendAs(asked, accepted));
    }
    Some(ProviderFix { label: format!("Send {}", join(descriptions)), edits })
}

/// The part of the entry's mapping that sends an effort which the model lacks. A `disputed` effort, on which
/// the sources of facts about the model disagree, isn't counted as lacking.
fn rejected_mapping(entry: &Entry, model: &ModelFacts) -> Mapping {
    let is_lacking =
        |sent: &Effort| !model.certain_efforts().contains(sent) && !model.disputed.contains(sent);
    entry.mapping.iter().filter(|(_, sent)| is_lacking(sent)).collect()
}
