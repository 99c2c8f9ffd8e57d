//! Sets and removes the keys of the two objects inside an entry: the mapping and the transports.
//!
//! A new key is put in order among the others. For example, setting `medium` in `{"low": …, "high": …}` gives
//! `{"low": …, "medium": …, "high": …}`.

use serde_json::{Map, Value};

use super::entry_text::EntryText;
use crate::upstream::eigent::{Effort, Field, Transport};

impl EntryText {
    /// Sets one key of the object in `field`. A new key goes where `earlier`, an earlier version of this
    /// entry, had it, or else to its usual place.
    pub(super) fn set_key(&mut self, field: Field, key: &str, value: Value, earlier: Option<&Self>) {
        let mut members = self.members(field);
        if let Some(old_value) = members.get_mut(key) {
            *old_value = value;
        } else {
            let earlier_members = earlier.map(|earlier| earlier.members(field)).unwrap_or_default();
            let order = if earlier_members.contains_key(key) {
                earlier_members.keys().map(String::as_str).collect()
            } else {
                usual_key_order()
            };
            let position_of = |other: &str| members.keys().position(|present| present == other);
            let index = insertion_index(key, &order, position_of);
            members.shift_insert(index, key.to_owned(), value);
        }
        self.set(field, &Value::Object(members));
    }

    /// Removes one key of the object in `field`.
    pub(super) fn remove_key(&mut self, field: Field, key: &str) {
        let mut members = self.members(field);
        members.shift_remove(key);
        self.set(field, &Value::Object(members));
    }

    /// The members of the mapping or of the transports. There are none if the field is not an object.
    fn members(&self, field: Field) -> Map<String, Value> {
        match self.value(field) {
            Value::Object(members) => members,
            _ => Map::new(),
        }
    }
}

/// The usual order of the mapping's keys, followed by that of the transports' keys.
fn usual_key_order<'a>() -> Vec<&'a str> {
    let mut keys = Effort::ALL.map(Effort::as_str).to_vec();
    keys.extend(Transport::ALL.map(Transport::as_str));
    keys
}

/// Where `item` goes in a list: after the nearest item that precedes it in `order` and is in the list, or
/// else first. `position_of` finds an item in the list.
pub(super) fn insertion_index<T: PartialEq + Copy>(
    item: T,
    order: &[T],
    position_of: impl Fn(T) -> Option<usize>,
) -> usize {
    let mut index = 0;
    for &other in order {
        if other == item {
            break;
        }
        if let Some(position) = position_of(other) {
            index = position + 1;
        }
    }
    index
}
