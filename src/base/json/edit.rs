//! Changing values so that the text around them, and their own layout, stay as the author had them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde_json::{Map, Value};

use super::{Node, Object, Splice, ValueKind};

/// How new text is laid out where no sibling shows the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Style {
    /// The line break and indentation before a member. Empty in an object that stands on one line.
    line: String,
    indent: String,
    colon: String,
}

impl Default for Style {
    fn default() -> Self {
        Self { line: "\n".into(), indent: "  ".into(), colon: ": ".into() }
    }
}

impl Style {
    /// The style of an object's members.
    pub fn of(object: &Object) -> Self {
        let (Some(first), Some(last)) = (object.members.first(), object.members.last()) else {
            return Self { line: String::new(), ..Self::default() };
        };
        let node = object.node;
        let line = last_line(node.slice(node.start + 1..first.key.start));
        let closing = last_line(node.slice(last.value.end()..node.end() - 1));
        let indent = line.strip_prefix(closing).filter(|_| !closing.is_empty()).unwrap_or("  ");
        let spaced = first.key.end() + 1 < first.value.start;
        let written = node.slice(first.key.end()..first.value.start);
        let colon = if written.len() <= 3 && !written.contains('\n') {
            written
        } else if spaced {
            ": "
        } else {
            ":"
        };
        Self { line: line.into(), indent: indent.into(), colon: colon.into() }
    }

    /// The style one level further in.
    pub fn inner(&self) -> Self {
        let line = if self.line.is_empty() { String::new() } else { format!("{}{}", self.line, self.indent) };
        Self { line, ..self.clone() }
    }

    fn comma(&self) -> &'static str {
        if self.colon.ends_with(' ') { ", " } else { "," }
    }

    /// A new value. Lists of plain values stay on one line.
    pub fn render(&self, value: &Value) -> String {
        let inner = self.inner();
        match value {
            Value::Object(map) => {
                let members: Vec<_> = map.iter().map(|(name, value)| inner.member(name, value)).collect();
                format!("{{{}}}", self.block(&members))
            }
            Value::Array(items) => {
                let texts: Vec<_> = items.iter().map(|item| inner.render(item)).collect();
                let is_block = items.iter().any(Value::is_object);
                format!("[{}]", if is_block { self.block(&texts) } else { texts.join(self.comma()) })
            }
            scalar => scalar.to_string(),
        }
    }

    fn member(&self, name: &str, value: &Value) -> String {
        format!("{}{}{}", Value::from(name), self.colon, self.render(value))
    }

    /// What stands between the brackets, a child to a line.
    fn block(&self, children: &[String]) -> String {
        if children.is_empty() || self.line.is_empty() {
            return children.join(self.comma());
        }
        let line = self.inner().line;
        format!("{line}{}{}", children.join(&format!(",{line}")), self.line)
    }

    /// `value` in the layout of `node`. Parts that are already equal keep their bytes.
    pub fn rewrite(&self, node: Node, value: &Value) -> String {
        if node.to_value().as_ref() == Some(value) {
            return node.text.to_owned();
        }
        let rewritten = match (node.kind(), value) {
            (ValueKind::Object, Value::Object(map)) => {
                node.object().and_then(|old| self.rewrite_object(&old, map))
            }
            (ValueKind::Array, Value::Array(items)) => {
                node.items().and_then(|old| self.rewrite_list(node, &old, items))
            }
            _ => None,
        };
        rewritten.unwrap_or_else(|| self.render(value))
    }

    fn rewrite_object(&self, old: &Object, map: &Map<String, Value>) -> Option<String> {
        let style = Self::of(old);
        let mut parts = Vec::new();
        for (index, (member, shadowed)) in old.members.iter().zip(old.shadowed()).enumerate() {
            if let Some(value) = map.get(&*member.name) {
                let key = old.node.slice(member.key.start..member.value.start);
                let value =
                    if shadowed { member.value.text.into() } else { style.rewrite(member.value, value) };
                parts.push((Some(index), format!("{key}{value}"), &*member.name));
            }
        }
        let mut at = 0;
        for (name, value) in map {
            match parts.iter().rposition(|(.., known)| known == name) {
                Some(found) => at = found,
                None => parts.insert(at, (None, style.member(name, value), name)),
            }
            at += 1;
        }
        old.children()
            .refilled(parts.into_iter().map(|(index, text, _)| (index, text)), self)
    }

    fn rewrite_list(&self, node: Node, old: &[Node], items: &[Value]) -> Option<String> {
        let values: Vec<_> = old.iter().map(|item| item.to_value()).collect();
        let parts = items.iter().map(|item| {
            let index = values.iter().position(|value| value.as_ref() == Some(item));
            (index, index.map_or_else(|| self.render(item), |index| old[index].text.to_owned()))
        });
        Children::of_list(node, old).refilled(parts, self)
    }
}

