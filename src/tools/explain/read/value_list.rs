//! Reads a list of values in an error, however it is written: `'low', 'high'`, `[low high]` or "low or high".
//!
//! The text is *compact*: it has no spaces, quotes or capitals, but remembers what was removed in front of
//! each byte. It has a `~` in place of Chinese words that couldn't be translated.

use super::compact::CompactText;
use super::fields::EFFORT_WORDS;

/// What may stand between two values. The first that fits is taken, so ",and" comes before ",".
const SEPARATORS: [&str; 7] = [",and", ",or", ",", "and", "or", "|", "/"];

const MAX_LISTED_VALUES: usize = 16;

/// The longest that a listed value may be if it isn't a known one.
const MAX_UNKNOWN_VALUE_BYTES: usize = 16;

/// The longest that `<Effort.low:` may be.
const MAX_ENUM_MEMBER_BYTES: usize = 48;

/// The values of the list that starts at `start`, in their order.
///
/// An unknown word counts only if a known value comes after it. So "low, turbo, high" has three values, and
/// "low, high, please, retry" has two.
pub fn list_at(text: &CompactText, start: usize) -> Vec<String> {
    let mut cursor = Cursor { text, position: start };
    // A list may start after a verb. If that was Chinese, as in "…为: low", the compact text has `~` for it.
    cursor.skip_one_of(&["are", "is", "include", "~"]);
    cursor.skip_one_of(&[":", "="]);
    let is_bracketed = cursor.skip_one_of(&["[", "(", "{"]);

    let mut values = Vec::new();
    let mut count_to_last_known = 0;
    while values.len() < MAX_LISTED_VALUES {
        cursor.skip_enum_member();
        if let Some(value) = cursor.take_known_value() {
            values.push(value.to_owned());
            count_to_last_known = values.len();
        } else if let Some(value) = cursor.take_unknown_value() {
            values.push(value.to_owned());
        } else {
            break;
        }

        // The `>` closes a Python enum member, such as `<Effort.low: 'low'>`.
        cursor.skip_one_of(&["(default)", ">"]);
        let has_separator = cursor.skip_separator();
        if !has_separator && !is_bracketed && !cursor.may_go_on_without_separator() {
            break;
        }
    }
    values.truncate(count_to_last_known);
    values
}

/// The known value that starts at `start`: an effort, or the word "default" or "auto".
pub(super) fn known_value_at(text: &CompactText, start: usize) -> Option<&'static str> {
    let rest = text.as_str().get(start..)?;
    let mut known_values = EFFORT_WORDS.into_iter().chain(["default", "auto"]);
    known_values.find(|value| rest.starts_with(value) && text.is_word_edge(start + value.len()))
}

/// A position in a list that is being read.
struct Cursor<'a> {
    text: &'a CompactText,
    position: usize,
}

impl<'a> Cursor<'a> {
    fn rest(&self) -> &'a str {
        self.text.tail(self.position)
    }

    /// Moves past the first of `options` that comes next, and returns whether there was one.
    fn skip_one_of(&mut self, options: &[&str]) -> bool {
        for option in options {
            if self.rest().starts_with(option) {
                self.position += option.len();
                return true;
            }
        }
        false
    }

    /// Moves past a separator, and returns whether there was one. The "or" of "ordinary" is none.
    fn skip_separator(&mut self) -> bool {
        let whole_separator = SEPARATORS.into_iter().find(|separator| {
            let ends_in_letter = separator.ends_with(char::is_alphabetic);
            self.rest().starts_with(separator)
                && (!ends_in_letter || self.text.is_word_edge(self.position + separator.len()))
        });
        self.position += whole_separator.map_or(0, str::len);
        whole_separator.is_some()
    }

    /// Python writes a member of an enum as `<Effort.low: 'low'>`. This moves past the colon, to the value.
    fn skip_enum_member(&mut self) {
        if self.rest().starts_with('<')
            && let Some(colon) = self.rest().bytes().take(MAX_ENUM_MEMBER_BYTES).position(|byte| byte == b':')
        {
            self.position += colon + 1;
        }
    }

    fn take_known_value(&mut self) -> Option<&'static str> {
        let value = known_value_at(self.text, self.position)?;
        self.position += value.len();
        Some(value)
    }

    /// Takes any word that has a comma after it.
    fn take_unknown_value(&mut self) -> Option<&'a str> {
        let bytes = self.rest().bytes().take(MAX_UNKNOWN_VALUE_BYTES);
        let length = bytes.take_while(|byte| byte.is_ascii_lowercase() || *byte == b'_').count();
        let (word, after_word) = self.rest().split_at(length);
        if word.is_empty() || !after_word.starts_with(',') {
            return None;
        }
        self.position += length;
        Some(word)
    }

    /// Whether another value may follow, as in `'low' 'high'` or `low high`. Without quotes, a new line or a
    /// capital starts something else.
    fn may_go_on_without_separator(&self) -> bool {
        let removed = self.text.removed_before(self.position);
        if removed.has_quote {
            return true;
        }
        let starts_something_else = removed.has_break || self.text.is_capital(self.position);
        !starts_something_else && known_value_at(self.text, self.position).is_some()
    }
}
