//! Changes a value in JSON text while keeping as much of the author's text as possible. Members and items
//! that don't change keep their bytes, and new ones copy the layout of their neighbours.
//!
//! For example, setting `b` to 2 in `{ "a":1.50 }` gives `{ "a":1.50,"b":2 }` if `a` comes first in the order
//! of keys. The number keeps its spelling, and the new colon has no space either.
//!
//! A *member* is a key with its value, and a [`Node`] is a value as it stands in the old text. A [`Style`]
//! is the line break, indentation and colon that an object's members use. To *render* a value is to write it
//! afresh in a style. To *rewrite* one is to reuse the old text wherever it still fits.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};

use super::children::Children;
use super::node::{Node, Object, ValueKind};
use super::splice::Splice;
use super::style::Style;

impl Object<'_> {
    /// The splice (a range of the text, and its replacement) that gives the key `name` a value. If the key is
    /// repeated, only its last member changes.
    ///
    /// If the key is missing, it is added after the last member whose key comes before it in `key_order`.
    pub fn splice_to_set(&self, name: &str, value: &Value, key_order: &[&str]) -> Splice {
        let style = Style::of_members(self);
        match self.get(name) {
            Some(old_value) => Splice::new(old_value.span(), style.rewrite(old_value, value)),
            None => {
                let index = self.index_for_new_key(name, key_order);
                self.splice_to_insert(index, style.render_member(name, value), &style)
            }
        }
    }

    /// Where a new member goes. With the order `a, b, c`, the key `b` gets index 1 in `{"a": …, "c": …}`.
    fn index_for_new_key(&self, name: &str, key_order: &[&str]) -> usize {
        let earlier_keys = key_order.iter().take_while(|key| **key != name);
        match earlier_keys.filter_map(|key| self.index_of(key)).max() {
            Some(previous_index) => previous_index + 1,
            None => 0,
        }
    }

    /// The splice that inserts `member_text` at `index`, with any comma and space that it needs.
    fn splice_to_insert(&self, index: usize, member_text: String, style: &Style) -> Splice {
        let removed = BTreeSet::new();
        let inserted = BTreeMap::from([(index, vec![member_text])]);
        let mut splices = self.children().remove_and_insert(&removed, &inserted, style);
        // One insertion and no removal always give exactly one splice.
        splices.swap_remove(0)
    }
}

impl Style {
    /// Writes `value` in the layout of the old value `node`. Parts that are already equal keep their bytes.
    ///
    /// `self` is the style around `node`. For the `[1]` in `{"a": [1]}`, it is the style of the member `a`.
    pub fn rewrite(&self, node: Node, value: &Value) -> String {
        if node.to_value().as_ref() == Some(value) {
            return node.text.to_owned();
        }
        let rewritten = match (node.kind(), value) {
            (ValueKind::Object, Value::Object(members)) => self.rewrite_object(node, members),
            (ValueKind::Array, Value::Array(items)) => self.rewrite_list(node, items),
            _ => None,
        };
        // A value of another kind, or an empty object or list, has no layout to keep.
        rewritten.unwrap_or_else(|| self.render(value))
    }

    /// Writes `new_values` in the layout of the object `node`. It gives `None` if either of them is empty.
    fn rewrite_object(&self, node: Node, new_values: &Map<String, Value>) -> Option<String> {
        let old = node.object()?;
        // The two styles may differ: an object on one line may stand in a file that is otherwise indented.
        let style_around = self;
        let style_inside = Self::of_members(&old);
        let mut members = kept_members(&old, new_values, &style_inside);
        insert_added_members(&mut members, new_values, &style_inside);

        // This puts the members between the old braces, or gives `None` if there are none before or after. By
        // its old index, a member gets back the comma and space that stood in front of it. If the object has
        // no comma to copy, as in `{"a": 1}`, `style_around` decides between "," and ", ".
        let children = members.into_iter().map(|member| (member.old_index, member.text));
        old.children().text_with_children(children, style_around)
    }

    /// Writes `new_items` in the layout of the list `node`, and reuses the text of each item that it already
    /// has. It gives `None` if either list is empty.
    fn rewrite_list(&self, node: Node, new_items: &[Value]) -> Option<String> {
        let old_items = node.items()?;
        let old_values: Vec<_> = old_items.iter().map(|item| item.to_value()).collect();

        let mut children = Vec::new();
        for item in new_items {
            let old_index = old_values.iter().position(|old_value| old_value.as_ref() == Some(item));
            let text = match old_index {
                Some(index) => old_items[index].text.to_owned(),
                None => self.render(item),
            };
            children.push((old_index, text));
        }
        // The items are joined with the old brackets and commas.
        Children::of_list(node, &old_items).text_with_children(children.into_iter(), self)
    }
}

/// One member of an object that is being rewritten.
struct NewMember<'a> {
    name: &'a str,
    /// The member's index in the old object, or `None` if it is being added.
    old_index: Option<usize>,
    /// The key, the colon and the value.
    text: String,
}

/// The members of `old` whose keys are still in `new_values`, in their old order and with their new values.
fn kept_members<'a>(
    old: &'a Object<'_>,
    new_values: &Map<String, Value>,
    style: &Style,
) -> Vec<NewMember<'a>> {
    let is_repeated_later = old.shadowed_flags();
    let mut members = Vec::new();
    for (index, member) in old.members.iter().enumerate() {
        let Some(new_value) = new_values.get(&*member.name) else { continue };
        let key_and_colon = old.node.slice(member.key.start..member.value.start);
        // In `{"a": 1, "a": 2}` only the last `a` counts, so the first stays as it is.
        let value_text = if is_repeated_later[index] {
            member.value.text.to_owned()
        } else {
            style.rewrite(member.value, new_value)
        };
        let text = format!("{key_and_colon}{value_text}");
        members.push(NewMember { name: &member.name, old_index: Some(index), text });
    }
    members
}

/// Inserts a member for each key that `members` lacks, right after the key before it in `new_values`.
/// With the members `c, a` and the new keys `a, b, c`, the result is `c, a, b`.
fn insert_added_members<'a>(
    members: &mut Vec<NewMember<'a>>,
    new_values: &'a Map<String, Value>,
    style: &Style,
) {
    let mut after_previous_key = 0;
    for (name, value) in new_values {
        if let Some(index) = members.iter().rposition(|member| member.name == name) {
            after_previous_key = index + 1;
        } else {
            let text = style.render_member(name, value);
            members.insert(after_previous_key, NewMember { name, old_index: None, text });
            after_previous_key += 1;
        }
    }
}
