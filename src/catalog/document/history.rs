//! Undo and redo for a document.
//!
//! A [`Splice`] replaces a range of the text. Applying one to a document returns the splice that reverses it.
//! A step stores those reversing splices, so undoing a step yields the splices that redo it, and the other
//! way round.

use super::{Document, EntryId};
use crate::base::json::Splice;
use crate::upstream::eigent::Field;

/// Old steps are forgotten once all steps together hold more text than this.
const BUDGET_BYTES: usize = 64 * 1024 * 1024;

/// Where the user is typing. Consecutive keystrokes in one place are undone as one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypingTarget {
    /// One field of an entry's form.
    Field(EntryId, Field),
    CatalogRevision,
    /// The editor for the JSON text.
    Source,
}

/// What one Undo or one Redo does.
#[derive(Clone, Debug)]
struct UndoStep {
    /// What the user did, such as "Remove 3 entries".
    label: String,
    /// The splices that reverse the step. They are applied from last to first.
    splices: Vec<Splice>,
    /// Whether the change came from another program.
    is_external: bool,
}

impl UndoStep {
    fn text_bytes(&self) -> usize {
        self.splices.iter().map(|splice| splice.text.len()).sum()
    }
}

/// The steps that can be undone and redone in one document. In each list, the last step is the next one.
#[derive(Clone, Debug, Default)]
pub struct UndoHistory {
    undo: Vec<UndoStep>,
    redo: Vec<UndoStep>,
    /// Where the last change was typed. More typing in the same place joins that change's step.
    typing: Option<TypingTarget>,
}

impl UndoHistory {
    /// Applies a splice to the document and records it. Returns whether the text changed.
    pub fn apply(
        &mut self,
        document: &mut Document,
        splice: &Splice,
        label: &str,
        typing: Option<TypingTarget>,
    ) -> bool {
        let Some(replaced_text) = document.text().get(splice.range.clone()) else { return false };
        if replaced_text == splice.text {
            return false;
        }
        let inverse = document.apply(splice);

        let continues_typing = typing.is_some() && typing == self.typing;
        if continues_typing && let Some(step) = self.undo.last_mut() {
            step.splices.push(inverse);
        } else {
            self.undo
                .push(UndoStep { label: label.to_owned(), splices: vec![inverse], is_external: false });
            self.forget_oldest();
        }
        self.redo.clear();
        self.typing = typing;
        true
    }

    /// Counts back from the newest step until the budget is exceeded, and drops the steps that are older
    /// still. So the newest step stays, however large it is.
    fn forget_oldest(&mut self) {
        let mut total_bytes = 0;
        for (index, step) in self.undo.iter().enumerate().rev() {
            total_bytes += step.text_bytes();
            if total_bytes > BUDGET_BYTES {
                self.undo.drain(..index);
                return;
            }
        }
    }

    /// Makes the next keystroke start a new step.
    pub fn end_typing(&mut self) {
        self.typing = None;
    }

    /// Records that the newest step came from another program.
    pub fn mark_last_step_external(&mut self) {
        if let Some(step) = self.undo.last_mut() {
            step.is_external = true;
        }
    }

    /// Whether Undo would reverse a change that another program made.
    pub fn is_next_undo_external(&self) -> bool {
        self.undo.last().is_some_and(|step| step.is_external)
    }

    /// The label of the step that Undo would reverse. `None` if there is nothing to undo.
    pub fn undo_label(&self) -> Option<&str> {
        self.undo.last().map(|step| step.label.as_str())
    }

    /// The label of the step that Redo would repeat. `None` if there is nothing to redo.
    pub fn redo_label(&self) -> Option<&str> {
        self.redo.last().map(|step| step.label.as_str())
    }

    /// Undoes one step, and returns the byte offset at which the text changed. `None` if there is no step.
    pub fn undo(&mut self, document: &mut Document) -> Option<usize> {
        self.end_typing();
        reverse_last_step(&mut self.undo, &mut self.redo, document)
    }

    /// Redoes one step, and returns the byte offset at which the text changed. `None` if there is no step.
    pub fn redo(&mut self, document: &mut Document) -> Option<usize> {
        self.end_typing();
        reverse_last_step(&mut self.redo, &mut self.undo, document)
    }
}

/// Applies the last step of `from`, and puts its opposite on `to`. Returns where the last new text ends.
fn reverse_last_step(
    from: &mut Vec<UndoStep>,
    to: &mut Vec<UndoStep>,
    document: &mut Document,
) -> Option<usize> {
    let step = from.pop()?;
    let mut inverses = Vec::with_capacity(step.splices.len());
    for splice in step.splices.iter().rev() {
        inverses.push(document.apply(splice));
    }

    let offset = inverses.last().map(|inverse| inverse.range.end);
    to.push(UndoStep { splices: inverses, ..step });
    offset
}
