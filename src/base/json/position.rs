//! Turns byte offsets into lines and columns, and finds the ends of a line.

use memchr::{memchr, memchr_iter, memrchr};

/// A line and a column. Both count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };
}

/// Finds the positions of ascending offsets. It goes on from the previous offset each time, so it reads the
/// text only once, however long its lines are.
pub struct Locator<'a> {
    text: &'a str,
    /// The offset that was located last.
    offset: usize,
    /// The position of that offset.
    position: Position,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, position: Position::START }
    }

    /// The position of `offset`. An offset before the previous one gets the previous position.
    pub fn locate(&mut self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset).max(self.offset);
        let passed = &self.text[self.offset..offset];

        match memrchr(b'\n', passed.as_bytes()) {
            Some(last_break) => {
                self.position.line += memchr_iter(b'\n', passed.as_bytes()).count();
                self.position.column = 1 + passed[last_break + 1..].chars().count();
            }
            None => self.position.column += passed.chars().count(),
        }
        self.offset = offset;
        self.position
    }
}

/// The start of the line that holds `offset`, but at most `max_bytes` before `offset`.
pub fn line_start(text: &str, offset: usize, max_bytes: usize) -> usize {
    let offset = text.floor_char_boundary(offset);
    let limit = text.ceil_char_boundary(offset.saturating_sub(max_bytes));
    match memrchr(b'\n', &text.as_bytes()[limit..offset]) {
        Some(line_break) => limit + line_break + 1,
        None => limit,
    }
}

/// The end of the line that holds `offset`, before its line break, but at most `max_bytes` after `offset`.
pub fn line_end(text: &str, offset: usize, max_bytes: usize) -> usize {
    let offset = text.floor_char_boundary(offset);
    let limit = text.floor_char_boundary(offset.saturating_add(max_bytes));
    let end = match memchr(b'\n', &text.as_bytes()[offset..limit]) {
        Some(line_break) => offset + line_break,
        None => limit,
    };
    if text[offset..end].ends_with('\r') { end - 1 } else { end }
}
