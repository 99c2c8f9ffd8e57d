//! Reads the outer structure of a file: its kind, its top-level keys, and where its entries are.
//!
//! A catalog has its entries in the `models` list. An override is a single entry, which is either the whole
//! file or wrapped in a provider's settings.

use std::ops::Range;

use crate::base::json::{Node, Object, Splice, split_object};
use crate::upstream::eigent::{EXTRA_PARAMS_KEY, FileKind, OVERRIDE_KEY};

/// The top level of a file. Its spans are byte ranges in the file's text.
#[derive(Clone, Debug)]
pub(super) struct Outline {
    pub kind: FileKind,
    /// The span of the outermost object, if the text is an object.
    pub root: Option<Range<usize>>,
    /// The members of the outermost object.
    pub members: Vec<MemberSpans>,
    /// The top-level `revision`, if it is a string.
    pub revision: Option<String>,
}

/// Where one `"key": value` pair is.
#[derive(Clone, Debug)]
pub(super) struct MemberSpans {
    pub key: Range<usize>,
    pub value: Range<usize>,
}

impl Outline {
    /// An outline that has only a kind, for a text that may not parse. A `forced_kind` holds whatever the
    /// text looks like.
    pub fn guess(text: &str, forced_kind: Option<FileKind>) -> Self {
        let kind = forced_kind.unwrap_or_else(|| FileKind::of_text(text));
        Self { kind, root: None, members: Vec::new(), revision: None }
    }

    /// The outline, and the text of each entry. `None` if the text is not JSON.
    ///
    /// `read_item` lets the caller parse each item of `models` in the same pass. It gets the text from the
    /// item's start to the end of the file. It returns the item's length in bytes, or `None` to have the
    /// item's end found here.
    pub fn read<'a>(
        text: &'a str,
        forced_kind: Option<FileKind>,
        read_item: impl FnMut(Node<'a>) -> Option<usize>,
    ) -> Option<(Self, Vec<Node<'a>>)> {
        let Some((root, models)) = split_object(text, "models", read_item) else {
            return Self::read_other_value(text, forced_kind);
        };

        let kind = forced_kind.unwrap_or_else(|| FileKind::of_keys(|key| root.get(key).is_some()));
        let entries = match kind {
            FileKind::Catalog => models,
            FileKind::Override => vec![root.node],
            FileKind::WrappedOverride => match wrapped_entry(&root) {
                Some(entry) => vec![entry],
                None => Vec::new(),
            },
        };

        let mut members = Vec::with_capacity(root.members.len());
        for member in &root.members {
            members.push(MemberSpans { key: member.key.span(), value: member.value.span() });
        }
        let revision = root.get("revision").and_then(Node::as_str).map(String::from);
        Some((Self { kind, root: Some(root.node.span()), members, revision }, entries))
    }

    /// Reads a text that is not a well-formed object. It may still be JSON, such as a list or a number.
    fn read_other_value(text: &str, forced_kind: Option<FileKind>) -> Option<(Self, Vec<Node<'_>>)> {
        let is_broken_object = text.trim_start().starts_with('{');
        if is_broken_object {
            return None;
        }
        let value = Node::parse(text).ok()?;

        // Such a value has no keys to tell its kind by. So it gets the kind of an empty text, unless a kind
        // is forced.
        let outline = Self::guess("", forced_kind);
        let entries = if outline.kind == FileKind::Override { vec![value] } else { Vec::new() };
        Some((outline, entries))
    }

    /// Moves each span to where its text is after `splice` has replaced a range of the file's bytes.
    pub fn move_spans(&mut self, splice: &Splice) {
        for member in &mut self.members {
            member.key = splice.moved_span(&member.key);
            member.value = splice.moved_span(&member.value);
        }
        if let Some(root) = &mut self.root {
            *root = splice.moved_span(root);
        }
    }
}

/// The override in a provider's settings. Eigent reads the one in `extra_params`, so that one is preferred.
fn wrapped_entry<'a>(root: &Object<'a>) -> Option<Node<'a>> {
    if let Some(params) = root.get(EXTRA_PARAMS_KEY).and_then(Node::object)
        && let Some(entry) = params.get(OVERRIDE_KEY)
    {
        return Some(entry);
    }
    root.get(OVERRIDE_KEY)
}
