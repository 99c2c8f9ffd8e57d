//! Undoes what JSON, HTML, URLs, terminals and word processors do to text, so that none of it can hide a
//! secret.
//!
//! For example, `\\\"api_key\\\"`, `&quot;api_key&quot;` and `“api_key”` all become `"api_key"`.

use super::mapped_text::MappedText;

/// The character that starts a terminal's control sequence, such as a change of colour.
const TERMINAL_ESCAPE: char = '\x1b';

/// The escapes of HTML and of URLs that are decoded, each with its character.
const WEB_ESCAPES: [(&str, char); 11] = [
    ("&quot;", '"'),
    ("&#34;", '"'),
    ("&#39;", '\''),
    ("&#x27;", '\''),
    ("&apos;", '\''),
    ("&gt;", '>'),
    ("%20", ' '),
    ("%22", '"'),
    ("%2F", '/'),
    ("%3A", ':'),
    ("%3D", '='),
];

/// A character, and how many bytes of the source spell it.
struct DecodedChar {
    value: char,
    source_length: usize,
}

/// A copy of `source` with its escapes decoded, even repeated ones such as `&amp;quot;`, colours dropped and
/// quotes straightened. Each piece of the copy is pushed with the range of `source` that it stands for.
pub(super) fn without_escapes(source: &str) -> MappedText {
    let mut copy = MappedText::default();
    let mut offset = 0;
    while let Some(first) = source[offset..].chars().next() {
        let rest = &source[offset..];
        if !may_need_decoding(first) {
            let length = rest.find(may_need_decoding).unwrap_or(rest.len());
            copy.push(&rest[..length], offset..offset + length);
            offset += length;
            continue;
        }

        let decoded = if first == '\\' {
            decode_backslashes(rest, &copy.text)
        } else {
            decode_web_escape(rest).unwrap_or(DecodedChar { value: first, source_length: first.len_utf8() })
        };
        let mut end = offset + decoded.source_length;
        if decoded.value == TERMINAL_ESCAPE {
            end += control_sequence_length(&source[end..]);
        } else if let Some(c) = straightened(decoded.value) {
            let mut buffer = [0; 4];
            copy.push(c.encode_utf8(&mut buffer), offset..end);
        }
        offset = end;
    }
    copy
}

fn may_need_decoding(c: char) -> bool {
    matches!(c, '\\' | TERMINAL_ESCAPE | '&' | '%') || !c.is_ascii()
}

fn decode_web_escape(text: &str) -> Option<DecodedChar> {
    // Escaping an escape again adds this after its first character: `%22` becomes `%2522`.
    let (sign, added_each_time) = match text.chars().next()? {
        '%' => ("%", "25"),
        '&' => ("&", "amp;"),
        _ => return None,
    };
    let name = text[sign.len()..].trim_start_matches(added_each_time);
    for (escape, value) in WEB_ESCAPES {
        let Some(escape_name) = escape.strip_prefix(sign) else { continue };
        // `%3d` and `%3D` are the same.
        if let Some((start, after_escape)) = name.split_at_checked(escape_name.len())
            && start.eq_ignore_ascii_case(escape_name)
        {
            return Some(DecodedChar { value, source_length: text.len() - after_escape.len() });
        }
    }
    if text.starts_with("&amp;") {
        Some(DecodedChar { value: '&', source_length: "&amp;".len() })
    } else {
        None
    }
}

/// Decodes the escape at the start of `text`. Any number of backslashes count as one, because the text may
/// have been escaped several times.
fn decode_backslashes(text: &str, decoded_so_far: &str) -> DecodedChar {
    let after_backslashes = text.trim_start_matches('\\');
    let backslash_count = text.len() - after_backslashes.len();

    // In `C:\Users\nina`, the `\n` is no line break.
    let starts_user_name = decoded_so_far.ends_with("\\Users") || decoded_so_far.ends_with("\\users");
    if !starts_user_name && let Some(escaped) = decode_after_backslash(after_backslashes) {
        return DecodedChar { value: escaped.value, source_length: backslash_count + escaped.source_length };
    }
    DecodedChar { value: '\\', source_length: backslash_count }
}

/// Decodes what follows the backslash of an escape, such as `n` or `u00e9`. Returns `None` if it is no
/// escape.
fn decode_after_backslash(text: &str) -> Option<DecodedChar> {
    let first = text.chars().next()?;
    match first {
        'n' => Some(DecodedChar { value: '\n', source_length: 1 }),
        'r' => Some(DecodedChar { value: '\r', source_length: 1 }),
        't' => Some(DecodedChar { value: '\t', source_length: 1 }),
        'u' => decode_hex_escape(text, 4),
        'x' => decode_hex_escape(text, 2),
        // `\033` is the terminal's escape character in octal.
        '0' if text.starts_with("033[") => {
            Some(DecodedChar { value: TERMINAL_ESCAPE, source_length: "033".len() })
        }
        _ => {
            let stands_for_itself = matches!(straightened(first), Some('"' | '\'' | '/' | '`'));
            if !stands_for_itself {
                return None;
            }
            Some(DecodedChar { value: first, source_length: first.len_utf8() })
        }
    }
}

/// Decodes one letter followed by `digit_count` hexadecimal digits, such as `x1b`.
fn decode_hex_escape(text: &str, digit_count: usize) -> Option<DecodedChar> {
    let source_length = 1 + digit_count;
    let digits = text.get(1..source_length)?;
    let code = u32::from_str_radix(digits, 16).ok()?;
    Some(DecodedChar { value: char::from_u32(code)?, source_length })
}

/// The length of what follows the escape character in a terminal's control sequence, such as `[1;31m`.
fn control_sequence_length(text: &str) -> usize {
    let Some(after_bracket) = text.strip_prefix('[') else { return 0 };
    let after_numbers =
        after_bracket.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';' || c == '?');
    let after_letter = after_numbers
        .strip_prefix(|c: char| c.is_ascii_alphabetic())
        .unwrap_or(after_numbers);
    text.len() - after_letter.len()
}

/// The ASCII form of typographic punctuation, `None` for an invisible character, and otherwise `c` itself.
fn straightened(c: char) -> Option<char> {
    match c {
        '‘' | '’' | '‚' | '′' => Some('\''),
        '“' | '”' | '„' | '«' | '»' => Some('"'),
        '：' => Some(':'),
        '＝' => Some('='),
        // Unicode's hyphen and no-break hyphen.
        '\u{2010}' | '\u{2011}' => Some('-'),
        // The no-break spaces.
        '\u{a0}' | '\u{202f}' => Some(' '),
        // The soft hyphen, the zero-width space and the byte-order mark.
        '\u{ad}' | '\u{200b}' | '\u{feff}' => None,
        _ => Some(c),
    }
}
