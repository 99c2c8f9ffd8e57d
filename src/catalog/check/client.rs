//! The warnings for an entry that Eigent accepts, but that its platform's client then fails on or ignores.
//!
//! The *client* is the code in CAMEL, the library under Eigent, that sends a request to one platform. A
//! *transport* is the API that carries the request: Chat Completions or Responses.
//!
//! For example, gemini's client has no Responses. So a gemini entry with `"tools_transport": "responses"`
//! gets the warning "With this entry, every task fails. …" at that value, and the fix "Use only Chat
//! Completions". `upstream::wire` finds the trouble, and this file words it and chooses the fix.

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
    // The reason may name the platform, so anything in that name that looks like a secret is masked.
    let reason = trouble.reason(&entry.scope.masked().platform);
    let warning = match trouble {
        ClientTrouble::UnknownPlatform { nearest } => return unknown_platform(object, reason, *nearest),
        ClientTrouble::Fails { every_task, failure, .. } => {
            let outcome = format!("fails. {reason} The error is: {}.", failure.python_error());
            Warning::new(Code::ClientFails, *every_task, &outcome)
        }
        ClientTrouble::EffortDropped { every_task, .. } => {
            Warning::new(Code::EffortDropped, *every_task, &format!("runs without its effort. {reason}"))
        }
    };
    Some(match wire::why_no_entry_helps(&entry.scope.platform) {
        Some(advice) => blame_platform(warning, advice, object, file_kind),
        None => blame_transport(warning, object, entry, models),
    })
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

/// A warning that doesn't have its place in the text or its fix yet.
struct Warning {
    code: Code,
    message: String,
    /// Whether the trouble arises with tools, which every task has. Otherwise it arises only without them.
    every_task: bool,
}

impl Warning {
    /// `outcome` is the end of the message, such as "runs without its effort." followed by the reason.
    fn new(code: Code, every_task: bool, outcome: &str) -> Self {
        let affected = if every_task { "every task" } else { "an agent without tools" };
        Self { code, message: format!("With this entry, {affected} {outcome}"), every_task }
    }
}

/// Puts the warning at the platform's name, for a platform such as anthropic on which no entry works.
/// `advice` says what to do instead, and the fix is to remove the entry.
fn blame_platform(warning: Warning, advice: &str, object: &Object, file_kind: FileKind) -> Finding {
    let finding = finding_at(object, Field::Platform, warning.code, format!("{} {advice}", warning.message));
    // Any other kind of file is a single entry, which can't be removed.
    if file_kind == FileKind::Catalog { finding.with_fix_removing_entry() } else { finding }
}

/// Puts the warning at the key that selects the troubled transport. The fix takes that transport away.
fn blame_transport(warning: Warning, object: &Object, entry: &Entry, models: &Models) -> Finding {
    // A request with tools goes by `tools_transport` if that is set. Any other goes by the default transport.
    let is_tools_transport = warning.every_task && entry.tools_transport.is_some();
    let field = if is_tools_transport { Field::ToolsTransport } else { Field::DefaultTransport };
    let finding = finding_at(object, field, warning.code, warning.message);
    finding.with_fix("Use only Chat Completions", keep_usable_transports(object, entry, models))
}

/// A finding at the value of `field`, or at the start of the entry if that key isn't written.
fn finding_at(object: &Object, field: Field, code: Code, message: String) -> Finding {
    let span = match object.get(field.key()) {
        Some(value) => value.span(),
        None => opening_brace(object.node),
    };
    Finding::new(code, span, message).under_field(field)
}

/// The change to the entry's text that leaves only the transports on which a task can finish.
fn keep_usable_transports(object: &Object, entry: &Entry, models: &Models) -> Splice {
    let old_text = object.node.text;
    let usable_entry = wire::fit_transports(entry, models).entry;
    let mut new_text = EntryText(old_text.to_owned());
    new_text.update_to_match(&usable_entry);
    Splice::between(old_text, &new_text.0)
}
