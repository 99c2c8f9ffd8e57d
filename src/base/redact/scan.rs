//! Scans bytes for runs, which are stretches of bytes that all pass a test.
//!
//! Nearly every text that is shown gets searched for credentials, so the finders use these quick scans and no
//! regular expressions.

use super::spans::Span;

/// Whether the byte can be part of a name or an API key: an ASCII letter or digit, `-` or `_`.
pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')
}

/// Whether the text is a single name, such as `gpt-5.4-mini`.
pub(super) fn is_one_word(text: &str) -> bool {
    text.bytes().all(|byte| is_word_byte(byte) || byte == b'.')
}

/// The end of the run that begins at `start`. It is `start` itself if the byte there isn't accepted.
pub(super) fn run_end(bytes: &[u8], start: usize, accepts: impl Fn(u8) -> bool) -> usize {
    start + bytes.iter().skip(start).take_while(|&&byte| accepts(byte)).count()
}

/// The run at the start of `bytes`, cut off after `max_length` bytes.
pub(super) fn leading_run(bytes: &[u8], max_length: usize, accepts: impl Fn(u8) -> bool) -> &[u8] {
    let length = bytes.iter().take(max_length).take_while(|&&byte| accepts(byte)).count();
    &bytes[..length]
}

/// All the runs in `bytes`, each as long as it can be.
pub(super) fn runs(bytes: &[u8], accepts: impl Fn(u8) -> bool) -> impl Iterator<Item = Span> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = run_end(bytes, end, |byte| !accepts(byte));
        end = run_end(bytes, start, &accepts);
        if start < end { Some(start..end) } else { None }
    })
}
