//! The checks of a file's outermost object. In a catalog, that object has `schema_version`, `revision` and
//! `models`.
//!
//! The file may instead be an *override*, which is a single entry. A *wrapped* override stands inside a
//! provider's settings, as in `{"model_capability": {…}}`.

use serde_json::json;

use super::code::{Code, Help};
use super::finding::{Finding, Remedy, opening_brace};
use super::keys;
use crate::base::json::{Member, Node, Object, ValueKind};
use crate::base::text::join;
use crate::catalog::document::Document;
use crate::upstream::eigent::{CATALOG_KEYS, Entry, FileKind, NO_CATALOGS, Rules};

/// The help for the codes that this file reports.
pub const HELP: &[Help] = &[
    Help {
        code: Code::MissingBuiltIn,
        explanation: "A catalog replaces Eigent's built-in one, so a built-in model that it lacks is no longer registered.",
        example: r#"{"schema_version": 1, "revision": "r1", "models": []}"#,
        fix: "Add the built-in entries.",
    },
    Help {
        code: Code::NotRead,
        explanation: "Eigent 1.0.4 and older read no catalog and no override. The other problems are those that a later release would have.",
        example: "modelcap check models.json --eigent 1.0.4",
        fix: "Upgrade Eigent.",
    },
];

/// Warns if the release of Eigent is too old to read the file at all.
pub fn check_release(rules: &Rules) -> Option<Finding> {
    if rules.release().reads_catalogs {
        return None;
    }
    let start_of_file = 0..0;
    Some(Finding::new(Code::NotRead, start_of_file, NO_CATALOGS))
}

/// Checks everything outside the entries. The document's syntax must not be broken.
pub fn check(document: &Document, rules: &Rules) -> Vec<Finding> {
    match (document.kind(), document.root()) {
        (FileKind::Catalog, Some(root)) => check_catalog(document, &root, rules),
        (FileKind::Catalog, None) => not_an_object(document),
        (FileKind::WrappedOverride, Some(root)) => check_wrapper(document, &root),
        // Neither of these has an object around its entry.
        (FileKind::Override, _) | (FileKind::WrappedOverride, None) => Vec::new(),
    }
}

/// The error for a catalog that is JSON, but is a list or a plain value.
fn not_an_object(document: &Document) -> Vec<Finding> {
    let Ok(node) = Node::parse(document.text()) else { return Vec::new() };
    let expected = "an object with schema_version, revision and models";
    let mut finding = Finding::wrong_type(node, "A catalog", expected);
    // The value is the whole file, so only its first character is marked.
    finding.span = opening_brace(node);
    vec![finding]
}

/// Checks the provider settings around a wrapped override.
fn check_wrapper(document: &Document, root: &Object) -> Vec<Finding> {
    let mut findings = keys::check_repeated(root);
    if let Some(extra_params) = root.get("extra_params").and_then(Node::object) {
        findings.extend(keys::check_repeated(&extra_params));
    }
    if document.written_entries().is_empty() {
        let message = "These settings hold no model_capability, so there is no override to check.";
        findings.push(Finding::new(Code::NoOverride, opening_brace(root.node), message));
    }
    findings
}

fn check_catalog(document: &Document, root: &Object, rules: &Rules) -> Vec<Finding> {
    let apparent_kind = FileKind::of_keys(|key| root.get(key).is_some());
    if apparent_kind != FileKind::Catalog {
        let message = "This is an override (one entry), but a catalog belongs here. \
                       A catalog has schema_version, revision and a models list of such entries.";
        return vec![Finding::new(Code::WrongKind, opening_brace(root.node), message)];
    }

    let comparison = keys::compare_with_known(root, &CATALOG_KEYS, "a catalog");
    let mut findings = comparison.unknown_key_findings;
    for key in comparison.absent_keys {
        findings.push(missing_key(root, key, rules));
    }
    findings.extend(keys::check_repeated(root));

    if let Some(version) = root.get("schema_version") {
        findings.extend(keys::check_version(version));
    }
    if let Some(revision) = root.get("revision") {
        findings.extend(keys::check_revision(revision));
    }
    if let Some(index) = root.index_of("models") {
        findings.extend(check_models(document, &root.members[index], rules));
    }
    findings
}

/// The error for a missing top-level key, with a fix that adds it.
fn missing_key(root: &Object, key: &str, rules: &Rules) -> Finding {
    let value = match key {
        "schema_version" => json!(1),
        "revision" => json!(rules.built_in().revision),
        // The only other key is `models`.
        _ => json!([]),
    };
    let add_key = root.splice_to_set(key, &value, &CATALOG_KEYS);
    keys::missing(root, key, Some(Remedy::Splice(add_key)))
}

/// Checks that `models` is a list, and that it has an entry for each of Eigent's built-in models.
fn check_models(document: &Document, models: &Member, rules: &Rules) -> Option<Finding> {
    if models.value.kind() != ValueKind::Array {
        return Some(Finding::wrong_type(models.value, "models", "a list of entries"));
    }

    let missing = missing_built_in(document, rules);
    if missing.is_empty() {
        return None;
    }
    // An entry whose names cannot be read may be the missing one.
    if document.written_entries().iter().any(|entry| entry.parsed.scope().is_none()) {
        return None;
    }

    let names = join(missing.iter().map(|entry| &entry.scope));
    let release = rules.release();
    let outcome = if release.rejects_missing_effort {
        format!("Eigent {} rejects a task that asks for an effort on what is missing.", release.label)
    } else {
        "Eigent will send no effort for what is missing.".to_owned()
    };
    let message = format!("This catalog replaces the built-in one, and lacks {names}. {outcome}");
    let finding = Finding::new(Code::MissingBuiltIn, models.key.span(), message);
    Some(finding.with_fix("Add the built-in entries", Remedy::AddBuiltIn))
}

/// Eigent's built-in entries for which the document has no entry, valid or not.
pub fn missing_built_in<'a>(document: &Document, rules: &'a Rules) -> Vec<&'a Entry> {
    let built_in = rules.built_in().entries().iter().map(|entry| entry.as_ref());
    built_in.filter(|entry| document.find(&entry.scope).is_none()).collect()
}
