//! Reads and sets the fields in the JSON text of one entry.
//!
//! It works on text, so the entry may be invalid, and whatever isn't set keeps its bytes.

use serde_json::{Value, json};

use crate::base::json::{Node, Object};
use crate::upstream::eigent::{Effort, Entry, Field, Mapping, Transport, is_version_one};

/// The keys of an entry, in the order that Eigent's own file uses.
pub fn field_keys() -> [&'static str; 10] {
    Field::ALL.map(Field::key)
}

/// A copy of an entry's text to work on. Changing it doesn't change the document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryText(pub String);

impl EntryText {
    fn object(&self) -> Option<Object<'_>> {
        Node::whole(&self.0).object()
    }

    pub fn is_object(&self) -> bool {
        self.0.starts_with('{')
    }

    /// The field's value as it is written. `None` if the key is absent.
    pub fn node(&self, field: Field) -> Option<Node<'_>> {
        self.object()?.get(field.key())
    }

    /// The field's value. For an absent key that is Eigent's default, or null if there is no default.
    pub fn value(&self, field: Field) -> Value {
        if let Some(node) = self.node(field) {
            return node.to_value().unwrap_or_default();
        }
        match field {
            Field::DefaultEffort => json!(Effort::Medium),
            Field::DefaultTransport => json!(Transport::Chat),
            _ => Value::Null,
        }
    }

    /// The items of `supported_efforts`, including those that are not efforts.
    pub(super) fn effort_items(&self) -> Vec<Value> {
        match self.value(Field::Efforts) {
            Value::Array(items) => items,
            _ => Vec::new(),
        }
    }

    /// The supported efforts in their listed order, without any that are misspelt.
    pub fn efforts(&self) -> Vec<Effort> {
        self.effort_items().iter().filter_map(as_effort).collect()
    }

    /// The default effort. `None` if the value is not an effort.
    pub fn default_effort(&self) -> Option<Effort> {
        as_effort(&self.value(Field::DefaultEffort))
    }

    /// What each effort is sent as, without any pair that is misspelt.
    pub(super) fn mapping(&self) -> Mapping {
        let written = self.value(Field::Mapping);
        let mut mapping = Mapping::default();
        for effort in Effort::ALL {
            mapping.set(effort, written.get(effort.as_str()).and_then(as_effort));
        }
        mapping
    }

    /// The transports that the entry declares.
    pub fn transports(&self) -> Vec<Transport> {
        let declared = self.value(Field::Transports);
        Transport::ALL
            .into_iter()
            .filter(|transport| declared.get(transport.as_str()).is_some())
            .collect()
    }

    /// Sets a field, and adds its key if that is absent. Does nothing if the text is not an object.
    pub fn set(&mut self, field: Field, value: &Value) {
        if let Some(object) = self.object() {
            // A splice is a replacement of part of the text. The order of keys says where a new key goes.
            let splice = object.splice_to_set(field.key(), value, &field_keys());
            self.0 = splice.applied_to(&self.0);
        }
    }

    /// Removes a field's key, as often as it is repeated.
    fn remove(&mut self, field: Field) {
        loop {
            let Some(object) = self.object() else { return };
            let Some(index) = object.index_of(field.key()) else { return };
            let splice = object.children().remove(index);
            self.0 = splice.applied_to(&self.0);
        }
    }

    /// Gives a field the value that it has in `source`, or removes its key if `source` leaves that out.
    pub fn copy_field(&mut self, field: Field, source: &Self) {
        if source.node(field).is_some() {
            self.set(field, &source.value(field));
        } else {
            self.remove(field);
        }
    }

    /// A copy of this text in which the given fields are as `source` has them.
    pub(super) fn with_fields_from(&self, source: &Self, fields: &[Field]) -> Self {
        let mut text = self.clone();
        for &field in fields {
            text.copy_field(field, source);
        }
        text
    }

    /// Gives the text the values of `entry`, and changes only the fields that differ.
    pub fn update_to_match(&mut self, entry: &Entry) {
        let fields = match Entry::from_plain_text(&self.0) {
            Some((current, _length)) => current.differences(entry),
            // The text can't be read as an entry, so any field may differ.
            None => Field::ALL.to_vec(),
        };
        for field in fields {
            let new_value = entry.value(field);
            let old_value = self.value(field);
            // Eigent takes `1.0` and `true` for version 1 too, so those spellings can stay.
            let is_same_version = field == Field::SchemaVersion && is_version_one(&old_value);
            if old_value != new_value && !is_same_version {
                self.set(field, &new_value);
            }
        }
    }
}

fn as_effort(value: &Value) -> Option<Effort> {
    Effort::parse(value.as_str()?)
}
