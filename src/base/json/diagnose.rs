//! Works out why a text isn't JSON.
//!
//! Common mistakes are found first and repaired in a copy of the text. If `serde_json` rejects even that
//! copy, its error becomes the last fault.

use std::ops::Range;

use super::fault::{Fault, FaultKind};
use super::lex::{TokenKind, tokens};
use super::limits::has_too_many_values;
use super::mistakes::common_mistakes;
use super::node::Node;
use super::splice::Splice;

/// Every fault up to the first that has no repair. Past that one, the tokens can't be trusted.
/// A text with conflict markers gets a fault for each conflict and no others.
pub fn faults(text: &str) -> Vec<Fault> {
    if text.trim().is_empty() {
        return vec![Fault { kind: FaultKind::Empty, span: 0..0, repair: None }];
    }
    if has_too_many_values(text) {
        return vec![Fault { kind: FaultKind::TooManyValues, span: 0..0, repair: None }];
    }
    // Two versions stand side by side in a text with conflicts, so its other faults would mean nothing.
    let conflicts = conflict_faults(text);
    if !conflicts.is_empty() {
        return conflicts;
    }

    let mut mistakes = common_mistakes(text);
    mistakes.sort_by_key(|mistake| mistake.span.start);
    let repairs: Vec<_> = mistakes.iter().filter_map(|mistake| mistake.repair.as_ref()).collect();
    let repaired_text = Splice::combined(text, repairs.iter().copied().cloned()).applied_to(text);
    let Err(error) = Node::parse(&repaired_text) else {
        return mistakes;
    };

    // If the text ends too early, the fault is put on its last character that isn't white space.
    let offset = if error.is_eof() {
        text.trim_end().len() - 1
    } else {
        offset_before_repairs(error_offset(&error, &repaired_text), &repairs)
    };
    let span = char_span(text, offset);
    let message = parser_message(&error, &text[span.start..]);

    mistakes.retain(|mistake| mistake.span.end <= span.start);
    mistakes.push(Fault { kind: FaultKind::Other(message), span, repair: None });
    mistakes
}

/// Broken text as its author meant it, if every fault has a repair.
pub fn repaired(text: &str) -> Option<String> {
    let mut repairs = Vec::new();
    for fault in faults(text) {
        repairs.push(fault.repair?);
    }
    Some(Splice::combined(text, repairs).applied_to(text))
}

/// A fault for each marker that starts a conflict, and for each other marker that is outside a conflict.
fn conflict_faults(text: &str) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut is_inside_conflict = false;
    for token in tokens(text) {
        // `sign` is the character that git's marker repeats: `<` opens a conflict, and `>` closes it.
        let TokenKind::ConflictMarker(sign) = token.kind else { continue };
        if sign == '<' {
            faults.push(Fault { kind: FaultKind::Conflict, span: token.span, repair: None });
        } else if !is_inside_conflict {
            faults.push(Fault { kind: FaultKind::LeftOverMarker, span: token.span, repair: None });
        }
        match sign {
            '<' => is_inside_conflict = true,
            '>' => is_inside_conflict = false,
            _ => {}
        }
    }
    faults
}

/// The byte offset of an error in the text that was parsed. `serde_json` counts lines and columns from 1, and
/// its columns are bytes.
fn error_offset(error: &serde_json::Error, parsed_text: &str) -> usize {
    let earlier_lines = parsed_text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let line_start: usize = earlier_lines.map(str::len).sum();
    (line_start + error.column()).saturating_sub(1)
}

/// Turns an offset in the repaired text into one in the original text, by undoing each repair before it.
/// `repairs` must be in the order of the text. For example, `{a: x}` is repaired to `{"a": x}`, so the `x` at
/// offset 6 there is at offset 4 in the original.
fn offset_before_repairs(mut offset: usize, repairs: &[&Splice]) -> usize {
    for repair in repairs {
        if repair.range.start <= offset {
            let without_repair = (offset + repair.range.len()).saturating_sub(repair.text.len());
            offset = without_repair.max(repair.range.start);
        }
    }
    offset
}

/// The span of the character that holds the byte at `offset`.
fn char_span(text: &str, offset: usize) -> Range<usize> {
    let start = text.floor_char_boundary(offset);
    start..text.ceil_char_boundary(start + 1)
}

/// Puts an error of `serde_json` into plain words. `rest` is the text from the error's place on.
fn parser_message(error: &serde_json::Error, rest: &str) -> String {
    if error.is_eof() {
        return "The text ends too early: a bracket or a quote is never closed.".to_owned();
    }
    if rest.starts_with("NaN") || rest.starts_with("Infinity") {
        return "NaN and Infinity aren't JSON numbers.".to_owned();
    }

    // `serde_json` keeps its error codes private, so only its message tells syntax errors apart.
    let full_message = error.to_string();
    let reason = full_message.split(" at line ").next().unwrap_or_default();
    if reason.starts_with("control character") {
        return "A tab or a line break stands inside quotes. Is a closing quote missing?".to_owned();
    }
    let message = match reason {
        "trailing characters" => "More text follows the closing bracket. A file holds one JSON value.",
        "invalid escape" => "A backslash starts no known escape. Write two for a backslash itself.",
        "expected value" | "expected ident" => "A value is expected here. Text needs double quotes.",
        "key must be a string" => "A key in double quotes is expected here.",
        _ => return format!("This isn't JSON: {reason}."),
    };
    message.to_owned()
}
