//! The rules for unknown, missing and repeated keys in any object. The rules for `schema_version` and
//! `revision` are here too, because both a catalog and each of its entries have those two keys.
//!
//! For example, `"modelType"` gets an error with the fix "Rename to model_type". That fix is *certain* (the
//! help says safe), so it may be applied without asking.

use serde_json::json;

use super::code::{Code, Help};
use super::finding::{Finding, Remedy, opening_brace};
use super::quoting;
use crate::base::json::{Member, Node, Object, TokenKind, ValueKind, tokens};
use crate::base::text::{Guess, closest_word};
use crate::upstream::eigent::{
    Field, MAX_REVISION_LENGTH, is_revision_char, is_valid_revision, is_version_one,
};

/// The help for the codes that this file reports.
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

/// The longest whole number that Python, and so Eigent, reads from JSON.
const PYTHON_MAX_DIGITS: usize = 4300;

/// The members that Eigent reads, each with its index. Of a repeated key, it reads only the last.
pub fn effective_members<'a, 'text>(
    object: &'a Object<'text>,
) -> impl Iterator<Item = (usize, &'a Member<'text>)> {
    let is_repeated_later = object.shadowed_flags();
    object
        .members
        .iter()
        .enumerate()
        .filter(move |(index, _)| !is_repeated_later[*index])
}

/// How an object's keys differ from the known ones.
pub struct KeyComparison {
    /// A finding for each key that isn't known.
    pub unknown_key_findings: Vec<Finding>,
    /// The known keys that the object lacks. A key that is only misspelt doesn't count as lacking.
    pub absent_keys: Vec<&'static str>,
}

