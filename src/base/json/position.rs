//! From byte offsets to lines and columns.

use memchr::{memchr, memchr_iter, memrchr};

/// Both count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };
}

/// Reads the text once for any number of ascending offsets, however long its lines are.
pub struct Locator<'a> {
    text: &'a str,
    offset: usize,
    position: Position,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, position: Position::START }
    }

    pub fn locate(&mut self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset).max(self.offset);
        let mut passed = &self.text[self.offset..offset];
        if let Some(last) = memrchr(b'\n', passed.as_bytes()) {
            let line = self.position.line + memchr_iter(b'\n', passed.as_bytes()).count();
            self.position = Position { line, column: 1 };
            passed = &passed[last + 1..];
        }
        self.position.column += passed.chars().count();
        self.offset = offset;
        self.position
    }
}

/// The start of the line that holds `offset`, but at most `reach` bytes back.
pub fn line_start(text: &str, offset: usize, reach: usize) -> usize {
    let offset = text.floor_char_boundary(offset);
    let limit = text.ceil_char_boundary(offset.saturating_sub(reach));
    memrchr(b'\n', &text.as_bytes()[limit..offset]).map_or(limit, |at| limit + at + 1)
}

/// The end of the line that holds `offset`, before its line break, but at most `reach` bytes on.
pub fn line_end(text: &str, offset: usize, reach: usize) -> usize {
    let offset = text.floor_char_boundary(offset);
    let limit = text.floor_char_boundary(offset.saturating_add(reach));
    let end = memchr(b'\n', &text.as_bytes()[offset..limit]).map_or(limit, |at| offset + at);
    if text[offset..end].ends_with('\r') { end - 1 } else { end }
}
