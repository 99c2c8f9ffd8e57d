//! One entry as it is written in a document: where its text is, and what was parsed from that text.
//!
//! An entry is called *plain* if it is valid and repeats no key. Nearly all are, and they are parsed straight
//! into an [`Entry`]. Any other entry takes a slower way, which reads it as Eigent's Python does.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::base::json::{Node, Object, is_too_deep};
use crate::upstream::eigent::{Entry, Field, Scope};

/// Identifies an entry through edits, including a rename. Two documents share ids only if one document is a
/// copy of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EntryId(u64);

impl EntryId {
    fn unused() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// One entry of a document, valid or not.
#[derive(Clone, Debug)]
pub struct WrittenEntry {
    pub id: EntryId,
    /// The entry's bytes in the document's text.
    pub span: Range<usize>,
    pub parsed: Arc<ParsedEntry>,
    /// Whether the entry's text has changed since it was parsed.
    pub(super) is_stale: bool,
}

impl WrittenEntry {
    /// An entry with a new id.
    pub(super) fn new(span: Range<usize>, parsed: ParsedEntry) -> Self {
        Self { id: EntryId::unused(), span, parsed: Arc::new(parsed), is_stale: false }
    }

    /// Parses the entry that `rest` starts with, and ignores what follows. `None` unless the entry is plain.
    /// A [`Node`] is a piece of the document's text, with the offset at which it starts.
    pub(super) fn parse_plain(rest: Node) -> Option<Self> {
        let (entry, length) = Entry::from_plain_text(rest.text)?;
        Some(Self::new(rest.start..rest.start + length, ParsedEntry::plain(entry)))
    }

    /// Whether the entry's text is known to be a plain entry, without parsing it again.
    pub(super) fn is_untouched_and_plain(&self) -> bool {
        !self.is_stale && self.parsed.is_plain
    }
}

/// What one entry's text says. Nothing here depends on the rest of the file.
#[derive(Debug)]
pub struct ParsedEntry {
    /// Whether the entry is valid and repeats no key, so that its structure needs no further checks.
    pub is_plain: bool,
    content: Content,
}

/// Whether Eigent accepts an entry, with as much of the entry as could be read.
#[derive(Debug)]
enum Content {
    Valid(Arc<Entry>),
    Invalid(Box<InvalidEntryNames>),
}

impl ParsedEntry {
    pub(super) fn new(node: Node) -> Self {
        if let Some((entry, _length)) = Entry::from_plain_text(node.text) {
            return Self::plain(entry);
        }
        let content = match parse_with_repeated_keys(node) {
            Some(entry) => Content::Valid(Arc::new(entry)),
            None => Content::Invalid(Box::new(InvalidEntryNames::read(node))),
        };
        Self { is_plain: false, content }
    }

    fn plain(entry: Entry) -> Self {
        Self { is_plain: true, content: Content::Valid(Arc::new(entry)) }
    }

    /// The entry, unless Eigent rejects it.
    pub fn entry(&self) -> Option<&Arc<Entry>> {
        match &self.content {
            Content::Valid(entry) => Some(entry),
            Content::Invalid(_) => None,
        }
    }

    /// The platform and the model as Eigent compares them, trimmed and in lower case. `None` if either is
    /// missing or is not a string.
    pub fn scope(&self) -> Option<&Scope> {
        match &self.content {
            Content::Valid(entry) => Some(&entry.scope),
            Content::Invalid(names) => names.scope.as_ref(),
        }
    }

    /// The platform and the model as they are written. A name is empty if it is missing or is not a string.
    pub fn names(&self) -> (&str, &str) {
        match &self.content {
            Content::Valid(entry) => (&entry.platform, &entry.model),
            Content::Invalid(names) => (&names.platform, &names.model),
        }
    }
}

/// Parses an entry as Eigent does, where the last of a repeated key wins. `None` if Eigent rejects it.
fn parse_with_repeated_keys(node: Node) -> Option<Entry> {
    if is_too_deep(node.text) {
        return None;
    }
    Entry::from_value(&node.to_value()?)
}

/// The names of an entry that Eigent rejects, as far as it has any.
#[derive(Debug, Default)]
struct InvalidEntryNames {
    platform: String,
    model: String,
    scope: Option<Scope>,
}

impl InvalidEntryNames {
    fn read(node: Node) -> Self {
        let Some(object) = node.object() else { return Self::default() };
        let platform = string_field(&object, Field::Platform);
        let model = string_field(&object, Field::Model);
        let scope = match (&platform, &model) {
            (Some(platform), Some(model)) => Some(Scope::new(platform, model)),
            _ => None,
        };
        Self { platform: platform.unwrap_or_default().into(), model: model.unwrap_or_default().into(), scope }
    }
}

fn string_field<'a>(object: &Object<'a>, field: Field) -> Option<Cow<'a, str>> {
    object.get(field.key())?.as_str()
}