/// Compares an object's keys with `known_keys`. `owner` names the object in messages, as in "an entry".
pub fn compare_with_known(object: &Object, known_keys: &[&'static str], owner: &str) -> KeyComparison {
    let mut findings = Vec::new();
    let mut absent: Vec<_> = known_keys
        .iter()
        .copied()
        .filter(|key| object.index_of(key).is_none())
        .collect();
    let children = object.children();

    for (index, member) in effective_members(object) {
        let key: &str = &member.name;
        if known_keys.contains(&key) {
            continue;
        }

        let span = member.key.span();
        if let Some(guess) = guess_key(key, &absent) {
            absent.retain(|absent_key| *absent_key != guess.meant);
            findings.push(misspelt_key(member, owner, guess));
        } else if key == "$schema" {
            let message = "Eigent rejects every key that it doesn't know, \"$schema\" included. \
                           Set the schema in your editor instead.";
            let finding = Finding::new(Code::UnknownKey, span, message);
            findings.push(finding.with_fix("Remove $schema", children.remove(index)).certain());
        } else {
            let subject = quoting::key_as_subject(key);
            let message = format!("{subject} isn't a key of {owner}, and Eigent allows no others.");
            let finding = Finding::new(Code::UnknownKey, span, message);
            findings.push(finding.with_fix("Remove the key", children.remove(index)));
        }
    }
    KeyComparison { unknown_key_findings: findings, absent_keys: absent }
}

/// Which of the `absent` keys the author may have meant by `written`.
fn guess_key(written: &str, absent: &[&'static str]) -> Option<Guess<&'static str>> {
    if let Some(meant) = key_for_synonym(written)
        && absent.contains(&meant)
    {
        return Some(Guess { meant, is_certain: false });
    }
    closest_word(written, absent, |key| key)
}

/// Eigent's key for a word that people write in its place.
fn key_for_synonym(synonym: &str) -> Option<&'static str> {
    match synonym {
        "platform" | "provider" => Some("model_platform"),
        "model" | "model_name" | "name" => Some("model_type"),
        "efforts" => Some("supported_efforts"),
        "mapping" => Some("provider_mapping"),
        "transports" => Some("transport_parameters"),
        "version" => Some("schema_version"),
        _ => None,
    }
}

/// The error for a misspelt key, with a fix that renames it.
fn misspelt_key(member: &Member, owner: &str, guess: Guess<&str>) -> Finding {
    let subject = quoting::key_as_subject(&member.name);
    let meant = guess.meant;
    let message = format!("{subject} isn't a key of {owner}. Did you mean \"{meant}\"?");
    Finding::new(Code::UnknownKey, member.key.span(), message)
        .with_replacement(format!("Rename to {meant}"), &json!(meant))
        .certain_if(guess.is_certain)
        .under_key(meant)
}

/// The error for a required key that `object` lacks. `remedy` adds the key, if a value for it is known.
pub fn missing(object: &Object, key: &str, remedy: Option<Remedy>) -> Finding {
    // A file can lack millions of keys, and `concat` is quicker than `format!`.
    let message = ["The required key \"", key, "\" is missing."].concat();
    let finding = Finding::new(Code::MissingKey, opening_brace(object.node), message).under_key(key);

    let Some(remedy) = remedy else { return finding };
    let has_one_possible_value = key == Field::SchemaVersion.key();
    finding
        .with_fix(["Add ", key].concat(), remedy)
        .certain_if(has_one_possible_value)
}

/// Reports each key that Eigent ignores because the object has it again further on.
pub fn check_repeated(object: &Object) -> Vec<Finding> {
    let children = object.children();
    let is_repeated_later = object.shadowed_flags();
    let mut findings = Vec::new();
    for (index, member) in object.members.iter().enumerate() {
        if is_repeated_later[index] {
            let finding = ignored_member(member).under_key(&member.name);
            findings.push(finding.with_fix("Remove the ignored one", children.remove(index)));
        }
    }
    findings
}

/// The finding for a member that a later one hides. It is a warning, unless Python can't even parse the
/// value.
fn ignored_member(member: &Member) -> Finding {
    if has_huge_integer(member.value) {
        let message = "Python reads no whole number of more than 4,300 digits, even under a repeated key.";
        return Finding::new(Code::Syntax, member.key.span(), message);
    }
    let subject = quoting::key_as_subject(&member.name);
    let message = format!(
        "{subject} appears again further on. Eigent uses the last one and ignores this, so edit the last."
    );
    Finding::new(Code::DuplicateKey, member.key.span(), message)
}

/// Whether a value holds, at any depth, a whole number that is too long for Python.
fn has_huge_integer(value: Node) -> bool {
    for token in tokens(value.text).filter(|token| token.kind == TokenKind::Word) {
        let unsigned = value.text[token.span].trim_start_matches('-');
        if unsigned.len() > PYTHON_MAX_DIGITS && unsigned.bytes().all(|byte| byte.is_ascii_digit()) {
            return true;
        }
    }
    false
}

/// Checks the value of `schema_version`.
pub fn check_version(version: Node) -> Option<Finding> {
    if version.to_value().is_some_and(|value| is_version_one(&value)) {
        return None;
    }

    let is_quoted_one = version.as_str().is_some_and(|text| text.trim().parse() == Ok(1.0));
    let message = if is_quoted_one {
        "schema_version is the text \"1\". Eigent needs the number 1, without quotes."
    } else {
        "schema_version must be the number 1."
    };
    let finding = Finding::new(Code::BadVersion, version.span(), message)
        .with_change_to(1)
        .certain_if(is_quoted_one)
        .under_field(Field::SchemaVersion);
    Some(finding)
}

/// Checks the value of `revision`.
pub fn check_revision(revision: Node) -> Option<Finding> {
    let finding = match revision.as_str() {
        Some(text) if is_valid_revision(&text) => return None,
        Some(text) => bad_revision(revision, &text),
        // A string that can't be read holds half of a surrogate pair. It is treated as one bad character.
        None if revision.kind() == ValueKind::String => bad_revision(revision, "\u{fffd}"),
        None => Finding::not_text(revision, "revision"),
    };
    Some(finding.under_field(Field::Revision))
}

/// The error for a revision whose `text` has a character or a length that Eigent doesn't allow.
fn bad_revision(revision: Node, text: &str) -> Finding {
    let Some(bad_char) = text.chars().find(|&c| !is_revision_char(c)) else {
        let message =
            format!("A revision has 1 to {MAX_REVISION_LENGTH} characters. This one has {}.", text.len());
        return Finding::new(Code::BadRevision, revision.span(), message);
    };

    let culprit = if bad_char.is_whitespace() { "a space or line break" } else { "another character" };
    let message = format!(
        "A revision may hold only A to Z, a to z, digits, dots, underscores and hyphens. \
         This one has {culprit}."
    );
    let finding = Finding::new(Code::BadRevision, revision.span(), message);

    let fixed = text.trim().replace(|c| !is_revision_char(c), "-");
    if is_valid_revision(&fixed) {
        return finding.with_replacement("Keep to those characters", &json!(fixed));
    }
    finding
}
