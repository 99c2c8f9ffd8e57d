//! Finds the value after a *label*, which is a Chinese word for a password, a key or a token.
//!
//! For example, it finds `hunter2` in `密码是 hunter2` ("the password is hunter2"). Text that holds the
//! full-width colon `：` or curly quotes is searched a second time with ASCII in their place (see `escapes`).

use super::labelled::MAX_TOKEN_COUNT_LENGTH;
use super::scan::run_end;
use super::spans::Span;

/// The word for "token". As in English, a count may follow it too.
const TOKEN_LABEL: &str = "令牌";
const LABELS: [&str; 8] = ["密码", "密碼", "密钥", "密鑰", "秘钥", "金鑰", "口令", TOKEN_LABEL];
/// What may stand between a label and its value: signs, words for "is", and opening quotes.
const SEPARATORS: [char; 9] = [' ', ':', '=', '是', '为', '為', '"', '\'', '「'];
const MIN_SECRET_LENGTH: usize = 4;

/// Adds the span of each value that follows a label, unless it is too short to be a secret.
pub(super) fn find_values_after_chinese_labels(text: &str, spans: &mut Vec<Span>) {
    if text.is_ascii() {
        return;
    }
    for label in LABELS {
        for (offset, _) in text.match_indices(label) {
            let value = value_after(text, offset + label.len());
            // A count such as `4096` or `128k` is short, and a real token never is.
            let is_too_short_for_token = label == TOKEN_LABEL && value.len() <= MAX_TOKEN_COUNT_LENGTH;
            if value.len() >= MIN_SECRET_LENGTH && !is_too_short_for_token {
                spans.push(value);
            }
        }
    }
}

/// The span of the ASCII word that comes after a label and its separators. It is empty if there is none.
fn value_after(text: &str, label_end: usize) -> Span {
    let from_value = text[label_end..].trim_start_matches(SEPARATORS);
    let start = text.len() - from_value.len();
    start..run_end(text.as_bytes(), start, |byte| byte.is_ascii_graphic() && !b"\"',;".contains(&byte))
}
