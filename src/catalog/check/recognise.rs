//! Telling a catalog or an override, however faulty, from a JSON file of another kind.

use super::words;
use crate::base::json::{Node, Object};
use crate::catalog::document::{CATALOG_KEYS, Document, Shape};
use crate::upstream::eigent::Field;

/// The keys that no other format is known to have.
const TELLING: [Field; 3] = [Field::Efforts, Field::Mapping, Field::Transports];

/// Whether the text was meant as a catalog or an override, whatever it is read as.
pub fn is_recognised(document: &Document) -> bool {
    if document.has_plain_entry() {
        return true;
    }
    if !document.is_broken() {
        return document.root().is_some_and(|root| is_known_root(&root, document));
    }
    let abridged = document.abridged().text;
    match crate::base::json::repaired(&abridged).map(Document::new).filter(|repaired| !repaired.is_broken()) {
        Some(repaired) => is_recognised(&repaired),
        None => {
            let present =
                |fields: &[Field]| fields.iter().filter(|field| abridged.contains(field.key())).count();
            present(&TELLING) > 0 && present(&Field::ALL) > 2
        }
    }
}

fn is_known_root(root: &Object, document: &Document) -> bool {
    let holds_entry = |nodes: &mut dyn Iterator<Item = Node>| {
        nodes.filter_map(Node::object).any(|object| is_entry(&object))
    };
    if is_entry(root) || holds_entry(&mut document.slots().iter().map(|slot| document.node(slot))) {
        return true;
    }
    let meant = |name: &str| words::closest(name, &CATALOG_KEYS, |key| key).map(|guess| guess.meant);
    let value =
        |key| root.members.iter().rfind(|member| meant(&member.name) == Some(key)).map(|member| member.value);
    let Some(models) = value("models").and_then(Node::items).filter(|_| document.shape() == Shape::Catalog)
    else {
        return false;
    };
    let has_no_other_key =
        root.members.iter().all(|member| member.name == "$schema" || meant(&member.name).is_some());
    let has_own_key = value("schema_version").or(value("revision")).is_some();
    (models.is_empty() && has_own_key && has_no_other_key) || holds_entry(&mut models.into_iter())
}

fn is_entry(object: &Object) -> bool {
    // The first two keys are common in other formats, and Eigent's own provider settings have the next two.
    let meant = |name: &str| words::closest(name, &Field::ALL, Field::key).map(|guess| guess.meant);
    let fields: std::collections::BTreeSet<_> =
        object.members.iter().filter_map(|member| meant(&member.name)).collect();
    (fields.len() >= 2 && TELLING.iter().any(|field| fields.contains(field))) || fields.len() >= 4
}
