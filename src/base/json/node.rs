//! JSON values together with their places in the text.
//!
//! No tree is kept. A [`Node`] is only a slice of the text, and `serde_json` parses one level of it whenever
//! its items or members are asked for. Where an object repeats a key, the last member counts, as it does in
//! Python, and the earlier ones are called shadowed.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

/// The deepest nesting that `serde_json` reads.
pub const MAX_DEPTH: usize = 128;

/// The type of a JSON value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Object,
    Array,
    String,
    Number,
    Bool,
    Null,
}

impl ValueKind {
    /// What a message calls a value of this type.
    pub fn description(self) -> &'static str {
        match self {
            Self::Object => "an object",
            Self::Array => "a list",
            Self::String => "text",
            Self::Number => "a number",
            Self::Bool => "true or false",
            Self::Null => "null",
        }
    }
}

/// One well-formed value, without the space around it.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    pub text: &'a str,
    /// The byte offset of `text` in the whole text that it was read from.
    pub start: usize,
}

/// One key of an object, with its value.
#[derive(Clone, Debug)]
pub struct Member<'a> {
    /// The key without its quotes and escapes.
    pub name: Cow<'a, str>,
    pub key: Node<'a>,
    pub value: Node<'a>,
}

/// An object with every member in order, repeated keys included.
#[derive(Clone, Debug)]
pub struct Object<'a> {
    pub node: Node<'a>,
    pub members: Vec<Member<'a>>,
}

impl<'a> Node<'a> {
    /// Checks that `text` is one JSON value, which may have space around it.
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        let raw = serde_json::from_str(text)?;
        Ok(Self::whole(text).child(raw))
    }

    /// A node for all of `text`, which the caller already knows to be one value.
    pub fn whole(text: &'a str) -> Self {
        Self { text, start: 0 }
    }

    /// A node for a span of `text`, which the caller already knows to be one value.
    pub fn from_span(text: &'a str, span: Range<usize>) -> Self {
        Self { start: span.start, text: text.get(span).unwrap_or_default() }
    }

    /// The node for a value that `serde_json` has read from this node's text.
    fn child(self, raw: &'a RawValue) -> Self {
        let text = raw.get();
        // A borrowed raw value points into the text that it was read from.
        let offset_in_parent = text.as_ptr().addr() - self.text.as_ptr().addr();
        Self { text, start: self.start + offset_in_parent }
    }

    /// A part of this node's text. Like `start`, the span is measured from the start of the whole text.
    pub fn slice(self, span: Range<usize>) -> &'a str {
        &self.text[span.start - self.start..span.end - self.start]
    }

    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(self) -> Range<usize> {
        self.start..self.end()
    }

    pub fn kind(self) -> ValueKind {
        match self.text.bytes().next() {
            Some(b'{') => ValueKind::Object,
            Some(b'[') => ValueKind::Array,
            Some(b'"') => ValueKind::String,
            Some(b't' | b'f') => ValueKind::Bool,
            Some(b'n') | None => ValueKind::Null,
            Some(_) => ValueKind::Number,
        }
    }

    /// The content of a string. `None` for any other value, and for a string with a lone surrogate.
    pub fn as_str(self) -> Option<Cow<'a, str>> {
        let content = self.text.strip_prefix('"')?.strip_suffix('"')?;
        if content.contains('\\') {
            let unescaped: String = serde_json::from_str(self.text).ok()?;
            return Some(Cow::Owned(unescaped));
        }
        Some(Cow::Borrowed(content))
    }

    /// The items of a list. `None` for any other value.
    pub fn items(self) -> Option<Vec<Self>> {
        let items: Vec<&RawValue> = serde_json::from_str(self.text).ok()?;
        Some(items.into_iter().map(|raw| self.child(raw)).collect())
    }

    /// This value with its members, if it is an object.
    pub fn object(self) -> Option<Object<'a>> {
        let mut deserializer = serde_json::Deserializer::from_str(self.text);
        let members = deserializer.deserialize_map(MemberReader { object: self }).ok()?;
        Some(Object { node: self, members })
    }

    /// The value as Python reads it: the last of a repeated key wins, and earlier ones are never examined.
    /// `None` if it nests past [`MAX_DEPTH`], or holds a string or number that `serde_json` can't represent.
    pub fn to_value(self) -> Option<Value> {
        self.to_value_at_depth(0)
    }

    /// `depth` is the number of lists and objects around this node.
    fn to_value_at_depth(self, depth: usize) -> Option<Value> {
        if depth > MAX_DEPTH {
            return None;
        }
        match self.kind() {
            ValueKind::Object => {
                let object = self.object()?;
                let mut map = Map::new();
                for member in object.unshadowed_members() {
                    map.insert(member.name.to_string(), member.value.to_value_at_depth(depth + 1)?);
                }
                Some(Value::Object(map))
            }
            ValueKind::Array => {
                let mut values = Vec::new();
                for item in self.items()? {
                    values.push(item.to_value_at_depth(depth + 1)?);
                }
                Some(Value::Array(values))
            }
            _ => serde_json::from_str(self.text).ok(),
        }
    }
}

impl<'a> Member<'a> {
    /// If the key can't be unescaped, the member's name is the key as it is written.
    pub fn new(key: Node<'a>, value: Node<'a>) -> Self {
        let name = key.as_str().unwrap_or(Cow::Borrowed(key.text));
        Self { name, key, value }
    }

    /// The span from the start of the key to the end of the value.
    pub fn span(&self) -> Range<usize> {
        self.key.start..self.value.end()
    }
}

impl<'a> Object<'a> {
    /// The index of the last member with this name.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.members.iter().rposition(|member| member.name == name)
    }

    /// The value of the last member with this name.
    pub fn get(&self, name: &str) -> Option<Node<'a>> {
        let index = self.index_of(name)?;
        Some(self.members[index].value)
    }

    /// For each member, whether a later one has the same name.
    pub fn shadowed_flags(&self) -> Vec<bool> {
        let mut later_names = BTreeSet::new();
        let mut flags = vec![false; self.members.len()];
        for (index, member) in self.members.iter().enumerate().rev() {
            let is_last_of_its_name = later_names.insert(&member.name);
            flags[index] = !is_last_of_its_name;
        }
        flags
    }

    fn unshadowed_members(&self) -> impl Iterator<Item = &Member<'a>> {
        self.members
            .iter()
            .zip(self.shadowed_flags())
            .filter(|(_, is_shadowed)| !is_shadowed)
            .map(|(member, _)| member)
    }
}

/// A serde visitor that collects an object's members as nodes, repeated keys included.
struct MemberReader<'a> {
    object: Node<'a>,
}

impl<'a> Visitor<'a> for MemberReader<'a> {
    type Value = Vec<Member<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = map.next_entry()? {
            members.push(Member::new(self.object.child(key), self.object.child(value)));
        }
        Ok(members)
    }
}
