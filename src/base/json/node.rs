//! A value's place in its text. `serde_json` does all parsing, one level at a time, so no tree is kept.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

/// The nesting that `serde_json` reads.
pub const MAX_DEPTH: usize = 128;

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
    pub fn described(self) -> &'static str {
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
    pub start: usize,
}

#[derive(Clone, Debug)]
pub struct Member<'a> {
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
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        Ok(Self::whole(text).child(serde_json::from_str(text)?))
    }

    /// Text that is already known to be one value.
    pub fn whole(text: &'a str) -> Self {
        Self { text, start: 0 }
    }

    pub fn at(text: &'a str, span: Range<usize>) -> Self {
        Self { start: span.start, text: text.get(span).unwrap_or_default() }
    }

    fn child(self, raw: &'a RawValue) -> Self {
        let text = raw.get();
        Self { text, start: self.start + (text.as_ptr().addr() - self.text.as_ptr().addr()) }
    }

    /// The text at a span that is measured like this node's own.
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

    /// `None` also for a string with a lone surrogate.
    pub fn as_str(self) -> Option<Cow<'a, str>> {
        let inner = self.text.strip_prefix('"')?.strip_suffix('"')?;
        if inner.contains('\\') {
            return serde_json::from_str::<String>(self.text).ok().map(Cow::Owned);
        }
        Some(Cow::Borrowed(inner))
    }

    pub fn items(self) -> Option<Vec<Self>> {
        let items: Vec<&RawValue> = serde_json::from_str(self.text).ok()?;
        Some(items.into_iter().map(|raw| self.child(raw)).collect())
    }

    pub fn object(self) -> Option<Object<'a>> {
        let members = serde_json::Deserializer::from_str(self.text)
            .deserialize_map(MemberReader(self))
            .ok()?;
        Some(Object { node: self, members })
    }

    /// The value as Python reads it: the last of a repeated key wins, and earlier ones are never examined.
    pub fn to_value(self) -> Option<Value> {
        self.to_value_within(MAX_DEPTH)
    }

    fn to_value_within(self, depth: usize) -> Option<Value> {
        let inner = |node: Self| node.to_value_within(depth.checked_sub(1)?);
        match self.kind() {
            ValueKind::Object => {
                let object = self.object()?;
                let pairs = object
                    .winners()
                    .into_iter()
                    .map(|m| Some((m.name.to_string(), inner(m.value)?)));
                pairs.collect::<Option<Map<_, _>>>().map(Value::Object)
            }
            ValueKind::Array => self.items()?.into_iter().map(inner).collect(),
            _ => serde_json::from_str(self.text).ok(),
        }
    }
}

impl<'a> Member<'a> {
    pub fn new(key: Node<'a>, value: Node<'a>) -> Self {
        Self { name: key.as_str().unwrap_or(Cow::Borrowed(key.text)), key, value }
    }

    pub fn span(&self) -> Range<usize> {
        self.key.start..self.value.end()
    }
}

impl<'a> Object<'a> {
    /// Where the member that counts stands.
    pub fn index(&self, name: &str) -> Option<usize> {
        self.members.iter().rposition(|member| member.name == name)
    }

    pub fn get(&self, name: &str) -> Option<Node<'a>> {
        Some(self.members[self.index(name)?].value)
    }

    /// For each member, whether a later one has its name.
    pub fn shadowed(&self) -> Vec<bool> {
        let mut seen = std::collections::BTreeSet::new();
        let mut flags: Vec<_> = self.members.iter().rev().map(|member| !seen.insert(&member.name)).collect();
        flags.reverse();
        flags
    }

    /// The members that count.
    pub fn winners(&self) -> Vec<&Member<'a>> {
        let flagged = self.members.iter().zip(self.shadowed());
        flagged.filter(|(_, shadowed)| !shadowed).map(|(member, _)| member).collect()
    }
}

/// Reads the members of an object that stands in this node.
struct MemberReader<'a>(Node<'a>);

impl<'a> Visitor<'a> for MemberReader<'a> {
    type Value = Vec<Member<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = map.next_entry()? {
            members.push(Member::new(self.0.child(key), self.0.child(value)));
        }
        Ok(members)
    }
}
