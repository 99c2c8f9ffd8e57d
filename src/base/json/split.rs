//! Splitting a whole file into its members and the items of one list, in one pass.
//!
//! Only the punctuation of those two levels is read here. That lets a caller parse each item as it is met, where
//! `serde_json` alone would have to go over it once for its span and again for its content.

use serde_json::value::RawValue;

use super::{Member, Node, Object, ValueKind};

/// The outermost object, and the items of the last list under `list_key`. `None` if the text is no JSON object.
///
/// `read_item` gets the text from each item's start on. It returns the item's length if it has parsed it.
pub fn split<'a>(
    text: &'a str,
    list_key: &str,
    mut read_item: impl FnMut(Node<'a>) -> Option<usize>,
) -> Option<(Object<'a>, Vec<Node<'a>>)> {
    let (mut cursor, mut members, mut items) = (Cursor { text, at: 0 }, Vec::new(), Vec::new());
    let node = cursor.sequence(['{', '}'], |cursor| {
        let key = cursor.value(|_| None).filter(|key| key.kind() == ValueKind::String)?;
        cursor.take(':').then_some(())?;
        let is_list_key = key.as_str().is_some_and(|name| name == list_key);
        if is_list_key {
            items.clear();
        }
        let value = if is_list_key && cursor.rest().text.starts_with('[') {
            cursor.sequence(['[', ']'], |cursor| cursor.value(&mut read_item).map(|item| items.push(item)))?
        } else {
            cursor.value(|_| None)?
        };
        members.push(Member::new(key, value));
        Some(())
    })?;
    cursor.rest().text.is_empty().then_some((Object { node, members }, items))
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    /// Skips space, and returns all that follows.
    fn rest(&mut self) -> Node<'a> {
        let is_space = |byte: &&u8| matches!(byte, b' ' | b'\t' | b'\r' | b'\n');
        self.at += self.text.as_bytes()[self.at..].iter().take_while(is_space).count();
        Node::at(self.text, self.at..self.text.len())
    }

    fn take(&mut self, mark: char) -> bool {
        let is_next = self.rest().text.starts_with(mark);
        self.at += usize::from(is_next);
        is_next
    }

    fn value(&mut self, read: impl FnOnce(Node<'a>) -> Option<usize>) -> Option<Node<'a>> {
        let rest = self.rest();
        let skip = || {
            Some(
                serde_json::Deserializer::from_str(rest.text)
                    .into_iter::<&RawValue>()
                    .next()?
                    .ok()?
                    .get()
                    .len(),
            )
        };
        self.at += read(rest).or_else(skip)?;
        Some(Node::at(self.text, rest.start..self.at))
    }

    /// Brackets with commas between whatever `one` reads.
    fn sequence(
        &mut self,
        [open, close]: [char; 2],
        mut one: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<Node<'a>> {
        let start = self.rest().start;
        self.take(open).then_some(())?;
        let mut is_first = true;
        while !self.take(close) {
            (std::mem::take(&mut is_first) || self.take(',')).then_some(())?;
            one(self)?;
        }
        Some(Node::at(self.text, start..self.at))
    }
}

#[cfg(test)]
#[test]
fn it_accepts_exactly_the_objects_that_serde_json_does() {
    let pieces = [
        "{", "}", "[", "]", ",", ":", " ", "\n", "\"m\"", "\"m\":[", "\"k\":", "1", "-", "null", "{}",
        "\u{a0}", "\"", "\\",
    ];
    let whole = ["{", "\"k\":", "1", ",", "\"m\":[", "{}", ",", "null", "]", ",", "\"m\":[", "1", "]", "}"];
    for seed in crate::cases(20_000) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut parts = whole.to_vec();
        for _ in 0..rng.usize(..4) {
            let at = rng.usize(..parts.len());
            parts.splice(at..at + rng.usize(..2), rng.bool().then(|| pieces[rng.usize(..pieces.len())]));
        }
        let text = parts.concat();
        let spans = |object: &Object, items: Vec<Node>| {
            (
                object.node.span(),
                Vec::from_iter(object.members.iter().map(Member::span)),
                Vec::from_iter(items.iter().map(|item| item.span())),
            )
        };
        let expected = Node::parse(&text).ok().and_then(Node::object);
        let expected =
            expected.map(|object| spans(&object, object.get("m").and_then(Node::items).unwrap_or_default()));
        assert_eq!(
            split(&text, "m", |_| None).map(|(object, items)| spans(&object, items)),
            expected,
            "{text}"
        );
    }
}
