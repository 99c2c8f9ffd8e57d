//! The platform, the model and the revision as names: what Eigent refuses, and what it accepts in vain.

use serde_json::json;

use super::code::{Code, Help};
use super::finding::{Finding, Remedy};
use crate::base::json::{Node, Object, ValueKind};
use crate::base::redact;
use crate::upstream::eigent::{Entry, Field, PLACEHOLDER_MODEL, UNCONFIRMED_REVISION, names};
use crate::upstream::{model_name, platforms};

pub const HELP: &[Help] = &[
    Help {
        code: Code::BadName,
        explanation: "A platform or model name is empty, too long, or holds half of a character.",
        example: r#""model_type": """#,
        fix: "Write the name that requests carry.",
    },
    Help {
        code: Code::PlatformAlias,
        explanation: "Eigent renames this platform before it looks for an entry, so the entry never matches.",
        example: r#""model_platform": "grok""#,
        fix: "Use the name that it becomes.",
    },
    Help {
        code: Code::HomePathInName,
        explanation: "Eigent rejects every task on a model that is named by a path in a home folder, with HTTP 500.",
        example: r#""model_type": "/home/ada/models/qwen.gguf""#,
        fix: "Serve the model under another name, and register that.",
    },
    Help {
        code: Code::PaddedName,
        explanation: "A name has space around it. Matching ignores that, but the digest doesn't.",
        example: r#""model_type": "team-east ""#,
        fix: "Trim it, which changes the digest.",
    },
    Help {
        code: Code::SecretInName,
        explanation: "A name or revision looks like a key or token, and a catalog is shared and logged. A commit hash is fine as a revision.",
        example: r#""model_type": "sk-proj-0000000000""#,
        fix: "Write the name instead, and replace the key.",
    },
    Help {
        code: Code::LocationInName,
        explanation: "A name looks like a URL or a path.",
        example: r#""model_type": "https://example.com/v1""#,
        fix: "Write the name that requests carry.",
    },
    Help {
        code: Code::UnconfirmedRevision,
        explanation: "The revision is a placeholder for Eigent's own, which isn't public. Interrupted tasks that used the real entry won't resume with it.",
        example: r#""revision": "sol-unconfirmed""#,
        fix: "Take the entry from Eigent's catalog.",
    },
];

/// Lets nearly every entry skip the search for spans.
pub fn are_unremarkable(entry: &Entry) -> bool {
    let fields = [
        (Field::Platform, &*entry.platform),
        (Field::Model, &entry.model),
        (Field::Revision, &entry.revision),
    ];
    fields
        .iter()
        .all(|(field, text)| warnings(*field, text, Node::whole("")).is_empty())
}

pub fn check(object: &Object, out: &mut Vec<Finding>) {
    for field in [Field::Platform, Field::Model, Field::Revision] {
        let Some(node) = object.get(field.key()) else { continue };
        let text = node.as_str();
        let mut found = text.as_ref().map(|text| warnings(field, text, node)).unwrap_or_default();
        if field != Field::Revision {
            found.extend(error(field, text.as_deref(), node));
        }
        out.extend(found.into_iter().map(|finding| finding.under(Some(field))));
    }
}

fn error(field: Field, text: Option<&str>, node: Node) -> Option<Finding> {
    let (key, limit) = (field.key(), field.max_chars());
    let message = match text.map(|text| text.chars().count()) {
        None if node.kind() == ValueKind::String => {
            format!("{key} holds half of a surrogate pair, which is no character.")
        }
        None if node.kind() == ValueKind::Number => {
            return Some(
                Finding::wrong_type(node, key, "text").replace("Put it in quotes", &json!(node.text)),
            );
        }
        None => return Some(Finding::wrong_type(node, key, "text")),
        Some(0) => format!("{key} is empty."),
        Some(length) if length > limit => {
            format!("{key} has {length} characters, and Eigent allows {limit}.")
        }
        Some(_) => return None,
    };
    Some(Finding::new(Code::BadName, node.span(), message))
}

fn warnings(field: Field, text: &str, node: Node) -> Vec<Finding> {
    let mut out = Vec::new();
    let key = field.key();
    let finding = |code, message: String| Finding::new(code, node.span(), message);
    // A name this long is an error already, and may have megabytes.
    if text.len() > 4 * field.max_chars() {
        return out;
    }
    if redact::holds_credential(text) {
        let message = format!(
            "{key} looks as if it holds an API key or token. A catalog is shared and logged, so keep credentials out."
        );
        out.push(finding(Code::SecretInName, message));
    } else if field == Field::Model && model_name::is_home_path(text) {
        out.push(finding(Code::HomePathInName, model_name::HOME_PATH.to_owned()));
    } else if is_location(text) {
        let message = format!(
            "{key} looks like a URL or a file path. Use the name that requests carry, and keep endpoints and paths out."
        );
        out.push(finding(Code::LocationInName, message));
    }
    if field == Field::Revision {
        if text == UNCONFIRMED_REVISION {
            let message = &format!(
                "This revision is a placeholder, because Eigent's own for {PLACEHOLDER_MODEL} isn't public. Interrupted tasks that used the real entry won't resume with it."
            );
            out.push(
                finding(Code::UnconfirmedRevision, message.into())
                    .fix("Take from Eigent's catalog…", Remedy::TakeFromEigent),
            );
        }
        return out;
    }
    let stripped = names::strip(text);
    if stripped.len() != text.len() {
        let message = format!(
            "{key} is padded with space at its start or end. Matching ignores that, but the digest doesn't."
        );
        let padded = finding(Code::PaddedName, message);
        out.push(if stripped.is_empty() { padded } else { padded.replace("Trim it", &json!(stripped)) });
    }
    if let Some((from, to)) = platforms::as_alias(stripped).filter(|_| field == Field::Platform) {
        let message = format!(
            "{from} is an alias: Eigent turns it into {to} before it looks for an entry, so no request for {from} will match."
        );
        out.push(finding(Code::PlatformAlias, message).change_to(to));
    }
    out
}

fn is_location(text: &str) -> bool {
    if !text.bytes().any(|b| matches!(b, b'/' | b'\\' | b'.')) {
        return false;
    }
    let text = text.trim_start();
    let has_drive =
        matches!(text.as_bytes(), [letter, b':', b'\\' | b'/', ..] if letter.is_ascii_alphabetic());
    has_drive
        || text.contains("://")
        || text.contains(".azure.com")
        || ["/", "~/", "./", "../", "\\\\", "www."]
            .iter()
            .any(|start| text.starts_with(start))
}
