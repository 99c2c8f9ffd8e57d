//! Finds the login in a URL, such as `ann:hunter2` in `https://ann:hunter2@host/v1`.

use super::scan::run_end;
use super::spans::Span;

/// Adds the span of each login. It runs from `://` to the last `@` before the path, because a password may
/// hold an `@` too.
pub(super) fn find_url_logins(text: &str, spans: &mut Vec<Span>) {
    for (offset, separator) in text.match_indices("://") {
        let start = offset + separator.len();
        let host_end = run_end(text.as_bytes(), start, is_login_or_host_byte);
        if let Some(login_length) = text[start..host_end].rfind('@') {
            spans.push(start..start + login_length);
        }
    }
}

fn is_login_or_host_byte(byte: u8) -> bool {
    !byte.is_ascii_whitespace() && !b"/\"'".contains(&byte)
}
