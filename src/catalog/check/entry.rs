//! The problems that one entry's own text decides. Offsets count from the entry's start.

use serde_json::{Value, json};

use super::code::{Code, Help};
use super::finding::{Finding, Remedy};
use super::{client, efforts, keys, names, provider, swallowed, transports};
use crate::base::json::{Node, Object, Splice, ValueKind};
use crate::catalog::document::{Document, EntryText, Slot, field_keys, first_revision};
use crate::upstream::eigent::{Effort, Field, FileKind, Mapping, Rules, Transport};
use crate::upstream::models::Models;
use crate::upstream::wire::EntryTrips;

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

/// `trips` are those of the entry, if it is valid.
pub fn check(
    document: &Document,
    slot: &Slot,
    trips: Option<&EntryTrips>,
    rules: &Rules,
    models: &Models,
) -> Vec<Finding> {
    let reading = &slot.reading;
    let troubled = reading
        .entry()
        .zip(trips)
        .filter(|(_, trips)| rules.release().reads_catalogs && !trips.is_untroubled());
    if reading.is_plain
        && troubled.is_none()
        && reading.entry().is_some_and(|entry| names::are_unremarkable(entry))
    {
        return Vec::new();
    }
    // Not before: even slicing the text costs a cache miss for each entry.
    let node = Node::whole(document.node(slot).text);
    let Some(object) = node.object() else {
        if document.kind() == FileKind::Wrapped && node.kind() == ValueKind::Null {
            return vec![Finding::new(
                Code::NoOverride,
                node.span(),
                "model_capability is null, which means no override.",
            )];
        }
        let finding = Finding::wrong_type(node, "An entry", "an object");
        return vec![if document.is_catalog() {
            finding.fix("Remove this entry", Remedy::RemoveEntry)
        } else {
            finding
        }];
    };
    let has_entry_keys = object.get(Field::Model.key()).is_some();
    let misplaced = match FileKind::of_keys(|key| object.get(key).is_some()) {
        FileKind::Catalog if object.get("models").is_some() && !has_entry_keys => Some(
            "This is a whole catalog, but one entry belongs here, as in an override. Use a single object from its models list.",
        ),
        FileKind::Wrapped if !has_entry_keys => {
            Some("The entry is still wrapped. Only the object under model_capability belongs here.")
        }
        _ => None,
    };
    if let Some(message) = misplaced {
        return vec![Finding::new(Code::WrongKind, 0..1, message)];
    }

    let mut out = fields(&object);
    if let Some(swallowed) = swallowed::check(&object, document.is_catalog()) {
        // Its repeated keys are this one problem, and their own fix would delete the hidden entry.
        let is_symptom = |finding: &Finding| {
            finding.code == Code::DuplicateKey
                && object
                    .members
                    .binary_search_by_key(&finding.span.start, |member| member.key.start)
                    .is_ok()
        };
        out.retain(|finding| !is_symptom(finding) || swallowed.fix.is_none());
        out.push(swallowed);
    }
    if let Some((entry, trips)) = troubled {
        // The message for an unknown platform repeats its name.
        let hides_platform = out.iter().any(|finding| {
            finding.field == Some(Field::Platform)
                && matches!(finding.code, Code::SecretInName | Code::LocationInName)
        });
        if let Some(trouble) = &trips.client
            && !hides_platform
        {
            out.extend(client::check(&object, entry, trouble, document.is_catalog(), models));
        }
        out.extend(provider::check(&object, entry, trips, document.is_catalog()));
    }
    // The verdict is the engine's. The rules above only explain it.
    if reading.entry().is_none() && !out.iter().any(Finding::is_error) {
        out.push(Finding::new(Code::InvalidEntry, 0..1, "Eigent rejects this entry."));
    }
    out
}

fn fields(object: &Object) -> Vec<Finding> {
    let mut out = Vec::new();
    let order = field_keys();
    let absent = keys::unknown(object, &order, "an entry", &mut out);
    let absent: Vec<_> = absent.into_iter().filter_map(Field::from_key).collect();
    for &field in absent.iter().filter(|field| field.is_required()) {
        let can_be_added = match field {
            Field::Platform | Field::Model => false,
            Field::Efforts => object
                .get(Field::Mapping.key())
                .is_some_and(|node| node.kind() == ValueKind::Object),
            _ => true,
        };
        out.push(keys::missing(object, field.key(), can_be_added.then_some(Remedy::AddKey(field))));
    }
    keys::repeated(object, None, &mut out);
    out.extend(object.get(Field::SchemaVersion.key()).and_then(keys::version));
    out.extend(object.get(Field::Revision.key()).and_then(keys::revision));
    names::check(object, &mut out);
    efforts::check(object, absent.contains(&Field::DefaultEffort), &mut out);
    transports::check(object, absent.contains(&Field::DefaultTransport), &mut out);
    out
}

pub fn with_key(object: &Object, field: Field) -> Option<Splice> {
    Some(object.set(field.key(), &starting_value(object, field)?, &field_keys()))
}

/// What a missing key can start as, judged by the other keys.
fn starting_value(object: &Object, field: Field) -> Option<Value> {
    let text = EntryText(object.node.text.to_owned());
    match field {
        Field::SchemaVersion => Some(json!(1)),
        Field::Revision => Some(json!(first_revision(""))),
        Field::Efforts => {
            let mapping = text.value(Field::Mapping);
            let mapped = mapping.as_object()?.keys().filter_map(|key| Effort::parse(key));
            Some(json!(mapped.collect::<Vec<_>>()))
        }
        Field::Mapping => Some(json!(Mapping::identity(&text.efforts()))),
        Field::Transports => {
            let used = [Field::DefaultTransport, Field::ToolsTransport].map(|field| text.value(field));
            let used = Transport::ALL.into_iter().filter(|transport| used.contains(&json!(transport)));
            Some(Value::Object(used.map(|t| (t.as_str().to_owned(), json!(t.parameter()))).collect()))
        }
        _ => None,
    }
}
