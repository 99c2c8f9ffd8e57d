//! Finds the problems of one entry, by running the rules of the sibling files in order.
//!
//! For example, an entry with `"supported_efforts": "low, high"` gets a *finding*, which is an error or a
//! warning at a span of the text: here `WrongType` at that value. `upstream::eigent` has decided already
//! whether the entry is *valid*, meaning that Eigent accepts it. The errors only explain that verdict.
//!
//! Nothing here looks at another entry, and every span counts from the start of the entry. So the findings
//! can be kept while the text around the entry changes.

use super::code::{Code, Help};
use super::finding::{Finding, Remedy, opening_brace};
use super::{client, efforts, keys, names, provider, swallowed, transports};
use crate::base::json::{Node, Object, ValueKind};
use crate::catalog::document::{Document, WrittenEntry, field_keys};
use crate::upstream::eigent::{Entry, Field, FileKind, Rules};
use crate::upstream::models::Models;
use crate::upstream::wire::EntrySimulations;

/// The help for the codes that this file reports.
pub const HELP: &[Help] = &[
    Help {
        code: Code::WrongKind,
        explanation: "A catalog stands where one entry belongs, or the reverse.",
        example: r#"{"model_capability": {"models": []}}"#,
        fix: "Use one object from the models list as an override, and the whole file as a catalog.",
    },
    Help {
        code: Code::WrongType,
        explanation: "A value is of another JSON type than Eigent needs.",
        example: r#""supported_efforts": "low, high""#,
        fix: "Write the type that the message names.",
    },
    Help {
        code: Code::InvalidEntry,
        explanation: "Eigent rejects the entry for a reason that no other rule explains.",
        example: "(none is known)",
        fix: "Compare it with a built-in entry, and please report it.",
    },
    Help {
        code: Code::NoOverride,
        explanation: "The settings hold no model_capability, so they change nothing about the effort.",
        example: r#"{"extra_params": {}}"#,
        fix: "Put one entry under model_capability.",
    },
];

/// Checks one entry. `simulations` says what the platform's client and the provider's server would do with
/// its requests, and is `None` if the entry is invalid.
pub fn check(
    document: &Document,
    written_entry: &WrittenEntry,
    simulations: Option<&EntrySimulations>,
    rules: &Rules,
    models: &Models,
) -> Vec<Finding> {
    let request_trouble = request_trouble(simulations, rules);
    // Nearly every entry leaves here, before its text is touched, since even slicing that is a cache miss.
    if request_trouble.is_none() && is_well_written(written_entry) {
        return Vec::new();
    }

    // What isn't an entry at all gets one finding, and its keys aren't checked.
    let file_kind = document.kind();
    let node = Node::whole(document.node(written_entry).text); // Its spans count from the entry's start.
    let Some(object) = node.object() else { return vec![not_an_object(node, file_kind)] };
    if let Some(finding) = check_kind(&object) {
        return vec![finding];
    }

    let mut findings = check_fields(&object);
    add_swallowed_entry(&object, file_kind, &mut findings);
    match (written_entry.parsed.entry(), request_trouble) {
        (None, _) => ensure_an_error(node, &mut findings),
        (Some(entry), Some(simulations)) => {
            add_request_warnings(&object, entry, simulations, file_kind, models, &mut findings);
        }
        (Some(_), None) => {}
    }
    findings
}

/// The simulations, if they show a request that fails or loses its effort. That doesn't count for a release
/// of Eigent that reads no catalog.
fn request_trouble<'a>(
    simulations: Option<&'a EntrySimulations>,
    rules: &Rules,
) -> Option<&'a EntrySimulations> {
    if !rules.release().reads_catalogs {
        return None;
    }
    simulations.filter(|simulations| !simulations.is_untroubled())
}

/// Whether the entry is valid, repeats no key, and has names that deserve no warning.
fn is_well_written(written_entry: &WrittenEntry) -> bool {
    let parsed = &written_entry.parsed;
    parsed.is_plain && parsed.entry().is_some_and(|entry| !names::has_warning(entry))
}

/// The finding for a list, a string or any other non-object that stands where an entry belongs.
fn not_an_object(value: Node, file_kind: FileKind) -> Finding {
    if file_kind == FileKind::WrappedOverride && value.kind() == ValueKind::Null {
        let message = "model_capability is null, which means no override.";
        return Finding::new(Code::NoOverride, value.span(), message);
    }
    let finding = Finding::wrong_type(value, "An entry", "an object");
    if file_kind == FileKind::Catalog { finding.with_fix_removing_entry() } else { finding }
}

