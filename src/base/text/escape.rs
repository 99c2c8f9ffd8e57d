//! Escapes text from users and files, so that a terminal, a Markdown page or a GitHub workflow shows it and
//! doesn't obey it.
//!
//! A hidden character is one that would move the cursor, break or reorder the line, or not show at all.

use std::borrow::Cow;

/// An empty HTML comment. Sites such as GitHub look for mentions, links and emoji after they have removed
/// backslashes, so this is put inside one to break it up.
const INVISIBLE_BREAK: &str = "<!-- -->";

pub fn is_hidden(c: char) -> bool {
    match c {
        // The zero-width space, the word joiner and the byte-order mark.
        '\u{200b}' | '\u{2060}' | '\u{feff}' => true,
        // The line and paragraph separators.
        '\u{2028}' | '\u{2029}' => true,
        // The characters that change the direction of writing.
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        _ => c.is_control(),
    }
}

/// Writes each hidden character as an escape such as `\n` or `\u{202e}`. The result is one line.
pub fn hidden_chars<'a>(text: impl Into<Cow<'a, str>>) -> String {
    let text = text.into();
    let is_printable_ascii = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if is_printable_ascii {
        return text.into_owned();
    }

    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if is_hidden(c) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Writes each hidden character as an escape, but keeps line breaks.
pub fn hidden_chars_in_lines(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let lines: Vec<_> = text.split('\n').map(hidden_chars).collect();
    lines.join("\n")
}

/// Escapes the hidden characters in JSON text, except line breaks. `serde_json` leaves some of them raw in
/// strings, and a terminal would obey them.
pub fn json(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if is_hidden(c) && c != '\n' {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Escapes text as one line of Markdown prose, which is safe in a table cell too.
pub fn markdown(text: &str) -> String {
    let text = hidden_chars(text);
    let mut escaped = String::with_capacity(text.len());
    for (offset, c) in text.char_indices() {
        let before = &text[..offset];
        let after = &text[offset + c.len_utf8()..];
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '@' => escaped.extend(["@", INVISIBLE_BREAK]),
            ':' if starts_link_or_emoji(after) => escaped.extend([":", INVISIBLE_BREAK]),
            '.' if ends_with_www(before) => escaped.extend([INVISIBLE_BREAK, "."]),
            // `#12` would link to an issue.
            '#' if after.starts_with(|next: char| next.is_ascii_digit()) => {
                escaped.extend(["\\#", INVISIBLE_BREAK]);
            }
            // An underscore inside a word doesn't start emphasis.
            '_' if before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric) => {
                escaped.push(c);
            }
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Whether the text after a colon makes it part of a link (`https://`) or the start of an emoji (`:tada:`).
fn starts_link_or_emoji(after_colon: &str) -> bool {
    if after_colon.starts_with("//") {
        return true;
    }
    let after_name = after_colon.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_+-".contains(c));
    let name = &after_colon[..after_colon.len() - after_name.len()];
    // In a time of day such as 09:14:07, two digits stand between colons.
    let is_minutes = name.len() == 2 && name.bytes().all(|byte| byte.is_ascii_digit());
    !name.is_empty() && !is_minutes && after_name.starts_with(':')
}

fn ends_with_www(text: &str) -> bool {
    let start = text.len().saturating_sub("www".len());
    text.as_bytes()[start..].eq_ignore_ascii_case(b"www")
}

/// Escapes the message of a GitHub workflow command, as in `::error file=PROPERTY::MESSAGE`.
pub fn workflow_message(text: &str) -> String {
    hidden_chars(text).replace('%', "%25")
}

/// Escapes the value of a property of a GitHub workflow command.
pub fn workflow_property(text: &str) -> String {
    workflow_message(text).replace(':', "%3A").replace(',', "%2C")
}
