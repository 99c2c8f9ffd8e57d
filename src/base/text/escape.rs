//! Keeps users' text text in terminals, Markdown and workflow commands.

use std::borrow::Cow;

/// Writes out what would move the cursor, break the line, reorder it or not show at all.
pub fn plain<'a>(text: impl Into<Cow<'a, str>>) -> String {
    let text = text.into();
    if text.bytes().all(|b| matches!(b, b' '..=b'~')) {
        return text.into_owned();
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_hidden(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// As [`plain`], but line breaks stay.
pub fn plain_lines(text: &str) -> String {
    text.replace("\r\n", "\n").split('\n').map(plain).collect::<Vec<_>>().join("\n")
}

/// `serde_json` leaves some controls raw in strings, and a terminal would obey them.
pub fn json(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_hidden(c) && c != '\n' {
            shown += &format!("\\u{:04x}", u32::from(c));
        } else {
            shown.push(c);
        }
    }
    shown
}

pub fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// One line of Markdown prose, safe in a table cell too.
pub fn markdown(text: &str) -> String {
    let text = plain(text);
    let mut shown = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let inside_word = || {
            let is_word = |c: Option<char>| c.is_some_and(char::is_alphanumeric);
            is_word(text[..at].chars().next_back()) && is_word(text[at + 1..].chars().next())
        };
        match c {
            '<' => shown += "&lt;",
            '>' => shown += "&gt;",
            '&' => shown += "&amp;",
            // A forge finds mentions, links and emoji after it has taken backslashes out. An empty comment parts them.
            '@' => shown += "@<!-- -->",
            ':' if starts_link_or_emoji(&text[at + 1..]) => shown += ":<!-- -->",
            '.' if text.as_bytes()[at.saturating_sub(3)..at].eq_ignore_ascii_case(b"www") => {
                shown += "<!-- -->."
            }
            '#' if text[at + 1..].starts_with(|c: char| c.is_ascii_digit()) => shown += "\\#<!-- -->",
            '_' if inside_word() => shown.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => shown.extend(['\\', c]),
            _ => shown.push(c),
        }
    }
    shown
}

fn starts_link_or_emoji(after_colon: &str) -> bool {
    let rest = after_colon.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_+-".contains(c));
    let name = &after_colon[..after_colon.len() - rest.len()];
    // In a time of day, two digits stand between colons.
    let is_minutes = name.len() == 2 && name.bytes().all(|b| b.is_ascii_digit());
    after_colon.starts_with("//") || (!name.is_empty() && !is_minutes && rest.starts_with(':'))
}

/// A message or property of a GitHub workflow command.
pub fn workflow(text: &str, is_property: bool) -> String {
    let text = plain(text).replace('%', "%25");
    if is_property { text.replace(':', "%3A").replace(',', "%2C") } else { text }
}
