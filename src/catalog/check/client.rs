//! The rules for an entry that Eigent accepts, but that its platform's client then fails on or ignores.
//!
//! The client is the code in CAMEL, the library under Eigent, that sends a request to one platform.
//! `upstream::wire` works out what goes wrong there, and this file turns that into a warning and a fix.
//! A *transport* is the API that carries a request: Chat Completions or Responses.

use super::code::{Code, Help};
use super::finding::{Finding, opening_brace};
use crate::base::json::{Object, Splice};
use crate::catalog::document::EntryText;
use crate::upstream::eigent::{Entry, Field, FileKind};
use crate::upstream::models::Models;
use crate::upstream::wire::{self, ClientTrouble};

/// The help for the codes that this file reports.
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

/// The warning for the `trouble` that the client has with `entry`. `object` is that entry's JSON.
pub fn check(
    object: &Object,
    entry: &Entry,
    trouble: &ClientTrouble,
    file_kind: FileKind,
    models: &Models,
) -> Option<Finding> {
    let reason = trouble.reason(&entry.scope.masked().platform);
    match trouble {
        ClientTrouble::UnknownPlatform { nearest } => unknown_platform(object, reason, *nearest),
        ClientTrouble::Fails { every_task, failure, .. } => {
            let outcome = format!("fails. {reason} The error is: {}.", failure.python_error());
            let effect = EffectOnTasks { code: Code::ClientFails, outcome, every_task: *every_task };
            Some(warning_about(effect, object, entry, file_kind, models))
        }
        ClientTrouble::EffortDropped { every_task, .. } => {
            let outcome = format!("runs without its effort. {reason}");
            let effect = EffectOnTasks { code: Code::EffortDropped, outcome, every_task: *every_task };
            Some(warning_about(effect, object, entry, file_kind, models))
        }
    }
}

/// What a platform's client does to an entry's requests.
struct EffectOnTasks {
    code: Code,
    /// The end of the message, such as "runs without its effort.", with the reason.
    outcome: String,
    /// Whether the trouble arises with tools, which every task has.
    every_task: bool,
}

/// The warning, and its fix, for a platform whose client fails or drops the effort.
fn warning_about(
    effect: EffectOnTasks,
    object: &Object,
    entry: &Entry,
    file_kind: FileKind,
    models: &Models,
) -> Finding {
    let EffectOnTasks { code, outcome, every_task } = effect;
    let affected = if every_task { "every task" } else { "an agent without tools" };
    let message = format!("With this entry, {affected} {outcome}");

    // On some platforms no entry works, so the only fix is to have none.
    if let Some(advice) = wire::why_no_entry_helps(&entry.scope.platform) {
        let finding = finding_at(object, Field::Platform, code, format!("{message} {advice}"));
        // An override is a file of one entry, so only a catalog can have the entry removed.
        if file_kind == FileKind::Catalog {
            return finding.with_fix_removing_entry();
        }
        return finding;
    }

    // On other platforms, the key that selects the transport is to blame. A request with tools goes by
    // `tools_transport` if the entry has that key, and every other request by the default transport.
    let is_tools_transport = every_task && entry.tools_transport.is_some();
    let field = if is_tools_transport { Field::ToolsTransport } else { Field::DefaultTransport };
    let finding = finding_at(object, field, code, message);
    finding.with_fix("Use only Chat Completions", keep_usable_transports(object, entry, models))
}

/// The warning for a platform that has no client. `nearest` is the real name that it most resembles.
fn unknown_platform(object: &Object, message: String, nearest: Option<&str>) -> Option<Finding> {
    let platform = object.get(Field::Platform.key())?;
    let finding = Finding::new(Code::UnknownPlatform, platform.span(), message).under_field(Field::Platform);
    match nearest {
        Some(nearest) => Some(finding.with_change_to(nearest)),
        None => Some(finding),
    }
}

/// A finding at the value of `field`, or at the start of the entry if that key isn't written.
fn finding_at(object: &Object, field: Field, code: Code, message: String) -> Finding {
    let span = match object.get(field.key()) {
        Some(value) => value.span(),
        None => opening_brace(object.node),
    };
    Finding::new(code, span, message).under_field(field)
}

/// The change that leaves an entry with only the transports on which a task can finish.
fn keep_usable_transports(object: &Object, entry: &Entry, models: &Models) -> Splice {
    let mut fixed = EntryText(object.node.text.to_owned());
    fixed.update_to_match(&wire::fit_transports(entry, models).entry);
    Splice::between(object.node.text, &fixed.0)
}
