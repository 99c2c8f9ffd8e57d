//! The rules for an entry's three names: its platform, its model and its revision.
//!
//! The errors are for a platform or model that Eigent rejects; those for a revision are in `keys`. The
//! warnings are for names that Eigent accepts but that are probably a mistake, such as a pasted API key.

use std::ops::Range;

use serde_json::json;

use super::code::{Code, Help};
use super::finding::{Finding, Remedy, all_under_field};
use crate::base::json::{Node, Object, ValueKind};
use crate::base::redact;
use crate::upstream::eigent::{Entry, Field, PLACEHOLDER_MODEL, PLACEHOLDER_REVISION, names};
use crate::upstream::{model_name, platforms};

/// The help for the codes that this file reports.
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

/// Whether one of a valid entry's names has a warning. This needs no spans, so the caller can skip an entry
/// without warnings, which is nearly every one, and needn't parse its text again.
pub fn has_warning(entry: &Entry) -> bool {
    const NO_SPAN: Range<usize> = 0..0;
    !warnings(Field::Platform, &entry.platform, NO_SPAN).is_empty()
        || !warnings(Field::Model, &entry.model, NO_SPAN).is_empty()
        || !warnings(Field::Revision, &entry.revision, NO_SPAN).is_empty()
}

/// Checks each of the three names that the entry has.
pub fn check(entry: &Object) -> Vec<Finding> {
    let mut findings = Vec::new();
    for field in [Field::Platform, Field::Model, Field::Revision] {
        let Some(value) = entry.get(field.key()) else { continue };
        let name = value.as_str();

        if let Some(name) = &name {
            findings.extend(all_under_field(field, warnings(field, name, value.span())));
        }
        if field != Field::Revision
            && let Some(error) = error(field, value, name.as_deref())
        {
            findings.push(error.under_field(field));
        }
    }
    findings
}

/// The error for a platform or model that Eigent rejects. `name` is the string in `value`. It is `None` if
/// `value` is no string, or holds half of a surrogate pair.
fn error(field: Field, value: Node, name: Option<&str>) -> Option<Finding> {
    let key = field.key();
    if value.kind() != ValueKind::String {
        return Some(Finding::not_text(value, key));
    }

    let limit = field.max_chars();
    let message = match name.map(|name| name.chars().count()) {
        None => format!("{key} holds half of a surrogate pair, which is no character."),
        Some(0) => format!("{key} is empty."),
        Some(length) if length > limit => {
            format!("{key} has {length} characters, and Eigent allows {limit}.")
        }
        Some(_) => return None,
    };
    Some(Finding::new(Code::BadName, value.span(), message))
}

/// The warnings about one name, each marked at `span`.
fn warnings(field: Field, name: &str, span: Range<usize>) -> Vec<Finding> {
    const MAX_BYTES_PER_CHAR: usize = 4;

    let mut findings = Vec::new();
    // A name this long is an error already, and may have megabytes.
    if name.len() > MAX_BYTES_PER_CHAR * field.max_chars() {
        return findings;
    }
    if let Some(finding) = check_secret_or_location(field, name, &span) {
        findings.push(finding);
    }

    if field == Field::Revision {
        if name == PLACEHOLDER_REVISION {
            findings.push(placeholder_revision(span));
        }
        return findings;
    }

    let trimmed = names::strip(name);
    if trimmed.len() != name.len() {
        findings.push(padded_name(field, trimmed, span.clone()));
    }
    if field == Field::Platform
        && let Some((alias, platform)) = platforms::find_alias(trimmed)
    {
        let message = format!(
            "{alias} is an alias: Eigent turns it into {platform} before it looks for an entry, \
             so no request for {alias} will match."
        );
        findings.push(Finding::new(Code::PlatformAlias, span, message).with_change_to(platform));
    }
    findings
}

/// Warns if a name looks like a credential, a path or a URL.
fn check_secret_or_location(field: Field, name: &str, span: &Range<usize>) -> Option<Finding> {
    let key = field.key();
    if redact::holds_credential(name) {
        let message = format!(
            "{key} looks as if it holds an API key or token. \
             A catalog is shared and logged, so keep credentials out."
        );
        return Some(Finding::new(Code::SecretInName, span.clone(), message));
    }
    if field == Field::Model && model_name::is_home_path(name) {
        return Some(Finding::new(Code::HomePathInName, span.clone(), model_name::HOME_PATH_MESSAGE));
    }
    if is_url_or_path(name) {
        let message = format!(
            "{key} looks like a URL or a file path. \
             Use the name that requests carry, and keep endpoints and paths out."
        );
        return Some(Finding::new(Code::LocationInName, span.clone(), message));
    }
    None
}

fn placeholder_revision(span: Range<usize>) -> Finding {
    let message = format!(
        "This revision is a placeholder, because Eigent's own for {PLACEHOLDER_MODEL} isn't public. \
         Interrupted tasks that used the real entry won't resume with it."
    );
    Finding::new(Code::UnconfirmedRevision, span, message)
        .with_fix("Take from Eigent's catalog…", Remedy::TakeFromEigent)
}

/// The warning for a name with space around it. The fix trims it, unless nothing would be left.
fn padded_name(field: Field, trimmed: &str, span: Range<usize>) -> Finding {
    let key = field.key();
    let message = format!(
        "{key} is padded with space at its start or end. Matching ignores that, but the digest doesn't."
    );
    let finding = Finding::new(Code::PaddedName, span, message);
    if trimmed.is_empty() { finding } else { finding.with_replacement("Trim it", &json!(trimmed)) }
}

fn is_url_or_path(name: &str) -> bool {
    const PREFIXES: [&str; 6] = ["/", "~/", "./", "../", r"\\", "www."];

    // Each pattern below has one of these characters, so this rules out most names in one pass.
    if !name.bytes().any(|byte| matches!(byte, b'/' | b'\\' | b'.')) {
        return false;
    }

    let name = name.trim_start();
    let starts_with_drive =
        matches!(name.as_bytes(), [letter, b':', b'\\' | b'/', ..] if letter.is_ascii_alphabetic());
    starts_with_drive
        || name.contains("://")
        || name.contains(".azure.com")
        || PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}
