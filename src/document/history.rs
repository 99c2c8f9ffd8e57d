//! Undo and redo, as splices.

use super::{Document, EntryId};
use crate::eigent::Field;
use crate::json::Splice;

/// Old steps are forgotten once all of them together hold this much text.
const BUDGET_BYTES: usize = 64 << 20;

/// Where keystrokes go. A run of them in one place is one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    Field(EntryId, Field),
    CatalogRevision,
    Source,
}

/// The splices that take one step back, to be applied from last to first.
type Step = Vec<Splice>;

#[derive(Debug, Default)]
pub struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
    typing: Option<Typing>,
}

impl History {
    /// Returns whether the text changed.
    pub fn apply(&mut self, document: &mut Document, splice: &Splice, typing: Option<Typing>) -> bool {
        if document.text().get(splice.range.clone()).is_none_or(|old| old == splice.text) {
            return false;
        }
        let inverse = document.apply(splice);
        let continues = typing.is_some() && typing == self.typing;
        match self.undo.last_mut() {
            Some(step) if continues => step.push(inverse),
            _ => {
                self.undo.push(vec![inverse]);
                self.forget_oldest();
            }
        }
        self.redo.clear();
        self.typing = typing;
        true
    }

    fn forget_oldest(&mut self) {
        let mut held = 0;
        let over = self.undo.iter().rposition(|step| {
            held += step.iter().map(|splice| splice.text.len()).sum::<usize>();
            held > BUDGET_BYTES
        });
        self.undo.drain(..over.unwrap_or(0));
    }

    /// The next keystroke starts a new step.
    pub fn end_typing(&mut self) {
        self.typing = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Returns the offset at which the text changed.
    pub fn undo(&mut self, document: &mut Document) -> Option<usize> {
        self.end_typing();
        replay(&mut self.undo, &mut self.redo, document)
    }

    pub fn redo(&mut self, document: &mut Document) -> Option<usize> {
        self.end_typing();
        replay(&mut self.redo, &mut self.undo, document)
    }
}

fn replay(from: &mut Vec<Step>, to: &mut Vec<Step>, document: &mut Document) -> Option<usize> {
    let inverse: Step = from.pop()?.iter().rev().map(|splice| document.apply(splice)).collect();
    let offset = inverse.last().map(|splice| splice.range.end);
    to.push(inverse);
    offset
}
