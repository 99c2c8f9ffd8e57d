//! Removes and inserts the children of a container, which are the items of a list or the members of an
//! object.
//!
//! The commas and space around a new child are copied from its neighbours, so the author's layout stays.
//!
//! Nothing is changed here. A [`Splice`] describes an edit: a range of bytes in the whole text, and what
//! replaces it. A [`Style`] gives the indentation and line breaks where there is no neighbour to copy from.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::node::{Node, Object};
use super::splice::Splice;
use super::style::{Style, last_newline};

/// A list or an object, with the spans of its items or members.
pub struct Children<'a> {
    /// The list or object itself, with its brackets.
    pub node: Node<'a>,
    /// Each child's bytes in the whole text, without commas. A member's span covers its key and its value.
    pub spans: Vec<Range<usize>>,
}

impl<'a> Object<'a> {
    pub fn children(&self) -> Children<'a> {
        Children { node: self.node, spans: self.members.iter().map(|member| member.span()).collect() }
    }
}

impl<'a> Children<'a> {
    pub fn of_list(node: Node<'a>, items: &[Node]) -> Self {
        Self { node, spans: items.iter().map(|item| item.span()).collect() }
    }

    /// The splice that removes one child with the comma before it. The first child takes the comma after it.
    pub fn remove(&self, index: usize) -> Splice {
        let range = if index > 0 {
            self.spans[index - 1].end..self.spans[index].end
        } else if let Some(second) = self.spans.get(1) {
            self.spans[0].start..second.start
        } else {
            self.inside_brackets()
        };
        Splice::new(range, "")
    }

    /// The splices that remove some children and insert others.
    ///
    /// `inserted` maps an index to the texts that go before the child with that index. `style` is the style
    /// of the level that the container itself is on.
    pub fn remove_and_insert(
        &self,
        removed: &BTreeSet<usize>,
        inserted: &BTreeMap<usize, Vec<String>>,
        style: &Style,
    ) -> Vec<Splice> {
        let child_count = self.spans.len();
        let Some(first_kept) = (0..child_count).find(|index| !removed.contains(index)) else {
            let texts: Vec<_> = inserted.values().flatten().cloned().collect();
            return vec![self.replace_all(&texts, style)];
        };
        let first_kept_start = self.spans[first_kept].start;
        let mut splices = Vec::new();

        // The children before the first kept one are removed with the comma after them. Later children are
        // removed with the comma before them.
        if first_kept > 0 {
            splices.push(Splice::new(self.spans[0].start..first_kept_start, ""));
        }
        for &index in removed.range(first_kept..child_count) {
            splices.push(self.remove(index));
        }

        for (&index, texts) in inserted {
            let separator = self.separator_before(index, style);
            let joined = texts.join(&separator);
            if index <= first_kept {
                splices.push(Splice::new(first_kept_start..first_kept_start, joined + &separator));
            } else {
                let previous_end = self.spans[index.min(child_count) - 1].end;
                splices.push(Splice::new(previous_end..previous_end, separator + &joined));
            }
        }
        splices
    }

    /// The text of the container with other children in it, or `None` if it has no children before or after.
    ///
    /// Each new child is a pair of its old index, if it had one, and its text. A child that had an index
    /// keeps the separator that stood before it.
    pub fn text_with_children(
        &self,
        mut new_children: impl Iterator<Item = (Option<usize>, String)>,
        style: &Style,
    ) -> Option<String> {
        let opening = self.node.slice(self.node.start..self.spans.first()?.start);
        let closing = self.node.slice(self.spans.last()?.end..self.node.end());
        let (_, first_child) = new_children.next()?;

        let mut text = opening.to_owned() + &first_child;
        for (new_index, (old_index, child)) in (1..).zip(new_children) {
            text += &self.separator_before(old_index.unwrap_or(new_index), style);
            text += &child;
        }
        Some(text + closing)
    }

    /// The splice that puts `texts` in the place of all the children.
    fn replace_all(&self, texts: &[String], style: &Style) -> Splice {
        match (self.spans.first(), self.spans.last()) {
            (Some(first), Some(last)) if !texts.is_empty() => {
                // Index 1 gives the separator between the first two children.
                let separator = self.separator_before(1, style);
                Splice::new(first.start..last.end, texts.join(&separator))
            }
            _ => Splice::new(self.inside_brackets(), style.render_block(texts)),
        }
    }

    /// The comma and space that belong before the child at `index`. The container must not be empty.
    fn separator_before(&self, index: usize, style: &Style) -> String {
        if self.spans.len() > 1 {
            let nearest = index.clamp(1, self.spans.len() - 1);
            let gap = self.spans[nearest - 1].end..self.spans[nearest].start;
            return self.node.slice(gap).to_owned();
        }

        // An only child has no separator to copy, but it shows whether children get their own lines.
        let before_child = self.node.slice(self.inside_brackets().start..self.spans[0].start);
        let newline = last_newline(before_child);
        if newline.is_empty() { style.comma().to_owned() } else { format!(",{newline}") }
    }

    fn inside_brackets(&self) -> Range<usize> {
        self.node.start + 1..self.node.end() - 1
    }
}