/// Reports a whole catalog, or a wrapped override such as `{"model_capability": {…}}`, that stands where one
/// bare entry belongs.
fn check_kind(object: &Object) -> Option<Finding> {
    // An object that names a model is taken for an entry, whatever other keys it has.
    if object.get(Field::Model.key()).is_some() {
        return None;
    }
    let message = match FileKind::of_keys(|key| object.get(key).is_some()) {
        FileKind::Catalog if object.get("models").is_some() => {
            "This is a whole catalog, but one entry belongs here, as in an override. \
             Use a single object from its models list."
        }
        FileKind::WrappedOverride => {
            "The entry is still wrapped. Only the object under model_capability belongs here."
        }
        // `Catalog` without `models` is only the guess for an object in doubt, such as `{}`. `Override` is a
        // bare entry, which is what belongs here.
        FileKind::Catalog | FileKind::Override => return None,
    };
    Some(Finding::new(Code::WrongKind, opening_brace(object.node), message))
}

/// Runs the rules for an entry's keys (unknown, missing or repeated), and then those for their values.
fn check_fields(object: &Object) -> Vec<Finding> {
    let comparison = keys::compare_with_known(object, &field_keys(), "an entry");
    let mut findings = comparison.unknown_key_findings;
    let absent_fields: Vec<Field> = comparison.absent_keys.into_iter().filter_map(Field::from_key).collect();
    for &field in &absent_fields {
        if field.is_required() {
            findings.push(missing_field(object, field));
        }
    }
    findings.extend(keys::check_repeated(object));

    if let Some(version) = object.get(Field::SchemaVersion.key()) {
        findings.extend(keys::check_version(version));
    }
    if let Some(revision) = object.get(Field::Revision.key()) {
        findings.extend(keys::check_revision(revision));
    }
    findings.extend(names::check(object));
    findings.extend(efforts::check(object, &absent_fields));
    findings.extend(transports::check(object, &absent_fields));
    findings
}

/// The error for a missing key. It has a fix if a value can be worked out from the other keys.
fn missing_field(object: &Object, field: Field) -> Finding {
    let can_be_added = match field {
        Field::Platform | Field::Model => false,
        // The supported efforts are taken from the mapping's keys.
        Field::Efforts => {
            let mapping = object.get(Field::Mapping.key());
            mapping.is_some_and(|mapping| mapping.kind() == ValueKind::Object)
        }
        _ => true,
    };
    let remedy = if can_be_added { Some(Remedy::AddKey(field)) } else { None };
    keys::missing(object, field.key(), remedy)
}

/// Reports two entries that have run together into one object, so that the last one hides ("swallows") the
/// other. If that has a fix, it replaces the findings for the object's repeated keys, whose own fix would
/// delete the hidden entry.
fn add_swallowed_entry(object: &Object, file_kind: FileKind, findings: &mut Vec<Finding>) {
    let Some(swallowed) = swallowed::check(object, file_kind) else { return };
    if swallowed.fix.is_some() {
        findings.retain(|finding| !is_repeated_key_of(object, finding));
    }
    findings.push(swallowed);
}

/// Whether `finding` is about a repeated key of `object` itself, and not of an object inside it.
fn is_repeated_key_of(object: &Object, finding: &Finding) -> bool {
    if finding.code != Code::DuplicateKey {
        return false;
    }
    let member_index = object
        .members
        .binary_search_by_key(&finding.span.start, |member| member.key.start);
    member_index.is_ok()
}

/// Gives an invalid entry a general error if no rule has explained why Eigent rejects it.
fn ensure_an_error(entry: Node, findings: &mut Vec<Finding>) {
    if !findings.iter().any(Finding::is_error) {
        findings.push(Finding::new(Code::InvalidEntry, opening_brace(entry), "Eigent rejects this entry."));
    }
}

/// Adds the warnings for what goes wrong with a valid entry's requests, in the client or at the provider.
fn add_request_warnings(
    object: &Object,
    entry: &Entry,
    simulations: &EntrySimulations,
    file_kind: FileKind,
    models: &Models,
    findings: &mut Vec<Finding>,
) {
    // The warning for an unknown platform repeats the platform's name. So the client's warning is left out if
    // that name is an API key or an address.
    let is_platform_private = findings.iter().any(|finding| {
        finding.field == Some(Field::Platform)
            && matches!(finding.code, Code::SecretInName | Code::LocationInName)
    });
    if let Some(trouble) = &simulations.client_trouble
        && !is_platform_private
    {
        findings.extend(client::check(object, entry, trouble, file_kind, models));
    }
    findings.extend(provider::check(object, entry, simulations, file_kind));
}
