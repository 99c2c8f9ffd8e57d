//! Changes a value in JSON text while keeping as much of the author's text as possible. Members and items
//! that don't change keep their bytes, and new ones copy the layout of their neighbours.
//!
//! For example, setting `b` to 2 in `{ "a":1.50 }` gives `{ "a":1.50,"b":2 }` if `a` comes first in the order
//! of keys. The number keeps its spelling, and the new colon has no space either.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};

use super::children::Children;
use super::node::{Node, Object, ValueKind};
use super::splice::Splice;
use super::style::Style;

impl Object<'_> {
    /// The splice that gives the key `name` a value. If the key is repeated, only its last member changes.
    ///
    /// If the key is missing, it is added after the last member whose key comes before it in `key_order`.
    pub fn splice_to_set(&self, name: &str, value: &Value, key_order: &[&str]) -> Splice {
        let style = Style::of_members(self);
        if let Some(old_value) = self.get(name) {
            return Splice::new(old_value.span(), style.rewrite(old_value, value));
        }

        let index = self.index_for_new_key(name, key_order);
        let members_by_index = BTreeMap::from([(index, vec![style.render_member(name, value)])]);
        let none_removed = BTreeSet::new();
        // This routine takes many edits at once. One insertion alone always gives exactly one splice.
        let mut splices = self.children().remove_and_insert(&none_removed, &members_by_index, &style);
        splices.swap_remove(0)
    }

    /// Where a new member goes. With the order `a, b, c`, the key `b` gets index 1 in `{"a": …, "c": …}`.
    fn index_for_new_key(&self, name: &str, key_order: &[&str]) -> usize {
        let earlier_keys = key_order.iter().take_while(|key| **key != name);
        match earlier_keys.filter_map(|key| self.index_of(key)).max() {
            Some(previous_index) => previous_index + 1,
            None => 0,
        }
    }
}

/// One member of an object that is being rewritten.
struct NewMember<'a> {
    name: &'a str,
    /// The member's index in the old object, unless it is being added.
    old_index: Option<usize>,
    /// The key, the colon and the value.
    text: String,
}

impl Style {
    /// Writes `value` in the layout of the old value `node`. Parts that are already equal keep their bytes.
    ///
    /// `self` is the style of the member whose value `node` is, and so of the level outside `node`.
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
        // Members are written in the style of their neighbours inside the object, which may differ from
        // `self`. For example, an object on one line may stand in a file that is otherwise indented.
        let member_style = Self::of_members(&old);

        // The members that stay keep their order. Of a repeated key only the last member counts, so the
        // earlier ones are "shadowed", and their text stays as it is.
        let mut members = Vec::new();
        let shadowed_flags = old.shadowed_flags();
        for (index, member) in old.members.iter().enumerate() {
            let Some(value) = new_values.get(&*member.name) else { continue };
            let key_and_colon = node.slice(member.key.start..member.value.start);
            let value_text = if shadowed_flags[index] {
                member.value.text.to_owned()
            } else {
                member_style.rewrite(member.value, value)
            };
            let text = format!("{key_and_colon}{value_text}");
            members.push(NewMember { name: &member.name, old_index: Some(index), text });
        }

        // An added member goes after the one that comes before it in `new_values`.
        let mut next_index = 0;
        for (name, value) in new_values {
            if let Some(index) = members.iter().rposition(|member| member.name == name) {
                next_index = index + 1;
            } else {
                let text = member_style.render_member(name, value);
                members.insert(next_index, NewMember { name, old_index: None, text });
                next_index += 1;
            }
        }

        let children = members.into_iter().map(|member| (member.old_index, member.text));
        // A style is needed here only if the old object had a single member on the line of its opening brace.
        // It then has no comma to copy, so the outer level decides between "," and ", ".
        old.children().text_with_children(children, self)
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
        Children::of_list(node, &old_items).text_with_children(children.into_iter(), self)
    }
}