/// The last line break in a gap with the indentation after it, or nothing.
fn last_line(gap: &str) -> &str {
    let start = gap.rfind('\n').map(|at| if gap[..at].ends_with('\r') { at - 1 } else { at });
    &gap[start.unwrap_or(gap.len())..]
}

/// A list or an object, as the spans of its items or members.
pub struct Children<'a> {
    pub node: Node<'a>,
    pub spans: Vec<Range<usize>>,
}

impl<'a> Children<'a> {
    pub fn of_list(node: Node<'a>, items: &[Node]) -> Self {
        Self { node, spans: items.iter().map(|item| item.span()).collect() }
    }

    fn interior(&self) -> Range<usize> {
        self.node.start + 1..self.node.end() - 1
    }

    /// The comma and space that belong before the child at `index`.
    fn separator(&self, index: usize, style: &Style) -> String {
        if self.spans.len() > 1 {
            let index = index.clamp(1, self.spans.len() - 1);
            return self.node.slice(self.spans[index - 1].end..self.spans[index].start).to_owned();
        }
        match last_line(self.node.slice(self.interior().start..self.spans[0].start)) {
            "" => style.comma().to_owned(),
            line => format!(",{line}"),
        }
    }

    /// Removes children, and inserts others before the indices that they are listed under.
    /// `style` is that of the container's own level.
    pub fn edited(
        &self,
        removed: &BTreeSet<usize>,
        inserted: &BTreeMap<usize, Vec<String>>,
        style: &Style,
    ) -> Vec<Splice> {
        let Some(first_kept) = (0..self.spans.len()).find(|index| !removed.contains(index)) else {
            let texts: Vec<_> = inserted.values().flatten().cloned().collect();
            return vec![match self.spans.first().zip(self.spans.last()).filter(|_| !texts.is_empty()) {
                Some((first, last)) => {
                    Splice::new(first.start..last.end, texts.join(&self.separator(1, style)))
                }
                None => Splice::new(self.interior(), style.block(&texts)),
            }];
        };
        let start = self.spans[first_kept].start;
        let leading = (first_kept > 0).then(|| Splice::new(self.spans[0].start..start, ""));
        let removals = removed.range(first_kept..self.spans.len()).map(|&index| self.remove(index));
        let insertions = inserted.iter().map(|(&index, texts)| {
            let separator = self.separator(index, style);
            let joined = texts.join(&separator);
            if index <= first_kept {
                return Splice::new(start..start, joined + &separator);
            }
            let end = self.spans[index.min(self.spans.len()) - 1].end;
            Splice::new(end..end, separator + &joined)
        });
        leading.into_iter().chain(removals).chain(insertions).collect()
    }

    pub fn remove(&self, index: usize) -> Splice {
        let range = match (index, self.spans.get(1)) {
            (0, None) => self.interior(),
            (0, Some(next)) => self.spans[0].start..next.start,
            _ => self.spans[index - 1].end..self.spans[index].end,
        };
        Splice::new(range, "")
    }

    /// The container with other children, each with the index that it had, if any. `None` if either is empty.
    pub fn refilled(
        &self,
        parts: impl Iterator<Item = (Option<usize>, String)>,
        style: &Style,
    ) -> Option<String> {
        let (first, last) = (self.spans.first()?, self.spans.last()?);
        let mut parts = parts.enumerate();
        let mut text = self.node.slice(self.node.start..first.start).to_owned() + &parts.next()?.1.1;
        for (at, (index, part)) in parts {
            text += &self.separator(index.unwrap_or(at), style);
            text += &part;
        }
        Some(text + self.node.slice(last.end..self.node.end()))
    }
}

impl<'a> Object<'a> {
    pub fn children(&self) -> Children<'a> {
        Children { node: self.node, spans: self.members.iter().map(|member| member.span()).collect() }
    }

    /// Gives the member that counts a value. A new member follows the last one that `order` puts before it.
    pub fn set(&self, name: &str, value: &Value, order: &[&str]) -> Splice {
        let style = Style::of(self);
        if let Some(old) = self.get(name) {
            return Splice::new(old.span(), style.rewrite(old, value));
        }
        let earlier = order.iter().take_while(|key| **key != name);
        let index = earlier.filter_map(|key| self.index(key)).max().map_or(0, |index| index + 1);
        let inserted = BTreeMap::from([(index, vec![style.member(name, value)])]);
        self.children().edited(&BTreeSet::new(), &inserted, &style).swap_remove(0)
    }
}
