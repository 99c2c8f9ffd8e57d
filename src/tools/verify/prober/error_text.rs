//! Makes an endpoint's error message fit to show. For example, a message of several lines that quotes the API
//! key becomes one line, with the key masked.

use crate::base::redact::Shown;
use crate::tools::verify::key::ApiKey;

/// How much of an endpoint's error message is shown.
const MAX_SHOWN_ERROR_CHARS: usize = 300;
/// How much of the message is searched for API keys to mask. This is far more than is shown, so that the cut
/// leaves no half of a key unmasked.
const MAX_MASKED_ERROR_BYTES: usize = 16 * MAX_SHOWN_ERROR_CHARS;

/// Makes an endpoint's error message fit to show, on one line. It is shortened only after it has been masked.
pub(super) fn masked_and_shortened(error_text: &str, key: Option<&ApiKey>) -> Shown {
    let mut line = error_text.split_whitespace().collect::<Vec<_>>().join(" ");
    line.truncate(line.floor_char_boundary(MAX_MASKED_ERROR_BYTES));
    if let Some(key) = key {
        line = key.mask_in(&line);
    }

    let masked = Shown::anonymous(line);
    match masked.char_indices().nth(MAX_SHOWN_ERROR_CHARS) {
        Some((cut_offset, _)) => Shown::new(&masked[..cut_offset]) + "…",
        None => masked,
    }
}
