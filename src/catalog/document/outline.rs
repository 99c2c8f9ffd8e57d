//! Where a text's entries stand.

use std::ops::Range;

use crate::base::json::{Node, Object, Splice, split};
use crate::upstream::eigent::{FileKind, OVERRIDE_KEY, PARAMS_KEY};

#[derive(Clone, Debug)]
pub(super) struct Outline {
    pub kind: FileKind,
    /// The outermost object, with the keys and values of its members.
    pub root: Option<Range<usize>>,
    pub members: Vec<(Range<usize>, Range<usize>)>,
    pub revision: Option<String>,
}

impl Outline {
    /// For text that does not parse.
    pub fn guess(text: &str, forced: Option<FileKind>) -> Self {
        let kind = forced.unwrap_or_else(|| FileKind::of_text(text));
        Self { kind, root: None, members: Vec::new(), revision: None }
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
            let entries = if outline.kind == FileKind::Override { vec![node] } else { Vec::new() };
            return Some((outline, entries));
        };
        let kind = forced.unwrap_or_else(|| FileKind::of_keys(|key| root.get(key).is_some()));
        let entries = match kind {
            FileKind::Catalog => models,
            FileKind::Override => vec![root.node],
            FileKind::Wrapped => wrapped_entry(&root).into_iter().collect(),
        };
        let outline = Self {
            kind,
            root: Some(root.node.span()),
            members: root
                .members
                .iter()
                .map(|member| (member.key.span(), member.value.span()))
                .collect(),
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

/// Eigent reads the override in `extra_params`, so that one comes first.
fn wrapped_entry<'a>(root: &Object<'a>) -> Option<Node<'a>> {
    let nested = root
        .get(PARAMS_KEY)
        .and_then(Node::object)
        .and_then(|params| params.get(OVERRIDE_KEY));
    nested.or_else(|| root.get(OVERRIDE_KEY))
}
