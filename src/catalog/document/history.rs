//! Undo and redo, as splices.

use super::{Document, EntryId};
use crate::base::json::Splice;
use crate::upstream::eigent::Field;

/// Old steps are forgotten once all of them together hold this much text.
const BUDGET_BYTES: usize = 64 << 20;

/// Where keystrokes go. A run of them in one place is one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    Field(EntryId, Field),
    CatalogRevision,
    Source,
}

#[derive(Clone, Debug)]
struct UndoStep {
    /// What the user did, such as "Remove 3 entries".
    label: String,
    /// They take the step back, applied from last to first.
    splices: Vec<Splice>,
    /// It came from another program.
    is_foreign: bool,
}

#[derive(Clone, Debug, Default)]
pub struct History {
    undo: Vec<UndoStep>,
    redo: Vec<UndoStep>,
    typing: Option<Typing>,
}

impl History {
    /// Returns whether the text changed.
    pub fn apply(
        &mut self,
        document: &mut Document,
        splice: &Splice,
        label: &str,
        typing: Option<Typing>,
    ) -> bool {
        if document.text().get(splice.range.clone()).is_none_or(|old| old == splice.text) {
            return false;
        }
        let inverse = document.apply(splice);
        let continues = typing.is_some() && typing == self.typing;
        match self.undo.last_mut() {
            Some(step) if continues => step.splices.push(inverse),
            _ => {
                self.undo.push(UndoStep {
                    label: label.to_owned(),
                    splices: vec![inverse],
                    is_foreign: false,
                });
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
            held += step.splices.iter().map(|splice| splice.text.len()).sum::<usize>();
            held > BUDGET_BYTES
        });
        self.undo.drain(..over.unwrap_or(0));
    }

    /// The next keystroke starts a new step.
    pub fn end_typing(&mut self) {
        self.typing = None;
    }

    pub fn mark_foreign(&mut self) {
        if let Some(step) = self.undo.last_mut() {
            step.is_foreign = true;
        }
    }

    pub fn is_next_undo_foreign(&self) -> bool {
        self.undo.last().is_some_and(|step| step.is_foreign)
    }

    /// `None` if there is nothing to undo.
    pub fn undo_label(&self) -> Option<&str> {
        self.undo.last().map(|step| &*step.label)
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.redo.last().map(|step| &*step.label)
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

fn replay(from: &mut Vec<UndoStep>, to: &mut Vec<UndoStep>, document: &mut Document) -> Option<usize> {
    let UndoStep { label, splices, is_foreign } = from.pop()?;
    let splices: Vec<_> = splices.iter().rev().map(|splice| document.apply(splice)).collect();
    let offset = splices.last().map(|splice| splice.range.end);
    to.push(UndoStep { label, splices, is_foreign });
    offset
}
