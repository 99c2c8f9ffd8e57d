//! What Undo and Redo apply to on each page, and a simple history for things other than the document.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

/// What an undo step changes. This is whatever the current page edits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoSubject {
    Document,
    /// The override that is being tried on the Inspect page.
    TriedOverride,
    /// The support case on the Explain page.
    Case,
}

/// What an undo or a redo would do now.
#[derive(Clone, Copy)]
pub struct NextStep<'a> {
    pub subject: UndoSubject,
    pub label: &'a str,
}

/// An undo history that keeps a whole copy of the value for each step.
#[derive(Default)]
pub struct Snapshots<T> {
    undo: Vec<T>,
    redo: Vec<T>,
}

impl<T> Snapshots<T> {
    /// Adds a step. `before` is the value as it was before the change.
    pub fn record(&mut self, before: T) {
        self.undo.push(before);
        self.redo.clear();
    }

    pub fn can_step(&self, direction: Direction) -> bool {
        match direction {
            Direction::Undo => !self.undo.is_empty(),
            Direction::Redo => !self.redo.is_empty(),
        }
    }

    /// Replaces `value` with its earlier or later state, if there is one.
    pub fn step(&mut self, direction: Direction, value: &mut T) {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.undo, &mut self.redo),
            Direction::Redo => (&mut self.redo, &mut self.undo),
        };
        if let Some(other) = from.pop() {
            to.push(std::mem::replace(value, other));
        }
    }
}
