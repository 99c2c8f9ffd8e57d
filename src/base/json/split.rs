//! Splits a whole file into its top-level members and the items of one top-level list, in one pass.
//!
//! Only the punctuation of those two levels is read here, and `serde_json` reads every value. That lets a
//! caller parse each item as it is met, where `serde_json` alone would have to go over it once for its span
//! and again for its content.

use serde_json::value::RawValue;

use super::node::{Member, Node, Object, ValueKind};

/// Returns the outermost object and the items of its list under `list_key`, or `None` if the text isn't a
/// JSON object. If that key is repeated, the last one counts.
///
/// `read_item` is called for each item, with the text from the item's start to the end of the file. If it
/// parses the item, it returns the item's length in bytes. If it returns `None`, the item's end is found
/// here.
pub fn split_object<'a>(
    text: &'a str,
    list_key: &str,
    mut read_item: impl FnMut(Node<'a>) -> Option<usize>,
) -> Option<(Object<'a>, Vec<Node<'a>>)> {
    let mut cursor = Cursor { text, offset: 0 };
    let mut members = Vec::new();
    let mut items = Vec::new();

    let start = cursor.rest().start;
    cursor.require('{')?;
    while !cursor.take('}') {
        if !members.is_empty() {
            cursor.require(',')?;
        }
        let key = cursor.read_key()?;
        cursor.require(':')?;

        let is_list_key = key.as_str().is_some_and(|name| name == list_key);
        if is_list_key {
            items.clear();
        }
        let value = if is_list_key && cursor.is_next('[') {
            cursor.read_list(&mut read_item, &mut items)?
        } else {
            cursor.read_value()?
        };
        members.push(Member::new(key, value));
    }
    let node = cursor.node_since(start);

    let has_trailing_text = !cursor.rest().text.is_empty();
    if has_trailing_text {
        return None;
    }
    Some((Object { node, members }, items))
}

/// A position in the text that only moves forward. Its methods return `None` at a syntax error.
struct Cursor<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Cursor<'a> {
    /// Skips space, and returns all the text that follows.
    fn rest(&mut self) -> Node<'a> {
        let bytes = self.text.as_bytes();
        while let Some(b' ' | b'\t' | b'\r' | b'\n') = bytes.get(self.offset) {
            self.offset += 1;
        }
        Node::from_span(self.text, self.offset..self.text.len())
    }

    /// The text from `start` up to the cursor.
    fn node_since(&self, start: usize) -> Node<'a> {
        Node::from_span(self.text, start..self.offset)
    }

    fn is_next(&mut self, mark: char) -> bool {
        self.rest().text.starts_with(mark)
    }

    /// Moves past the punctuation `mark` if it comes next, and returns whether it did.
    fn take(&mut self, mark: char) -> bool {
        if !self.is_next(mark) {
            return false;
        }
        self.offset += mark.len_utf8();
        true
    }

    /// Moves past the punctuation `mark`, which has to come next.
    fn require(&mut self, mark: char) -> Option<()> {
        if self.take(mark) { Some(()) } else { None }
    }

    fn read_key(&mut self) -> Option<Node<'a>> {
        self.read_value().filter(|key| key.kind() == ValueKind::String)
    }

    fn read_value(&mut self) -> Option<Node<'a>> {
        let rest = self.rest();
        self.offset += first_value_length(rest.text)?;
        Some(self.node_since(rest.start))
    }

    /// Reads a list, and puts its items into `items`, which must be empty.
    fn read_list(
        &mut self,
        read_item: &mut impl FnMut(Node<'a>) -> Option<usize>,
        items: &mut Vec<Node<'a>>,
    ) -> Option<Node<'a>> {
        let start = self.rest().start;
        self.require('[')?;
        while !self.take(']') {
            if !items.is_empty() {
                self.require(',')?;
            }
            let rest = self.rest();
            self.offset += read_item(rest).or_else(|| first_value_length(rest.text))?;
            items.push(self.node_since(rest.start));
        }
        Some(self.node_since(start))
    }
}

/// The length of the JSON value at the start of `text`, or `None` if no valid one is there.
fn first_value_length(text: &str) -> Option<usize> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let first = values.next()?.ok()?;
    Some(first.get().len())
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;

    /// The pieces of a valid object that has the list key "m" twice.
    const VALID_OBJECT: [&str; 14] =
        ["{", "\"k\":", "1", ",", "\"m\":[", "{}", ",", "null", "]", ",", "\"m\":[", "1", "]", "}"];

    /// What a random edit may insert.
    const INSERTIONS: [&str; 18] = [
        "{", "}", "[", "]", ",", ":", " ", "\n", "\"m\"", "\"m\":[", "\"k\":", "1", "-", "null", "{}",
        "\u{a0}", "\"", "\\",
    ];

    /// Where an object, its members and its list's items are.
    #[derive(Debug, PartialEq)]
    struct Spans {
        object: Range<usize>,
        members: Vec<Range<usize>>,
        items: Vec<Range<usize>>,
    }

    impl Spans {
        fn new(object: &Object, items: &[Node]) -> Self {
            Self {
                object: object.node.span(),
                members: object.members.iter().map(Member::span).collect(),
                items: items.iter().map(|item| item.span()).collect(),
            }
        }
    }

    /// The valid object after up to three random removals, insertions or replacements.
    fn randomly_edited_object(seed: u64) -> String {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut pieces = VALID_OBJECT.to_vec();
        for _ in 0..rng.usize(..4) {
            let index = rng.usize(..pieces.len());
            let removed_count = rng.usize(..2);
            pieces.drain(index..index + removed_count);
            if rng.bool() {
                pieces.insert(index, INSERTIONS[rng.usize(..INSERTIONS.len())]);
            }
        }
        pieces.concat()
    }

    fn spans_from_serde_json(text: &str) -> Option<Spans> {
        let object = Node::parse(text).ok()?.object()?;
        let items = object.get("m").and_then(Node::items).unwrap_or_default();
        Some(Spans::new(&object, &items))
    }

    #[test]
    fn it_accepts_exactly_the_objects_that_serde_json_does() {
        for seed in crate::property_test_seeds(20_000) {
            let text = randomly_edited_object(seed);
            let spans = split_object(&text, "m", |_| None).map(|(object, items)| Spans::new(&object, &items));
            assert_eq!(spans, spans_from_serde_json(&text), "{text}");
        }
    }
}
