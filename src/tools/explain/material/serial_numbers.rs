//! Makes repeats of a log's *record* (one logged message, with any traceback) equal, byte for byte.
//!
//! Repeats differ in their *serial numbers*: times, counts and ids. Those are blanked, while numbers that
//! tell errors apart stay. For example, `09:14:07 gpt-5.1 400` becomes `00:00:00 gpt-5.1 400`.

/// The longest that a part of a model's name may be if it has a digit, like the date in `claude-4-20250514`.
const MAX_NAME_PART_BYTES: usize = 8;

/// Copies a record into `blanked`, with zeros in place of its times, counts and ids, so that repeats of the
/// record are equal. The length stays the same: `09:14:07 req_8f3k` becomes `00:00:00 00000000`.
pub fn blank_serial_numbers(record: &str, blanked: &mut Vec<u8>) {
    blanked.clear();
    blanked.extend(record.as_bytes());

    let is_separator = |byte: &u8| !byte.is_ascii_alphanumeric() && !matches!(byte, b'-' | b'.' | b'_');
    for word in blanked.split_mut(is_separator) {
        if word.iter().any(u8::is_ascii_digit) && !tells_errors_apart(word) {
            word.fill(b'0');
        }
    }
}

/// Whether a word with a digit in it matters to the error: an HTTP status such as 400 or 422, a digest
/// (Eigent's hash of an entry, which starts with `modelcap_`), a tool's path such as `tools.0.strict`, or a
/// model's name.
fn tells_errors_apart(word: &[u8]) -> bool {
    let is_status = matches!(word, [b'4', b'0' | b'2', _] | [b'4', b'0' | b'2', _, b'.']);
    is_status || looks_like_model(word) || word.starts_with(b"modelcap_") || word.starts_with(b"tools.")
}

/// Whether a word is more like `gpt-5.1` than like an id such as `a3f9-77c1` or `req_8f3k`.
fn looks_like_model(word: &[u8]) -> bool {
    let starts_with_letter = word.first().is_some_and(u8::is_ascii_alphabetic);
    starts_with_letter && !looks_like_id(word)
}

/// Whether a word opens with a hexadecimal part like `a3f9-77c1`, has a long part with a digit like
/// `chatcmpl-9xK2mQ7pL`, or has an underscore like `req_8f3k`.
fn looks_like_id(word: &[u8]) -> bool {
    let mut first_part = word.iter().take_while(|byte| byte.is_ascii_alphanumeric());
    if first_part.all(u8::is_ascii_hexdigit) {
        return true;
    }
    let mut parts = word.split(|byte| !byte.is_ascii_alphanumeric());
    let has_long_id =
        parts.any(|part| part.len() > MAX_NAME_PART_BYTES && part.iter().any(u8::is_ascii_digit));
    has_long_id || word.contains(&b'_')
}
