//! The value of an environment variable, and the expansion of `${NAME}` and `${NAME:-default}` in it.
//!
//! Expansion can pull an API key into a value, so each value is kept twice: as it is, and with
//! secrets masked.

use std::collections::HashMap;

use crate::base::redact::{MASK, is_secret_key};

/// Values are cut off at this length, which is more than any path needs. Without a limit, a few lines that
/// double each other would fill the memory.
pub const MAX_VALUE_BYTES: usize = 4096;

/// Environment variables, by their [`system_name`].
pub type Variables = HashMap<String, Value>;

/// The name under which the operating system knows a variable. Windows ignores the case of names.
pub fn system_name(name: &str) -> String {
    if cfg!(windows) { name.to_uppercase() } else { name.to_owned() }
}

/// A variable's value. It has no `Debug`, since it may be an API key.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Value {
    pub text: String,
    /// The text with a mask over what came from a secret variable, or from other lines through a stray quote.
    pub shown: String,
}

impl Value {
    /// A value that is taken as it is, with nothing expanded or masked.
    pub fn plain(text: &str) -> Self {
        Self { text: text.to_owned(), shown: text.to_owned() }
    }

    /// Replaces each `${NAME}` and `${NAME:-default}` in `text`. `look_up` gives the value of a variable.
    pub(super) fn expand(text: &str, look_up: impl Fn(&str) -> Option<Self>) -> Self {
        let mut value = Self::default();
        let mut rest = cut_to_bytes(text, MAX_VALUE_BYTES);
        while let Some((before, after_opening)) = rest.split_once("${") {
            value.push_plain(before);

            let Some(reference) = Reference::parse(after_opening) else {
                value.push_plain("${");
                rest = after_opening;
                continue;
            };
            match look_up(reference.name) {
                Some(variable) if is_secret_key(reference.name) => value.push(&variable.text, MASK),
                Some(variable) => value.push(&variable.text, &variable.shown),
                None => value.push_plain(reference.default),
            }
            rest = reference.following_text;
        }
        value.push_plain(rest);

        value.mask_swallowed_assignments();
        value
    }

    fn push_plain(&mut self, text: &str) {
        self.push(text, text);
    }

    /// Appends to both forms of the value, as far as each has room.
    fn push(&mut self, text: &str, shown: &str) {
        self.text += cut_to_bytes(text, MAX_VALUE_BYTES - self.text.len());
        self.shown += cut_to_bytes(shown, MAX_VALUE_BYTES - self.shown.len());
    }

    /// A stray quote makes a value swallow the lines below it, such as `API_KEY=secret`. This masks all that
    /// follows the first `=` on a later line.
    fn mask_swallowed_assignments(&mut self) {
        if let Some(line_break) = self.shown.find('\n')
            && let Some(distance_to_equals) = self.shown[line_break..].find('=')
        {
            let secret_start = line_break + distance_to_equals + 1;
            self.shown.replace_range(secret_start.., MASK);
        }
    }
}

/// A `${NAME}` or `${NAME:-default}` in a value.
struct Reference<'a> {
    name: &'a str,
    /// What to use if the variable isn't set. It is empty if there is no `:-`.
    default: &'a str,
    /// The rest of the value, after the closing brace.
    following_text: &'a str,
}

impl<'a> Reference<'a> {
    /// Parses the text that follows a `${`. `None` if it has neither form.
    fn parse(after_opening: &'a str) -> Option<Self> {
        let (inside, following_text) = after_opening.split_once('}')?;
        let Some((name, after_colon)) = inside.split_once(':') else {
            return Some(Self { name: inside, default: "", following_text });
        };
        let default = after_colon.strip_prefix('-')?;
        Some(Self { name, default, following_text })
    }
}

/// The longest start of `text` that has at most `max_bytes` and doesn't split a character.
fn cut_to_bytes(text: &str, max_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(max_bytes)]
}
