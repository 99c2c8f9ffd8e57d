//! Problems of a file as a whole: its outer object, and what entries have to do with each other.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use serde_json::json;

use super::code::{Code, Help};
use super::finding::{Finding, Remedy};
use super::keys;
use super::report::Problem;
use crate::base::json::{Locator, Node, Object, ValueKind};
use crate::base::text::join;
use crate::catalog::document::{Document, Slot};
use crate::upstream::eigent::{CATALOG_KEYS, Entry, Field, FileKind, NO_CATALOGS, Rules};

pub const HELP: &[Help] = &[
    Help {
        code: Code::DuplicateEntry,
        explanation: "Two entries have the same platform and model, but for case or padding. Both are marked.",
        example: r#"{"model_platform": "azure", "model_type": "a"}, {"model_platform": "Azure", "model_type": "A"}"#,
        fix: "Remove or rename one.",
    },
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

pub fn unread(rules: &Rules) -> Option<Finding> {
    (!rules.release().reads_catalogs).then(|| Finding::new(Code::NotRead, 0..0, NO_CATALOGS))
}

pub fn check(document: &Document, rules: &Rules) -> Vec<Finding> {
    let mut out = Vec::new();
    match (document.kind(), document.root()) {
        (FileKind::Catalog, Some(root))
            if FileKind::of_keys(|key| root.get(key).is_some()) != FileKind::Catalog =>
        {
            let message = "This is an override (one entry), but a catalog belongs here. A catalog has schema_version, revision and a models list of such entries.";
            out.push(Finding::new(Code::WrongKind, brace(root.node), message));
        }
        (FileKind::Catalog, Some(root)) => top_level(document, &root, rules, &mut out),
        (FileKind::Catalog, None) => out.extend(Node::parse(document.text()).map(|node| {
            let finding =
                Finding::wrong_type(node, "A catalog", "an object with schema_version, revision and models");
            Finding { span: brace(node), ..finding }
        })),
        (FileKind::Wrapped, Some(root)) => {
            keys::repeated(&root, None, &mut out);
            if let Some(params) = root.get("extra_params").and_then(Node::object) {
                keys::repeated(&params, None, &mut out);
            }
            if document.slots().is_empty() {
                let message = "These settings hold no model_capability, so there is no override to check.";
                out.push(Finding::new(Code::NoOverride, brace(root.node), message));
            }
        }
        _ => {}
    }
    out
}

fn brace(node: Node) -> std::ops::Range<usize> {
    node.start..node.start + 1
}

fn top_level(document: &Document, root: &Object, rules: &Rules, out: &mut Vec<Finding>) {
    for key in keys::unknown(root, &CATALOG_KEYS, "a catalog", out) {
        let value = match key {
            "schema_version" => json!(1),
            "revision" => json!(rules.built_in().revision),
            _ => json!([]),
        };
        let splice = root.set(key, &value, &CATALOG_KEYS);
        out.push(keys::missing(root, key, Some(splice.into())));
    }
    keys::repeated(root, None, out);
    out.extend(root.get("schema_version").and_then(keys::version));
    out.extend(root.get("revision").and_then(keys::revision));
    let Some(models) = root.index("models").map(|index| &root.members[index]) else { return };
    if models.value.kind() != ValueKind::Array {
        return out.push(Finding::wrong_type(models.value, "models", "a list of entries"));
    }
    let missing: Vec<_> = missing_built_in(document, rules).map(|entry| &entry.scope).collect();
    // An entry whose names cannot be read may be the missing one.
    if !missing.is_empty() && document.slots().iter().all(|slot| slot.reading.scope().is_some()) {
        let outcome = match rules.release() {
            release if release.rejects_missing_effort => {
                &format!("Eigent {} rejects a task that asks for an effort on", release.label)
            }
            _ => "Eigent will send no effort for",
        };
        let message = format!(
            "This catalog replaces the built-in one, and lacks {}. {outcome} what is missing.",
            join(missing)
        );
        let finding = Finding::new(Code::MissingBuiltIn, models.key.span(), message);
        out.push(finding.fix("Add the built-in entries", Remedy::AddBuiltIn));
    }
}

pub fn missing_built_in<'a>(document: &'a Document, rules: &'a Rules) -> impl Iterator<Item = &'a Entry> {
    let entries = rules.built_in().entries().iter().map(|entry| &**entry);
    entries.filter(|entry| document.find(&entry.scope).is_none())
}

/// A problem at each of these entries whose names another has too, naming the other's line.
pub fn duplicates(document: &Document, indices: impl IntoIterator<Item = usize>) -> Vec<Problem> {
    let slots = document.slots();
    let twin = |index| Some((index, *document.twins().get(&index)?));
    let twins: BTreeMap<_, _> = indices.into_iter().filter_map(twin).collect();
    let name = |slot: &Slot| {
        let node = document.node(slot);
        node.object()
            .and_then(|object| object.get(Field::Model.key()))
            .map_or(brace(node), Node::span)
    };
    let mut locator = Locator::new(document.text());
    let mut place = |index: usize| {
        let span = name(&slots[index]);
        (index, (locator.locate(span.start).line, span))
    };
    let ascending: BTreeSet<_> = twins.keys().chain(twins.values()).collect();
    let places: HashMap<_, _> = ascending.into_iter().map(|&index| place(index)).collect();
    let problem = |(&index, &other): (&usize, &usize)| {
        let is_exact = slots[index].reading.names() == slots[other].reading.names();
        let how = if is_exact { "" } else { " but for case or padding, which Eigent ignores" };
        let line = places[&other].0;
        let message = format!("Duplicate: the entry on line {line} has the same platform and model{how}.");
        let finding = Finding::new(Code::DuplicateEntry, places[&index].1.clone(), message);
        let finding = finding.fix("Remove this entry", Remedy::RemoveEntry).under(Some(Field::Model));
        Problem::new(finding, 0, Some(slots[index].id))
    };
    twins.iter().map(problem).collect()
}
