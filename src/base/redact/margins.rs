//! Removes the margins of lines: indentation, quoting such as `> `, the sides of a box, and log prefixes.
//! That lets a key be found even if it was wrapped over two lines:
//!
//! ```text
//! 09:14:07 ERROR the key is sk-proj-ab
//! 09:14:08 ERROR cdef
//! ```
//!
//! With an empty separator, this gives `09:14:07 ERROR the key is sk-proj-abcdef`. The first line keeps its
//! log prefix, because only a line that repeats an earlier prefix can be a continuation.

use super::log_prefix::{EarlierLines, is_left_margin};
use super::mapped_text::MappedText;

/// A copy of `source` without the margins and line breaks, and with `separator` after each line. The copy
/// remembers which bytes of `source` each of its parts came from.
pub(super) fn without_margins(source: &str, separator: &str) -> MappedText {
    let mut copy = MappedText::default();
    let mut earlier_lines = EarlierLines::default();
    let mut line_end = 0;
    for line in source.split_inclusive('\n') {
        line_end += line.len();
        let from_content = without_left_margin(line, &mut earlier_lines);
        let content_start = line_end - from_content.len();
        let content = without_right_margin(from_content);

        copy.push(content, content_start..content_start + content.len());
        // The separator stands for no bytes of the source.
        copy.push(separator, line_end..line_end);
    }
    copy
}

/// A line without its indentation and quoting, and without a log prefix that repeats an earlier line's.
/// The line is added to `earlier_lines`.
fn without_left_margin<'a>(line: &'a str, earlier_lines: &mut EarlierLines) -> &'a str {
    let unindented = line.trim_start_matches(is_left_margin);
    let log_prefix_length = earlier_lines.read_line(unindented);
    unindented[log_prefix_length..].trim_start_matches(is_left_margin)
}

/// A line without its line break, and without the right side of a box that is drawn around it.
fn without_right_margin(line: &str) -> &str {
    match line.trim_end().strip_suffix('│') {
        Some(inside_box) => inside_box.trim_end(),
        None => line.trim_end_matches(['\n', '\r']),
    }
}
