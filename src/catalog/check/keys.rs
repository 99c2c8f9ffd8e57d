//! Unknown, missing and repeated keys, and the two keys that a catalog shares with its entries.

use serde_json::json;

use super::code::{Code, Help};
use super::finding::{Finding, Remedy};
use super::words;
use crate::base::json::{Node, Object, TokenKind, ValueKind, tokens};
use crate::base::text::{Guess, closest};
use crate::upstream::eigent::{Field, MAX_REVISION, is_revision_char, is_valid_revision, is_version_one};

pub const HELP: &[Help] = &[
    Help {
        code: Code::UnknownKey,
        explanation: "Eigent rejects every key that it doesn't know.",
        example: r#""modelType": "team-east""#,
        fix: "Rename or remove it. The fix is safe for $schema, and where only case or separators differ.",
    },
    Help {
        code: Code::MissingKey,
        explanation: "A required key is absent.",
        example: r#"{"revision": "r1", "models": []}"#,
        fix: "Add it. The fix is safe for schema_version.",
    },
    Help {
        code: Code::BadVersion,
        explanation: "schema_version isn't the number 1.",
        example: r#""schema_version": "1""#,
        fix: "Write 1. The fix is safe if it is only in quotes.",
    },
    Help {
        code: Code::BadRevision,
        explanation: "A revision has 1 to 128 letters, digits, dots, underscores and hyphens.",
        example: r#""revision": "team east 1""#,
        fix: "Replace the other characters.",
    },
    Help {
        code: Code::DuplicateKey,
        explanation: "A key occurs twice. Eigent uses the last, and the form edits that one.",
        example: r#""default_effort": "low", "default_effort": "high""#,
        fix: "Remove the ignored one.",
    },
];

/// Reports keys outside `known`, and returns the required keys that are absent and not merely misspelt.
pub fn unknown(
    object: &Object,
    known: &[&'static str],
    owner: &str,
    out: &mut Vec<Finding>,
) -> Vec<&'static str> {
    let mut absent: Vec<_> = known.iter().copied().filter(|key| object.index(key).is_none()).collect();
    let children = object.children();
    for (index, (member, shadowed)) in object.members.iter().zip(object.shadowed()).enumerate() {
        if shadowed || known.contains(&&*member.name) {
            continue;
        }
        let key = words::this_key(&member.name);
        let finding = |message| Finding::new(Code::UnknownKey, member.key.span(), message);
        out.push(if let Some(guess) = meant_key(&member.name, &absent) {
            absent.retain(|key| *key != guess.meant);
            finding(format!("{key} isn't a key of {owner}. Did you mean \"{}\"?", guess.meant))
                .replace(format!("Rename to {}", guess.meant), &json!(guess.meant))
                .certain_if(guess.is_certain)
                .under(Field::from_key(guess.meant))
        } else if member.name == "$schema" {
            finding("Eigent rejects every key that it doesn't know, \"$schema\" included. Set the schema in your editor instead.".to_owned())
                .fix("Remove $schema", children.remove(index))
                .certain_if(true)
        } else {
            finding(format!("{key} isn't a key of {owner}, and Eigent allows no others."))
                .fix("Remove the key", children.remove(index))
        });
    }
    absent
}

fn meant_key(written: &str, absent: &[&'static str]) -> Option<Guess<&'static str>> {
    let synonym = match written {
        "platform" | "provider" => "model_platform",
        "model" | "model_name" | "name" => "model_type",
        "efforts" => "supported_efforts",
        "mapping" => "provider_mapping",
        "transports" => "transport_parameters",
        "version" => "schema_version",
        _ => "",
    };
    let synonym = absent
        .iter()
        .find(|key| **key == synonym)
        .map(|&meant| Guess { meant, is_certain: false });
    synonym.or_else(|| closest(written, absent, |key| key))
}

pub fn missing(object: &Object, key: &str, remedy: Option<Remedy>) -> Finding {
    let brace = object.node.start..object.node.start + 1;
    let finding =
        Finding::new(Code::MissingKey, brace, ["The required key \"", key, "\" is missing."].concat());
    let finding = finding.under(Field::from_key(key));
    match remedy {
        Some(remedy) => finding
            .fix(["Add ", key].concat(), remedy)
            .certain_if(key == Field::SchemaVersion.key()),
        None => finding,
    }
}

/// Warns at each key that a later one overrides.
pub fn repeated(object: &Object, field: Option<Field>, out: &mut Vec<Finding>) {
    let children = object.children();
    for (index, _) in object.shadowed().into_iter().enumerate().filter(|(_, shadowed)| *shadowed) {
        let member = &object.members[index];
        let key = words::this_key(&member.name);
        let message = format!(
            "{key} appears again further on. Eigent uses the last one and ignores this, so edit the last."
        );
        let (code, message) = if has_huge_integer(member.value) {
            (
                Code::Syntax,
                "Python reads no whole number of more than 4,300 digits, even under a repeated key.".into(),
            )
        } else {
            (Code::DuplicateKey, message)
        };
        let finding = Finding::new(code, member.key.span(), message)
            .fix("Remove the ignored one", children.remove(index));
        out.push(finding.under(field.or(Field::from_key(&member.name))));
    }
}

fn has_huge_integer(node: Node) -> bool {
    let words = tokens(node.text).filter(|token| token.kind == TokenKind::Word);
    let mut digits = words.map(|token| node.text[token.span].trim_start_matches('-'));
    digits.any(|word| word.len() > 4300 && word.bytes().all(|byte| byte.is_ascii_digit()))
}

pub fn version(node: Node) -> Option<Finding> {
    if node.to_value().is_some_and(|value| is_version_one(&value)) {
        return None;
    }
    let is_quoted = node.as_str().is_some_and(|text| text.trim().parse() == Ok(1.0));
    let message = if is_quoted {
        "schema_version is the text \"1\". Eigent needs the number 1, without quotes."
    } else {
        "schema_version must be the number 1."
    };
    let finding = Finding::new(Code::BadVersion, node.span(), message)
        .change_to(1)
        .certain_if(is_quoted);
    Some(finding.under(Some(Field::SchemaVersion)))
}

pub fn revision(node: Node) -> Option<Finding> {
    let finding = match node.as_str() {
        Some(text) if is_valid_revision(&text) => return None,
        Some(text) => bad_revision(node, &text),
        None if node.kind() == ValueKind::Number => {
            Finding::wrong_type(node, "revision", "text").replace("Put it in quotes", &json!(node.text))
        }
        None if node.kind() == ValueKind::String => bad_revision(node, "\u{fffd}"),
        None => Finding::wrong_type(node, "revision", "text"),
    };
    Some(finding.under(Some(Field::Revision)))
}

fn bad_revision(node: Node, text: &str) -> Finding {
    let finding = |message: &str| Finding::new(Code::BadRevision, node.span(), message);
    let Some(bad) = text.chars().find(|&c| !is_revision_char(c)) else {
        return finding(&format!(
            "A revision has 1 to {MAX_REVISION} characters. This one has {}.",
            text.len()
        ));
    };
    let what = if bad.is_whitespace() { "a space or line break" } else { "another character" };
    let finding = finding(&format!(
        "A revision may hold only A to Z, a to z, digits, dots, underscores and hyphens. This one has {what}."
    ));
    let mended = text.trim().replace(|c| !is_revision_char(c), "-");
    if is_valid_revision(&mended) {
        finding.replace("Keep to those characters", &json!(mended))
    } else {
        finding
    }
}
