//! Undo for what is not the document, and whose turn it is.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

/// Undo takes back what the user has before them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Document,
    TriedOverride,
    Case,
}

/// What an undo or a redo would do now.
#[derive(Clone, Copy)]
pub struct NextStep<'a> {
    pub subject: Subject,
    pub label: &'a str,
}

/// Earlier and later states of a value that is cheap to keep whole.
#[derive(Default)]
pub struct Snapshots<T> {
    undo: Vec<T>,
    redo: Vec<T>,
}

impl<T> Snapshots<T> {
    pub fn record(&mut self, before: T) {
        self.undo.push(before);
        self.redo.clear();
    }

    pub fn can(&self, direction: Direction) -> bool {
        !if direction == Direction::Undo { &self.undo } else { &self.redo }.is_empty()
    }

    pub fn go(&mut self, direction: Direction, value: &mut T) {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.undo, &mut self.redo),
            Direction::Redo => (&mut self.redo, &mut self.undo),
        };
        to.extend(from.pop().map(|other| std::mem::replace(value, other)));
    }
}
