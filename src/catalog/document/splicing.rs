//! Changes a [`Document`]'s text, and parses as little of it again as possible.
//!
//! A change is a [`Splice`], which replaces one range of the text. For example, typing `x` into a model's
//! name moves the spans of the later entries by one byte, and parses the edited entry alone. Pasting `}, {`
//! between two of its keys turns the entry into two JSON values, so then the whole text is parsed.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::reparse::reparse;
use super::written_entry::ParsedEntry;
use super::{Document, Syntax};
use crate::base::json::{Node, Splice, has_too_many_values};

/// How much of the text has to be parsed again after a splice.
enum Extent {
    /// The entry at this index.
    Entry(usize),
    /// The value of the top-level revision, which has this span before the splice.
    Revision(Range<usize>),
    WholeText,
}

impl Document {
    /// Changes the text, and returns the splice that undoes the change.
    pub fn apply(&mut self, splice: &Splice) -> Splice {
        let start = splice.range.start;
        let inverse = Splice::new(start..start + splice.text.len(), &self.text[splice.range.clone()]);
        let extent = self.extent_to_parse(splice);

        Arc::make_mut(&mut self.text).replace_range(splice.range.clone(), &splice.text);
        self.move_spans(splice);
        match extent {
            Extent::Entry(index) => self.parse_edited_entry(index),
            Extent::Revision(old_span) => self.parse_edited_revision(splice.moved_span(&old_span)),
            Extent::WholeText => self.parse_whole_text(),
        }
        inverse
    }

    /// Decides what to parse again. One value of a catalog is enough if the splice stays inside it, and the
    /// text around it is known to be well-formed.
    fn extent_to_parse(&self, splice: &Splice) -> Extent {
        if !self.is_catalog() {
            return Extent::WholeText;
        }
        if let Some(index) = self.entry_around(splice) {
            let is_rest_well_formed =
                self.syntax == Syntax::WellFormed || self.syntax == Syntax::BrokenInEntry(index);
            return if is_rest_well_formed { Extent::Entry(index) } else { Extent::WholeText };
        }
        match self.revision_around(splice) {
            Some(span) => Extent::Revision(span),
            None => Extent::WholeText,
        }
    }

    /// The index of the entry that the splice stays inside.
    fn entry_around(&self, splice: &Splice) -> Option<usize> {
        let index = self.index_at(splice.range.start)?;
        if stays_inside(splice, &self.written_entries[index].span) { Some(index) } else { None }
    }

    /// The span of the top-level revision's value, if the splice stays inside it. `None` while the syntax is
    /// broken.
    fn revision_around(&self, splice: &Splice) -> Option<Range<usize>> {
        let span = self.root()?.get("revision")?.span();
        if stays_inside(splice, &span) { Some(span) } else { None }
    }

    /// Moves each span to where its text is after the splice, and marks the touched entries as stale, which
    /// means that their parse is out of date.
    fn move_spans(&mut self, splice: &Splice) {
        self.outline.move_spans(splice);
        let first_affected = self
            .written_entries
            .partition_point(|entry| entry.span.end <= splice.range.start);
        for entry in &mut self.written_entries[first_affected..] {
            entry.is_stale |= splice.touches(&entry.span);
            entry.span = splice.moved_span(&entry.span);
        }
    }

    /// Parses one entry, or the whole text if the entry is no longer exactly one JSON value.
    fn parse_edited_entry(&mut self, index: usize) {
        let Some(node) = single_value(&self.text[self.written_entries[index].span.clone()]) else {
            self.parse_whole_text();
            if self.is_broken() {
                self.syntax = Syntax::BrokenInEntry(index);
            }
            return;
        };
        self.written_entries[index].parsed = Arc::new(ParsedEntry::new(node));
        self.written_entries[index].is_stale = false;
        self.syntax = Syntax::WellFormed;
        self.forget_name_index();
    }

    /// The entry's name may have changed. The index is built again when it is next needed.
    fn forget_name_index(&mut self) {
        self.name_index = OnceLock::new();
    }

    /// Parses the top-level revision at `span`, or the whole text if it is no longer exactly one JSON value.
    fn parse_edited_revision(&mut self, span: Range<usize>) {
        let Some(node) = single_value(&self.text[span]) else {
            self.parse_whole_text();
            return;
        };
        self.outline.revision = node.as_str().map(String::from);
    }

    /// Parses the whole text again. If that fails, the syntax is marked as broken, and the old entries stay.
    pub(super) fn parse_whole_text(&mut self) {
        // A text with a great many tiny values would take too much memory to parse.
        if has_too_many_values(&self.text) {
            self.syntax = Syntax::Broken;
            return;
        }
        match reparse(&self.text, self.forced_kind, &mut self.written_entries) {
            Some(outline) => {
                self.outline = outline;
                self.syntax = Syntax::WellFormed;
                self.forget_name_index();
            }
            None => self.syntax = Syntax::Broken,
        }
    }
}

/// Whether the splice changes something in `span`, and nothing outside it.
fn stays_inside(splice: &Splice, span: &Range<usize>) -> bool {
    splice.touches(span) && span.start <= splice.range.start && splice.range.end <= span.end
}

/// Parses a text that is exactly one JSON value, with no space around it.
fn single_value(text: &str) -> Option<Node<'_>> {
    let node = Node::parse(text).ok()?;
    let fills_text = node.text.len() == text.len();
    if fills_text && !has_too_many_values(text) { Some(node) } else { None }
}
