//! What kind of file a text is, and where its entries stand.

use std::ops::Range;

use crate::base::json::{Node, Object, Splice, split};
use crate::upstream::eigent::Field;

const OVERRIDE_KEY: &str = "model_capability";
const PARAMS_KEY: &str = "extra_params";

/// What a file is read as, whatever it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Catalog,
    /// The bare entry.
    Override,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Catalog,
    /// One bare entry.
    Override,
    /// An override among provider settings, which may hold credentials.
    Wrapped,
}

#[derive(Clone, Debug)]
pub(super) struct Outline {
    pub shape: Shape,
    /// The outermost object, with the keys and values of its members.
    pub root: Option<Range<usize>>,
    pub members: Vec<(Range<usize>, Range<usize>)>,
    pub revision: Option<String>,
}

impl Outline {
    /// For text that does not parse.
    pub fn guess(text: &str, forced: Option<FileKind>) -> Self {
        let start = &text[..text.floor_char_boundary(1 << 16)];
        let shape = match forced {
            Some(FileKind::Override) => Shape::Override,
            None if start.contains(OVERRIDE_KEY) || start.contains(PARAMS_KEY) => Shape::Wrapped,
            None if !start.contains("models") && start.contains(Field::Model.key()) => Shape::Override,
            _ => Shape::Catalog,
        };
        Self { shape, root: None, members: Vec::new(), revision: None }
    }

    /// The outline and the entries, or `None` if the text is not JSON.
    pub fn read<'a>(
        text: &'a str,
        forced: Option<FileKind>,
        read_item: impl FnMut(Node<'a>) -> Option<usize>,
    ) -> Option<(Self, Vec<Node<'a>>)> {
        let Some((root, models)) = split(text, "models", read_item) else {
            let is_object = text.trim_start().starts_with('{');
            let node = (!is_object).then(|| Node::parse(text).ok())??;
            let outline = Self::guess("", forced);
            let entries = if outline.shape == Shape::Override { vec![node] } else { Vec::new() };
            return Some((outline, entries));
        };
        let shape = match forced {
            Some(FileKind::Catalog) => Shape::Catalog,
            Some(FileKind::Override) => Shape::Override,
            None => Shape::of(&root),
        };
        let entries = match shape {
            Shape::Catalog => models,
            Shape::Override => vec![root.node],
            Shape::Wrapped => wrapped_entry(&root).into_iter().collect(),
        };
        let outline = Self {
            shape,
            root: Some(root.node.span()),
            members: root.members.iter().map(|member| (member.key.span(), member.value.span())).collect(),
            revision: root.get("revision").and_then(Node::as_str).map(String::from),
        };
        Some((outline, entries))
    }

    pub fn follow(&mut self, splice: &Splice) {
        let members = self.members.iter_mut().flat_map(|(key, value)| [key, value]);
        for span in members.chain(&mut self.root) {
            *span = splice.moved(span);
        }
    }
}

impl Shape {
    /// What an object looks like.
    pub fn of(root: &Object) -> Self {
        let has = |key| root.get(key).is_some();
        // The first two keys of an entry are a catalog's too.
        let entry_keys = Field::ALL[2..].iter().filter(|field| has(field.key())).count();
        if has("models") && entry_keys < 3 {
            Self::Catalog
        } else if has(OVERRIDE_KEY) || has(PARAMS_KEY) {
            Self::Wrapped
        } else if entry_keys > 0 {
            Self::Override
        } else {
            Self::Catalog
        }
    }
}

/// Eigent reads the override in `extra_params`, so that one comes first.
fn wrapped_entry<'a>(root: &Object<'a>) -> Option<Node<'a>> {
    let nested = root.get(PARAMS_KEY).and_then(Node::object).and_then(|params| params.get(OVERRIDE_KEY));
    nested.or_else(|| root.get(OVERRIDE_KEY))
}
